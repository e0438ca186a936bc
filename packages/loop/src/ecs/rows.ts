import type { EntityId } from 'bitecs'
import { checkKeys, fail, refuse } from '../checks.js'
import { checkPlain } from '../state/check-plain.js'
import { copyPlain } from '../state/copy-plain.js'
import { isRecord } from '../state/plain-data.js'
import type { Field } from './fields.js'
import { storeOf } from './value-column.js'

/** A field of a registered component. */
export interface RegisteredField extends Field {
  /** What a row holds when its entity gains the component. Each row of the game's own array gets a copy. */
  readonly initial: unknown
}

const partOf = (row: unknown, { keys }: Field): unknown =>
  keys.reduce((part, key) => (part as Record<string, unknown> | null | undefined)?.[key], row)

/** Whether a column is an array of the game's own, which may hold any plain data, and is edited in place. */
const isOwnArray = (column: object) => Array.isArray(column) && !storeOf(column)

function checkNumber(field: Field, owner: string, value: unknown): void {
  if (Number.isNaN(Number(value ?? 0))) refuse(`${field.name} of ${owner}`, 'a number', value)
}

/** Whether two values are both numbers, both arrays, and so on. */
const isSameKind = (a: unknown, b: unknown) =>
  isRecord(a) ? isRecord(b) : Object(a).constructor === Object(b).constructor

/** What `getComponent` returns: a row, with the fields that the game's `onGet` observers give. */
export function mergeRow(row: unknown, given: object): object {
  // The row of a component that is one array may be a number or a list, which a merge would spoil.
  return Object.keys(given).length > 0 ? { ...(isRecord(row) && row), ...given } : (row as object)
}

/** Resets, writes and reads one entity's values in all of a component's columns. */
export class Rows {
  readonly fields: readonly RegisteredField[]
  readonly #name: string
  readonly #keys: string[]
  /** The field whose rows are whole structs, if the component is itself an array. */
  readonly #structs: RegisteredField | undefined
  readonly #columns: unknown[][]
  readonly #initials: unknown[]
  /** The indices of the fields whose default has to be copied for each row. */
  readonly #copied: number[]
  /** The typed column that ends first. */
  readonly #shortest: Field | undefined
  readonly #length: number

  /** `idCount` is one more than the highest entity id so far. */
  constructor(name: string, fields: readonly Field[], defaults: unknown, idCount: number) {
    this.#name = name
    this.#keys = fields.flatMap(({ keys }) => keys.slice(0, 1))
    this.fields = fields.map((field) => ({ ...field, initial: this.#initialOf(field, defaults, idCount) }))
    this.#structs = this.fields.find(({ keys }) => keys.length === 0)
    if (!this.#structs) checkKeys(`a field of ${name}`, defaults as object, this.#keys)
    this.#columns = fields.map(({ column }) => column as unknown[])
    this.#initials = this.fields.map(({ initial }) => initial)
    this.#copied = this.fields.flatMap(({ column, initial }, i) =>
      isOwnArray(column) && typeof initial === 'object' ? [i] : [],
    )
    const typed = fields.filter(({ column }) => !Array.isArray(column))
    this.#shortest = typed.sort((a, b) => a.column.length - b.column.length)[0]
    this.#length = this.#shortest?.column.length ?? Infinity
  }

  reset(eid: EntityId): void {
    const columns = this.#columns
    const initials = this.#initials
    const copied = this.#copied
    for (let i = 0; i < columns.length; i++) columns[i][eid] = initials[i]
    for (let i = 0; i < copied.length; i++) columns[copied[i]][eid] = copyPlain(initials[copied[i]])
    if (eid < this.#length) return
    fail(
      `${this.#name}.${this.#shortest?.name} has ${this.#length} rows, and none for entity ${eid}. ` +
        'Lengthen it, or lower capacity',
    )
  }

  /** Refuses a row that has an unknown key, or a value that its field cannot hold. */
  check(eid: EntityId, row: unknown): void {
    const owner = `${this.#name} on entity ${eid}`
    checkKeys(`a field of ${owner}`, row as object, this.#keys)
    for (const field of this.fields) {
      const value = partOf(row, field)
      const store = storeOf(field.column)
      if (!store) checkNumber(field, owner, value)
      else if (value !== undefined) store.check(eid, value)
    }
  }

  /** A field that the row lacks stays as it is. */
  write(eid: EntityId, row: unknown): void {
    for (const field of this.fields) {
      const column = field.column as unknown[]
      const value = partOf(row, field)
      if (value === undefined) continue
      if (field === this.#structs) this.#writeStruct(field, eid, value)
      else if (isOwnArray(column)) column[eid] = this.#copy(field, eid, value)
      else if (value !== null || storeOf(column)) column[eid] = value
    }
  }

  read(eid: EntityId): unknown {
    if (this.#structs) return this.#structs.column[eid]
    const row = {}
    for (const { keys, column } of this.fields) {
      let group: Record<string, unknown> = row
      for (let i = 0; i < keys.length - 1; i++) {
        group[keys[i]] ??= {}
        group = group[keys[i]] as typeof group
      }
      group[keys[keys.length - 1]] = column[eid]
    }
    return row
  }

  #writeStruct(field: Field, eid: EntityId, value: unknown): void {
    const column = field.column as unknown[]
    const current = column[eid]
    // A value of another kind, such as `{ x, y }` for a typed array, is for the game's own onSet observer to interpret.
    if (current !== undefined && current !== null && !isSameKind(current, value)) return
    const copy = this.#copy(field, eid, value)
    // Not in place, since the row may be a constant of the game's.
    column[eid] = isRecord(current) && isRecord(copy) ? { ...current, ...copy } : copy
  }

  /** An instance must not share a list with its prefab, or with the others that are made from one definition. */
  #copy(field: Field, eid: EntityId, value: unknown): unknown {
    if (typeof value === 'object') checkPlain(`${this.#name}.${field.name} of entity ${eid}`, value)
    return copyPlain(value)
  }

  #initialOf(field: Field, defaults: unknown, idCount: number): unknown {
    const { column, keys } = field
    const store = storeOf(column)
    if (store) return store.initial
    const given = partOf(defaults, field)
    if (!Array.isArray(column)) {
      checkNumber(field, this.#name, given)
      return given ?? 0
    }
    // An array that was filled ahead with text, lists or objects shows what a new row is to be.
    const spare = column.length > idCount ? column[column.length - 1] : undefined
    const isModel = spare !== undefined && (typeof spare !== 'number' || keys.length === 0)
    const fallback = isModel || keys.length === 0 ? spare : 0
    const initial = given === undefined ? fallback : given
    checkPlain(`the default of ${this.#name}.${field.name}`, initial)
    return copyPlain(initial)
  }
}
