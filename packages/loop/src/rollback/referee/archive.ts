import type { History } from '../../history/history.js'
import type { Recording } from '../../history/replay/recording.js'
import type { Entry } from '../inputs/entry.js'
import type { NetworkedGame } from '../networked-game.js'
import { CHECK_EVERY, checksumOf } from '../wire/checksum.js'
import type { Evidence } from '../wire/transfer.js'
import { PastStates } from './past-states.js'

/** A recording starts again after this many ticks or bytes of commands, so that a room's memory is bounded. */
const MAX_RECORDED_TICKS = 36_000
const MAX_RECORDED_BYTES = 1_000_000
/** How many ticks back a player's checksums can be compared. */
const CHECKED_TICKS = 1024

/** What the referee keeps of the past: to take back a tick that throws, and to find and show a desync. */
export class Archive {
  readonly states: PastStates
  readonly #history: History
  /** By tick, at multiples of `CHECK_EVERY`. */
  readonly #checksums = new Map<number, number>()
  /** All but the last have stopped, and are kept for as long as they may be evidence. */
  #recordings: Recording[] = []
  #recordedTicks = 0
  #recordedBytes = 0

  constructor(game: NetworkedGame) {
    this.#history = game.history
    this.states = new PastStates(game)
  }

  /** Forgets everything, for a game that has jumped. */
  clear(): void {
    this.#recordings.at(-1)?.stop()
    this.#recordings = []
    this.#recordedTicks = Infinity
    this.#checksums.clear()
    this.states.clear()
  }

  /** `commandBytes` are those of the coming tick. */
  beforeTick(commandBytes: number): void {
    const isFull = this.#recordedTicks++ >= MAX_RECORDED_TICKS || this.#recordedBytes > MAX_RECORDED_BYTES
    this.#recordedBytes += commandBytes
    this.states.beforeTick()
    if (isFull) this.#startRecording()
  }

  /** `row` is the input that it had. */
  afterTick(row: readonly Entry[]): void {
    const { tick } = this.#history.loop
    this.states.afterTick(row)
    if (tick % CHECK_EVERY !== 0) return
    this.#checksums.delete(tick - CHECKED_TICKS)
    this.#checksums.set(tick, checksumOf(this.#history.hash()))
  }

  /**
   * The first number of ticks after which a player's state is known to be wrong, if any. `checksums` are theirs, up to
   * and including `confirmed`, and those up to `checked` were found right before.
   */
  findDesync(checked: number, confirmed: number, checksums: readonly number[]): number | undefined {
    const first = confirmed - checksums.length + 1
    let suspect = Math.max(first, checked + 1)
    for (let ticks = suspect; ticks <= confirmed; ticks++) {
      const truth = this.#checksums.get(ticks)
      if (truth === undefined) continue
      if (truth === checksums[ticks - first]) suspect = ticks + 1
      else {
        while (suspect < ticks && !this.#differs(suspect, checksums[suspect - first])) suspect++
        return suspect
      }
    }
    return undefined
  }

  evidenceOf(ticks: number): Evidence {
    const snapshot = this.states.after(ticks)
    return { tick: ticks - 1, save: snapshot && this.#history.save(snapshot), replay: this.replayTo(ticks) }
  }

  /** The recording that has a number of ticks in it, or else the latest. It is empty if none could be started. */
  replayTo(ticks: number): Uint8Array<ArrayBuffer> {
    const recordings = this.#recordings
    return (
      (recordings.find(({ endTick }) => endTick >= ticks) ?? recordings.at(-1))?.save() ?? new Uint8Array(0)
    )
  }

  #differs(ticks: number, checksum: number): boolean {
    const snapshot = this.states.after(ticks)
    return snapshot !== undefined && checksumOf(this.#history.hash(snapshot)) !== checksum
  }

  #startRecording(): void {
    const recordings = this.#recordings
    const previous = recordings.at(-1)
    this.#recordedTicks = this.#recordedBytes = 0
    // Keyframes would make the replay of a desync slow to write and to send.
    recordings.push(this.#history.record({ keyframeEvery: MAX_RECORDED_TICKS }))
    previous?.stop()
    while (recordings[0].endTick < this.#history.loop.tick - CHECKED_TICKS) recordings.shift()
  }
}
