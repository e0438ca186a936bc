// Lane-by-lane arithmetic on four floats. Nothing here is fused or relaxed, so every engine gives the same bits.

/** One quantity for each of four contacts, joints, vertices or boxes. */
export type Wide = v128
/** All ones in the lanes where a comparison holds. */
export type Mask = v128

export function splat(value: f32): v128 {
  return f32x4.splat(value)
}

export function zero(): v128 {
  return i32x4.splat(0)
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b)
}

export function add3(a: v128, b: v128, c: v128): v128 {
  return add(add(a, b), c)
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b)
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b)
}

export function negate(a: v128): v128 {
  return f32x4.neg(a)
}

// The pseudo forms are one instruction on x86, where `min` and `max` take eight to order NaNs and zeros.
export function lesser(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b)
}

export function greater(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b)
}

/** Clamps to [−limit, limit]. */
export function within(value: v128, limit: v128): v128 {
  return greater(lesser(value, limit), negate(limit))
}

/** Whether every lane is in [−limit, limit]. False for NaN. */
// @inline
export function areWithin(values: v128, limit: f32): bool {
  return i32x4.all_true(f32x4.le(f32x4.abs(values), splat(limit)))
}

export function areFinite(values: v128): bool {
  return areWithin(values, f32.MAX_VALUE)
}

export function choose(mask: Mask, whenTrue: v128, whenFalse: v128): v128 {
  return v128.bitselect(whenTrue, whenFalse, mask)
}

export function onlyWhere(mask: Mask, value: v128): v128 {
  return v128.and(mask, value)
}

export function isPositive(value: Wide): Mask {
  return f32x4.gt(value, zero())
}

export function reciprocalOrZero(value: Wide): Wide {
  return onlyWhere(isPositive(value), f32x4.div(splat(1), value))
}

export function wideDot(ax: Wide, ay: Wide, bx: Wide, by: Wide): Wide {
  return add(mul(ax, bx), mul(ay, by))
}

export function wideCross(ax: Wide, ay: Wide, bx: Wide, by: Wide): Wide {
  return sub(mul(ax, by), mul(ay, bx))
}

export function rotatedX(cos: Wide, sin: Wide, x: Wide, y: Wide): Wide {
  return sub(mul(cos, x), mul(sin, y))
}

export function rotatedY(cos: Wide, sin: Wide, x: Wide, y: Wide): Wide {
  return add(mul(sin, x), mul(cos, y))
}

export function lane0(value: v128): f32 {
  return f32x4.extract_lane(value, 0)
}

export function lane1(value: v128): f32 {
  return f32x4.extract_lane(value, 1)
}

export function lane2(value: v128): f32 {
  return f32x4.extract_lane(value, 2)
}

export function lane3(value: v128): f32 {
  return f32x4.extract_lane(value, 3)
}

/** For a lane that is known only at run time. */
export function laneAt(value: v128, lane: i32): f32 {
  return lane0(v128.swizzle(value, i32x4.splat(0x03020100 + lane * 0x04040404)))
}

// @inline
export function withLane(lanes: Wide, lane: i32, value: f32): Wide {
  return choose(maskOfLane(lane), splat(value), lanes)
}

// @inline
export function withFlag(mask: Mask, lane: i32, flag: bool): Mask {
  return choose(maskOfLane(lane), i32x4.splat(-i32(flag)), mask)
}

/** From a bit for each lane. */
// @inline
export function maskOfLanes(lanes: i32): Mask {
  const bits = i32x4(1, 2, 4, 8)
  return i32x4.eq(v128.and(i32x4.splat(lanes), bits), bits)
}

/** A bit for each lane whose integer has the bit at this place. */
// @inline
export function lanesWithBit(words: v128, place: i32): i32 {
  return i32x4.bitmask(i32x4.shl(words, 31 - place))
}

function maskOfLane(lane: i32): Mask {
  return i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane))
}

/** (a, b, c, d) to (b, a, d, c). */
export function swapNeighbors(value: v128): v128 {
  return v128.shuffle<f32>(value, value, 1, 0, 3, 2)
}

/** (a, b, c, d) to (b, c, d, a). */
export function nextLanes(value: v128): v128 {
  return v128.shuffle<f32>(value, value, 1, 2, 3, 0)
}

/** (a, b, c, d) to (c, d, a, b). */
export function swapHalves(value: v128): v128 {
  return v128.shuffle<f32>(value, value, 2, 3, 0, 1)
}

/** The least lane, in every lane. */
export function leastLane(value: Wide): Wide {
  const halves = lesser(value, swapHalves(value))
  return lesser(halves, swapNeighbors(halves))
}

/** The greatest lane, in every lane. */
export function greatestLane(value: Wide): Wide {
  const halves = greater(value, swapHalves(value))
  return greater(halves, swapNeighbors(halves))
}

/** The first lane in which the two are equal. */
export function firstEqualLane(a: Wide, b: Wide): i32 {
  return ctz(i32x4.bitmask(f32x4.eq(a, b))) & 3
}
