// Built from + - * / and sqrt alone, which IEEE 754 fixes to the bit.

// ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact.
const LN2_HIGH = 0.6931471803691238
const LN2_LOW = 1.9082149292705877e-10
const EXPONENT_BIAS = 1023
const SMALLEST_NORMAL = 2.2250738585072014e-308
/** Whole powers up to this are multiplied out, which is exact wherever the result can be. */
const MAX_MULTIPLIED_POWER = 64

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8))

function twoToThe(exponent: number): number {
  bits.setUint32(0, (exponent + EXPONENT_BIAS) << 20)
  bits.setUint32(4, 0)
  return bits.getFloat64(0)
}

/** e to the power of x, the same in every engine. Its relative error is under 5e-16. */
export function exp(x: number): number {
  if (x > 710) return Infinity
  if (x < -746) return 0
  const doublings = Math.round(x * Math.LOG2E)
  const r = x - doublings * LN2_HIGH - doublings * LN2_LOW
  // Taylor series, for |r| up to ln 2 / 2.
  const far = 1 / 362880 + r * (1 / 3628800 + r * (1 / 39916800 + r * (1 / 479001600 + r / 6227020800)))
  const near = 1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040 + r * (1 / 40320 + r * far))))
  const value = 1 + (r + r * r * (1 / 2 + r * (1 / 6 + r * near)))
  // In two steps, because the whole power of two may be out of range when the result is not.
  const half = doublings >> 1
  return value * twoToThe(half) * twoToThe(doublings - half)
}

/** The natural logarithm, the same in every engine. Its relative error is under 5e-16. */
export function log(x: number): number {
  if (x === 0) return -Infinity
  if (!(x > 0)) return NaN
  if (x === Infinity) return x

  // x = m · 2^exponent, with m between √½ and √2.
  const lift = x < SMALLEST_NORMAL ? 54 : 0
  bits.setFloat64(0, lift ? x * twoToThe(lift) : x)
  const high = bits.getUint32(0)
  bits.setUint32(0, (high & 0xfffff) | (EXPONENT_BIAS << 20))
  const halved = bits.getFloat64(0) > Math.SQRT2 ? 1 : 0
  const m = bits.getFloat64(0) / (1 + halved)
  const exponent = (high >>> 20) - EXPONENT_BIAS - lift + halved

  // ln m = 2 artanh s, whose first term 2s is written as f − s·f, so that the exact f carries the result.
  const f = m - 1
  const s = f / (m + 1)
  const z = s * s
  const far = 2 / 13 + z * (2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21))))
  const series = z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9 + z * (2 / 11 + z * far)))))
  return exponent * LN2_HIGH + (f - (s * (f - series) - exponent * LN2_LOW))
}

function powerOfPositive(base: number, exponent: number): number {
  if (exponent === 0.5) return Math.sqrt(base)
  if (Number.isInteger(exponent) && Math.abs(exponent) <= MAX_MULTIPLIED_POWER) {
    let product = 1
    for (let rest = Math.abs(exponent), square = base; rest; rest >>= 1, square *= square) {
      if (rest & 1) product *= square
    }
    if (exponent >= 0) return product
    if (product >= SMALLEST_NORMAL && product <= Number.MAX_VALUE) return 1 / product
  }
  return exp(exponent * log(base))
}

/**
 * `base` to the power of `exponent`, the same in every engine. Its relative error is under 1e-14 for results
 * from 1e-9 to 1e9, and under 3e-13 beyond. Whole powers up to 64 are exact where a number can hold them.
 */
export function pow(base: number, exponent: number): number {
  const isFiniteNegative = base < 0 && base > -Infinity
  if (isFiniteNegative && Number.isFinite(exponent) && !Number.isInteger(exponent)) return NaN
  const size = powerOfPositive(Math.abs(base), exponent)
  return (base < 0 || Object.is(base, -0)) && Math.abs(exponent % 2) === 1 ? -size : size
}
