// The byte that begins each value in a file. docs/formats.md describes them; none may ever change its meaning.
export const NULL = 0
export const FALSE = 1
export const TRUE = 2
export const WHOLE = 3
export const NEGATIVE_WHOLE = 4
export const FLOAT32 = 5
export const FLOAT64 = 6
export const NEW_TEXT = 7
export const KNOWN_TEXT = 8
export const LIST = 9
export const OBJECT = 10
/** Plus an index into `ARRAY_TYPES`. */
export const TYPED_ARRAY = 16

export const ARRAY_TYPES = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
] as const

export const MAX_DEPTH = 64
/** The most that a file's typed arrays hold together. Runs let a few bytes claim any size. */
export const MAX_ARRAY_BYTES = 0x8000000
