import { createLoop, loopOf, measureSystems } from '@tickwise/loop'
import { createWorld, pipe } from 'bitecs'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { setup } from './setup.js'

afterEach(() => vi.restoreAllMocks())

/** A 50 Hz loop whose `add` makes systems that write their names in `log`. */
function logging(options = {}) {
  const made = setup({ hz: 50, ...options })
  const log = []
  const add = (name, more = {}, stage = 'fixed') =>
    made.loop.addSystem(stage, () => void log.push(name), { name, ...more })
  const take = (count = 1) => {
    made.loop.step(count)
    return log.splice(0).join(' ')
  }
  return { ...made, log, add, take }
}

describe('order', () => {
  test('a frame runs input, each tick, and the render stages once', () => {
    const { loop, log, add } = logging()
    loop.frame(0)
    for (const stage of [
      'draw',
      'render',
      'preRender',
      'postFixed',
      'physics',
      'fixed',
      'preFixed',
      'input',
    ]) {
      add(stage, {}, stage)
    }
    loop.frame(40)
    const tick = ['preFixed', 'fixed', 'physics', 'postFixed']
    expect(log.splice(0)).toEqual(['input', ...tick, ...tick, 'preRender', 'render', 'draw'])
    loop.advance(60)
    expect(log).toEqual(['input', ...tick])
  })

  test('ticks see no alpha and no wall clock, and input sees no alpha', () => {
    const { loop } = logging()
    const seen = {}
    for (const stage of ['input', 'fixed', 'render']) {
      loop.addSystem(stage, (_, time) => {
        seen[stage] = { ...time, inTick: loop.inTick }
        expect(loop.time).toBe(time)
      })
    }
    loop.frame(0)
    loop.frame(50)
    expect(seen.input).toEqual({ dt: 0.02, tick: 0, elapsed: 0, now: 50, delta: 0.05, inTick: false })
    expect(seen.fixed).toEqual({ dt: 0.02, tick: 1, elapsed: 0.02, inTick: true })
    expect(seen.render).toMatchObject({ tick: 2, alpha: 0.5, delta: 0.05, ticksRun: 2, inTick: false })
  })

  test.each([
    [{}, 'a b c d'],
    [{ a: { after: 'c' } }, 'b c a d'],
    [{ d: { before: 'b' } }, 'a d b c'],
    [{ a: { after: ['b', 'd'] }, c: { before: ['b'] } }, 'c b d a'],
    [{ c: { at: 'start' }, d: { at: 'start' } }, 'c d a b'],
    [{ a: { at: 'end' }, b: { at: 'end' } }, 'c d b a'],
    [{ a: { at: 'end' }, b: { after: 'a' } }, 'c d a b'],
  ])('with %j the order is %s', (options, expected) => {
    const { add, take } = logging()
    for (const name of 'abcd') add(name, options[name])
    expect(take()).toBe(expected)
  })

  test('a cycle is refused with its names, and the schedule stays as it was', () => {
    const { add, take } = logging()
    add('a', { before: 'b' })
    add('b')
    add('bystander')
    expect(() => add('c', { after: 'b', before: 'a' })).toThrow('cycle: a before b before c before a')
    expect(() => add('d', { after: 'd' })).toThrow('cycle: d before d')
    expect(take()).toBe('a b bystander')
  })

  test('an unknown name is an error before anything runs, until it is added', () => {
    const { loop, log, add, take } = logging()
    add('early', {}, 'preFixed')
    add('move', { after: 'steer' })
    expect(take).toThrow('"move" is before or after "steer", which is not in fixed')
    expect([loop.tick, log]).toEqual([0, []])
    const remove = add('steer')
    expect(take()).toBe('early steer move')
    remove()
    expect(take()).toBe('early move')
  })

  test('the built-in systems can be named', () => {
    const { add, take } = logging()
    add('first', { before: 'storePrevious' }, 'preFixed')
    add('last', { after: 'commitRemovals' }, 'postFixed')
    add('usual', {}, 'postFixed')
    expect(take()).toBe('first usual last')
  })
})

