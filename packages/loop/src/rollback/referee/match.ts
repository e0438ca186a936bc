import { type Recording, startRecording } from '../../history/replay/recording.js'
import { commonEnd, Stream } from '../inputs/stream.js'
import { reachOf } from '../limits.js'
import type { NetworkedGame } from '../networked-game.js'
import { SnapshotRing } from '../snapshot-ring.js'
import { checksumOf } from '../wire/checksum.js'
import type { Evidence } from '../wire/transfer.js'

/** A recording starts again after this many ticks or bytes of commands, so that a room's memory is bounded. */
const MAX_RECORDED_TICKS = 36_000
const MAX_RECORDED_BYTES = 1_000_000

/** The true game: the input that counts, and the simulation that runs on it. It never guesses. */
export class Match {
  /** One for each player, and then the referee's own. */
  readonly streams: Stream[]
  readonly #game: NetworkedGame
  readonly #snapshots: SnapshotRing
  readonly #checksums: Uint16Array
  /** Each starts at a reload. All but the last have stopped, and are kept for as long as they may be evidence. */
  readonly #recordings: Recording[] = []
  #recordedBytes = 0
  #save: Uint8Array = new Uint8Array(0)

  constructor(
    game: NetworkedGame,
    readonly maxPrediction: number,
  ) {
    this.#game = game
    this.streams = Array.from(
      { length: game.input.players + 1 },
      () => new Stream(game.codec, game.loop.tick),
    )
    this.#snapshots = new SnapshotRing(game.operations, reachOf(maxPrediction) + 2)
    this.#checksums = new Uint16Array(this.#snapshots.length)
  }

  /** Has every machine save and load itself before the coming tick, and returns that save. */
  reload(): Uint8Array {
    const { loop, operations, codec, input } = this.#game
    const recordings = this.#recordings
    if (recordings.at(-1)?.startTick === loop.tick) return this.#save
    recordings.at(-1)?.stop()
    while (recordings[0]?.endTick < loop.tick - this.#snapshots.length) recordings.shift()
    this.#save = operations.save()
    // This does the referee's own reload.
    recordings.push(startRecording(operations))
    this.#recordedBytes = 0
    this.streams[input.players].push(codec.reload)
    return this.#save
  }

  /** Runs as far as the streams of those who are playing go. Every other seat is empty until then. */
  advance(playing: readonly Stream[]): void {
    const { loop, operations, input } = this.#game
    if (playing.length === 0) return
    const end = commonEnd(playing)
    while (loop.tick < end) {
      const recorded = loop.tick - this.#recordings[this.#recordings.length - 1].startTick
      if (recorded >= MAX_RECORDED_TICKS || this.#recordedBytes > MAX_RECORDED_BYTES) this.reload()
      for (const stream of this.streams) stream.fillTo(loop.tick + 1)
      for (let player = 0; player < input.players; player++) {
        const entry = this.streams[player].at(loop.tick)
        if (entry?.frame.commands.length) this.#recordedBytes += entry.bytes.length
      }
      loop.step()
      this.#snapshots.take()
      this.#checksums[loop.tick % this.#checksums.length] = checksumOf(operations.hash())
    }
  }

  /** If a player's checksum for a number of ticks is known to be wrong, what shows it. */
  dispute(ticks: number, checksum: number): Evidence | undefined {
    const snapshot = this.#snapshots.at(ticks)
    if (!snapshot || this.#checksums[ticks % this.#checksums.length] === checksum) return undefined
    const recording = this.#recordings.find(({ endTick }) => endTick >= ticks) as Recording
    return { tick: ticks - 1, save: this.#game.operations.save(snapshot), replay: recording.save() }
  }

  close(): void {
    this.#recordings.at(-1)?.stop()
  }
}
