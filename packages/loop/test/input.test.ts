import { createFrameCodec, createInput } from '@tickwise/loop'
import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { setup, stateOf, viaJson } from './setup.js'

afterEach(() => vi.restoreAllMocks())

const actions = { jump: 'button', run: 'axis', fire: 'button', aim: 'number' }

/** A 50 Hz loop. `log` gets, for each tick, P if jump was pressed, H if held, and R if released. */
function playing(options = {}, loopOptions = {}) {
  const { loop } = setup({ hz: 50, ...loopOptions })
  const input = createInput(loop, { actions, ...options })
  const log = []
  loop.addSystem('fixed', () => {
    log.push(
      (input.pressed('jump') ? 'P' : '') +
        (input.held('jump') ? 'H' : '') +
        (input.released('jump') ? 'R' : ''),
    )
  })
  loop.frame(0)
  return { loop, input, log, device: input.connect() }
}

describe('edges', () => {
  test('a press before a frame of three ticks is new only in the first', () => {
    const { loop, input, log } = playing()
    input.set('jump', true)
    loop.frame(60)
    expect(log).toEqual(['PH', 'H', 'H'])
  })

  test('a press waits through frames that have no tick', () => {
    const { loop, device, log } = playing()
    device.set('jump', true, 3)
    for (let now = 5; now <= 40; now += 5) loop.frame(now)
    expect(log).toEqual(['PH', 'H'])
  })

  test('a tap within one tick shows both edges, once', () => {
    const { loop, device, log } = playing()
    device.set('jump', true, 2)
    device.set('jump', false, 4)
    loop.frame(40)
    expect(log).toEqual(['PR', ''])
  })

  test('a release and a new press within one tick show both edges too', () => {
    const { loop, device, log } = playing()
    for (const [down, at] of [
      [true, 2],
      [false, 22],
      [true, 24],
    ])
      device.set('jump', down, at)
    loop.frame(60)
    expect(log).toEqual(['PH', 'PHR', 'H'])
  })

  test.each([
    [1, [60], ['', '', 'PH']],
    [1, [50, 60], ['', '', 'PH']],
    [2, [60], ['', '', '', '', 'PH', 'H']],
  ])(
    'at time scale %d with frames at %j, a press stamped 45 ms goes to the tick that covers it',
    (scale, frames, seen) => {
      const { loop, device, log } = playing()
      loop.timeScale = scale
      device.set('jump', true, 45)
      frames.map(loop.frame)
      expect(log).toEqual(seen)
    },
  )

  test('a stamp from another clock delays nothing, and a release never overtakes its press', () => {
    const { loop, device, log } = playing()
    device.set('jump', true, 1.7e12)
    device.set('jump', false, 1)
    loop.frame(40)
    loop.frame(60)
    expect(log).toEqual(['', 'PR', ''])
  })

  test('a flood of changes during a pause keeps its edges and its last value', () => {
    const { loop, input, log } = playing()
    input.set('jump', true)
    input.set('jump', false)
    for (let i = 1; i <= 5000; i++) input.set('aim', i)
    loop.step()
    expect([log, input.value('aim')]).toEqual([['PR'], 5000])
  })

  test('every press is seen once, in the tick that covers it, at any frame rate', () => {
    const gaps = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 30, maxLength: 30 })
    const property = fc.property(gaps, gaps, (frameGaps, pressGaps) => {
      const { loop, device, log } = playing({}, { smoothing: false })
      let at = 0.5
      const changes = pressGaps.map((gap, i) => {
        at += gap
        return { at, down: i % 2 === 0 }
      })
      const tickOf = (down) =>
        new Set(changes.filter((c) => c.down === down).map((c) => Math.floor(c.at / 20)))
      const [presses, releases] = [tickOf(true), tickOf(false)]
      for (let i = 0, now = 0; now < at + 20; i++) {
        now += frameGaps[i % 30]
        while (changes[0]?.at <= now) device.set('jump', changes[0].down, changes.shift().at)
        loop.frame(now)
      }
      const ticksWith = (letter) =>
        new Set(log.flatMap((seen, tick) => (seen.includes(letter) ? [tick] : [])))
      expect([ticksWith('P'), ticksWith('R')]).toEqual([presses, releases])
    })
    fc.assert(property, { seed: 1 })
  })
})

