import type { FirstError } from '../../callbacks.js'
import { type Simulation, simulationOf } from '../../history/simulation.js'
import { internalsOf } from '../../internals.js'
import type { Entry } from '../inputs/entry.js'
import type { NetworkedGame } from '../networked-game.js'
import type { Start } from '../wire/transfer.js'
import { Archive } from './archive.js'
import { InputLog } from './input-log.js'
import { type Remedy, remediesFor } from './recovery.js'

/** Seconds for which those who join share one save. Writing it is the one costly thing that a join asks of the referee. */
const SAVE_LIFE = 2

/** A tick that threw, and what it ran on in the end, unless nothing helped. */
export interface Mishap {
  error: unknown
  remedy: Remedy | undefined
}

/** The true game. It never guesses, and never waits. */
export class Match {
  readonly log: InputLog
  readonly archive: Archive
  /** The share of the next tick that has gone by on the referee's clock. */
  alpha = 0
  isClosed = false
  readonly #game: NetworkedGame
  readonly #simulation: Simulation
  /** Gets what the game's callbacks throw, which stops nothing. */
  readonly #failure: FirstError
  readonly #undos: (() => void)[]
  /** The input of the tick that is being run, if one is. */
  #row: readonly Entry[] | undefined
  /** The simulation's moment after the last tick. It has another after a load, a restore or anyone else's step. */
  #moment = NaN
  #isEdited = false
  /** While nobody plays, the server may edit the game unannounced. This is its hash from before that. */
  #idleHash: string | undefined = ''
  #start: (Start & { tick: number }) | undefined

  constructor(game: NetworkedGame, failure: FirstError) {
    const { loop, history, input, codec } = game
    this.#game = game
    this.#failure = failure
    this.#simulation = simulationOf(internalsOf(loop.world))
    this.log = new InputLog(codec, input.players)
    this.archive = new Archive(game)
    this.#undos = [
      history.watchTicks({ afterTick: () => this.#afterTick() }),
      input.useSource((player) => this.#row?.[player].frame),
      () => this.archive.clear(),
    ]
  }

  /** Whether the game has changed since the last tick in a way that players cannot follow. */
  get hasJumped(): boolean {
    return this.#isEdited || this.#moment !== this.#simulation.moment
  }

  markJump(): void {
    this.#isEdited = true
  }

  /** Looks for edits that were made while nobody played. */
  checkEdits(): void {
    if (this.#idleHash === undefined) return
    const hash = this.#game.history.hash()
    if (hash !== this.#idleHash) this.markJump()
    this.#idleHash = hash
  }

  /** Notes whether anyone plays. */
  setIdle(isIdle: boolean): void {
    if (isIdle) this.#idleHash ??= this.#game.history.hash()
    else {
      this.checkEdits()
      this.#idleHash = undefined
    }
  }

  /** Goes on from the game as it is now. */
  restart(): void {
    this.#isEdited = false
    this.#moment = this.#simulation.moment
    this.#start = undefined
    this.log.restart(this.#game.loop.tick)
    this.archive.clear()
  }

  /** A state to join from, and its tick: the present, or one so recent that the log still has the input since. */
  start(mustBeFresh: boolean): Start & { tick: number } {
    const { loop, history } = this.#game
    if (this.#start && (!mustBeFresh || this.#start.tick === loop.tick)) return this.#start
    this.#start = { tick: loop.tick, save: history.save(), held: this.log.held.map(({ bytes }) => bytes) }
    return this.#start
  }

  /** Lets go of the input that nobody needs, where `oldest` is the first tick that some player lacks. */
  forgetBefore(oldest: number): void {
    const { loop } = this.#game
    if (this.#start && loop.tick - this.#start.tick > SAVE_LIFE * loop.hz) this.#start = undefined
    this.log.forgetBefore(Math.min(oldest, this.#start?.tick ?? oldest))
  }

  /** Runs and closes one tick. If it throws, it is tried on milder input, which is then what players are told. */
  run(row: readonly Entry[]): Mishap | undefined {
    let commandBytes = 0
    for (const { bytes, frame } of row) if (frame.commands.length > 0) commandBytes += bytes.length
    try {
      this.archive.beforeTick(commandBytes)
    } catch (error) {
      this.#failure.keep(error)
    }
    const thrown = this.#attempt(row)
    if (!thrown) return undefined
    for (const remedy of remediesFor(row, this.log.held, this.#game.codec)) {
      if (!this.#takeBack()) break
      if (!this.#attempt(remedy.row)) return { error: thrown.error, remedy }
    }
    this.#takeBack()
    return { error: thrown.error, remedy: undefined }
  }

  close(): void {
    this.isClosed = true
    for (const undo of this.#undos) undo()
  }

  /** Returns what kept the tick from ending, if anything did. */
  #attempt(row: readonly Entry[]): { error: unknown } | undefined {
    const { end } = this.log
    this.#row = row
    try {
      this.#game.loop.step()
    } catch (error) {
      if (this.log.end === end) return { error }
      this.#failure.keep(error)
    } finally {
      this.#row = undefined
    }
    return undefined
  }

  #afterTick(): void {
    const row = this.#row
    if (!row) return
    this.log.add(row)
    this.#row = undefined
    this.#moment = this.#simulation.moment
    this.archive.afterTick(row)
  }

  /** Undoes an unfinished tick, as no player will do the thrower's half of the work. Returns whether it could. */
  #takeBack(): boolean {
    return this.archive.states.takeBack(this.#failure)
  }
}
