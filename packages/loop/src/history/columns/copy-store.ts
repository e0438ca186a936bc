import { type ColumnType, RowBuffer, scratchRows } from './row-buffer.js'

/** A copy that differs from the shared base in a greater share of its rows becomes the next base. */
const MAX_PATCH_SHARE = 1 / 8
/** So does one that takes the patches of one base past this many times its rows, as old changes are paid for in each. */
const MAX_TOTAL_SHARE = 4
const MAX_SPARES = 2

/** The rows of a column at one time: a base, which may be shared, and a patch of the rows that differ from it. */
export class ColumnCopy {
  base: RowBuffer | undefined
  /** The length of the column, which varies for an array of the game's own. */
  length = 0
  /** The patch is the first `count` of these. */
  readonly rows: number[] = []
  readonly values: unknown[] = []
  count = 0
}

/**
 * Keeps the copies of one column. A copy starts out flat, in a buffer of its own, as filling one is several times quicker
 * than finding what has changed. `compact` then makes it share a base with the others.
 */
export class CopyStore {
  readonly #Type: ColumnType
  readonly #maxLength: number
  readonly #spares: RowBuffer[] = []
  #base: RowBuffer | undefined
  /** The rows in all the patches that have been made against `#base`. */
  #patched = 0
  #scratch: RowBuffer | undefined
  /** That of the copy that was compacted last. */
  #revision = 0

  constructor(Type: ColumnType, maxLength = Infinity) {
    this.#Type = Type
    this.#maxLength = maxLength
  }

  /** Drops what a copy held, and gives it a buffer of its own, for the caller to fill. */
  renew(copy: ColumnCopy, rows: number): RowBuffer {
    this.#release(copy.base)
    let buffer = this.#spares.pop()
    if (buffer?.rows !== rows) buffer = this.createBuffer(rows)
    buffer.holders = 1
    copy.base = buffer
    copy.count = 0
    return buffer
  }

  /** Turns a flat copy into a patch, or else into the base of those to come. */
  compact(copy: ColumnCopy): void {
    const flat = copy.base as RowBuffer
    const base = this.#base
    // A column that has come to rest gets a base of its own, which later copies share with no comparison.
    const isAtRest = flat.revision > 0 && flat.revision === this.#revision
    this.#revision = flat.revision
    const limit = isAtRest
      ? 0
      : Math.min(flat.rows * MAX_PATCH_SHARE, flat.rows * MAX_TOTAL_SHARE - this.#patched)
    const changed = scratchRows(flat.rows)
    const count = base?.rows === flat.rows ? flat.findChanges(base, changed, Math.ceil(limit)) : Infinity
    if (!base || count > limit) {
      flat.holders++
      this.#release(base)
      this.#base = flat
      this.#patched = 0
      return
    }
    for (let i = 0; i < count; i++) {
      copy.rows[i] = changed[i]
      copy.values[i] = flat.values[changed[i]]
    }
    copy.count = count
    copy.length = flat.values.length
    copy.base = base
    base.holders++
    this.#patched += count
    this.#release(flat)
  }

  /** All the rows of a copy. They are good until this store is next used, and must not be written. */
  read({ base, rows, values, count, length }: ColumnCopy): RowBuffer {
    if (count === 0) return base as RowBuffer
    const buffer = this.scratch((base as RowBuffer).rows)
    buffer.copyFrom(base as RowBuffer)
    buffer.revision = 0
    const out = buffer.values
    for (let i = 0; i < count; i++) out[rows[i]] = values[i]
    if (Array.isArray(out)) out.length = length
    return buffer
  }

  /** A buffer that is good until this store is next used. */
  scratch(rows: number): RowBuffer {
    if (this.#scratch?.rows !== rows) this.#scratch = this.createBuffer(rows)
    return this.#scratch
  }

  createBuffer(rows: number): RowBuffer {
    return new RowBuffer(this.#Type, rows, Math.min(rows, this.#maxLength))
  }

  /** A snapshot that is dropped rather than reused never lets go, and its buffers are left to the garbage collector. */
  #release(buffer: RowBuffer | undefined): void {
    if (buffer && --buffer.holders === 0 && this.#spares.length < MAX_SPARES) this.#spares.push(buffer)
  }
}
