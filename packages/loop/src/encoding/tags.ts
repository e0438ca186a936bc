// The byte that begins each value. docs/formats.md describes them; none may ever change its meaning.
export const NULL = 0
export const FALSE = 1
export const TRUE = 2
export const INTEGER = 3
export const NEGATIVE_INTEGER = 4
export const FLOAT32 = 5
export const FLOAT64 = 6
export const NEW_TEXT = 7
export const KNOWN_TEXT = 8
export const LIST = 9
export const OBJECT = 10
export const UNDEFINED = 11
/** An index that a list does not have. */
export const HOLE = 12
/** An object with no prototype. */
export const BARE_OBJECT = 13
/** Plus the number of the array's type. */
export const TYPED_ARRAY = 16

/** The most that a file's typed arrays hold together. Runs let a few bytes claim any size. */
export const MAX_ARRAY_BYTES = 2 ** 28
