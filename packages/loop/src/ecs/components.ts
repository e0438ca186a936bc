import { checkName, checkOneOf, fail, refuse } from '../checks.js'
import type { Data, Frozen } from '../state/frozen-data.js'
import type { Ecs } from './bitecs-internals.js'
import { fieldsOf, isColumn } from './fields.js'
import { type RegisteredField, Rows } from './rows.js'
import { storeOf, type ValueColumn, ValueStore, type ValueType } from './value-column.js'

const NUMBER_TYPES = {
  f32: Float32Array,
  f64: Float64Array,
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  entity: Uint32Array,
}

type NumberType = keyof typeof NUMBER_TYPES

/**
 * How a field is stored. An `'entity'` is an entity id in a `Uint32Array`, with 0 for none. It is not cleared when that
 * entity goes, and the id is soon another's: for a target that may go first, keep a `loop.ref` in an `'f64'`. A `'text'`
 * is a string. A `'data'` is plain data, which is frozen as it is written: replace it to change it.
 */
export type FieldType = NumberType | ValueType

declare const holds: unique symbol
/** Says what a `'data'` field holds, as in `{ items: 'data' as DataField<Item[]> }`. */
export type DataField<Value> = 'data' & { readonly [holds]: Value }

/** A component's fields and their types. */
export type Schema = Record<string, FieldType>

type ColumnOf<Type> = Type extends NumberType
  ? (typeof NUMBER_TYPES)[Type]['prototype']
  : Type extends DataField<infer Value>
    ? ValueColumn<Frozen<Value>>
    : ValueColumn<Type extends 'text' ? string : Data>

/** The component that a schema describes: one column for each field, indexed by entity id. */
export type Component<S extends Schema = Record<string, NumberType>> = {
  readonly [Field in keyof S]: ColumnOf<S[Field]>
}

/** Any of the typed arrays that a field can be stored in. */
export type TypedColumn = (typeof NUMBER_TYPES)[NumberType]['prototype']
export type Columns = Record<string, TypedColumn | number[]>

/** An array that was written as `[]`, with no type, takes anything. */
type Row<Value> = [Value] extends [never] ? unknown : Value
/** A row of a component, in which any field may be left out. */
type Defaults<C> =
  C extends ArrayLike<infer Value> ? Row<Value> : { readonly [Field in keyof C]?: Defaults<C[Field]> }

/** What history knows of a component. */
export interface ComponentRecord {
  component: object
  fields: readonly RegisteredField[]
}

/** The functions of a loop that make components known to history. */
export interface Components {
  /**
   * Makes a bitECS component of columns, or a tag if there is no schema, known to history by name. Adding it to an
   * entity resets the row to `defaults` (0, `''` or `null` where none is given), and bitECS's `set()` works.
   */
  defineComponent<const S extends Schema = Record<never, FieldType>>(
    name: string,
    schema?: S,
    defaults?: { readonly [Field in keyof S]?: Defaults<ColumnOf<NoInfer<S>[Field]>> },
  ): Component<S>
  /**
   * Does the same for a component that the game already has: an object of columns, or one column. A column is a typed
   * array of at least `capacity` rows, or an array of any plain data. From now on, adding the component resets the row to
   * a copy of `defaults`: write after adding.
   */
  registerComponent<C extends object>(name: string, component: C, defaults?: Defaults<NoInfer<C>>): C
}

export function checkNumberColumn(name: string, column: unknown): void {
  if (!isColumn(column)) refuse(name, 'a typed array or number[]', column)
  if (storeOf(column))
    fail(`${name} must be a typed array or number[], not a field of ${storeOf(column)?.type}`)
}

export function createComponents(
  ecs: Ecs,
  capacity: number,
  records: Map<string, ComponentRecord>,
): Components {
  /** `schema` is given for a component that the loop made, and not for one of the game's own. */
  function register(name: string, component: object, defaults?: unknown, schema?: Schema) {
    ecs.checkAlive()
    checkName('a component', name, records.has(name))
    const fields = fieldsOf(name, component)
    for (const key of ['component', 'data']) {
      // addComponent would take the component for the result of set().
      if (key in component) fail(`bitECS reserves ${name}.${key}. Rename it`)
    }
    const rows = new Rows(name, fields, defaults, ecs.idCount())
    if (schema) ecs.own(name, component)
    else ecs.borrow(name, component, fields)
    ecs.onGain(component, (eid) => rows.reset(eid))
    ecs.serve(
      component,
      (eid, row) => {
        // For a component of the game's own, its onSet observers may give other keys a meaning.
        if (schema) rows.check(eid, row)
        rows.write(eid, row)
      },
      (eid) => rows.read(eid),
    )
    records.set(name, { component, fields: rows.fields })
    return component
  }

  function createColumn(name: string, type: FieldType, initial: unknown) {
    checkOneOf(name, type, [...Object.keys(NUMBER_TYPES), 'text', 'data'])
    if (type === 'text' || type === 'data') return new ValueStore(name, type, capacity, initial).column
    const column = new NUMBER_TYPES[type](capacity)
    // Saves take a row that was never written to hold the defaults.
    return initial ? column.fill(initial as number) : column
  }

  function define(name: string, schema: Schema = {}, defaults?: Record<string, unknown>) {
    const columns = Object.entries(schema).map(([field, type]) => [
      field,
      createColumn(`${name}.${field}`, type, defaults?.[field]),
    ])
    return register(name, Object.fromEntries(columns), defaults, schema)
  }

  return { defineComponent: define, registerComponent: register } as Components
}
