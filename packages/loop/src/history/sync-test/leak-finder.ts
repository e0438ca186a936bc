import type { Operations } from '../operations.js'
import { SimulationCopy } from '../snapshots/simulation-copy.js'
import { speculatorOf } from '../speculation/speculator.js'
import { findLeak, type Leak, type PastTick, repeats, type Stretch, type Tracer } from './stretch.js'

const MIN_STRETCH = 9
const MAX_STRETCH = 24
const GOLDEN_RATIO = 1.618033988749895

/** A stretch that starts on the very tick of a refresh misses it, so the lengths keep in step with no period. */
function lengthOfStretch(serial: number): number {
  return MIN_STRETCH + Math.floor(((serial * GOLDEN_RATIO) % 1) * (MAX_STRETCH - MIN_STRETCH + 1))
}

/**
 * Finds caches outside history, by running old ticks when the cache is newer than they are.
 *
 * Each short stretch of ticks runs again as soon as it ends, which finds a cache that is read often. Once `depth` ticks are
 * kept, all the stretches run again from the last to the first, which finds one that is read long before its refresh.
 */
export class LeakFinder {
  readonly #operations: Operations
  readonly #depth: number
  readonly #trace: Tracer
  /** The oldest first. The last is still growing. */
  #stretches: Stretch[] = [[]]
  #tickCount = 0
  #serial = 0
  /** The state before the running tick, if a stretch needs it. */
  #before: SimulationCopy | undefined
  #lastHash = ''
  #lastCopy: SimulationCopy | undefined

  constructor(operations: Operations, depth: number, trace: Tracer) {
    this.#operations = operations
    this.#depth = depth
    this.#trace = trace
  }

  /** Drops the ticks so far. */
  forget(): void {
    this.#stretches = [[]]
    this.#tickCount = 0
    this.#lastCopy = undefined
  }

  /** `hash` is that of the present. */
  beforeTick(hash: string): void {
    if (hash !== this.#lastHash) this.#before = this.#take()
    else this.#before = this.#growing.length === 0 ? (this.#lastCopy ?? this.#take()) : undefined
  }

  /** Notes a tick, and runs old ones again if that is due. */
  afterTick(tick: Omit<PastTick, 'endHash' | 'before' | 'after'>): Leak | undefined {
    const stretch = this.#growing
    this.#lastHash = this.#operations.hash()
    const count = stretch.push({ ...tick, endHash: this.#lastHash, before: this.#before, after: undefined })
    if (this.#hasNewParts()) return void this.forget()
    const isFull = ++this.#tickCount === this.#depth
    const isLast = isFull || count === lengthOfStretch(this.#serial)
    // Most leaks show in the first tick, where the differences are still few.
    this.#lastCopy = stretch[count - 1].after = count === 1 || isLast ? this.#take() : undefined
    if (!isLast) return undefined

    const stretches = this.#stretches
    this.#serial++
    if (isFull) this.forget()
    else this.#stretches = [...stretches, []]
    const leak = speculatorOf(this.#operations.simulation).rerun(this.#operations, () =>
      isFull ? this.#searchAll(stretches) : findLeak(this.#operations, stretch, this.#trace),
    )
    stretch[0].after = undefined
    return leak
  }

  get #growing(): Stretch {
    return this.#stretches[this.#stretches.length - 1]
  }

  #take(): SimulationCopy {
    return new SimulationCopy(this.#operations.simulation).take()
  }

  /** Whether a component or a state has come or gone, so that the oldest tick is that of another game. */
  #hasNewParts(): boolean {
    const { tables, internals } = this.#operations.simulation
    const oldest = this.#stretches[0][0].before as SimulationCopy
    return (
      tables !== oldest.tables ||
      oldest.states.length !== internals.states.size ||
      oldest.states.some(({ name, state }) => internals.states.get(name) !== state)
    )
  }

  #searchAll(stretches: readonly Stretch[]): Leak | undefined {
    let leak: Leak | undefined
    let next = stretches.length
    while (next > 0 && !leak) {
      const stretch = stretches[--next]
      if (!repeats(this.#operations, stretch)) leak = findLeak(this.#operations, stretch, this.#trace)
    }
    // Forwards again, to leave every cache as the real ticks left it.
    while (++next < stretches.length) repeats(this.#operations, stretches[next])
    return leak
  }
}
