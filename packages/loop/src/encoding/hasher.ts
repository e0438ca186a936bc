import { type Fields, isBare, type PlainData } from '../state/plain-data.js'
import { elementTypeOf, type TypedArray, viewOf } from '../state/typed-arrays.js'

const number = /* @__PURE__ */ new Float64Array(1)
const numberWords = /* @__PURE__ */ (() => new Int32Array(number.buffer))()
/** Engines and processors disagree on the bits of a NaN, so all count as this one. */
const NAN_HIGH_WORD = 0x7ff80000

// Each kind of plain data begins with its own mark.
const NULL = 1
const BOOLEAN = 2
const NUMBER = 3
const TEXT = 4
const LIST = 5
const OBJECT = 6
const UNDEFINED = 7
const HOLE = 8
const BARE_OBJECT = 9
/** Plus the type of its elements. */
const TYPED_ARRAY = 16

// Two lanes of multiply and shift, with MurmurHash3's constants. Each step can be undone, so one changed word
// always changes the result.
export function mixA(lane: number, word: number): number {
  const product = Math.imul(lane ^ word, 0x85ebca6b)
  return product ^ (product >>> 15)
}

export function mixB(lane: number, word: number): number {
  const product = Math.imul((lane + word) | 0, 0xc2b2ae35)
  return product ^ (product >>> 13)
}

const HEX_BYTES = /* @__PURE__ */ Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'))

/** `toString(16)` of a large number takes longer than hashing a small state. */
const toHex = (word: number) =>
  HEX_BYTES[word >>> 24] +
  HEX_BYTES[(word >>> 16) & 255] +
  HEX_BYTES[(word >>> 8) & 255] +
  HEX_BYTES[word & 255]

/** A 64-bit hash that finds accidents. It is no defence against someone who wants a collision. */
export class Hasher {
  #a = 0x1b873593
  #b = 0x2545f491

  word(word: number): void {
    this.#a = mixA(this.#a, word)
    this.#b = mixB(this.#b, word)
  }

  words(words: ArrayLike<number>, count = words.length): void {
    this.word(count)
    for (let i = 0; i < count; i++) this.word(words[i])
  }

  number(value: number): void {
    number[0] = value
    const isNumber = !Number.isNaN(value)
    this.word(isNumber ? numberWords[0] : 0)
    this.word(isNumber ? numberWords[1] : NAN_HIGH_WORD)
  }

  text(text: string): void {
    let a = mixA(this.#a, text.length)
    let b = mixB(this.#b, text.length)
    for (let i = 0; i < text.length; i++) {
      a = mixA(a, text.charCodeAt(i))
      b = mixB(b, text.charCodeAt(i))
    }
    this.#a = a
    this.#b = b
  }

  /** Takes in a value that has passed `checkPlain`. All that a tick can tell of it counts, the order of keys included. */
  data(data: PlainData | undefined): void {
    if (typeof data === 'number') {
      this.word(NUMBER)
      this.number(data)
    } else if (typeof data === 'string') {
      this.word(TEXT)
      this.text(data)
    } else if (typeof data === 'boolean') {
      this.word(BOOLEAN)
      this.word(+data)
    } else if (!data) this.word(data === null ? NULL : UNDEFINED)
    else if (Array.isArray(data)) this.#list(data)
    else if (ArrayBuffer.isView(data)) this.#typedArray(data)
    else this.#record(data as Fields)
  }

  #list(list: readonly PlainData[]): void {
    this.word(LIST)
    this.word(list.length)
    for (let i = 0; i < list.length; i++) {
      if (i in list) this.data(list[i])
      else this.word(HOLE)
    }
  }

  #record(record: Fields): void {
    const keys = Object.keys(record)
    this.word(isBare(record) ? BARE_OBJECT : OBJECT)
    this.word(keys.length)
    for (const key of keys) {
      this.text(key)
      this.data(record[key])
    }
  }

  #typedArray(array: TypedArray): void {
    this.word(TYPED_ARRAY + elementTypeOf(array))
    this.word(array.length)
    const isFloat = array instanceof Float32Array || array instanceof Float64Array
    if (isFloat && array.includes(NaN)) for (let i = 0; i < array.length; i++) this.number(array[i])
    else this.#bits(viewOf(array))
  }

  #bits(view: DataView): void {
    const size = view.byteLength
    let a = this.#a
    let b = this.#b
    let at = 0
    for (; at + 4 <= size; at += 4) {
      const word = view.getInt32(at, true)
      a = mixA(a, word)
      b = mixB(b, word)
    }
    this.#a = a
    this.#b = b
    for (; at < size; at++) this.word(view.getUint8(at))
  }

  /** A whole number of 53 bits. */
  toNumber(): number {
    const [first, second] = this.finish()
    return (first >>> 11) * 2 ** 32 + (second >>> 0)
  }

  /** All 64 bits, as two words. */
  finish(): [number, number] {
    const first = mixA(mixA(this.#a, this.#b), 0)
    return [first, mixB(mixB(this.#b, first), 0)]
  }

  /** Sixteen hexadecimal digits. */
  digest(): string {
    const [first, second] = this.finish()
    return toHex(first) + toHex(second)
  }
}
