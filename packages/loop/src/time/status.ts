import { checkPositive } from '../checks.js'
import type { SystemTurn } from '../schedule/turn.js'
import type { TickTime } from './times.js'

/**
 * The fields of a `Loop`, which documents them. It is a class because V8 turns an object literal with accessors
 * into a slow dictionary, in which every fraction stored is garbage.
 */
export class Status {
  tick = 0
  alpha = 0
  droppedTime = 0
  ticksDue = 0
  inTick = false
  interrupted = false
  seeking = false
  speculating = false
  tentative = false
  running = false
  paused = false
  gamePaused = false
  pausedTicks = 0
  system: SystemTurn | undefined
  error: Error | undefined
  time: TickTime = { dt: 0, tick: 0, elapsed: 0 }
  #hz = 0
  #timeScale = 1
  #maxFps = Infinity

  constructor(hz: number) {
    this.hz = hz
  }

  get hz(): number {
    return this.#hz
  }
  set hz(value: number) {
    this.#hz = checkPositive('hz', value, 10_000)
  }

  get dt(): number {
    return 1 / this.#hz
  }

  get timeScale(): number {
    return this.#timeScale
  }
  set timeScale(value: number) {
    this.#timeScale = value === 0 ? 0 : checkPositive('timeScale, if not 0,', value, 1000)
  }

  get maxFps(): number {
    return this.#maxFps
  }
  set maxFps(value: number) {
    this.#maxFps = checkPositive('maxFps', value)
  }
}