describe('composing', () => {
  test('runIf and every', () => {
    const { add, take } = logging()
    add('odd', { runIf: (_, { tick }) => tick % 2 })
    add('third', { every: 3 })
    expect(take(5)).toBe('third odd odd third')
  })

  test('a removal takes effect at once, and an addition from the next tick', () => {
    const { loop, add, take } = logging()
    const removeSelf = loop.addSystem('fixed', () => {
      removeSelf()
      removeB()
      add('new')
    })
    add('a')
    const removeB = add('b')
    add('c')
    expect([take(), take()]).toEqual(['a c', 'a c new'])
  })

  test('a replacement keeps its place, and the old remover does not touch it', () => {
    const { loop, log, add, take } = logging()
    const removeOld = add('a', { replace: true })
    add('b')
    expect(() => add('a')).toThrow('fixed: the name "a" is already in use')
    loop.addSystem('fixed', () => void log.push('A'), { name: 'a', replace: true })
    removeOld()
    expect(take()).toBe('A b')
  })

  test('a bitECS pipe works unchanged, and its later systems find the time', () => {
    const world = createWorld({ distance: 0 })
    const loop = createLoop(world, { hz: 4 })
    const move = (piped) => {
      piped.distance += loopOf(piped).time.dt
      return piped
    }
    loop.addSystem('fixed', pipe(move, move))
    loop.step(2)
    expect(world.distance).toBe(1)
  })

  test('a frame system may step, and gets its own time back', () => {
    const { loop } = logging()
    loop.addSystem('input', (_, time) => {
      loop.step(3)
      expect(loop.time).toBe(time)
    })
    loop.frame(0)
    expect(loop.tick).toBe(3)
  })

  test('timings count each system, and stop reading the clock when stopped', () => {
    const { loop } = logging()
    let now = 0
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now)
    loop.addSystem('physics', function slow(_, { tick }) {
      now += tick + 1
    })
    const timings = measureSystems(loop)
    loop.step(3)
    const row = timings.systems.find(({ name }) => name === 'slow')
    expect(row).toEqual({ name: 'slow', stage: 'physics', calls: 3, totalMs: 6, maxMs: 3 })
    timings.reset()
    timings.dispose()
    clock.mockClear()
    loop.step()
    expect([clock.mock.calls.length, row.calls]).toEqual([0, 0])
  })
})

describe('a system that throws', () => {
  const cause = new Error('out of cheese')
  function failing(options, stage = 'fixed') {
    const made = logging(options)
    const mend = made.loop.addSystem(stage, function mouse(_, { tick }) {
      if (tick >= 1) throw cause
    })
    made.add('later')
    made.loop.frame(0)
    return { ...made, mend }
  }

  test('is named with its tick, once, and halts the loop until resume', () => {
    const { loop, log, frames, ticksAt, mend } = failing()
    expect(() => loop.frame(60)).toThrow('system "mouse" threw in fixed at tick 1: out of cheese')
    expect([loop.error.cause, loop.tick, loop.inTick, log]).toEqual([cause, 1, false, ['later']])
    expect([ticksAt(80), ticksAt(5000), frames.length]).toEqual([0, 0, 1])
    mend()
    loop.resume()
    expect([ticksAt(5020), loop.error]).toEqual([1, undefined])
  })

  test.each(['input', 'fixed', 'render'])('in %s goes to onError, once', (stage) => {
    const onError = vi.fn()
    const { loop } = failing({ onError }, stage)
    for (const now of [20, 40, 60, 80]) loop.frame(now)
    expect(onError.mock.calls).toEqual([[loop.error]])
  })

  test('is thrown by step, which can be tried again', () => {
    const { loop, mend } = failing({ onError: () => {} })
    expect(() => loop.step(5)).toThrow('at tick 1')
    mend()
    loop.step()
    expect(loop.tick).toBe(2)
  })
})

test('an async system is refused, also behind a plain function', () => {
  const { loop } = logging()
  async function load() {}
  expect(() => loop.addSystem('fixed', load)).toThrow('"load" must not be async')
  loop.addSystem('fixed', () => load(), { name: 'hidden' })
  expect(() => loop.step()).toThrow('"hidden" must not be async')
})

test.each([
  ['frame', 'a system cannot run a frame'],
  ['step', 'a tick cannot run a tick'],
])('a tick that calls %s is refused', (method, message) => {
  const { loop } = logging()
  loop.addSystem('fixed', () => loop[method](1))
  expect(() => loop.step()).toThrow(message)
})

test('a replacement inherits before and after, unless it gives its own', () => {
  const { loop } = setup()
  let ran = ''
  const add = (name, options) => loop.addSystem('fixed', () => (ran += name), { name, ...options })
  add('a', { after: 'b' })
  add('b')
  add('a', { replace: true })
  loop.step()
  add('a', { replace: true, after: [] })
  loop.step()
  expect(ran).toBe('baab')
})
