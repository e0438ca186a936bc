import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { uniforms } from './maths-samples.js'
import { setup } from './setup.js'

const drawnMs = ({ tick, alpha, dt }) => (tick + alpha) * dt * 1000
const evenly = (rate, seconds, start = 0) =>
  Array.from({ length: Math.round(rate * seconds) + 1 }, (_, i) => start + (i * 1000) / rate)

describe('the accumulator', () => {
  test('the first frame only sets the origin and renders', () => {
    const { frames, ticksAt } = setup()
    expect(ticksAt(123_456)).toBe(0)
    expect(frames).toMatchObject([{ alpha: 0, delta: 0, now: 123_456 }])
  })

  test.each([
    ...[30, 60, 120, 144, 165].map((rate) => [`${rate} Hz`, evenly(rate, 10)]),
    ['30 then 144 Hz', [...evenly(30, 5), ...evenly(144, 5, 5000)]],
    ['144 then 165 Hz', [...evenly(144, 5), ...evenly(165, 5, 5000)]],
  ])('ten seconds of frames at %s give 600 ticks and the same state', (_, timestamps) => {
    const spring = (drive) => {
      const { loop } = setup()
      const states = []
      let [x, v] = [1, 0]
      loop.addSystem('fixed', (_, { dt, elapsed }) => {
        v += (elapsed - 9 * x) * dt
        x += v * dt
        states.push(x)
      })
      drive(loop)
      return states
    }
    const states = spring((loop) => timestamps.map(loop.frame))
    expect(Math.abs(states.length - 600)).toBeLessThanOrEqual(1)
    expect(states[590]).toBe(spring((loop) => loop.step(591))[590])
  })

  test('without smoothing, no tick is lost to rounding', () => {
    expect([0, 50].map(setup({ smoothing: false }).ticksAt)).toEqual([0, 3])
    expect([0, 60].map(setup({ smoothing: false, hz: 50 }).ticksAt)).toEqual([0, 3])
    const { loop } = setup({ smoothing: false })
    evenly(144, 10).map(loop.frame)
    expect(loop.tick).toBe(600)
  })

  test.each([true, false])('a long gap is clamped and reported (smoothing: %s)', (smoothing) => {
    const { loop, ticksAt } = setup({ hz: 50, smoothing })
    expect([0, 120_000].map(ticksAt)).toEqual([0, 12])
    expect(loop.alpha).toBeCloseTo(0.5, 9)
    expect(loop.droppedTime).toBe(119.75)
    expect(ticksAt(120_020)).toBe(1)
  })

  test('overload slows the game, and it recovers at once', () => {
    const { loop, ticksAt } = setup({ hz: 50 })
    let [now, cost] = [0, 30]
    loop.addSystem('fixed', () => {
      now += cost
    })
    const frame = () => {
      now = (Math.floor(now / 20) + 1) * 20
      return ticksAt(now)
    }
    expect(Math.max(...Array.from({ length: 100 }, frame))).toBe(13)
    expect(loop.droppedTime).toBeGreaterThan(10)
    cost = 1
    expect(Array.from({ length: 6 }, frame).slice(2)).toEqual([1, 1, 1, 1])
  })

  test('a timestamp that steps back a little is not counted twice, and a clock that is reset is followed', () => {
    const { ticksAt } = setup({ hz: 50, smoothing: false })
    expect([9000, 9020, 9000, 9020, 9040, 0, 20].map(ticksAt)).toEqual([0, 1, 0, 0, 1, 0, 1])
  })

  test('resetClock skips a wait', () => {
    const { loop, ticksAt } = setup({ hz: 50 })
    ticksAt(0)
    loop.resetClock()
    expect([5000, 5020].map(ticksAt)).toEqual([0, 1])
    expect(loop.droppedTime).toBe(0)
  })
})

