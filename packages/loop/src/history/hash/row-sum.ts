import type { Hasher } from '../hasher.js'

const number = /* @__PURE__ */ new Float64Array(1)
const numberWords = /* @__PURE__ */ (() => new Int32Array(number.buffer))()
/** Engines and processors disagree on the bits of a NaN, so all count as this one. */
const NAN_HIGH_WORD = 0x7ff80000

/** A multiply and a shift, which can be undone, so that two words never mix to the same. */
function mix(word: number, factor: number): number {
  const product = Math.imul(word, factor)
  return product ^ (product >>> 15)
}

/** Four rounds, so that every bit of the row and the value moves every bit of the result, and no two changes cancel. */
function hashRow(row: number, low: number, high: number, first: number, second: number): number {
  return mix(mix(mix(mix(row + 1, first) ^ low, second) ^ high, first), second)
}

/** The sum of a 64-bit hash of each row and its value. A sum lets one row be taken out again, whatever came after it. */
export class RowSum {
  readonly #lanes = new Int32Array(2)

  /** With a `sign` of −1, takes out what was added before. Every type of column counts as f64. */
  add(row: number, value: number, sign: number): void {
    // A `number[]` may hold anything, and what is no number counts as NaN.
    const isNumber = typeof value === 'number' && !Number.isNaN(value)
    number[0] = isNumber ? value : 0
    const low = numberWords[0]
    const high = isNumber ? numberWords[1] : NAN_HIGH_WORD
    this.#lanes[0] += Math.imul(sign, hashRow(row, low, high, 0x85ebca6b, 0xc2b2ae35))
    this.#lanes[1] += Math.imul(sign, hashRow(row, low, high, 0x7feb352d, 0x846ca68b))
  }

  writeTo(hasher: Hasher): void {
    hasher.word(this.#lanes[0])
    hasher.word(this.#lanes[1])
  }
}
