import type { FirstError } from '../../callbacks.js'
import { operationsOf } from '../../history/create-history.js'
import type { Operations } from '../../history/operations.js'
import type { Snapshot } from '../../history/snapshots/snapshot.js'
import { speculatorOf } from '../../history/speculation/speculator.js'
import type { InputFrame } from '../../input/frame.js'
import type { Entry } from '../inputs/entry.js'
import type { NetworkedGame } from '../networked-game.js'
import { SnapshotRing } from '../snapshot-ring.js'
import { EVIDENCE_TICKS } from '../wire/checksum.js'

const SNAPSHOT_EVERY = 32
/** It has room for the snapshot before the oldest evidence. As a multiple of `SNAPSHOT_EVERY`, it reuses the same few. */
const RING_LENGTH = (Math.ceil(EVIDENCE_TICKS / SNAPSHOT_EVERY) + 1) * SNAPSHOT_EVERY
const MAX_ATTEMPTS = 8

/** What it takes to run one tick again. */
interface ClosedTick {
  readonly frames: InputFrame[]
  /** The simulation's moment after it, by which a recording knows its own past. */
  moment: number
}

/**
 * The referee's state after each recent tick. In a small game a snapshot costs more than a tick, so it takes one only every
 * `SNAPSHOT_EVERY` ticks. It finds the others when they are needed, by running ticks again unseen, and then keeps them.
 */
export class PastStates {
  readonly #game: NetworkedGame
  readonly #operations: Operations
  readonly #snapshots: SnapshotRing
  readonly #ticks = Array.from({ length: RING_LENGTH }, (): ClosedTick => ({ frames: [], moment: 0 }))
  /** The tick of the latest snapshot that was taken in passing. */
  #keptAt = -Infinity

  constructor(game: NetworkedGame) {
    this.#game = game
    this.#operations = operationsOf('createReferee', game.history)
    this.#snapshots = new SnapshotRing(game.history, RING_LENGTH)
  }

  clear(): void {
    this.#snapshots.clear()
    this.#keptAt = -Infinity
  }

  beforeTick(): void {
    if (this.#game.loop.tick - this.#keptAt >= SNAPSHOT_EVERY) this.#keep()
  }

  /** `row` is the input that it had. */
  afterTick(row: readonly Entry[]): void {
    const { tick } = this.#game.loop
    const closed = this.#ticks[(tick - 1) % RING_LENGTH]
    for (let player = 0; player < row.length; player++) closed.frames[player] = row[player].frame
    closed.moment = this.#operations.simulation.moment
    if (tick % SNAPSHOT_EVERY === 0) this.#keep()
  }

  /** The state after a number of ticks. Undefined if that is too long ago, or if the ticks before it now throw. */
  after(ticks: number): Snapshot | undefined {
    const present = this.#game.loop.tick
    if (ticks <= present - EVIDENCE_TICKS) return undefined
    const start = this.#latestUpTo(ticks)
    if (start && start.tick < ticks) this.#runAgain(start, present)
    return this.#snapshots.at(ticks)
  }

  /** Undoes an unfinished tick. Returns whether it could. `failure` gets what the game's callbacks throw. */
  takeBack(failure: FirstError): boolean {
    const { loop, history } = this.#game
    const { tick } = loop
    const start = this.#latestUpTo(tick)
    // What the tick has left may be unfit for a snapshot, and a rerun begins with one.
    if (start) failure.attempt(() => history.restore(start))
    if (start && start.tick < tick) failure.attempt(() => this.#runAgain(start, tick))
    const before = this.#snapshots.at(tick)
    if (before && before !== start) failure.attempt(() => history.restore(before))
    return before !== undefined
  }

  #keep(): void {
    this.#snapshots.take()
    this.#keptAt = this.#game.loop.tick
  }

  #latestUpTo(ticks: number): Snapshot | undefined {
    for (let tick = ticks; tick > ticks - SNAPSHOT_EVERY; tick--) {
      const snapshot = this.#snapshots.at(tick)
      if (snapshot) return snapshot
    }
    return undefined
  }

  /** Fills in the snapshots after `start`, as far as the next one or else `end`. */
  #runAgain(start: Snapshot, end: number): void {
    const { loop, history, input } = this.#game
    speculatorOf(this.#operations.simulation).rerun(this.#operations, () => {
      history.restore(start)
      input.useSource((player, tick) => this.#ticks[tick % RING_LENGTH].frames[player])
      while (loop.tick < end && !this.#snapshots.at(loop.tick + 1) && this.#stepAgain())
        this.#snapshots.take()
    })
  }

  /** Returns whether the tick has ended. It did once, so a throw is of a system that fails by chance, and is tried again. */
  #stepAgain(): boolean {
    const { loop, history } = this.#game
    const { tick } = loop
    for (let attempt = 0; attempt < MAX_ATTEMPTS && loop.tick === tick; attempt++) {
      if (attempt > 0) history.restore(this.#snapshots.at(tick) as Snapshot)
      try {
        loop.step()
      } catch {
        // The game has had this tick's errors already.
      }
    }
    this.#operations.simulation.moment = this.#ticks[tick % RING_LENGTH].moment
    return loop.tick > tick
  }
}
