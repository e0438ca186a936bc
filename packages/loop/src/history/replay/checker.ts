import { reasonOf } from '../../callbacks.js'
import { fail } from '../../checks.js'
import { own } from '../../state/plain-data.js'
import type { Difference } from '../diff.js'
import type { Operations } from '../operations.js'
import { LOOP_VERSION, versionsOf } from '../versions.js'
import { KeyframeChain } from './keyframes.js'
import { NO_HASH, type ReplayData } from './replay-data.js'

/** Compares a replay with its recording as it plays, and corrects it at keyframes once the two have parted. */
export class Checker {
  divergedAt: number | undefined
  differences: Difference[] | undefined
  readonly #operations: Operations
  readonly #replay: ReplayData
  readonly #start: number
  readonly #keyframes: KeyframeChain
  readonly #indexByTicks: Map<number, number>
  /** The states that have another version than in the recording. */
  readonly #changedStates: Set<string>
  /** Another version of the loop or of a state hashes in another way, so only what its keyframes hold can be compared. */
  readonly #hashesAlike: boolean

  /** The game must be at the start of the replay. */
  constructor(operations: Operations, replay: ReplayData) {
    this.#operations = operations
    this.#replay = replay
    this.#start = operations.simulation.loop.tick
    this.#keyframes = new KeyframeChain(replay.start, replay.keyframes)
    this.#indexByTicks = new Map(replay.keyframes.map(({ at }, index) => [at, index]))
    const { states } = versionsOf(operations)
    this.#changedStates = new Set(
      Object.keys(states).filter((name) => own(replay.versions.states, name) !== states[name]),
    )
    this.#hashesAlike = replay.versions.loop === LOOP_VERSION && this.#changedStates.size === 0
  }

  /** To be called at the start, and after every tick. */
  check(): void {
    const { tick } = this.#operations.simulation.loop
    const { hashEvery, hashes, keyframes } = this.#replay
    const at = tick - this.#start
    const index = this.#indexByTicks.get(at)
    const expected =
      index === undefined ? (at % hashEvery ? NO_HASH : hashes[at / hashEvery]) : keyframes[index].hash
    const isComparable = this.#hashesAlike && expected !== NO_HASH && this.divergedAt === undefined
    if (isComparable && expected !== this.#operations.hash()) this.divergedAt = tick
    if (index !== undefined && (this.#hasDiverged(tick) || !this.#hashesAlike)) this.#useKeyframe(index, tick)
    if (tick !== this.divergedAt) return
    this.#operations.warn(
      `a replay differs from its recording at tick ${tick}. It plays on, corrected at keyframes`,
    )
  }

  /** Whether a difference is only that a newer version of a state saves a key which the older did not. */
  #wasNotSaved({ state, field, a }: Difference): boolean {
    return a === undefined && this.#changedStates.has(state as string) && !field?.includes('.')
  }

  #hasDiverged(tick: number): boolean {
    return this.divergedAt !== undefined && tick >= this.divergedAt
  }

  #useKeyframe(index: number, tick: number): void {
    const operations = this.#operations
    let isLoaded = false
    try {
      const save = operations.open(this.#keyframes.saveAt(index))
      if (save.tick !== tick) fail(`it is of tick ${save.tick}`)
      if (!this.differences) {
        const differences = operations.diff(save).filter((difference) => !this.#wasNotSaved(difference))
        if (differences.length > 0) this.divergedAt ??= tick
        if (this.#hasDiverged(tick)) this.differences = differences
      }
      if (this.#hasDiverged(tick)) operations.loadRecorded(save, () => (isLoaded = true))
    } catch (error) {
      // After the load, the error is a callback's, and none of the keyframe's.
      if (isLoaded) throw error
      // With no hash to go by, nothing else has shown that the two agree.
      this.divergedAt ??= tick
      operations.warn(`a replay plays on without its keyframe at tick ${tick} (${reasonOf(error)})`)
    }
  }
}
