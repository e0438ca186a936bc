/** The typed arrays that plain data may hold. Node's `Buffer` counts as a `Uint8Array`. */
export type TypedArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array
  | Uint8ClampedArray
  | BigUint64Array
  | BigInt64Array

/** Files and hashes name a type by its index here, so new ones go at the end. */
const TYPES = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  Uint8ClampedArray,
  BigUint64Array,
  BigInt64Array,
] as const

/** The type of Node's `Buffer`. It has methods of its own, so it comes back as one wherever there is such a thing. */
const BUFFER = 15

const nodeBuffer = () =>
  (globalThis as { Buffer?: { prototype: object; alloc(length: number): Uint8Array } }).Buffer

/** The number of an array's type, or −1 for a `DataView` or a subclass, whose methods no copy would have. */
export function arrayTypeOf(array: ArrayBufferView): number {
  const prototype = Object.getPrototypeOf(array)
  for (let type = 0; type < TYPES.length; type++) if (prototype === TYPES[type].prototype) return type
  return prototype === nodeBuffer()?.prototype ? BUFFER : -1
}

/** The same, but a `Buffer` counts as the `Uint8Array` that it is in a browser, so that the two hash and compare alike. */
export const elementTypeOf = (array: TypedArray): number =>
  array instanceof Uint8Array ? 0 : arrayTypeOf(array)

/** The bytes in an element, or undefined if there is no such type. */
export const elementSizeOf = (type: number): number | undefined =>
  type === BUFFER ? 1 : TYPES[type]?.BYTES_PER_ELEMENT

/** An array of zeros, in a buffer of its own. */
export function createArray(type: number, length: number): TypedArray {
  if (type === BUFFER) return nodeBuffer()?.alloc(length) ?? new Uint8Array(length)
  return new TYPES[type](length)
}

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength)

/** A view that reads four bytes at a time, wherever in its buffer the array starts. */
export const viewOf = (array: ArrayBufferView): DataView =>
  new DataView(array.buffer, array.byteOffset, array.byteLength)

/** Whether `other` is a typed array of the same type and length. */
export const isAlike = (array: TypedArray, other: unknown): other is TypedArray =>
  ArrayBuffer.isView(other) &&
  Object.getPrototypeOf(other) === Object.getPrototypeOf(array) &&
  other.byteLength === array.byteLength

/** A copy, made in `reuse` if that fits. `slice` would not do: a `Buffer`'s shares its memory. */
export function copyArray(array: TypedArray, reuse?: unknown): TypedArray {
  const copy = isAlike(array, reuse) ? reuse : createArray(arrayTypeOf(array), array.length)
  Uint8Array.prototype.set.call(copy, array as Uint8Array)
  return copy
}

/** Whether two arrays of the same size hold the same bits. */
export function haveSameBits(a: TypedArray, b: TypedArray): boolean {
  // Four words at a time, where both start at a whole word, and then what is left byte by byte.
  const isAligned = a.byteOffset % 4 === 0 && b.byteOffset % 4 === 0
  const count = isAligned ? 4 * Math.floor(a.byteLength / 16) : 0
  if (count > 0) {
    const x = new Int32Array(a.buffer, a.byteOffset, count)
    const y = new Int32Array(b.buffer, b.byteOffset, count)
    for (let i = 0; i < count; i += 4) {
      if ((x[i] ^ y[i]) | (x[i + 1] ^ y[i + 1]) | (x[i + 2] ^ y[i + 2]) | (x[i + 3] ^ y[i + 3])) return false
    }
  }
  const [first, second] = [bytesOf(a), bytesOf(b)]
  for (let at = 4 * count; at < first.length; at++) if (first[at] !== second[at]) return false
  return true
}

/** Whether an array has lost its bytes. It then looks empty, but throws when it is copied. */
export function isDetached(array: TypedArray): boolean {
  if (array.length > 0) return false
  try {
    array.at(0)
    return false
  } catch {
    return true
  }
}
