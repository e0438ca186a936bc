import type { TypedColumn } from '../../ecs/components.js'
import type { ValueStore } from '../../ecs/value-column.js'
import { isSamePlain } from '../../state/compare-plain.js'
import { copyPlain } from '../../state/copy-plain.js'
import { freezeData } from '../../state/frozen-data.js'
import { type ColumnCopy, CopyStore } from './copy-store.js'
import { LiveColumn } from './live-column.js'
import { copyList, type RowBuffer } from './row-buffer.js'

/** A `'text'` or `'data'` field. Its values cannot change, and it counts writes, so it costs nothing while it has none. */
export class StoredColumn extends LiveColumn<unknown[]> {
  readonly copies: CopyStore = new CopyStore(Array)
  readonly blank: unknown

  constructor(
    name: string,
    readonly store: ValueStore,
    index: number,
  ) {
    super(name, store.rows, index, store.initial)
    this.blank = store.initial
  }

  restore(copy: ColumnCopy, idCount: number): void {
    const { column, store } = this
    const { values, revision } = this.copies.read(copy)
    if (revision === store.revision) return
    for (let eid = 0; eid < values.length; eid++) column[eid] = values[eid]
    this.reset(this.blank, values.length, idCount)
  }

  reset(value: unknown, start: number, end: number): void {
    this.column.fill(value, start, end)
    this.store.revision++
  }

  /** The values stay open until `freeze`, so that those which were one object can be joined again. */
  load(entities: ArrayLike<number>, values: TypedColumn | readonly unknown[]): void {
    this.store.revision++
    for (let i = 0; i < entities.length; i++) {
      this.store.check(entities[i], values[i])
      this.column[entities[i]] = isSamePlain(values[i], this.blank) ? this.blank : copyPlain(values[i])
    }
  }

  /** Ends a load. */
  freeze(idCount: number): void {
    for (let eid = 0; eid < idCount; eid++) freezeData(this.column[eid])
    this.store.revision++
  }

  protected fill(buffer: RowBuffer): RowBuffer {
    const { column, store } = this
    if (buffer.revision === store.revision) return buffer
    copyList(buffer.values as unknown[], column, Math.min(buffer.rows, column.length))
    buffer.revision = store.revision
    return buffer
  }
}
