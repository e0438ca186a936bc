import type { EntityId } from 'bitecs'
import { fail, refuse } from '../checks.js'
import { checkData, freezeData, isFrozenData } from '../state/frozen-data.js'

/** The column of a `'text'` or `'data'` field. It is read and written by entity id, and checks each write. */
export interface ValueColumn<Value> extends Iterable<Value> {
  /** An entity's value. */
  [eid: EntityId]: Value
  /** The loop's `capacity`. */
  readonly length: number
}

export type ValueType = 'text' | 'data'

const stores = /* @__PURE__ */ new WeakMap<object, ValueStore>()

/** Undefined for any column but that of a `'text'` or `'data'` field. */
export const storeOf = (column: object): ValueStore | undefined => stores.get(column)

/** Refuses a value that a field cannot hold. `name` is such as `Bag.items of entity 3`. */
function checkValueOf(type: ValueType, name: string, value: unknown): void {
  if (type === 'data') checkData(name, value)
  else if (typeof value !== 'string') refuse(name, 'a string', value)
}

/**
 * The rows behind a `ValueColumn`. The game gets a proxy of them, which freezes a value as it is written, whether or not
 * history is watching, and lets history skip a column that nothing has written. Reads have no trap.
 */
export class ValueStore {
  readonly rows: unknown[]
  readonly column: unknown[]
  /** Goes up whenever a row changes. Whoever writes to `rows` must raise it. */
  revision = 1

  /** `name` is such as `Bag.items`. */
  constructor(
    readonly name: string,
    readonly type: ValueType,
    capacity: number,
    readonly initial: unknown = type === 'text' ? '' : null,
  ) {
    checkValueOf(type, `the default of ${name}`, initial)
    freezeData(initial)
    this.rows = new Array(capacity).fill(initial)
    const refuseEdit = () => fail(`${name} is a column: its rows can only be read and assigned to`)
    this.column = new Proxy(this.rows, {
      set: (_, key, value) => this.#write(key, value),
      defineProperty: refuseEdit,
      deleteProperty: refuseEdit,
      preventExtensions: refuseEdit,
    })
    stores.set(this.column, this)
  }

  /** Refuses a value that cannot go in an entity's row. */
  check(eid: EntityId, value: unknown): void {
    const isKnownGood = typeof value === 'string' || (this.type === 'data' && isFrozenData(value))
    if (!isKnownGood) checkValueOf(this.type, `${this.name} of entity ${eid}`, value)
  }

  #write(key: string | symbol, value: unknown): true {
    const { rows } = this
    const eid = typeof key === 'string' ? Number(key) : NaN
    if (!Number.isInteger(eid) || eid < 0 || eid >= rows.length) {
      fail(
        `${this.name} has no row ${String(key)}. Index it by an entity id, below the capacity of ${rows.length}`,
      )
    }
    if (Object.is(rows[eid], value)) return true
    this.check(eid, value)
    freezeData(value)
    rows[eid] = value
    this.revision++
    return true
  }
}
