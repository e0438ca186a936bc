import type { EntityId } from 'bitecs'
import { checkName, checkOneOf, fail, refuse } from '../checks.js'
import type { Ecs } from './bitecs-internals.js'

const COLUMN_TYPES = {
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

/**
 * How a field is stored. An `'entity'` is an entity id in a `Uint32Array`, with 0 for none. It is not cleared when that
 * entity goes, and the id is soon another's: for a target that may go first, keep a `loop.ref` in an `'f64'`.
 */
export type FieldType = keyof typeof COLUMN_TYPES
/** A component's fields and their types. */
export type Schema = Record<string, FieldType>
/** The component that a schema describes: one typed array for each field, indexed by entity id. */
export type Component<S extends Schema = Schema> = {
  readonly [Field in keyof S]: (typeof COLUMN_TYPES)[S[Field]]['prototype']
}

/** Any of the typed arrays that a field can be stored in. */
export type TypedColumn = (typeof COLUMN_TYPES)[FieldType]['prototype']
export type Columns = Record<string, TypedColumn | number[]>
type Row = Record<string, number>
type Defaults<Fields> = { readonly [Field in keyof Fields]?: number }

/** What history knows of a component. */
export interface ComponentRecord {
  component: Columns
  defaults: Partial<Row>
}

/** The functions of a loop that make components known to history. */
export interface Components {
  /**
   * Makes a bitECS component of typed-array columns, or a tag if there is no schema, known to history by name.
   * Adding it to an entity resets the row to `defaults` (0 where none is given), and bitECS's `set()` works.
   */
  defineComponent<const S extends Schema = Record<never, FieldType>>(
    name: string,
    schema?: S,
    defaults?: Defaults<NoInfer<S>>,
  ): Component<S>
  /**
   * Does the same for a component that the game already has, whose columns are `number[]` or typed arrays of at least
   * `capacity` rows. From now on, adding it resets the row to `defaults` (0 where none is given): write after adding.
   */
  registerComponent<C extends object>(name: string, component: C, defaults?: Defaults<NoInfer<C>>): C
}

export function checkColumn(name: string, column: unknown): void {
  if (!Array.isArray(column) && !ArrayBuffer.isView(column)) refuse(name, 'a typed array or number[]', column)
}

export function createComponents(
  ecs: Ecs,
  capacity: number,
  records: Map<string, ComponentRecord>,
): Components {
  /** `schema` is given for a component that the loop made, and not for one of the game's own. */
  function register(name: string, component: Columns, defaults: Partial<Row> = {}, schema?: Schema) {
    ecs.checkAlive()
    checkName('a component', name, records.has(name))
    if (!component || Array.isArray(component)) refuse(name, 'an object of columns', component)
    const fields = Object.keys(component)
    for (const field of fields) {
      // addComponent would take the component for the result of set().
      if (field === 'component' || field === 'data') fail(`bitECS reserves ${name}.${field}. Rename it`)
      checkColumn(`${name}.${field}`, component[field])
    }

    function checkRow(row: Partial<Row>, owner: string) {
      for (const field in row) {
        checkOneOf(`a field of ${owner}`, field, fields)
        if (Number.isNaN(Number(row[field] ?? 0))) refuse(`${field} of ${owner}`, 'a number', row[field])
      }
    }
    checkRow(defaults, name)

    const columns = fields.map((field) => component[field])
    const initial = fields.map((field) => defaults[field] ?? 0)
    if (schema) ecs.own(name, component)
    else ecs.borrow(name, component)
    ecs.onGain(component, (eid) => {
      for (let i = 0; i < columns.length; i++) columns[i][eid] = initial[i]
    })
    ecs.serve(
      component,
      (eid, row) => {
        // For a component of the game's own, its onSet observers may give other keys a meaning.
        if (schema) checkRow(row, `${name} on entity ${eid}`)
        for (const field of fields) component[field][eid] = row?.[field] ?? component[field][eid]
      },
      (eid: EntityId) => Object.fromEntries(fields.map((field) => [field, component[field][eid]])),
    )
    records.set(name, { component, defaults })
    return component
  }

  function define(name: string, schema: Schema = {}, defaults?: Partial<Row>) {
    const columns = Object.entries(schema).map(([field, type]) => {
      checkOneOf(`${name}.${field}`, type, Object.keys(COLUMN_TYPES))
      const column = new COLUMN_TYPES[type](capacity)
      // Saves take a row that was never written to hold the defaults.
      return [field, defaults?.[field] ? column.fill(defaults[field]) : column]
    })
    return register(name, Object.fromEntries(columns), defaults, schema)
  }

  return { defineComponent: define, registerComponent: register } as Components
}
