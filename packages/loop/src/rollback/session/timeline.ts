import { fail } from '../../checks.js'
import type { Snapshot } from '../../history/snapshot.js'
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
  /** One for each player, and then the referee's own. */
  readonly streams: Stream[]
  readonly snapshots: SnapshotRing
  confirmed: number
  outbox: Outbox | undefined
  readonly #game: NetworkedGame
  readonly #start: number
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
    this.confirmed = this.#start = game.loop.tick
    this.streams = Array.from({ length: game.input.players + 1 }, () => new Stream(game.codec, this.#start))
    this.#used = this.streams.map(() => [])
    this.#guesses = this.streams.map(() => game.codec.absent)
    // The window, and as far back as the referee can be when it finds a desync.
    this.snapshots = new SnapshotRing(game.operations, maxPrediction + reachOf(maxPrediction) + 2)
    this.snapshots.take()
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
    const { loop, codec, input } = this.#game
    if (slices.length !== this.streams.length) malformed('it has the wrong number of players')
    this.streams.forEach((stream, index) => {
      const { last } = stream
      stream.extend(slices[index], ({ bytes }) => {
        const tick = stream.end
        if (tick < loop.tick && !isSame(bytes, this.#used[index][tick % this.#maxPrediction].bytes)) {
          this.#wrongFrom = Math.min(this.#wrongFrom, tick)
        }
      })
      if (stream.last !== last && index < input.players) this.#guesses[index] = codec.guessAfter(stream.last)
    })
  }

  rollBack(): void {
    const { loop, operations } = this.#game
    const { depth } = this
    this.#rollbackEnd = Math.max(loop.tick, this.#rollbackEnd)
    operations.restore(this.snapshots.at(this.#rollbackEnd - depth) as Snapshot)
    this.#wrongFrom = Infinity
    loop.seeking = true
    try {
      loop.step(depth)
    } finally {
      loop.seeking = false
    }
  }

  /** Settles what the coming tick runs on. */
  beforeTick(): void {
    const { loop, operations, codec, input } = this.#game
    const { tick } = loop
    if (this.room <= 0 || tick < this.confirmed)
      fail('a session runs its own loop. Do not step or restore it')
    // An interrupted tick starts afresh: its input may have changed, and no other machine did the thrower's half of the work.
    if (loop.interrupted) operations.restore(this.snapshots.at(tick) as Snapshot)
    for (let index = 0; index < this.streams.length; index++) {
      const own = index === this.player ? this.outbox?.stream.at(tick) : undefined
      this.#used[index][tick % this.#maxPrediction] =
        this.streams[index].at(tick) ?? own ?? this.#guesses[index]
    }
    // At the start, the state has just been loaded.
    if (this.entryOf(input.players, tick) !== codec.absent && tick !== this.#start) operations.reload()
  }

  entryOf(index: number, tick: number): Entry {
    return this.#used[index][tick % this.#maxPrediction]
  }

  afterTick(): void {
    this.snapshots.take()
    this.confirm()
  }

  confirm(): void {
    const { loop, operations } = this.#game
    const end = Math.min(commonEnd(this.streams), loop.tick)
    while (this.confirmed < end) {
      const tick = ++this.confirmed
      this.#onConfirm(tick, operations.hash(tick === loop.tick ? undefined : this.snapshots.at(tick)))
    }
    for (const stream of this.streams) stream.forgetBefore(end)
    this.outbox?.stream.forgetBefore(end)
  }
}
