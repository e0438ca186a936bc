import { settleAll } from '../ecs/interpolation.js'
import { RENDER_STAGES, type Stage } from '../schedule/stages.js'
import type { Clock } from './clock.js'
import { enterTime, type Machinery, type Ticker } from './ticks.js'
import type { FrameTime, InputTime, Writable } from './times.js'

/** The greatest alpha there is. */
const ALMOST_ONE = 1 - Number.EPSILON

/** Runs the three parts of a frame: the `input` stage, the ticks that are due, and rendering. */
export class Frames {
  readonly #machinery: Machinery
  readonly #clock: Clock
  readonly #ticker: Ticker
  readonly #inputTime: Writable<InputTime> = { dt: 0, tick: 0, elapsed: 0, now: 0, delta: 0 }
  /** Its amounts add up over frames that are not rendered. */
  readonly #frameTime: Writable<FrameTime> = { ...this.#inputTime, alpha: 0, gameDelta: 0, ticksRun: 0 }
  #mayTick = true

  constructor(machinery: Machinery, clock: Clock, ticker: Ticker) {
    this.#machinery = machinery
    this.#clock = clock
    this.#ticker = ticker
  }

  /** Runs the frame that the clock has just measured. */
  readonly run = (renders: boolean): void => {
    this.#mayTick = true
    this.#readInput()
    this.#runTicks()
    if (renders && this.#clock.takeFrame()) this.#render()
  }

  /** Starts no more ticks in the frame that is under way. */
  cutShort(): void {
    this.#mayTick = false
  }

  #readInput(): void {
    const { now, wall } = this.#clock
    // The clock has no timestamp until it has been given a finite one.
    this.#inputTime.now = Number.isNaN(now) ? 0 : now
    this.#inputTime.delta = wall.delta
    this.#frameTime.now = this.#inputTime.now
    this.#frameTime.delta += wall.delta
    this.#runStage('input', this.#inputTime)
  }

  #runTicks(): void {
    const { status } = this.#machinery
    const ticker = this.#ticker
    const due = this.#clock.takeTicks()
    let done = 0
    let { finished } = ticker
    try {
      for (; done < due && !status.paused && this.#mayTick; done++) {
        status.ticksDue = due - done
        ticker.run()
        finished = ticker.finished
      }
    } catch (error) {
      // A callback that comes after a tick can throw too, and that tick has run all the same.
      if (ticker.finished !== finished && !status.interrupted) done++
      throw error
    } finally {
      if (!status.gamePaused) this.#frameTime.gameDelta += this.#clock.game.delta
      this.#frameTime.ticksRun += done
      status.ticksDue = 0
      status.droppedTime += (due - done) * status.dt
    }
  }

  #render(): void {
    const time = this.#frameTime
    const { gamePaused, alpha } = this.#machinery.status
    // In a paused game, an animation by `elapsed + alpha * dt` must rest where the last tick ended.
    time.alpha = gamePaused ? ALMOST_ONE : alpha
    try {
      for (let i = 0; i < RENDER_STAGES.length; i++) {
        settleAll(this.#machinery.interpolators)
        this.#runStage(RENDER_STAGES[i], time)
      }
    } finally {
      // Also after a throw, or the systems that did run would count this time twice.
      time.delta = 0
      time.gameDelta = 0
      time.ticksRun = 0
    }
  }

  #runStage(stage: Stage, time: Writable<InputTime>): void {
    const { schedule } = this.#machinery
    schedule.prepare()
    enterTime(this.#machinery, time)
    schedule.runStage(stage, time)
  }
}