describe('smoothing', () => {
  test.each([Math.round, Math.floor])('60 Hz frames stamped by %o to 1 ms have one tick each', (round) => {
    for (let phase = 0; phase < 1; phase += 0.01) {
      const ticks = evenly(60, 20, 1000 + phase)
        .map(round)
        .map(setup().ticksAt)
      expect(new Set(ticks.slice(120)), `phase ${phase}`).toEqual(new Set([1]))
    }
  })

  test.each([59.94, 75, 120, 144, 165])(
    '%d Hz frames stamped to 1 ms are drawn evenly and on time',
    (rate) => {
      for (let phase = 0; phase < 1; phase += 0.1) {
        const { loop, frames } = setup()
        const truth = evenly(rate, 6000 / rate, phase)
        truth.map(Math.round).map(loop.frame)
        let [unevenness, offset] = [0, 0]
        for (let i = Math.ceil(2 * rate); i < truth.length; i++) {
          const advance = drawnMs(frames[i]) - drawnMs(frames[i - 1])
          unevenness = Math.max(unevenness, Math.abs((advance * rate) / 1000 - 1))
          offset = Math.max(offset, Math.abs(drawnMs(frames[i]) - (truth[i] - phase)))
        }
        expect(unevenness).toBeLessThan(0.01)
        expect(offset).toBeLessThan(4)
      }
    },
  )

  test('jitter of ±1.5 ms, which is up to 18% of a frame, shows as under 1%', () => {
    const { loop, frames } = setup()
    const next = uniforms()
    for (const now of evenly(60, 60)) loop.frame(now + next(-1.5, 1.5))
    const errors = frames.slice(120).map(({ delta }) => Math.abs(delta * 60 - 1))
    expect(Math.max(...errors)).toBeLessThan(0.01)
  })

  test('a missed frame is made up at once, and the frames after it stay even', () => {
    const { ticksAt } = setup()
    const ticks = evenly(60, 10, 0.3)
      .filter((_, i) => i !== 300)
      .map(Math.round)
      .map(ticksAt)
    expect(ticks.slice(298, 304)).toEqual([1, 1, 2, 1, 1, 1])
  })
})

describe('controls', () => {
  test('pause holds the picture exactly, still renders, and builds up no debt', () => {
    const { loop, frames, ticksAt } = setup()
    evenly(144, 1).map(Math.round).map(loop.frame)
    loop.frame(1007)
    const { tick, alpha } = loop
    loop.pause()
    frames.length = 0
    for (const now of [1014, 1021, 9000]) loop.frame(now)
    expect(frames).toMatchObject(Array(3).fill({ tick, alpha, gameDelta: 0 }))
    expect(frames[0].delta).toBeCloseTo(0.007, 3)
    loop.step()
    expect([loop.tick, loop.alpha, frames.length, loop.droppedTime]).toEqual([tick + 1, alpha, 3, 0])
    loop.resume()
    expect(ticksAt(9017)).toBe(1)
  })

  test('pause inside a tick holds the rest of that frame', () => {
    const { loop, ticksAt } = setup({ hz: 50 })
    loop.addSystem('fixed', loop.pause)
    expect([0, 70].map(ticksAt)).toEqual([0, 1])
    expect(loop.alpha).toBeCloseTo(0.5)
    expect(loop.droppedTime).toBeCloseTo(0.04)
  })

  test.each([0, 0.25, 3, 20])('a time scale of %d changes the number of ticks and never dt', (scale) => {
    const { loop } = setup()
    loop.addSystem('fixed', (_, { dt }) => expect(dt).toBe(1 / 60))
    loop.timeScale = scale
    evenly(60, 2).map(loop.frame)
    expect(loop.tick).toBe(120 * scale)
  })

  test.each([
    [60, 60],
    [60, 30],
    [144, 60],
    [144, 100],
    [60, 2],
    [60, 500],
  ])('a %d Hz screen capped at %d keeps the tick rate', (screen, cap) => {
    const { loop, frames } = setup()
    loop.maxFps = cap
    evenly(screen, 10).map(Math.round).map(loop.frame)
    expect(Math.abs(frames.length - 1 - 10 * Math.min(screen, cap))).toBeLessThanOrEqual(
      cap === screen ? 0 : 1,
    )
    expect(Math.abs(loop.tick - 600)).toBeLessThanOrEqual(1)
    const last = frames.at(-1)
    expect(frames.reduce((sum, { ticksRun }) => sum + ticksRun, 0)).toBe(last.tick)
    expect(frames.reduce((sum, { delta }) => sum + delta, 0)).toBeCloseTo(last.now / 1000, 2)
  })

  test('a change of rate keeps alpha, and elapsed goes on from where it was', () => {
    const { loop, ticksAt } = setup({ hz: 10, smoothing: false })
    const times = []
    loop.addSystem('fixed', (_, time) => void times.push({ ...time }))
    ;[0, 150].map(ticksAt)
    loop.hz = 4
    expect([loop.dt, loop.alpha]).toEqual([0.25, 0.5])
    ;[275, 525].map(ticksAt)
    expect(times).toEqual([
      { tick: 0, dt: 0.1, elapsed: 0 },
      { tick: 1, dt: 0.25, elapsed: 0.1 },
      { tick: 2, dt: 0.25, elapsed: 0.35 },
    ])
  })
})

