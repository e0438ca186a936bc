import { FirstError } from '../../callbacks.js'
import { fail } from '../../checks.js'
import { type Entry, isSame } from '../inputs/entry.js'
import { commonEnd, Stream } from '../inputs/stream.js'
import { reachOf } from '../limits.js'
import type { NetworkedGame } from '../networked-game.js'
import { SnapshotRing } from '../snapshot-ring.js'
import { malformed } from '../wire/bytes.js'
import type { Slice } from '../wire/packets.js'
import type { Welcome } from '../wire/transfer.js'
import type { Outbox } from './outbox.js'

/** Runs ticks on the input that is known and on guesses, and runs them again when a guess proves wrong. */
export class Timeline {
  readonly player: number
  /** One for each player. */
  readonly streams: Stream[]
  readonly snapshots: SnapshotRing
  confirmed: number
  outbox: Outbox | undefined
  readonly #game: NetworkedGame
  readonly #maxPrediction: number
  readonly #onConfirm: (tick: number, hash: string) => void
  /** For each stream, what the ticks of the window ran on, and the guess for those after its end. */
  readonly #used: Entry[][]
  readonly #guesses: Entry[]
  #wrongFrom = Infinity
  /** The tick that the last rollback was to come back to. It is ahead of the loop only if a throw cut that short. */
  #rollbackEnd = 0

  constructor(
    game: NetworkedGame,
    { player, maxPrediction }: Welcome,
    onConfirm: (tick: number, hash: string) => void,
  ) {
    this.#game = game
    this.player = player
    this.#maxPrediction = maxPrediction
    this.#onConfirm = onConfirm
    this.confirmed = game.loop.tick
    this.streams = game.input.frames.map(() => new Stream(game.codec, game.loop.tick))
    this.#used = this.streams.map(() => [])
    this.#guesses = this.streams.map(() => game.codec.absent)
    // The window, and as far back as the referee can be when it finds a desync.
    this.snapshots = new SnapshotRing(game.history, maxPrediction + reachOf(maxPrediction) + 2)
  }

  /** How many more ticks may run before the window is full. */
  get room(): number {
    return commonEnd(this.streams) + this.#maxPrediction - this.#game.loop.tick
  }

  /** How many ticks have to run again. */
  get depth(): number {
    const { tick } = this.#game.loop
    return Math.max(tick, this.#rollbackEnd) - Math.min(tick, this.#wrongFrom)
  }

  receive(slices: readonly Slice[]): void {
    const { loop, codec } = this.#game
    if (slices.length !== this.streams.length) malformed('it has the wrong number of players')
    this.streams.forEach((stream, index) => {
      const { last } = stream
      stream.extend(slices[index], ({ bytes }) => {
        const tick = stream.end
        if (tick < loop.tick && !isSame(bytes, this.#used[index][tick % this.#maxPrediction].bytes)) {
          this.#wrongFrom = Math.min(this.#wrongFrom, tick)
        }
      })
      if (stream.last !== last) this.#guesses[index] = codec.guessAfter(stream.last)
    })
  }

  /** If the restore or a system throws, the next call goes on. An error from after a tick waits for the other ticks. */
  rollBack(): void {
    const { loop, history } = this.#game
    const failure = new FirstError()
    const from = Math.min(loop.tick, this.#wrongFrom)
    const snapshot = this.snapshots.at(from)
    this.#rollbackEnd = from + this.depth
    // It is missing only if a state threw as it was taken, and then the loop has not left that tick.
    if (snapshot) history.restore(snapshot)
    this.#wrongFrom = Infinity
    loop.seeking = true
    for (let tick = from; tick < this.#rollbackEnd && loop.tick === tick; tick++) failure.attempt(this.#step)
    loop.seeking = false
    failure.rethrow()
  }

  readonly #step = (): void => this.#game.loop.step()

  /** Settles what the coming tick runs on. */
  beforeTick(): void {
    const { loop, history } = this.#game
    const { tick } = loop
    if (this.room <= 0 || tick < this.confirmed)
      fail('a session runs its own loop. Do not step or restore it')
    // There is none at the start, or if a state threw when it was due.
    const snapshot = this.snapshots.at(tick)
    if (!snapshot) this.snapshots.take()
    // An interrupted tick starts afresh: its input may have changed, and no other machine did the thrower's half of the work.
    else if (loop.interrupted) history.restore(snapshot)
    for (let index = 0; index < this.streams.length; index++) {
      const own = index === this.player ? this.outbox?.stream.at(tick) : undefined
      this.#used[index][tick % this.#maxPrediction] =
        this.streams[index].at(tick) ?? own ?? this.#guesses[index]
    }
  }

  entryOf(index: number, tick: number): Entry {
    return this.#used[index][tick % this.#maxPrediction]
  }

  afterTick(): void {
    this.snapshots.take()
    this.confirm()
  }

  /** If `onConfirm` throws, the next call goes on from the tick after. */
  confirm(): void {
    const end = Math.min(commonEnd(this.streams), this.#game.loop.tick, this.#wrongFrom)
    while (this.confirmed < end) {
      const hash = this.#hashAt(this.confirmed + 1)
      this.#onConfirm(++this.confirmed, hash)
    }
    for (const stream of this.streams) stream.forgetBefore(end)
    this.outbox?.stream.forgetBefore(end)
  }

  #hashAt(tick: number): string {
    try {
      return this.#game.history.hash(this.snapshots.at(tick))
    } catch (error) {
      // The snapshot may hold what a state threw as it was taken, so the tick has to run again.
      this.#wrongFrom = tick - 1
      throw error
    }
  }
}
