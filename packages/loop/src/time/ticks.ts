import { callAll } from '../callbacks.js'
import type { DeferredErrors } from '../deferred-errors.js'
import { type Interpolator, settleAll } from '../ecs/interpolation.js'
import type { Remainder, Schedule } from '../schedule/schedule.js'
import type { Interruptions } from './interruptions.js'
import type { Signals } from './signals.js'
import type { Status } from './status.js'
import type { TickTime, Writable } from './times.js'

/**
 * The rate, the tick and the elapsed seconds at the last change of rate. `elapsed` counts from it, so no error adds up.
 * A paused tick moves `tick` on by one, which holds `elapsed` still.
 */
export interface Epoch {
  hz: number
  tick: number
  elapsed: number
}

/**
 * Every tick passes through this. History replaces `run`, to work between one tick and the next. An interrupted tick
 * passes through again when it goes on, and `loop.interrupted` is then true until `tick` is called.
 */
export interface TickGate {
  /** With `isFollowed`, the next tick begins as soon as this returns. */
  run(tick: () => void, isFollowed?: boolean): void
}

/** What `createPause` sets. Each tick reads it as it begins. */
export interface PauseSwitch {
  isOn: boolean
}

/** The parts of a loop that ticks and frames work with. */
export interface Machinery {
  readonly status: Status
  readonly schedule: Schedule
  readonly epoch: Epoch
  readonly gate: TickGate
  readonly pauseSwitch: PauseSwitch
  readonly signals: Signals
  readonly interruptions: Interruptions
  readonly interpolators: readonly Interpolator[]
  readonly deferredErrors: DeferredErrors
  readonly warn: (message: string) => void
}

/** Fills in the `time` of a stage that is about to run, and makes it `loop.time`. */
export function enterTime({ status, epoch }: Machinery, time: Writable<TickTime>): void {
  time.dt = status.dt
  time.tick = status.tick
  time.elapsed = epoch.elapsed + (status.tick - epoch.tick) / epoch.hz
  status.time = time
}

export interface Ticker {
  /** Runs one tick, or the rest of one that was interrupted. `isFollowed` is for the gate. */
  run(isFollowed?: boolean): void
  /** Counts the ticks that have run to their end, speculated ones aside. Unlike `loop.tick`, no restore changes it. */
  readonly finished: number
}

export function createTicker(machinery: Machinery): Ticker {
  const { status, schedule, epoch, gate, pauseSwitch, signals, interruptions, interpolators, warn } =
    machinery
  const time: Writable<TickTime> = status.time
  const ticker = { run: (isFollowed?: boolean) => gate.run(tick, isFollowed), finished: 0 }

  function tick() {
    schedule.prepare()
    const outerTime = status.time
    const remainder = interruptions.current
    enterTime(machinery, time)
    if (remainder) {
      // A tick keeps the length that it began with, whatever has been done to `loop.hz` since.
      time.dt = 1 / epoch.hz
      warnOfUnknownSystems(remainder)
    } else if (epoch.hz !== status.hz) {
      epoch.hz = status.hz
      epoch.tick = time.tick
      epoch.elapsed = time.elapsed
    }

    if (!remainder) status.gamePaused = pauseSwitch.isOn
    interruptions.enterTick()
    status.inTick = true
    try {
      if (remainder) schedule.finishTick(time, remainder, remainder.throws)
      else schedule.runTick(time)
    } catch (error) {
      interruptions.interrupt(schedule.remainder)
      throw error
    } finally {
      status.inTick = false
      status.ticksDue = 0
      status.time = outerTime
    }
    if (status.gamePaused) {
      status.pausedTicks++
      epoch.tick++
    } else if (!remainder && schedule.skippedPhysics) {
      // An interrupted tick may have come from a save, which does not say what it skipped.
      callAll(signals.standstill)
    }
    interruptions.clear()
    settleAll(interpolators)
    status.tick++
    if (!status.tentative) ticker.finished++
  }

  /** An interruption can come from a save, and so from a build whose systems have other names. */
  function warnOfUnknownSystems({ systems }: Remainder) {
    const unknown = systems.filter((id) => !schedule.knows(id))
    if (unknown.length === 0) return
    const names = unknown.slice(0, 8).join(', ').slice(0, 400)
    warn(
      `Tickwise: a save was made in the middle of tick ${status.tick}, which goes on without ${names}. This game has no such systems: give each a name that lasts.`,
    )
  }

  return ticker
}
