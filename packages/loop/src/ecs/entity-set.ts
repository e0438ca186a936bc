import type { EntityId } from 'bitecs'

/** The index of the lowest bit that is set. */
export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word)

const FULL_WORD = -1

/** A set of entity ids that lists them in ascending order. */
export class EntitySet {
  /** Set once nothing keeps it up to date. */
  isAbandoned = false
  /** A bit for each id, 32 to a word. It grows to fit the highest. */
  #words = new Int32Array(0)
  #lastList: EntityId[] = []
  /** The list, if it has been asked for since the set last changed. It is never edited, so a loop over it is safe. */
  cachedList: readonly EntityId[] | undefined

  /** The same array, until the set changes. */
  get list(): readonly EntityId[] {
    this.cachedList ??= this.#readBits()
    return this.cachedList
  }

  put(eid: EntityId, isMember: boolean): void {
    const index = eid >> 5
    const bit = 1 << (eid & 31)
    const wasMember = index < this.#words.length && (this.#words[index] & bit) !== 0
    if (isMember === wasMember) return
    if (index >= this.#words.length) this.#grow(index + 1)
    this.#words[index] ^= bit
    this.cachedList = undefined
  }

  #grow(length: number): void {
    const larger = new Int32Array(Math.max(length, 2 * this.#words.length))
    larger.set(this.#words)
    this.#words = larger
  }

  #readBits(): EntityId[] {
    const words = this.#words
    // To overwrite a copy of the last list is several times as quick as to grow a new one.
    const list = this.#lastList.slice()
    let count = 0
    for (let index = 0; index < words.length; index++) {
      let rest = words[index]
      if (rest === FULL_WORD) for (let bit = 0; bit < 32; bit++) list[count++] = index * 32 + bit
      // Each pass clears the lowest bit.
      else for (; rest !== 0; rest &= rest - 1) list[count++] = index * 32 + lowestBit(rest)
    }
    list.length = count
    this.#lastList = list
    return list
  }
}