describe('for any timestamps', () => {
  const settings = { seed: 1, numRuns: 300 }
  const options = fc.record({ hz: fc.constantFrom(1, 30, 59.94, 60, 240), smoothing: fc.boolean() })

  test('ticks are bounded and alpha is at least 0 and below 1', () => {
    const timestamp = fc.oneof(fc.double(), fc.double({ min: 0, max: 500 }), fc.integer({ min: 0, max: 60 }))
    const property = fc.property(options, fc.array(timestamp, { size: 'large' }), (chosen, timestamps) => {
      const { loop, frames, ticksAt } = setup(chosen)
      const most = Math.max(0, ...timestamps.map(ticksAt))
      expect(most).toBeLessThanOrEqual(Math.ceil(0.254 * chosen.hz))
      expect(frames.length).toBe(timestamps.length)
      expect(
        frames.every(({ alpha, delta }) => alpha >= 0 && alpha < 1 && delta >= 0 && delta <= 0.254),
      ).toBe(true)
      // Whatever came before, an ordinary second afterwards is an ordinary second.
      loop.frame(1e6)
      const before = loop.tick
      evenly(60, 1, 1e6).map(loop.frame)
      expect(Math.abs(loop.tick - before - chosen.hz)).toBeLessThan(2)
    })
    fc.assert(property, { ...settings, numRuns: 100 })
  })

  test('simulated, pending and dropped time add up to the scaled wall time, but for what smoothing holds', () => {
    const run = fc.record({
      period: fc.oneof(fc.double({ min: 0, max: 40, noNaN: true }), fc.integer({ min: 0, max: 5000 })),
      jitter: fc.constantFrom(0, 1, 6),
      count: fc.integer({ min: 1, max: 40 }),
      scale: fc.constantFrom(1, 1, 0, 0.1, 2.5),
      paused: fc.constantFrom(false, false, true),
    })
    const property = fc.property(options, fc.array(run, { minLength: 1 }), (chosen, runs) => {
      const { loop, frames } = setup(chosen)
      const next = uniforms()
      let [now, scaled, error] = [0, 0, 0]
      loop.frame(now)
      for (const { period, jitter, count, scale, paused } of runs) {
        loop.timeScale = scale
        if (paused) loop.pause()
        else loop.resume()
        for (let i = 0; i < count; i++) {
          const gap = period + next(0, jitter)
          now += gap
          scaled += paused ? 0 : (gap * scale) / 1000
          loop.frame(now)
          const time = frames.at(-1)
          error = Math.max(error, Math.abs(drawnMs(time) / 1000 + loop.droppedTime - scaled))
        }
      }
      // A tick may run a millionth of its length early.
      expect(error).toBeLessThan(1.1e-6 / chosen.hz + (chosen.smoothing ? 0.02 : 0))
    })
    fc.assert(property, settings)
  })
})
