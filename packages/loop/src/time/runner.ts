import { checkInteger, checkPositive, fail, refuse } from '../checks.js'
import { animationFrameDriver } from '../drivers/animation-frame.js'
import type { Driver } from '../drivers/driver.js'
import { timerDriver } from '../drivers/timer.js'
import type { Loop, LoopOptions } from '../loop.js'
import { Clock } from './clock.js'
import type { TickTime, Writable } from './times.js'

/** Where the simulation is in time. `elapsed` is worked out from the last change of rate, so no error adds up. */
export interface Timeline {
  tick: number
  /** The rate, the tick and the elapsed seconds at that change. */
  hz: number
  baseTick: number
  baseElapsed: number
}

/** What the runner runs. Stages are given by their index in `STAGES`. */
export interface Work {
  /** Throws if the loop has been disposed of. */
  checkAlive(): void
  /** Takes in changes to the schedule, and throws if it cannot run. */
  prepare(): void
  run(stage: number, time: TickTime): void
  /** Brings the previous copies of new entities up to date. */
  settle(): void
}

/** A capped frame may come this share of its interval early, so that timestamp noise does not skip it. */
const CAP_TOLERANCE = 0.25

/** Makes the half of a loop that decides when stages run. */
export function createRunner(work: Work, timeline: Timeline, options: LoopOptions) {
  const { hz = 60, maxFrameTime = 0.25, smoothing = true, maxFps = Infinity, onError } = options
  const clock = new Clock(checkPositive('maxFrameTime', maxFrameTime, 3600), smoothing)
  const tickTime = { dt: 0, tick: 0, elapsed: 0 }
  const inputTime = { dt: 0, tick: 0, elapsed: 0, now: 0, delta: 0 }
  const frameTime = { ...inputTime, alpha: 0, gameDelta: 0, ticks: 0, dropped: 0, owed: 0 }
  /** Frames that `maxFps` allows at present, and `clock.dropped` at the last one. */
  const rendering = { maxFps, credit: 1, dropped: 0 }
  let time: TickTime = tickTime
  /** How many of this frame's ticks are yet to start, or -1 outside the clock's ticks. */
  let due = -1
  let inTick = false
  let inFrame = false
  let paused = false
  let stopped = false
  let error: Error | undefined
  let stopDriver: (() => void) | undefined

  function enter(next: Writable<TickTime>) {
    work.prepare()
    next.tick = timeline.tick
    next.elapsed = timeline.baseElapsed + (timeline.tick - timeline.baseTick) / timeline.hz
    next.dt = 1 / clock.hz
    time = next
  }

  function runTick() {
    const outer = time
    enter(tickTime)
    if (timeline.hz !== clock.hz) {
      timeline.baseElapsed = tickTime.elapsed
      timeline.baseTick = timeline.tick
      timeline.hz = clock.hz
    }
    inTick = true
    try {
      for (let stage = 1; stage < 5; stage++) work.run(stage, tickTime)
    } finally {
      inTick = false
      time = outer
    }
    work.settle()
    timeline.tick++
  }

  function simulate() {
    inputTime.now = clock.now || 0
    inputTime.delta = clock.wall.paid
    enter(inputTime)
    work.run(0, inputTime)
    due = clock.takeTicks(paused)
    frameTime.delta += clock.wall.paid
    frameTime.gameDelta += clock.game.paid
    while (due > 0 && !paused && !stopped) {
      runTick()
      due--
      frameTime.ticks++
    }
  }

  function dropTicksNotRun() {
    if (due > 0) clock.dropped += due / clock.hz
    due = -1
  }

  function render() {
    if (rendering.credit < 1 - CAP_TOLERANCE) return
    rendering.credit = rendering.credit < 2 ? rendering.credit - 1 : 0
    frameTime.now = inputTime.now
    frameTime.alpha = Math.max(0, clock.pending)
    frameTime.owed = clock.game.owed
    frameTime.dropped = clock.dropped - rendering.dropped
    rendering.dropped = clock.dropped
    for (let stage = 5; stage < 8; stage++) {
      enter(frameTime)
      work.settle()
      work.run(stage, frameTime)
    }
    frameTime.delta = frameTime.gameDelta = frameTime.ticks = 0
  }

  function runFrame(now: number, renders: boolean) {
    if (typeof now !== 'number') refuse('a timestamp', 'in milliseconds', now)
    if (inFrame || inTick) fail('a system cannot run a frame')
    work.checkAlive()
    clock.measure(now)
    if (error) return
    inFrame = true
    stopped = false
    try {
      simulate()
      dropTicksNotRun()
      // With no cap this is Infinity or NaN, and either renders.
      rendering.credit += clock.seconds * rendering.maxFps
      if (renders) render()
    } catch (thrown) {
      dropTicksNotRun()
      error = thrown as Error
      if (!onError) throw error
      onError(error)
    } finally {
      inFrame = false
    }
  }

  const runner = {
    maxFrameTime,
    get hz() {
      return clock.hz
    },
    set hz(value) {
      clock.hz = checkPositive('hz', value, 10_000)
    },
    get timeScale() {
      return clock.timeScale
    },
    set timeScale(value) {
      clock.timeScale = value === 0 ? 0 : checkPositive('timeScale, unless 0,', value, 1000)
    },
    get maxFps() {
      return rendering.maxFps
    },
    set maxFps(value) {
      rendering.maxFps = checkPositive('maxFps', value)
    },
    get dt() {
      return 1 / clock.hz
    },
    get tick() {
      return timeline.tick
    },
    get alpha() {
      return Math.max(0, clock.pending)
    },
    get time() {
      return time
    },
    get dropped() {
      return clock.dropped
    },
    get tickDeadline() {
      const behind = (due - 1 + clock.pending) / (clock.hz * clock.timeScale)
      return due > 0 ? inputTime.now - 1000 * behind : Infinity
    },
    get inTick() {
      return inTick
    },
    get running() {
      return !!stopDriver
    },
    get paused() {
      return paused
    },
    get error() {
      return error
    },

    frame: (now: number) => runFrame(now, true),
    advance: (now: number) => runFrame(now, false),
    step(count = 1) {
      checkInteger('a count of ticks', count, 0)
      if (inTick) fail('a tick cannot run inside a tick')
      work.checkAlive()
      error = undefined
      for (let i = 0; i < count; i++) runTick()
    },
    start(driver?: Driver) {
      work.checkAlive()
      error = undefined
      if (stopDriver && !driver) return
      stopDriver?.()
      runner.resetClock()
      // Workers have animation frames too, but those stop with the page's.
      const isPage = 'requestAnimationFrame' in globalThis && !('importScripts' in globalThis)
      stopDriver = (driver ?? (isPage ? animationFrameDriver : timerDriver))(runner)
    },
    stop() {
      stopDriver?.()
      stopDriver = undefined
      stopped = true
    },
    pause() {
      paused = true
    },
    resume() {
      paused = false
      error = undefined
    },
    resetClock() {
      clock.now = Number.NaN
    },
  } satisfies Partial<Loop>

  runner.hz = timeline.hz = hz
  runner.maxFps = maxFps
  tickTime.dt = runner.dt
  return runner
}
