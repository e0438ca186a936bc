// A copy of plain data has an object once for each place that it was in. These note the places, and join them again,
// so that after `held = items[0]` a change to one still shows in the other.

import { isSamePlain } from './compare-plain.js'
import { isFrozenData } from './frozen-data.js'
import { own, setOwn } from './plain-data.js'

/** The name of a root, which is a resource or a column, and the keys that lead from there to an object. */
export type Place = (string | number)[]

/** An object that is in several places, or a part of a `'data'` field's value that is somewhere else too. */
export interface Shared {
  readonly places: Place[]
  /** The object itself, if it is frozen data. It needs no copy, and so is put back as it is. */
  readonly frozen?: object
}

/** A value to search, which must have passed `checkPlain`. */
export interface Root {
  readonly name: string
  readonly value: object
  /** For a column, the number of rows in use. */
  readonly rows?: number
  /** For a column, a value whose rows are passed over. */
  readonly blank?: unknown
}

type Container = Record<string, unknown>

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null

/** Calls `visit` for each object in the roots, and goes into it if that returns true. `place` is lent to the call. */
function walk(roots: readonly Root[], visit: (object: object, place: Place) => boolean): void {
  const place: Place = []
  function step(key: string | number, item: object) {
    place.push(key)
    if (visit(item, place) && !ArrayBuffer.isView(item)) enter(item)
    place.pop()
  }
  function enter(object: object, rows = Infinity, blank?: unknown) {
    if (Array.isArray(object)) {
      for (let i = 0, end = Math.min(rows, object.length); i < end; i++) {
        if (isObject(object[i]) && object[i] !== blank) step(i, object[i])
      }
      return
    }
    for (const key in object) {
      const item = (object as Container)[key]
      if (isObject(item)) step(key, item)
    }
  }
  // A root cannot be replaced, so it has to be the first of its own places.
  for (const { name, value } of roots) visit(value, [name])
  for (const { name, value, rows, blank } of roots) {
    place[0] = name
    enter(value, rows, blank)
  }
}

/** The places of the objects that are in `wanted`, or in the roots more than once. The inside of `isLeaf` is skipped. */
function findPlaces(roots: readonly Root[], wanted: Iterable<object>, isLeaf: (object: object) => boolean) {
  const seen = new Set<object>()
  const found = new Map<object, Place[]>()
  for (const object of wanted) found.set(object, [])
  const isNew = (object: object) => seen.size < seen.add(object).size && !isLeaf(object)
  walk(roots, (object) => {
    if (isNew(object)) return true
    if (!found.has(object)) found.set(object, [])
    return false
  })
  if (found.size === 0) return found
  // Sharing is rare, so only a second walk pays for paths.
  seen.clear()
  walk(roots, (object, place) => {
    found.get(object)?.push([...place])
    return isNew(object)
  })
  return found
}

/** What is shared among values that are edited in place. */
export function findShared(roots: readonly Root[]): Shared[] {
  return Array.from(findPlaces(roots, [], isFrozenData), ([object, places]) =>
    isFrozenData(object) ? { places, frozen: object } : { places },
  )
}

/** For a file, which holds no identity: the places of each object in `shared`, and of each that data fields share. */
export function placesToSave(shared: readonly Shared[], dataColumns: readonly Root[]): Place[][] {
  const wanted = shared.flatMap(({ frozen }) => (frozen ? [frozen] : []))
  const inData = findPlaces(dataColumns, wanted, () => false)
  const others = []
  for (const { places, frozen } of shared) {
    if (frozen) inData.set(frozen, [...(inData.get(frozen) ?? []), ...places])
    else others.push(places)
  }
  return [...inData.values(), ...others].filter((places) => places.length > 1)
}

/** Finds objects by their places, and puts others there. A place that no longer exists is passed over. */
export class Places {
  readonly #roots: Map<unknown, object>

  constructor(roots: readonly Root[]) {
    this.#roots = new Map(roots.map(({ name, value }) => [name, value]))
  }

  /** After a restore, which has made a copy for each place. */
  rejoin({ places, frozen }: Shared): void {
    const object = frozen ?? this.#get(places[0])
    if (object) for (const place of places) this.#set(place, object)
  }

  /**
   * After a load. A file may say anything, and `migrate` may have moved things, so only equal values are joined, which
   * can make no cycle. No object is looked at twice, so no file can make this slow.
   */
  rejoinEqual(groups: readonly (readonly Place[])[]): void {
    const met = new Set<object>()
    for (const places of groups) {
      let first: object | undefined
      for (const place of places) {
        const object = this.#get(place)
        if (!object || met.has(object)) continue
        met.add(object)
        first ??= object
        if (!isSamePlain(object, first)) break
        this.#set(place, first)
      }
    }
  }

  #get(place: Place, length = place.length): object | undefined {
    let part: unknown = this.#roots.get(place[0])
    for (let i = 1; i < length && isObject(part); i++) part = own(part as Container, String(place[i]))
    return isObject(part) ? part : undefined
  }

  #set(place: Place, object: object): void {
    if (place.length < 2 || !this.#get(place)) return
    const container = this.#get(place, place.length - 1) as Container
    if (!isFrozenData(container)) setOwn<unknown>(container, String(place.at(-1)), object)
  }
}
