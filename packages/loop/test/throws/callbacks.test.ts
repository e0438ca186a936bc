import { bindPointer, createChannel, createInput, createLoop, loopOf } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { playEffects } from '@tickwise/loop/rollback'
import { addEntity, observe, onAdd } from 'bitecs'
import { describe, expect, test, vi } from 'vitest'
import { setup } from '../setup.js'

function fail(message = 'trap') {
  throw new Error(message)
}

describe('playEffects', () => {
  /** A game that sends 0, 1 and 2 in its first tick, for as long as `sends` is true. */
  function rig(handlers) {
    const errors = []
    const { loop } = setup({ onError: (error) => errors.push(error.cause.message) })
    const history = createHistory(loop)
    const bangs = createChannel(loop, 'bangs')
    const state = { sends: true }
    loop.addSystem('fixed', (_, { tick }) => {
      if (tick === 0 && state.sends) for (const event of [0, 1, 2]) bangs.send(event)
    })
    playEffects(loop, bangs, handlers)
    const start = history.snapshot()
    function run(sends = true) {
      state.sends = sends
      history.restore(start)
      loop.step(2)
      for (let frame = 0; frame < 100; frame++) {
        loop.frame(0)
        loop.resume()
      }
    }
    return { errors, run }
  }

  test('throws once for a play that throws, plays the rest, and cancels only what played', () => {
    const play = vi.fn((event) => (event === 0 ? fail() : `sound ${event}`))
    const cancel = vi.fn()
    const { errors, run } = rig({ play, cancel })
    for (const sends of [true, true, false]) run(sends)
    expect([errors, play.mock.calls.flat()]).toEqual([['trap'], [0, 1, 2]])
    expect(cancel.mock.calls.map(([handle]) => handle)).toEqual(['sound 1', 'sound 2'])
  })

  test('cancels the rest when a cancel throws', () => {
    const cancel = vi.fn((handle) => fail(`cancel ${handle}`))
    const { errors, run } = rig({ play: (event) => event, cancel })
    for (const sends of [true, false]) run(sends)
    expect([errors, cancel.mock.calls.length]).toEqual([['cancel 0'], 3])
  })

  test('plays an event whose key throws, and only once', () => {
    const play = vi.fn()
    const { errors, run } = rig({ play, key: (event) => (event === 1 ? fail() : event) })
    run()
    expect(errors).toEqual(['trap'])
    run()
    expect(play.mock.calls.flat()).toEqual([0, 1, 2])
  })
})

describe('an onWarning that throws', () => {
  test.each(['step', 'frame'])('cuts no system short, and comes out of %s', (method) => {
    const { loop } = setup({ hz: 50, onWarning: fail })
    const log = []
    loop.frame(0)
    loop.addSystem('fixed', (_, { tick }) => {
      if (tick === 0) loop.warn('careful')
      log.push(tick)
    })
    expect(() => (method === 'step' ? loop.step(2) : loop.frame(40))).toThrow('careful')
    loop.step()
    expect([log, loop.droppedTime]).toEqual([[0, 1, 2], 0])
  })

  test("keeps no event from a channel's other readers", () => {
    const channel = createChannel(setup({ onWarning: fail }).loop, 'hits', { capacity: 1 })
    channel.frameReader()
    channel.send(1)
    const later = channel.frameReader()
    expect(() => channel.send(2)).toThrow('unread events')
    expect(later.read()).toEqual([2])
  })
})

test('an onError that throws leaves the loop halted, and fit to resume', () => {
  const { loop, ticksAt } = setup({ hz: 50, onError: () => fail('from onError') })
  const mend = loop.addSystem('fixed', () => fail())
  loop.frame(0)
  expect(() => loop.frame(20)).toThrow('from onError')
  expect([loop.error.cause.message, ticksAt(40)]).toEqual(['trap', 0])
  mend()
  loop.resume()
  expect(ticksAt(60)).toBe(1)
})

test.each([undefined, null, 0, 'words', Object.create(null)])('a throw of %o halts the loop', (value) => {
  const raise = () => {
    throw value
  }
  for (const add of [
    (loop) => loop.addSystem('fixed', raise),
    (loop) => createHistory(loop).afterTick(raise),
  ]) {
    const { loop } = setup({ hz: 50, onError() {} })
    add(loop)
    for (const now of [0, 20]) loop.frame(now)
    expect(loop.error).toBeInstanceOf(Error)
    expect(loop.error.cause).toBe(value)
  }
})

