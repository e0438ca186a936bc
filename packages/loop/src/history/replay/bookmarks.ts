import type { Operations } from '../operations.js'
import type { SimulationCopy } from '../snapshots/simulation-copy.js'

const MAX_BOOKMARKS = 64
const FIRST_SPACING = 30

/** The snapshots that seeking starts from. They lie further apart as a replay goes on, so their memory is bounded. */
export class Bookmarks {
  readonly #operations: Operations
  /** Evenly spaced from the start of the replay. */
  #marks: SimulationCopy[]
  #spacing = FIRST_SPACING
  /** Just behind the last place sought, so that stepping back stays quick where the marks are far apart. */
  #recent: SimulationCopy | undefined

  constructor(operations: Operations) {
    this.#operations = operations
    this.#marks = [operations.take()]
  }

  /** To be called after every tick of the replay. `target` is the tick being sought, if any. */
  offer(tick: number, target?: number): void {
    if (tick + FIRST_SPACING === target) this.#recent = this.#operations.take(this.#recent)
    if (tick !== this.#marks[0].tick + this.#marks.length * this.#spacing) return
    if (this.#marks.push(this.#operations.take()) <= MAX_BOOKMARKS) return
    this.#marks = this.#marks.filter((_, index) => index % 2 === 0)
    this.#spacing *= 2
  }

  /** The latest snapshot that is not after a tick. */
  before(tick: number): SimulationCopy {
    const index = Math.floor((tick - this.#marks[0].tick) / this.#spacing)
    const mark = this.#marks[Math.min(index, this.#marks.length - 1)]
    const recent = this.#recent
    return recent && recent.tick <= tick && recent.tick > mark.tick ? recent : mark
  }
}
