import type { World } from 'bitecs'
import type { FrameTime, InputTime, TickTime } from '../time/times.js'
import type { Stage } from './stages.js'

/** The `time` that a stage's systems get. */
export type TimeOf<S extends Stage> = S extends 'input'
  ? InputTime
  : S extends 'preRender' | 'render' | 'draw'
    ? FrameTime
    : TickTime

/** A plain function. What it returns is ignored, so a bitECS `pipe` is one too. */
export type System<W = World, Time = TickTime> = (world: W, time: Time) => void

/** The options of `loop.addSystem`. */
export interface SystemOptions<W = World, Time = TickTime> {
  /** For `before`, `after`, errors and timings. Default: the function's name. */
  name?: string
  /** Names of systems in the same stage that this one runs before. Default: none. */
  before?: string | readonly string[]
  /** Names of systems in the same stage that this one runs after. Default: none. */
  after?: string | readonly string[]
  /**
   * Runs at one end of the stage, whatever is added later. Of several, the one added first is nearest that end.
   * Default: in the order of adding.
   */
  at?: 'start' | 'end'
  /** The system is skipped whenever this returns something falsy. Default: it always runs. */
  runIf?: (world: W, time: Time) => unknown
  /** Runs only on ticks that are a multiple of this, not counting those that a pause makes it miss. Default: 1. */
  every?: number
  /** Also runs in the ticks that `createPause` holds, as a menu must. A frame's systems always do. Default: false. */
  whilePaused?: boolean
  /**
   * Takes the place of the stage's system of this `name`, and keeps every option of it that is not given. A loop that an
   * error has halted runs again. A name that is not there is an error, which `'orAdd'` allows. Default: false.
   */
  replace?: boolean | 'orAdd'
}

/** Returns a function to run in place of a system. */
export type SystemWrapper<W = World> = (system: System<W>, name: string, stage: Stage) => System<W>
