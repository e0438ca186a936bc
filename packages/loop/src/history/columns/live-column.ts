import type { TypedColumn } from '../../ecs/components.js'
import { type ColumnCopy, CopyStore } from './copy-store.js'
import { type Column, type ColumnType, copyList, RowBuffer } from './row-buffer.js'

/** A column of the running game. It copies the first rows out and back, with no garbage while their number stays. */
export class LiveColumn {
  readonly copies: CopyStore
  /** What a row holds before anything is written to it. It is undefined in a `number[]` that grows as it is written. */
  readonly blank: number
  #head: TypedColumn | undefined
  #window: RowBuffer | undefined

  constructor(
    readonly column: Column,
    /** Its place in a snapshot's list of copies. */
    readonly index: number,
    /** One more than the highest id so far. */
    idCount: number,
    /** What a row holds when its entity gains the component. */
    readonly initial = 0,
  ) {
    const isList = Array.isArray(column)
    this.copies = isList
      ? new CopyStore(Array)
      : new CopyStore(column.constructor as ColumnType, column.length)
    this.blank = column.length > idCount ? column[column.length - 1] : isList ? column[idCount] : initial
  }

  /** Makes `copy` a flat copy of the first rows. */
  copyTo(copy: ColumnCopy, rows: number): void {
    this.#fill(this.copies.renew(copy, rows))
  }

  /** The first rows as they are now, good until this column is next used or written. */
  read(rows: number): RowBuffer {
    if (this.#window?.rows !== rows) this.#window = RowBuffer.over(this.column, rows)
    return this.#window ?? this.#fill(this.copies.scratch(rows))
  }

  /** Writes a copy back. Rows that have come into use since, up to `idCount`, are blank again. */
  restore(copy: ColumnCopy, idCount: number): void {
    const { column } = this
    const { values } = this.copies.read(copy)
    if (Array.isArray(column)) for (let eid = 0; eid < values.length; eid++) column[eid] = values[eid]
    else column.set(values)
    if (idCount > values.length) column.fill(this.blank, values.length, idCount)
  }

  #fill(buffer: RowBuffer): RowBuffer {
    const { column } = this
    const { values, rows } = buffer
    if (Array.isArray(column)) copyList(values as number[], column, Math.min(rows, column.length))
    else {
      if (this.#head?.length !== values.length) this.#head = column.subarray(0, values.length)
      ;(values as TypedColumn).set(this.#head)
    }
    return buffer
  }
}
