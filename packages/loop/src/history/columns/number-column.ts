import { fail, refuse } from '../../checks.js'
import type { TypedColumn } from '../../ecs/components.js'
import { type ColumnCopy, CopyStore } from './copy-store.js'
import { LiveColumn } from './live-column.js'
import { type ColumnType, RowBuffer } from './row-buffer.js'

/** A typed array. */
export class NumberColumn extends LiveColumn<TypedColumn> {
  readonly copies: CopyStore
  readonly blank: number
  #head: TypedColumn | undefined
  #window: RowBuffer | undefined

  /** `idCount` is one more than the highest id so far. */
  constructor(name: string, column: TypedColumn, index: number, initial: number, idCount: number) {
    super(name, column, index, initial)
    this.copies = new CopyStore(column.constructor as ColumnType, column.length)
    this.blank = column.length > idCount ? column[column.length - 1] : initial
  }

  override read(rows: number): RowBuffer {
    if (this.#window?.rows !== rows) this.#window = RowBuffer.over(this.column, rows)
    return this.#window ?? super.read(rows)
  }

  restore(copy: ColumnCopy, idCount: number): void {
    const values = this.copies.read(copy).values as TypedColumn
    this.column.set(values)
    if (idCount > values.length) this.reset(this.blank, values.length, idCount)
  }

  reset(value: unknown, start: number, end: number): void {
    this.column.fill(value as number, start, end)
  }

  load(entities: ArrayLike<number>, values: TypedColumn | readonly unknown[]): void {
    const { column, name } = this
    for (let i = 0; i < entities.length; i++) {
      const eid = entities[i]
      const value = values[i]
      if (eid >= column.length)
        fail(`${name} has ${column.length} rows, and none for entity ${eid}. Lengthen it`)
      if (typeof value === 'number') column[eid] = value
      // An array that has since become a typed one may have had rows that were never written.
      else if (value === undefined) column[eid] = this.initial as number
      else refuse(`${name} of entity ${eid}`, 'a number', value)
    }
  }

  protected fill(buffer: RowBuffer): RowBuffer {
    const values = buffer.values as TypedColumn
    if (this.#head?.length !== values.length) this.#head = this.column.subarray(0, values.length)
    values.set(this.#head)
    return buffer
  }
}
