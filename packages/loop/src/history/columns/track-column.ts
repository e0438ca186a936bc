import type { Column } from '../../ecs/fields.js'
import { storeOf } from '../../ecs/value-column.js'
import { ArrayColumn } from './array-column.js'
import type { LiveColumn } from './live-column.js'
import { NumberColumn } from './number-column.js'
import { StoredColumn } from './stored-column.js'

/** The kind of `LiveColumn` that a column needs. `idCount` is one more than the highest id so far. */
export function trackColumn(
  name: string,
  column: Column,
  index: number,
  initial: unknown,
  idCount: number,
): LiveColumn {
  if (!Array.isArray(column)) return new NumberColumn(name, column, index, Number(initial ?? 0), idCount)
  const store = storeOf(column)
  return store ? new StoredColumn(name, store, index) : new ArrayColumn(name, column, index, initial, idCount)
}
