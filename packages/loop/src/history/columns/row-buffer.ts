import type { TypedColumn } from '../../ecs/components.js'
import type { Column } from '../../ecs/fields.js'

/** The class of a typed column. */
export interface TypedColumnType {
  new (memory: ArrayBuffer, offset: number, length: number): TypedColumn
  readonly BYTES_PER_ELEMENT: number
}

export type ColumnType = TypedColumnType | ArrayConstructor

/** Rounds a number of ids up, by an eighth at most, so that buffers seldom need making again as a world grows. */
export function rowsFor(idCount: number): number {
  const block = Math.max(64, 1 << Math.max(0, 28 - Math.clz32(idCount)))
  return Math.ceil(idCount / block) * block
}

/** Room for the first rows of a column, in a form that is quick to compare. */
export class RowBuffer {
  readonly values: Column
  /** The memory of a typed column. Comparing it tells −0 from 0, and one loop serves every type. */
  readonly #words: Int32Array | undefined
  /** How many copies are based on this buffer. It is written again only when none is. */
  holders = 0
  /** For a column that counts its writes, the count at which it had these rows. It is 0 if that is not known. */
  revision = 0

  /** `rows` comes from `rowsFor`. `length` is lower for a column that ends before that. Only `over` gives a `column`. */
  constructor(
    Type: ColumnType,
    readonly rows: number,
    length = rows,
    column?: TypedColumn,
  ) {
    if ('BYTES_PER_ELEMENT' in Type) {
      const bytes = rows * Type.BYTES_PER_ELEMENT
      const memory = (column?.buffer ?? new ArrayBuffer(bytes)) as ArrayBuffer
      this.values = new Type(memory, column?.byteOffset ?? 0, length)
      this.#words = new Int32Array(memory, column?.byteOffset ?? 0, bytes / 4)
    } else this.values = []
  }

  /** A buffer that is a window on the first rows of a column, if those are whole words. */
  static over(column: Column, rows: number): RowBuffer | undefined {
    if (Array.isArray(column) || column.length < rows || column.byteOffset % 4 !== 0) return undefined
    return new RowBuffer(column.constructor as ColumnType, rows, rows, column)
  }

  /** Takes on the first `count` of `changed` rows from a buffer of the same type and size. */
  copyRows(other: RowBuffer, changed: Uint32Array, count: number): void {
    const to = this.#words
    const from = other.#words as Int32Array
    // One by one only pays for a few, and is simple only where a row is a word.
    if (to?.length !== this.rows || count > this.rows / 16) this.copyFrom(other)
    else for (let i = 0; i < count; i++) to[changed[i]] = from[changed[i]]
  }

  /** Becomes the same as a buffer of the same type and size. */
  copyFrom(other: RowBuffer): void {
    if (this.#words) this.#words.set(other.#words as Int32Array)
    else copyList(this.values as unknown[], other.values as unknown[], other.values.length)
    this.revision = other.revision
  }

  /**
   * Writes to `out`, in ascending order, the rows in which a buffer of the same type and size differs, and returns
   * their number. Rows of under four bytes bring their neighbours along. The search ends soon after `limit` are found.
   */
  findChanges(other: RowBuffer, out: Uint32Array, limit = this.rows): number {
    if (!this.#words) return this.#findChangedItems(other, out, limit)
    const a = this.#words
    const b = other.#words as Int32Array
    if (a.length === this.rows) return findChangedWords(a, b, out, limit)
    if (changedWords.length < a.length) changedWords = new Uint32Array(a.length)
    return wordsToRows(findChangedWords(a, b, changedWords, limit * 2), this.rows / a.length, out)
  }

  #findChangedItems(other: RowBuffer, out: Uint32Array, limit: number): number {
    if (this.revision > 0 && this.revision === other.revision) return 0
    const count = findChangedItems(this.values as unknown[], other.values as unknown[], out, limit)
    // Writes that came to nothing need not be looked for again.
    if (count === 0 && this.revision > 0) other.revision = this.revision
    return count
  }
}

/** Makes `to` the first `length` items of `from`. */
export function copyList(to: unknown[], from: readonly unknown[], length: number): void {
  for (let i = 0; i < length; i++) to[i] = from[i]
  if (to.length !== length) to.length = length
}

function findChangedItems(a: unknown[], b: unknown[], out: Uint32Array, limit: number): number {
  let count = 0
  for (let row = 0, end = Math.max(a.length, b.length); row < end && count <= limit; row++) {
    if (!Object.is(a[row], b[row])) out[count++] = row
  }
  return count
}

/**
 * Four words a turn, which `rowsFor` leaves none over from. Wider views are no way out: a `Float64Array` takes −0 for 0,
 * and a `BigInt64Array` is twice as quick in V8 but a hundred times as slow in JavaScriptCore.
 */
function findChangedWords(a: Int32Array, b: Int32Array, out: Uint32Array, limit: number): number {
  let count = 0
  for (let at = 0, end = a.length; at < end; at += 4) {
    if (a[at] === b[at] && a[at + 1] === b[at + 1] && a[at + 2] === b[at + 2] && a[at + 3] === b[at + 3])
      continue
    for (let word = at; word < at + 4; word++) if (a[word] !== b[word]) out[count++] = word
    if (count > limit) break
  }
  return count
}

/** Scratch, for columns whose rows are not one word each. */
let changedWords = /* @__PURE__ */ new Uint32Array(0)

/** `rowsPerWord` is 4, 2, 1 or one half. */
function wordsToRows(wordCount: number, rowsPerWord: number, out: Uint32Array): number {
  let count = 0
  let next = 0
  for (let i = 0; i < wordCount; i++) {
    const end = Math.ceil((changedWords[i] + 1) * rowsPerWord)
    next = Math.max(next, Math.floor(changedWords[i] * rowsPerWord))
    while (next < end) out[count++] = next++
  }
  return count
}

let rowList = /* @__PURE__ */ new Uint32Array(0)

/** Scratch for `findChanges`, good until it is next asked for. */
export function scratchRows(rows: number): Uint32Array {
  if (rowList.length < rows) rowList = new Uint32Array(rows)
  return rowList
}