test('a tick whose afterTick throws counts as run, and not as dropped', () => {
  const { loop, frames } = setup({ hz: 50, onError() {} })
  createHistory(loop).afterTick(() => loop.tick === 2 && fail())
  for (const now of [0, 60]) loop.frame(now)
  loop.resume()
  loop.frame(60)
  expect([loop.tick, loop.droppedTime, frames.at(-1).ticksRun]).toEqual([2, 0.02, 2])
})

test('a system of a frame gets no time twice when a later one throws', () => {
  const { loop } = setup({ hz: 50, smoothing: false, onError: () => loop.resume() })
  const log = []
  loop.addSystem('preRender', (_, { delta, ticksRun }) => log.push([delta, ticksRun]))
  loop.addSystem('render', (_, { tick }) => tick === 1 && fail())
  for (const now of [0, 20, 40]) loop.frame(now)
  expect(log.slice(1)).toEqual([
    [0.02, 1],
    [0.02, 1],
  ])
})

test('dispose runs every callback and lets go of the world, though the driver and callbacks throw', () => {
  const { world, loop } = setup()
  const log = []
  for (const name of ['a', 'b', 'c']) loop.onDispose(() => log.push(name) && fail(name))
  loop.start(() => () => fail('driver'))
  expect(() => loop.dispose()).toThrow('driver')
  expect([log, loop.running]).toEqual([['c', 'b', 'a'], false])
  expect(() => loop.step()).toThrow('was disposed')
  const next = createLoop(world)
  loop.dispose()
  expect([loopOf(world) === next, log.length]).toEqual([true, 3])
})

test('a driver that throws as it stops is replaced all the same, and one that throws as it starts is not running', () => {
  const { loop } = setup()
  const stop = vi.fn()
  loop.start(() => () => fail('stopping'))
  expect(() => loop.start(() => stop)).toThrow('stopping')
  expect(loop.running).toBe(true)
  expect(() => loop.start(() => fail('starting'))).toThrow('starting')
  expect(loop.running).toBe(false)
  loop.stop()
  expect(stop).toHaveBeenCalledOnce()
})

test('a wrapper that throws as it wraps keeps the tick from starting', () => {
  const { loop } = setup()
  const system = vi.fn()
  loop.addSystem('fixed', system)
  const unwrap = loop.wrapSystems((inner, name) => (name === 'commitRemovals' ? fail() : inner))
  expect(() => loop.step()).toThrow('trap')
  unwrap()
  loop.step()
  expect([system.mock.calls.length, loop.tick]).toEqual([1, 1])
})

test("an observer that throws leaves the loop's queries, defaults and interpolation right", () => {
  const { world, loop } = setup()
  const Position = loop.defineComponent('Position', { x: 'f32' }, { x: 7 })
  observe(world, onAdd(Position), () => fail())
  const smooth = loop.interpolate(Position, { x: 'linear' })
  loop.query([Position])
  Position.x[1] = 0
  expect(() => addEntity(world, Position)).toThrow('trap')
  expect([loop.query([Position]), smooth.read(1, 'x')]).toEqual([[1], 7])
})

test.each([
  ['throws', () => fail(), 'trap'],
  ['gives no place', () => ({ x: NaN, y: 0 }), 'what toWorld returns must be'],
])("a pointer's release arrives though toWorld %s", (_, broken, message) => {
  const { loop } = setup()
  const input = createInput(loop, { actions: { aim: 'number', fire: 'button' } })
  const listeners = {}
  const addEventListener = (type, listener) => Object.assign(listeners, { [type]: listener })
  const element = {
    style: {},
    addEventListener,
    ownerDocument: { addEventListener },
    getBoundingClientRect: () => ({ left: 0, top: 0 }),
  }
  const toWorld = vi.fn(broken).mockImplementationOnce((point) => point)
  bindPointer(input, element, { aim: 'x', fire: 'primary' }, { toWorld })
  const fire = (type, buttons) =>
    listeners[type]({ type, buttons, pointerId: 1, clientX: 3, clientY: 4, composedPath: () => [element] })
  fire('pointerdown', 1)
  expect(input.peek('fire')).toBe(1)
  expect(() => fire('pointerup', 0)).toThrow(message)
  expect([input.peek('fire'), input.peek('aim')]).toEqual([0, 3])
})
