import { callAll, reasonOf, subscribe } from '../callbacks.js'
import { checkFunction, checkInteger, checkPositive, fail, refuse } from '../checks.js'
import { animationFrameDriver } from '../drivers/animation-frame.js'
import type { Driver } from '../drivers/driver.js'
import { timerDriver } from '../drivers/timer.js'
import type { Loop, LoopOptions } from '../loop.js'
import { Clock } from './clock.js'
import { Frames } from './frames.js'
import { createTicker, type Machinery } from './ticks.js'

function defaultDriver(): Driver {
  // Workers have animation frames too, but those stop with the page's.
  const isPage = 'requestAnimationFrame' in globalThis && !('importScripts' in globalThis)
  return isPage ? animationFrameDriver : timerDriver
}

/** `loop.error` has to be an error, whatever a callback threw. */
function toError(thrown: unknown): Error {
  if (thrown instanceof Error) return thrown
  return new Error(`Tickwise: a callback threw: ${reasonOf(thrown)}`, { cause: thrown })
}

/**
 * Makes the functions of a loop that decide when it runs. `getLoop` gives the loop that they end up in, for drivers,
 * and `checkAlive` throws if that can run no more.
 */
export function createRunner(
  machinery: Machinery,
  { maxFrameTime = 0.25, smoothing = true, onError }: LoopOptions,
  getLoop: () => Loop,
  checkAlive: () => void,
) {
  if (onError) checkFunction('createLoop: onError', onError)
  checkPositive('createLoop: maxFrameTime', maxFrameTime, 3600)
  const { status, signals, interruptions, deferredErrors } = machinery
  const clock = new Clock(status, maxFrameTime, smoothing)
  const ticker = createTicker(machinery)
  const frames = new Frames(machinery, clock, ticker)
  const stopCallbacks = new Set<() => void>()
  let inFrame = false
  let stopDriver: (() => void) | undefined

  function runFrame(now: number, renders: boolean) {
    if (typeof now !== 'number') refuse('a timestamp', 'a number', now)
    if (status.tentative) fail('a speculation cannot run a frame. Use step')
    if (inFrame || status.inTick) fail('a system cannot run a frame')
    checkAlive()
    clock.measure(now)
    if (status.error) return
    inFrame = true
    try {
      deferredErrors.throwAfter(frames.run, renders)
    } catch (thrown) {
      const error = toError(thrown)
      status.error = error
      if (!onError) throw error
      onError(error)
    } finally {
      inFrame = false
    }
  }

  function runTicks(count: number) {
    for (let i = 0; i < count; i++) ticker.run(i < count - 1)
  }

  /** The driver is forgotten first, so that one that throws as it stops is not stopped twice. */
  function endDriver() {
    const stop = stopDriver
    stopDriver = undefined
    status.running = false
    stop?.()
  }

  function beginDriver(driver: Driver) {
    clock.now = NaN
    stopDriver = driver(getLoop())
    status.running = true
  }

  /** A speculated tick may end the game or open a menu, and the real one has to go on. */
  function unlessTentative<Arguments extends unknown[]>(control: (...args: Arguments) => void) {
    return (...args: Arguments) => {
      if (!status.tentative) control(...args)
    }
  }

  return {
    maxFrameTime,
    frame: (now) => runFrame(now, true),
    advance: (now) => runFrame(now, false),
    step(count = 1) {
      checkInteger('count', count, 0)
      if (status.inTick) fail('a tick cannot run a tick')
      checkAlive()
      status.error = undefined
      deferredErrors.throwAfter(runTicks, count)
    },
    start: unlessTentative((driver?: Driver) => {
      checkAlive()
      if (driver) checkFunction('start: driver', driver)
      status.error = undefined
      if (!status.paused) callAll(signals.release)
      if (stopDriver && !driver) return
      callAll([endDriver, () => beginDriver(driver ?? defaultDriver())])
    }),
    stop: unlessTentative(() => {
      frames.cutShort()
      if (!status.running) return
      callAll(signals.hold)
      callAll([endDriver, ...stopCallbacks])
    }),
    onStop: (callback) => subscribe(stopCallbacks, callback),
    pause: unlessTentative(() => {
      status.paused = true
      callAll(signals.hold)
    }),
    resume: unlessTentative(() => {
      if (status.paused) callAll(signals.release)
      status.paused = false
      status.error = undefined
    }),
    skipThrower: () => interruptions.skipThrower(),
    resetClock: unlessTentative(() => {
      clock.now = NaN
    }),
  } satisfies Partial<Loop>
}
