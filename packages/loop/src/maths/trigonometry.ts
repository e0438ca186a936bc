// Built from + - * / alone, which IEEE 754 fixes to the bit. Engines are free to differ in Math.sin, and do.

// π/2 in three parts (Cody and Waite). The first two have 33 bits, so their products with a count are exact.
const QUARTER_HIGH = 1.5707963267341256
const QUARTER_MIDDLE = 6.077100506303966e-11
const QUARTER_LOW = 2.0222662487959506e-21
const EXACT_RANGE = 1e6

/** Taylor series, for |r| up to π/4. */
function sinNearZero(r: number): number {
  const z = r * r
  const tail =
    1 / 362880 + z * (-1 / 39916800 + z * (1 / 6227020800 + z * (-1 / 1307674368000 + z / 355687428096000)))
  return r + r * z * (-1 / 6 + z * (1 / 120 + z * (-1 / 5040 + z * tail)))
}

function cosNearZero(r: number): number {
  const z = r * r
  const tail = -1 / 3628800 + z * (1 / 479001600 + z * (-1 / 87178291200 + z / 20922789888000))
  return 1 + z * (-1 / 2 + z * (1 / 24 + z * (-1 / 720 + z * (1 / 40320 + z * tail))))
}

function sinAhead(angle: number, quarterTurns: number): number {
  const x = Math.abs(angle) <= EXACT_RANGE ? angle : angle % (2 * Math.PI)
  const count = Math.round(x * (2 / Math.PI))
  const r = x - count * QUARTER_HIGH - count * QUARTER_MIDDLE - count * QUARTER_LOW
  const quadrant = count + quarterTurns
  const value = quadrant & 1 ? cosNearZero(r) : sinNearZero(r)
  return quadrant & 2 ? -value : value
}

/** The sine of an angle in radians, the same in every engine. Within 3e-16 for angles up to a million. */
export function sin(angle: number): number {
  return angle === 0 ? angle : sinAhead(angle, 0)
}

/** The cosine of an angle in radians, the same in every engine. Within 3e-16 for angles up to a million. */
export function cos(angle: number): number {
  return sinAhead(angle, 1)
}

/** atan(k / 8). */
const EIGHTHS = [
  0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061, 0.5585993153435624,
  0.6435011087932844, 0.7188299996216245, 0.7853981633974483,
]

/** For t from 0 to 1: the nearest eighth from the table, and a Taylor series for the angle that is left. */
function atanOfFraction(t: number): number {
  const k = Math.round(t * 8)
  const r = (t - k / 8) / (1 + (t * k) / 8)
  const z = r * r
  return (
    EIGHTHS[k] + (r + r * z * (-1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * (1 / 9 + z * (-1 / 11 + z / 13))))))
  )
}

const isNegative = (value: number) => value < 0 || Object.is(value, -0)

/** The angle of the point (x, y), from −π to π, the same in every engine. Its relative error is under 1e-15. */
export function atan2(y: number, x: number): number {
  if (Number.isNaN(x) || Number.isNaN(y)) return NaN
  const width = Math.abs(x)
  const height = Math.abs(y)
  let angle = height === 0 ? 0 : Math.PI / 4
  if (height < width) angle = atanOfFraction(height / width)
  if (height > width) angle = Math.PI / 2 - atanOfFraction(width / height)
  if (isNegative(x)) angle = Math.PI - angle
  return isNegative(y) ? -angle : angle
}