describe('values and players', () => {
  test('axes are clamped and stepped, numbers are f32, and peek needs no tick', () => {
    const { loop, input } = playing()
    const read = (run, aim) => {
      input.set('run', run)
      input.set('aim', aim)
      loop.step()
      return [input.value('run'), input.value('aim')]
    }
    expect([read(7, 0.1), read(0.5, -0), read(-1e-9, 1e6)]).toEqual([
      [1, Math.fround(0.1)],
      [64 / 127, 0],
      [0, 1e6],
    ])
    input.set('fire', true)
    expect([input.peek('fire'), input.value('fire')]).toEqual([1, 0])
  })

  test('the strongest device counts, and one that disconnects lets go', () => {
    const { loop, input, device, log } = playing()
    for (const [each, run] of [
      [input, 0.25],
      [device, -1],
    ]) {
      each.set('jump', true)
      each.set('run', run)
    }
    input.set('jump', false)
    loop.step()
    expect(input.value('run')).toBe(-1)
    device.disconnect()
    device.set('jump', true)
    loop.step()
    expect([log, input.value('run')]).toEqual([['PH', 'R'], 32 / 127])
  })

  test('players are apart', () => {
    const { loop, input } = playing({ players: 2 })
    input.set('fire', true, 1)
    input.send('hello', 1)
    loop.step()
    expect(input.frames).toEqual([
      input.createFrame(),
      { buttons: 2, taps: 0, values: [0, 0], commands: ['hello'] },
    ])
    expect([input.pressed('fire'), input.pressed('fire', 1)]).toEqual([false, true])
  })

  test('mistakes are named', () => {
    const { loop, input } = playing()
    expect(() => input.held('jmup')).toThrow('one of jump, run, fire, aim, not "jmup"')
    expect(() => input.held('run')).toThrow('"run" must be a button')
    expect(() => input.held('jump', 1)).toThrow('a player must be a whole number from 0 to 0, not 1')
    expect(() => input.set('aim', NaN)).toThrow('"aim" must be a finite number, not NaN')
    expect(() => createInput(setup().loop, { actions: { x: 'stick' } })).toThrow(
      'one of button, axis, number',
    )
    expect(() => createInput(loop)).toThrow('has an input already')
  })
})

describe('commands', () => {
  test('one a frame at ten frames a tick all arrive, once and in order', () => {
    const { loop, input } = playing({}, { hz: 10 })
    const received = []
    loop.addSystem('fixed', () => void received.push(...input.commands()))
    const sent = Array.from({ length: 300 }, (_, i) => ({ id: i }))
    loop.addSystem('render', () => input.send(sent[loop.time.now / 10 - 1] ?? 'late'))
    for (let i = 1; i <= 310; i++) loop.frame(i * 10)
    expect(received.slice(0, 300)).toEqual(sent)
  })

  test('in a long pause the queue stops at its cap and says so', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    const { loop, input } = playing()
    const accepted = []
    loop.addSystem('render', () => accepted.push(input.send(accepted.length)))
    loop.pause()
    for (let i = 1; i <= 10_000; i++) loop.frame(i * 10)
    loop.step()
    expect(input.commands()).toEqual([...Array(256).keys()])
    expect([accepted.indexOf(false), input.droppedCommands, warn.mock.calls.length]).toEqual([256, 9744, 1])
  })

  test('a command is copied, and must be small plain data', () => {
    const { loop, input } = playing()
    const command = { x: 1 }
    input.send(command)
    command.x = 2
    for (const bad of [undefined, { x: Symbol() }, { at: new Date() }, [new Map()], { run() {} }, 1n]) {
      expect(() => input.send(bad)).toThrow('must be plain data')
    }
    expect(() => input.send('x'.repeat(5000))).toThrow('to 4096, not 5002')
    loop.step()
    expect(input.commands()).toEqual([{ x: 1 }])
  })
})

