import {
  add,
  areWithin,
  lane0,
  lane1,
  lane2,
  lane3,
  mul,
  onlyWhere,
  rotatedX,
  rotatedY,
  splat,
  sub,
  swapHalves,
  Wide,
} from './lanes'
import { Columns, lowHalves } from './transpose'
import { perpendicular, Vec2, vec2, wideX, wideY } from './vec2'

export const PI: f32 = f32(Math.PI)
/** The greatest f32 that is not above π. */
const BELOW_PI: f32 = 3.1415925

/** The same direction, as an angle in (−π, π]. */
// @inline
export function wrapAngle(angle: f32): f32 {
  return abs(angle) <= BELOW_PI ? angle : wrapLargeAngle(angle)
}

function wrapLargeAngle(angle: f32): f32 {
  if (abs(angle) === PI) return BELOW_PI
  const turn = 2 * Math.PI
  const wrapped = f32(f64(angle) - turn * nearest(f64(angle) / turn))
  return max(-BELOW_PI, min(wrapped, BELOW_PI))
}

// @inline
export function wrapAngles(angles: Wide): Wide {
  if (areWithin(angles, BELOW_PI)) return angles
  return f32x4(
    wrapAngle(lane0(angles)),
    wrapAngle(lane1(angles)),
    wrapAngle(lane2(angles)),
    wrapAngle(lane3(angles)),
  )
}

const QUARTER_TURNS = memory.data<f32>([1, 0, 0, 1, -1, 0, 0, -1], 16)

/** (cos, sin) to within 2e-7: Taylor series about the nearest quarter turn, both evaluated at once. */
export function cosSinOf(angle: f32): Vec2 {
  const quarters = nearest(angle * (2 / PI))
  const rest = f32(f64(angle) - f64(quarters) * (Math.PI / 2))
  const square = splat(rest * rest)
  let sum = f32x4(1 / 40320.0, 1 / 362880.0, 0, 0)
  sum = add(mul(sum, square), f32x4(-1 / 720.0, -1 / 5040.0, 0, 0))
  sum = add(mul(sum, square), f32x4(1 / 24.0, 1 / 120.0, 0, 0))
  sum = add(mul(sum, square), f32x4(-1 / 2.0, -1 / 6.0, 0, 0))
  sum = mul(add(mul(sum, square), splat(1)), vec2(1, rest))
  const quarter = v128.load64_zero(QUARTER_TURNS + (i32(quarters) & 3) * 8)
  return add(mul(wideX(quarter), sum), mul(wideY(quarter), perpendicular(sum)))
}

/** Puts what `cosSinOf` gives for four angles in [−π, π] into the `z` and `w` of four poses. */
// @inline
export function setCosSin(poses: Columns, angle: Wide): void {
  const quarters = f32x4.nearest(mul(angle, splat(2 / PI)))
  const rest = lowHalves(lessQuarters(angle, quarters), lessQuarters(swapHalves(angle), swapHalves(quarters)))
  const square = mul(rest, rest)
  const cos = series(square, 1 / 40320.0, -1 / 720.0, 1 / 24.0, -1 / 2.0)
  const sin = mul(series(square, 1 / 362880.0, -1 / 5040.0, 1 / 120.0, -1 / 6.0), rest)
  const quarterCos = sub(splat(1), f32x4.abs(quarters))
  const quarterSin = onlyWhere(f32x4.eq(f32x4.abs(quarters), splat(1)), quarters)
  poses.z = rotatedX(quarterCos, quarterSin, cos, sin)
  poses.w = rotatedY(quarterCos, quarterSin, cos, sin)
}

/** For the first two lanes, in double precision. */
// @inline
function lessQuarters(angle: Wide, quarters: Wide): Wide {
  const turn = f64x2.mul(f64x2.promote_low_f32x4(quarters), f64x2.splat(Math.PI / 2))
  return f32x4.demote_f64x2_zero(f64x2.sub(f64x2.promote_low_f32x4(angle), turn))
}

/** a·x⁴ + b·x³ + c·x² + d·x + 1. */
// @inline
function series(x: Wide, a: f32, b: f32, c: f32, d: f32): Wide {
  const high = add(mul(add(mul(splat(a), x), splat(b)), x), splat(c))
  return add(mul(add(mul(high, x), splat(d)), x), splat(1))
}

/** cos of four angles in [−π/2, π/2], to within 5e-7. */
export function wideCos(angle: Wide): Wide {
  const square = mul(angle, angle)
  let sum = add(mul(splat(-1 / 3628800.0), square), splat(1 / 40320.0))
  sum = add(mul(sum, square), splat(-1 / 720.0))
  sum = add(mul(sum, square), splat(1 / 24.0))
  sum = add(mul(sum, square), splat(-1 / 2.0))
  return add(mul(sum, square), splat(1))
}

/** sin of four angles in [−π/2, π/2], to within 4e-6, and far closer for the small ones that are usual. */
export function wideSin(angle: Wide): Wide {
  const square = mul(angle, angle)
  let sum = add(mul(splat(1 / 362880.0), square), splat(-1 / 5040.0))
  sum = add(mul(sum, square), splat(1 / 120.0))
  sum = add(mul(sum, square), splat(-1 / 6.0))
  return mul(add(mul(sum, square), splat(1)), angle)
}
