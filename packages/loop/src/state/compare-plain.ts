import { type Fields, isBare, isRecord, type Path, type PlainData } from './plain-data.js'
import { elementTypeOf, haveSameBits, isAlike, type TypedArray } from './typed-arrays.js'

type Value = PlainData | undefined
type List = readonly PlainData[] | TypedArray

/** One place where two values differ. */
export interface Mismatch {
  path: Path
  a: Value
  b: Value
  /** Both sides in a few words, such as `10 and 9`. */
  words: string
}

const isList = (value: unknown): value is List => Array.isArray(value) || ArrayBuffer.isView(value)
const typeOfList = (list: List) => (ArrayBuffer.isView(list) ? elementTypeOf(list) : -1)

/** A value in a few words. */
export function showPlain(value: Value): string {
  if (value === undefined) return 'nothing'
  if (isList(value)) return `a list of ${value.length}`
  if (isRecord(value)) return isBare(value) ? 'an object with no prototype' : 'an object'
  return typeof value === 'string' ? `"${value}"` : Object.is(value, -0) ? '-0' : String(value)
}

/** Whether any value at all is equal to one that has passed `checkPlain`, and so is plain data itself. */
export function isSamePlain(value: unknown, plain: unknown): boolean {
  if (Object.is(value, plain)) return true
  if (typeof value !== 'object' || typeof plain !== 'object' || !value || !plain) return false
  if (Object.getPrototypeOf(value) !== Object.getPrototypeOf(plain)) return false
  if (ArrayBuffer.isView(plain))
    return isAlike(plain as TypedArray, value) && haveSameBits(plain as TypedArray, value)
  return Array.isArray(plain)
    ? isSameList(value as unknown[], plain)
    : isSameRecord(value as Fields, plain as Fields)
}

function isSameList(list: unknown[], plain: unknown[]): boolean {
  if (list.length !== plain.length) return false
  let count = 0
  for (let i = 0; i < plain.length; i++) {
    if (i in list !== i in plain || !isSamePlain(list[i], plain[i])) return false
    if (i in plain) count++
  }
  // Any more would be named properties.
  return Object.values(list).length === count
}

function isSameRecord(record: Fields, plain: Fields): boolean {
  const keys = Object.keys(record)
  let count = 0
  for (const key in plain) if (key !== keys[count++] || !isSamePlain(record[key], plain[key])) return false
  return count === keys.length
}

/** The places where two values of plain data differ. There is one exactly if their hashes differ. */
export function* comparePlain(a: Value, b: Value, path: Path = []): Generator<Mismatch> {
  if (isList(a) && isList(b)) yield* compareLists(a, b, path)
  else if (isRecord(a) && isRecord(b)) yield* compareRecords(a, b, path)
  else if (!Object.is(a, b)) yield { path, a, b, words: `${showPlain(a)} and ${showPlain(b)}` }
}

/** Compares what two arrays or objects have under one key. It is undefined if the two are plainly the same. */
function compareItems(
  a: object,
  b: object,
  key: string | number,
  path: Path,
): Iterable<Mismatch> | undefined {
  const inA = Object.hasOwn(a, key)
  const inB = Object.hasOwn(b, key)
  const first = inA ? itemOf(a, key) : undefined
  const second = inB ? itemOf(b, key) : undefined
  if (!Object.is(first, second)) return comparePlain(first, second, [...path, key])
  if (inA === inB) return undefined
  const words = inA ? 'undefined and nothing' : 'nothing and undefined'
  return [{ path: [...path, key], a: first, b: second, words }]
}

/** An element of a 64-bit array is given as its digits, since a bigint is not plain data. */
function itemOf(container: object, key: string | number): Value {
  const item = (container as Record<string, Value | bigint>)[key]
  return typeof item === 'bigint' ? String(item) : item
}

function* compareLists(a: List, b: List, path: Path): Generator<Mismatch> {
  if (ArrayBuffer.isView(a) && isAlike(a, b) && haveSameBits(a, b)) return
  let isSame = true
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const mismatches = compareItems(a, b, i, path)
    if (!mismatches) continue
    for (const mismatch of mismatches) {
      isSame = false
      yield mismatch
    }
  }
  if (typeOfList(a) !== typeOfList(b)) {
    yield { path, a, b, words: `${a.constructor.name} and ${b.constructor.name}` }
  } else if (isSame && a.length !== b.length) {
    // The longer one ends in holes.
    yield { path, a, b, words: `${showPlain(a)} and ${showPlain(b)}` }
  }
}

function* compareRecords(a: Fields, b: Fields, path: Path): Generator<Mismatch> {
  const [keysOfA, keysOfB] = [Object.keys(a), Object.keys(b)]
  for (const key of [...new Set([...keysOfA, ...keysOfB])].sort()) yield* compareItems(a, b, key, path) ?? []
  if (isBare(a) !== isBare(b)) yield { path, a, b, words: `${showPlain(a)} and ${showPlain(b)}` }

  const orderInA = keysOfA.filter((key) => Object.hasOwn(b, key))
  const orderInB = keysOfB.filter((key) => Object.hasOwn(a, key))
  const at = orderInA.findIndex((key, i) => key !== orderInB[i])
  if (at < 0) return
  const [first, second] = [orderInA[at], orderInB[at]]
  yield { path, a, b, words: `the key "${first}" before "${second}", and after it` }
}
