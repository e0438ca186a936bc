import type { TypedArray } from './typed-arrays.js'

/**
 * What commands, events, resources and saved state are made of: numbers, text, booleans, `null`, `undefined`, arrays,
 * typed arrays and object literals, up to 64 deep. It comes back the same from a snapshot, a file or a peer.
 */
export type PlainData =
  | null
  | boolean
  | number
  | string
  | TypedArray
  | readonly PlainData[]
  | { readonly [key: string]: PlainData | undefined }

export type Fields = Record<string, PlainData | undefined>

/** Whether a value is an object literal or has no prototype, and so is no array or instance of a class. */
export function isRecord(value: unknown): value is Fields {
  const prototype = typeof value === 'object' && value !== null && Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

/** Whether an object was made by `Object.create(null)`. A tick can tell, as it inherits no `constructor`. */
export const isBare = (record: object): boolean => Object.getPrototypeOf(record) === null

/** A property that is the object's own, so that a name from a file cannot reach a prototype. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined
}

/** Sets a property of the object's own. Assigning to `__proto__` would replace its prototype instead. */
export function setOwn<Value>(record: Record<string, Value>, key: string, value: Value): void {
  if (key !== '__proto__') record[key] = value
  else Object.defineProperty(record, key, { value, writable: true, enumerable: true, configurable: true })
}

/** The keys and indices that lead to a part of a value. */
export type Path = readonly (string | number)[]

/** The most keys of a path that an error shows, and the most characters of each. */
const SHOWN_KEYS = 12
const SHOWN_CHARACTERS = 40

/** A path for an error, such as `"bag.3.name"`. */
export function showPath(path: Path): string {
  const shown = path.slice(0, SHOWN_KEYS).map((key) => String(key).slice(0, SHOWN_CHARACTERS))
  return `"${shown.join('.')}${path.length > SHOWN_KEYS ? '...' : ''}"`
}

/** The path to the first place of `target` in a value that has passed `checkPlain`. */
export function pathTo(target: object, value: unknown): Path | undefined {
  if (value === target) return []
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return undefined
  for (const [key, item] of Object.entries(value)) {
    const rest = pathTo(target, item)
    if (rest) return [key, ...rest]
  }
  return undefined
}
