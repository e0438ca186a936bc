import { refuse } from './checks.js'
import type { PlainData } from './state.js'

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

/** Refuses anything but an array of whole numbers that are not negative. */
export function checkCounts(
  name: string,
  data: unknown,
  isRightLength: (length: number) => boolean,
): number[] {
  const isCount = (value: number) => Number.isSafeInteger(value) && value >= 0
  if (Array.isArray(data) && isRightLength(data.length) && data.every(isCount)) return data
  return refuse(name, 'the list of whole numbers that was saved', data)
}

/** Makes `to` hold what `from` holds, without making a new array. */
export function copyInto<T>(to: T[], from: readonly T[]): T[] {
  for (let i = 0; i < from.length; i++) to[i] = from[i]
  if (to.length !== from.length) to.length = from.length
  return to
}

/** What stands for an empty list, so that an idle tick allocates nothing. */
export const NONE: readonly never[] = []
