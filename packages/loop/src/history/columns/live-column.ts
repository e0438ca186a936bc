import type { TypedColumn } from '../../ecs/components.js'
import type { Column } from '../../ecs/fields.js'
import type { ColumnCopy, CopyStore } from './copy-store.js'
import type { RowBuffer } from './row-buffer.js'

/** A column of the running game. It copies the first rows out and back, with no garbage while their number stays. */
export abstract class LiveColumn<Values extends Column = Column> {
  /** What a row holds before anything is written to it. It is undefined in an array that grows as it is written. */
  abstract readonly blank: unknown
  abstract readonly copies: CopyStore

  constructor(
    /** Such as `Bag.items`. */
    readonly name: string,
    readonly column: Values,
    /** Its place in a snapshot's list of copies. */
    readonly index: number,
    /** What a row holds when its entity gains the component. */
    readonly initial: unknown,
  ) {}

  /** Makes `copy` a flat copy of the first rows. */
  copyTo(copy: ColumnCopy, rows: number): void {
    this.fill(this.copies.renew(copy, rows))
  }

  /** The first rows as they are now, good until this column is next used or written. */
  read(rows: number): RowBuffer {
    return this.fill(this.copies.scratch(rows))
  }

  /** Writes a copy back. Rows that have come into use since, up to `idCount`, are blank again. */
  abstract restore(copy: ColumnCopy, idCount: number): void

  /** Gives each of some rows a value that the column has had, such as `blank`. */
  abstract reset(value: unknown, start: number, end: number): void

  /** Writes a save's values to the rows of its entities, and refuses one that the column cannot hold. */
  abstract load(entities: ArrayLike<number>, values: TypedColumn | readonly unknown[]): void

  protected abstract fill(buffer: RowBuffer): RowBuffer
}
