import { checkFunction, checkInteger, checkPositive, fail, refuse } from '../checks.js'
import { followPage } from '../drivers/animation-frame.js'
import type { Driver } from '../drivers/driver.js'
import { timerDriver } from '../drivers/timer.js'
import type { Loop, LoopOptions } from '../loop.js'
import type { Schedule } from '../schedule/schedule.js'
import { DRAW, INPUT, PRE_FIXED, PRE_RENDER } from '../schedule/stages.js'
import { Clock } from './clock.js'
import { Status } from './status.js'
import type { TickTime, Writable } from './times.js'

/** The rate, the tick and the elapsed seconds at the last change of rate. `elapsed` counts from it, so no error adds up. */
export interface Epoch {
  hz: number
  tick: number
  elapsed: number
}

/** Every tick passes through this. History replaces `run`, to work between one tick and the next. */
export interface TickGate {
  run(tick: () => void): void
}

/**
 * Makes the half of a loop that decides when stages run. `checkAlive` throws if the loop can run no more,
 * and `settle` brings the previous copies of new entities up to date.
 */
export function createRunner(
  schedule: Schedule,
  epoch: Epoch,
  gate: TickGate,
  { hz = 60, maxFrameTime = 0.25, smoothing = true, onError }: LoopOptions,
  checkAlive: () => void,
  settle: () => void,
) {
  if (onError) checkFunction('createLoop: onError', onError)
  const status = new Status()
  const clock = new Clock(status, checkPositive('createLoop: maxFrameTime', maxFrameTime, 3600), smoothing)
  const tickTime = status.time
  const inputTime = { ...tickTime, now: 0, delta: 0 }
  const frameTime = { ...inputTime, alpha: 0, gameDelta: 0, ticksRun: 0 }
  let inFrame = false
  let stopped = false
  let stopDriver: (() => void) | undefined
  status.hz = epoch.hz = hz

  function enter(time: Writable<TickTime>) {
    schedule.prepare()
    time.dt = status.dt
    time.tick = status.tick
    time.elapsed = epoch.elapsed + (status.tick - epoch.tick) / epoch.hz
    status.time = time
  }

  function runTick() {
    const outer = status.time
    enter(tickTime)
    if (epoch.hz !== status.hz) {
      epoch.hz = status.hz
      epoch.tick = tickTime.tick
      epoch.elapsed = tickTime.elapsed
    }
    status.inTick = true
    try {
      for (let stage = PRE_FIXED; stage < PRE_RENDER; stage++) schedule.run(stage, tickTime)
    } finally {
      status.inTick = false
      status.ticksDue = 0
      status.time = outer
    }
    settle()
    status.tick++
  }

  function runFrame(now: number, renders: boolean) {
    if (typeof now !== 'number') refuse('a timestamp', 'a number', now)
    if (inFrame || status.inTick) fail('a system cannot run a frame')
    checkAlive()
    clock.measure(now)
    if (status.error) return
    inFrame = true
    stopped = false
    let due = 0
    try {
      frameTime.now = inputTime.now = clock.now || 0
      frameTime.delta += inputTime.delta = clock.wall.delta
      enter(inputTime)
      schedule.run(INPUT, inputTime)

      due = clock.takeTicks()
      frameTime.gameDelta += clock.game.delta
      for (; due && !status.paused && !stopped; due--) {
        status.ticksDue = due
        gate.run(runTick)
        frameTime.ticksRun++
      }

      if (renders && clock.takeFrame()) {
        frameTime.alpha = status.alpha
        for (let stage = PRE_RENDER; stage <= DRAW; stage++) {
          enter(frameTime)
          settle()
          schedule.run(stage, frameTime)
        }
        frameTime.delta = frameTime.gameDelta = frameTime.ticksRun = 0
      }
    } catch (error) {
      status.error = error as Error
      if (!onError) throw error
      onError(error as Error)
    } finally {
      status.droppedTime += due * status.dt
      inFrame = false
    }
  }

  const runner = Object.assign(status, {
    maxFrameTime,
    frame: (now: number) => runFrame(now, true),
    advance: (now: number) => runFrame(now, false),
    step(count = 1) {
      checkInteger('count', count, 0)
      if (status.inTick) fail('a tick cannot run a tick')
      checkAlive()
      status.error = undefined
      for (let i = 0; i < count; i++) gate.run(runTick)
    },
    start(driver?: Driver) {
      checkAlive()
      status.error = undefined
      if (stopDriver && !driver) return
      if (driver) checkFunction('start: driver', driver)
      stopDriver?.()
      clock.now = NaN
      // Workers have animation frames too, but those stop with the page's.
      const isPage = 'requestAnimationFrame' in globalThis && !('importScripts' in globalThis)
      stopDriver = (driver ?? (isPage ? followPage : timerDriver))(runner as unknown as Loop)
      status.running = true
    },
    stop() {
      stopDriver?.()
      stopDriver = undefined
      status.running = false
      stopped = true
    },
    pause() {
      status.paused = true
    },
    resume() {
      status.paused = false
      status.error = undefined
    },
    resetClock() {
      clock.now = NaN
    },
  }) satisfies Partial<Loop>
  return runner
}
