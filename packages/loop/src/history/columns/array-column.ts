import type { EntityId } from 'bitecs'
import type { TypedColumn } from '../../ecs/components.js'
import { checkPlain } from '../../state/check-plain.js'
import { isSamePlain } from '../../state/compare-plain.js'
import { copyPlain } from '../../state/copy-plain.js'
import { checkOverlaps } from '../../state/overlaps.js'
import { type ColumnCopy, CopyStore } from './copy-store.js'
import { LiveColumn } from './live-column.js'
import type { RowBuffer } from './row-buffer.js'

/**
 * An array of the game's own, whose rows may hold any plain data and be edited in place. A buffer holds copies of those
 * that are never written to, and a row keeps its copy for as long as the two are equal. So buffers compare by identity.
 */
export class ArrayColumn extends LiveColumn<unknown[]> {
  readonly copies: CopyStore = new CopyStore(Array)
  readonly blank: unknown
  /** Whether some row held an object when the column was last read. */
  hasObjects = false
  /** For each row that has held an object, the copy that it was last found equal to. */
  readonly #kept: unknown[] = []

  /** `idCount` is one more than the highest id so far. */
  constructor(name: string, column: unknown[], index: number, initial: unknown, idCount: number) {
    super(name, column, index, initial)
    const last = column.length - 1
    this.blank = last < idCount ? undefined : this.#copyOf(last, column[last])
  }

  restore(copy: ColumnCopy, idCount: number): void {
    const { column } = this
    const { values } = this.copies.read(copy)
    for (let eid = 0; eid < values.length; eid++) {
      const value = values[eid]
      if (typeof value !== 'object') column[eid] = value
      else {
        // Nothing live is reused, since the game may have put a constant there, or one object in two rows.
        column[eid] = copyPlain(value)
        this.#kept[eid] = value
      }
    }
    this.reset(this.blank, values.length, idCount)
  }

  reset(value: unknown, start: number, end: number): void {
    const { column } = this
    for (let eid = start; eid < Math.min(end, column.length); eid++) column[eid] = copyPlain(value)
  }

  load(entities: ArrayLike<number>, values: TypedColumn | readonly unknown[]): void {
    for (let i = 0; i < entities.length; i++) {
      const value = values[i]
      this.column[entities[i]] = typeof value === 'number' ? value : this.#copyOf(entities[i], value)
    }
  }

  protected fill(buffer: RowBuffer): RowBuffer {
    const { column } = this
    const values = buffer.values as unknown[]
    const length = Math.min(buffer.rows, column.length)
    this.hasObjects = false
    for (let eid = 0; eid < length; eid++) {
      const value = column[eid]
      values[eid] = typeof value === 'number' || value === undefined ? value : this.#keep(eid, value)
    }
    if (values.length !== length) values.length = length
    return buffer
  }

  #keep(eid: EntityId, value: unknown): unknown {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
    this.hasObjects = true
    const kept = this.#kept
    if (!isSamePlain(value, kept[eid])) kept[eid] = this.#keptAnew(eid, value)
    return kept[eid]
  }

  /** A save leaves out the rows that are `blank` itself. */
  #keptAnew(eid: EntityId, value: unknown): unknown {
    return isSamePlain(value, this.blank) ? this.blank : this.#copyOf(eid, value)
  }

  #copyOf(eid: EntityId, value: unknown): unknown {
    const subject = `${this.name} of entity ${eid}`
    const { typedArrays } = checkPlain(subject, value)
    if (typedArrays) checkOverlaps(subject, value as object, typedArrays)
    return copyPlain(value)
  }
}
