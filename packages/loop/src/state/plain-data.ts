import { refuse } from '../checks.js'
import type { TypedColumn } from '../ecs/components.js'

/**
 * Data with no functions, classes or cycles. Commands and events keep to what JSON can hold; registered state may also
 * have typed arrays, NaN and infinities.
 */
export type PlainData =
  | null
  | boolean
  | number
  | string
  | TypedColumn
  | readonly PlainData[]
  | { readonly [key: string]: PlainData | undefined }

/** Whether a value is an object literal, and no array or instance of a class. */
export function isRecord(value: unknown): value is Record<string, PlainData | undefined> {
  const prototype = typeof value === 'object' && value !== null && Object.getPrototypeOf(value)
  return prototype === Object.prototype || prototype === null
}

/** A property that is the object's own, so that a name from a file cannot reach a prototype. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined
}

function isPlain(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value)
  if (typeof value !== 'object')
    return value === undefined || typeof value === 'string' || typeof value === 'boolean'
  return value === null || Array.isArray(value) || isRecord(value)
}

/** Writes JSON, and refuses what JSON would change without a word: NaN, functions, dates, maps and the like. */
export function toJson(name: string, value: unknown): string {
  function check(this: Record<string, unknown>, key: string) {
    if (!isPlain(this[key])) refuse(key ? `"${key}" in ${name}` : name, 'plain data', this[key])
    return this[key]
  }
  return JSON.stringify(value, check) ?? refuse(name, 'plain data', value)
}

export function copyPlain<T = PlainData>(name: string, value: unknown): T {
  return JSON.parse(toJson(name, value))
}
