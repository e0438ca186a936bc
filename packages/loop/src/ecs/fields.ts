// Finds the columns of a component, in each of the forms that bitECS's manual shows.
import { refuse } from '../checks.js'
import { isRecord } from '../state/plain-data.js'
import type { TypedColumn } from './components.js'

/** One value for each entity id. */
export type Column = TypedColumn | unknown[]

export interface Field {
  /** What saves and diffs call it: its keys joined by dots, or `value` where the component itself is the column. */
  readonly name: string
  /** The keys that lead from the component to the column. */
  readonly keys: readonly string[]
  readonly column: Column
}

/** Groups of columns lie no deeper than this, which also stops at a cycle. */
const MAX_DEPTH = 8

export const isColumn = (value: unknown): value is Column =>
  Array.isArray(value) ||
  (ArrayBuffer.isView(value) &&
    !(value instanceof DataView || value instanceof BigInt64Array || value instanceof BigUint64Array))

/** Refuses a component that has anything but columns, and objects of them. `name` is for that error. */
export function fieldsOf(name: string, component: object): Field[] {
  const isGroup = typeof component === 'object' && component !== null && !(Symbol.iterator in component)
  if (!isGroup && !isColumn(component)) refuse(name, 'an array, or an object of columns', component)
  const fields = isGroup
    ? fieldsIn(name, component, [], Object.keys(component))
    : fieldsOfArray(name, component)
  const twin = fields.find((field, i) => fields.findIndex((other) => other.name === field.name) < i)
  return twin ? refuse(`${name}.${twin.name}`, 'the name of one column', 'two') : fields
}

/** bitECS's `aos` can put further columns on an array. */
function fieldsOfArray(name: string, column: object): Field[] {
  const keys = Array.isArray(column) ? Object.keys(column).filter((key) => !/^\d+$/.test(key)) : []
  return [{ name: 'value', keys: [], column: column as Column }, ...fieldsIn(name, column, [], keys)]
}

function fieldsIn(name: string, group: object, path: readonly string[], keysInGroup: string[]): Field[] {
  return keysInGroup.flatMap((key) => {
    const keys = [...path, key]
    const column: unknown = Reflect.get(group, key)
    if (isColumn(column)) return { name: keys.join('.'), keys, column }
    if (isRecord(column) && keys.length < MAX_DEPTH) return fieldsIn(name, column, keys, Object.keys(column))
    return refuse(`${name}.${keys.join('.')}`, 'a typed array of numbers, or an array', column)
  })
}
