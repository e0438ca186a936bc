import type { Recording } from '../../history/replay/recording.js'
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
  /** One for each player. */
  readonly streams: Stream[]
  readonly #game: NetworkedGame
  readonly #snapshots: SnapshotRing
  readonly #checksums: Uint16Array
  /** All but the last have stopped, and are kept for as long as they may be evidence. */
  readonly #recordings: Recording[] = []
  #recordedBytes = 0
  /** While nobody plays, the server may edit the game, which a recording would not repeat. */
  #wasIdle = true
  readonly #stopWatching: () => void

  constructor(
    game: NetworkedGame,
    readonly maxPrediction: number,
  ) {
    this.#game = game
    this.streams = game.input.frames.map(() => new Stream(game.codec, game.loop.tick))
    this.#snapshots = new SnapshotRing(game.history, reachOf(maxPrediction) + 2)
    this.#checksums = new Uint16Array(this.#snapshots.length)
    this.#stopWatching = game.history.watchTicks({ afterTick: () => this.#keepPresent() })
  }

  /** Runs as far as the streams of those who are playing go. Every other seat is empty until then. */
  advance(playing: readonly Stream[]): void {
    const { loop, history } = this.#game
    // An interrupted tick starts afresh, as no player did the thrower's half of the work.
    const beforeThrow = loop.interrupted && this.#snapshots.at(loop.tick)
    if (beforeThrow) history.restore(beforeThrow)
    if (playing.length === 0) {
      this.#wasIdle = true
      return
    }
    const end = commonEnd(playing)
    while (loop.tick < end) {
      if (this.#wasIdle || !this.#snapshots.at(loop.tick)) this.#keepPresent()
      if (this.#wasIdle || this.#isRecordingFull) this.#startRecording()
      this.#wasIdle = false
      for (const stream of this.streams) {
        stream.fillTo(loop.tick + 1)
        const entry = stream.at(loop.tick)
        if (entry?.frame.commands.length) this.#recordedBytes += entry.bytes.length
      }
      loop.step()
    }
  }

  /** If a player's checksum for a number of ticks is known to be wrong, what shows it. */
  dispute(ticks: number, checksum: number): Evidence | undefined {
    const snapshot = this.#snapshots.at(ticks)
    if (!snapshot || this.#checksums[ticks % this.#checksums.length] === checksum) return undefined
    const recording = this.#recordings.find(({ endTick }) => endTick >= ticks) as Recording
    return { tick: ticks - 1, save: this.#game.history.save(snapshot), replay: recording.save() }
  }

  close(): void {
    this.#stopWatching()
    this.#recordings.at(-1)?.stop()
  }

  get #isRecordingFull(): boolean {
    const { startTick } = this.#recordings[this.#recordings.length - 1]
    return this.#game.loop.tick - startTick >= MAX_RECORDED_TICKS || this.#recordedBytes > MAX_RECORDED_BYTES
  }

  #keepPresent(): void {
    const { loop, history } = this.#game
    this.#checksums[loop.tick % this.#checksums.length] = checksumOf(history.hash())
    this.#snapshots.take()
  }

  #startRecording(): void {
    const { loop, history } = this.#game
    const recordings = this.#recordings
    const previous = recordings.at(-1)
    recordings.push(history.record())
    this.#recordedBytes = 0
    previous?.stop()
    while (recordings[0].endTick < loop.tick - this.#snapshots.length) recordings.shift()
  }
}
