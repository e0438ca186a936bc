import { type Fields, isBare, isRecord, own, setOwn } from './plain-data.js'
import { copyArray, type TypedArray } from './typed-arrays.js'

/** Gives the copy of a typed array. `reuse` is what the copy that is being overwritten has in its place. */
export type ArrayCopier = (array: TypedArray, reuse: unknown) => TypedArray

/** Scratch, in place of the garbage of `Object.keys`. */
const wantedKeys: string[] = []

/** Leaves `to` with no key that `from` lacks, or has in another place, since loops follow the order of keys. */
export function alignKeys(to: Fields, from: Fields): void {
  let count = 0
  for (const key in from) wantedKeys[count++] = key
  let kept = 0
  let isAligned = true
  for (const key in to) {
    isAligned &&= kept < count && key === wantedKeys[kept++]
    if (!isAligned) delete to[key]
  }
}

/**
 * A deep copy of a value that has passed `checkPlain`. It is made in the arrays and objects of `reuse`, an earlier copy,
 * where they fit.
 */
export function copyPlain<Value>(value: Value, reuse?: unknown, copier: ArrayCopier = copyArray): Value {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return copyList(value, Array.isArray(reuse) ? reuse : [], copier) as Value
  if (ArrayBuffer.isView(value)) return copier(value as unknown as TypedArray, reuse) as Value
  return copyRecord(value as Fields, reuse, copier) as Value
}

function copyList(from: unknown[], to: unknown[], copier: ArrayCopier): unknown[] {
  for (let i = 0; i < from.length; i++) {
    const item = from[i]
    if (typeof item === 'object') to[i] = copyPlain(item, to[i], copier)
    else if (item !== undefined || i in from) to[i] = item
    else if (i < to.length) delete to[i]
  }
  if (to.length !== from.length) to.length = from.length
  return to
}

function copyRecord(from: Fields, reuse: unknown, copier: ArrayCopier): Fields {
  const fits = isRecord(reuse) && isBare(reuse) === isBare(from)
  const to: Fields = fits ? reuse : isBare(from) ? Object.create(null) : {}
  if (fits) alignKeys(to, from)
  for (const key of Object.keys(from)) {
    const item = from[key]
    setOwn(to, key, typeof item === 'object' ? copyPlain(item, own(to, key), copier) : item)
  }
  return to
}