describe('sources', () => {
  test('recorded frames play back the same, and leave the devices alone', () => {
    const live = playing()
    const codec = createFrameCodec(live.input)
    const recording = []
    live.loop.addSystem('postFixed', () => void recording.push(codec.encode(live.input.frames[0])))
    for (const at of [5, 30, 45, 50]) live.device.set('jump', at === 5 || at === 45, at)
    live.loop.frame(80)
    expect(recording.map((bytes) => bytes.length)).toEqual([2, 1, 2, 1])

    const replay = playing()
    replay.input.set('jump', true)
    const undo = replay.input.useSource((_, tick) => codec.decode(recording[tick]))
    replay.loop.step(4)
    undo()
    replay.loop.step()
    expect(replay.log).toEqual([...live.log, 'PH'])
  })

  test('with no frame, buttons and values go on, and taps and commands do not', () => {
    const { loop, input } = playing()
    const first = { ...input.createFrame({ jump: true, run: -1 }, ['go']), taps: 2 }
    input.useSource((_, tick) => (tick === 0 ? first : undefined))
    loop.step(2)
    expect(input.frames[0]).toEqual({ buttons: 1, taps: 0, values: [-1, 0], commands: [] })
  })

  test.each([{ buttons: 4 }, { taps: -1 }, { values: [0] }, { values: [0, NaN] }, { commands: null }])(
    'a frame with %o is refused',
    (fault) => {
      const { loop, input } = playing()
      input.useSource(() => ({ ...input.createFrame(), ...fault }))
      expect(() => loop.step()).toThrow(/"readInput" threw .* must be/)
    },
  )

  test.each(['snapshot', 'save'])('after going back to a %s, edges are as they were', (kind) => {
    const { loop, input, log } = playing()
    const state = stateOf(loop, 'input')
    input.useSource((_, tick) => input.createFrame({ jump: tick !== 1, run: tick / 4 }))
    loop.step(2)
    const kept = kind === 'save' ? viaJson(state.save()) : state.snapshot(undefined)
    loop.step()
    state[kind === 'save' ? 'load' : 'restore'](kept)
    expect(() => state.load([{ jump: 1, run: 'fast' }])).toThrow('"run" must be a finite number')
    expect([input.value('run'), input.held('jump')]).toEqual([32 / 127, false])
    loop.step()
    expect(log).toEqual(['PH', 'R', 'PH', 'PH'])
  })
})

describe('the codec', () => {
  const buttons = Object.fromEntries(Array.from({ length: 28 }, (_, i) => [`button${i}`, 'button']))
  const { input } = playing({ actions: { ...actions, ...buttons }, maxCommands: 20 })
  const { encode, decode } = createFrameCodec(input)

  test('gives back any frame exactly', () => {
    const bits = fc.oneof(fc.constant(0), fc.nat(2 ** 30 - 1))
    const number = fc.double({ min: -1e30, max: 1e30, noNaN: true })
    const commands = fc.array(fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }))
    const property = fc.property(
      bits,
      bits,
      fc.double({ min: -1, max: 1, noNaN: true }),
      number,
      commands,
      (down, taps, run, aim, sent) => {
        const frame = { ...input.createFrame({ run, aim }, sent), buttons: down, taps }
        expect(decode(encode(frame))).toEqual(frame)
      },
    )
    fc.assert(property, { seed: 1, numRuns: 300 })
  })

  test('refuses damaged bytes in its own words, or reads a sound frame', () => {
    const whole = encode({ ...input.createFrame({ jump: true, run: 1, aim: 3 }, [{ a: 1 }]), taps: 5 })
    for (let length = 0; length < whole.length; length++) {
      expect(() => decode(whole.subarray(0, length))).toThrow('Tickwise')
    }
    for (let at = 0; at < whole.length; at++) {
      for (let byte = 0; byte < 256; byte++) {
        let frame = null
        try {
          frame = decode(whole.with(at, byte))
        } catch (error) {
          expect(error.message).toMatch(/^Tickwise/)
        }
        if (frame) expect(decode(encode(frame))).toEqual(frame)
      }
    }
  })
})

test('with no session, a presence is down from the first tick, until it is released', () => {
  const { loop } = setup()
  const input = createInput(loop, { players: 3, actions: { jump: 'button', here: 'presence' } })
  const whoHas = (read) => [0, 1, 2].filter((player) => input[read]('here', player))
  const step = () => {
    loop.step()
    return ['pressed', 'held', 'released'].map(whoHas)
  }
  input.set('here', false, 2)
  expect([step(), input.held('jump')]).toEqual([[[0, 1], [0, 1], []], false])
  input.set('here', false, 0)
  expect(step()).toEqual([[], [1], [0]])
})
