import { alignKeys } from '../../state/copy-plain.js'
import { type Fields, setOwn } from '../../state/plain-data.js'
import type { Transient } from '../../state/transient.js'
import { copyArray, type TypedArray } from '../../state/typed-arrays.js'
import { ArrayColumn } from '../columns/array-column.js'
import type { Simulation } from '../simulation.js'

/** An object of the game's, and a shallow copy of it. */
interface Entry {
  object: object
  copy: object
  /** Whether it is a column, of which only the rows in use are copied. */
  isColumn: boolean
  wasExtensible: boolean
}

/** The first `count` entries are in use. */
interface Kept {
  readonly entries: Entry[]
  count: number
}

/** Copies the first items of a list, holes included. */
function copyItems(to: unknown[], from: readonly unknown[], length: number): void {
  for (let i = 0; i < length; i++) {
    if (i in from) to[i] = from[i]
    else delete to[i]
  }
}

function copyFields(to: Fields, from: Fields): void {
  alignKeys(to, from)
  for (const key in from) setOwn(to, key, from[key])
}

function nextEntry(kept: Kept, object: object, isColumn: boolean): Entry {
  kept.entries[kept.count] ??= { object, copy: [], isColumn, wasExtensible: true }
  const entry = kept.entries[kept.count++]
  entry.object = object
  entry.isColumn = isColumn
  entry.wasExtensible = Object.isExtensible(object)
  return entry
}

function keepList(kept: Kept, list: readonly unknown[], length: number, isColumn: boolean): void {
  if (!Object.isFrozen(list)) {
    const entry = nextEntry(kept, list, isColumn)
    const copy = Array.isArray(entry.copy) ? entry.copy : []
    copyItems(copy, list, length)
    copy.length = length
    entry.copy = copy
  }
  for (let i = 0; i < length; i++) if (typeof list[i] === 'object') keepValue(kept, list[i])
}

function keepRecord(kept: Kept, record: Fields): void {
  if (!Object.isFrozen(record)) {
    const entry = nextEntry(kept, record, false)
    if (Array.isArray(entry.copy) || ArrayBuffer.isView(entry.copy)) entry.copy = {}
    copyFields(entry.copy as Fields, record)
  }
  for (const key in record) if (typeof record[key] === 'object') keepValue(kept, record[key])
}

function keepValue(kept: Kept, value: unknown): void {
  if (Array.isArray(value)) keepList(kept, value, value.length, false)
  else if (ArrayBuffer.isView(value)) {
    const entry = nextEntry(kept, value, false)
    entry.copy = copyArray(value as TypedArray, entry.copy)
  } else if (value !== null) keepRecord(kept, value as Fields)
}

function refill({ object, copy, isColumn }: Entry): void {
  if (Array.isArray(copy)) {
    const list = object as unknown[]
    copyItems(list, copy, copy.length)
    if (!isColumn) list.length = copy.length
  } else if (ArrayBuffer.isView(copy)) (object as Float64Array).set(copy as Float64Array)
  else copyFields(object as Fields, copy as Fields)
}

function isLockedSince({ object, copy, wasExtensible }: Entry): boolean {
  if (wasExtensible) return !Object.isExtensible(object)
  return Object.isFrozen(object) || Object.keys(object).length !== Object.keys(copy).length
}

/**
 * The very objects and arrays that resources and the game's own columns hold. A restore replaces them with copies, but
 * the caller of `speculate` may be in the middle of a loop over them, and go on to write its answer to one.
 */
export class LiveObjects implements Transient<Kept> {
  readonly #simulation: Simulation

  constructor(simulation: Simulation) {
    this.#simulation = simulation
  }

  /** A snapshot has just been taken, so all of it is plain data. */
  keep(kept: Kept = { entries: [], count: 0 }): Kept {
    const { internals, columns, population } = this.#simulation
    kept.count = 0
    if (internals.resources) for (const resource of internals.resources.values()) keepValue(kept, resource)
    for (const live of columns) {
      if (!(live instanceof ArrayColumn && live.hasObjects)) continue
      keepList(kept, live.column, Math.min(live.column.length, population.idCount), true)
    }
    if (kept.entries.length !== kept.count) kept.entries.length = kept.count
    return kept
  }

  putBack({ entries }: Kept): void {
    // What the speculation has frozen cannot be refilled, so the restore's copies have to stay.
    if (entries.some(isLockedSince)) return
    for (const entry of entries) refill(entry)
  }
}
