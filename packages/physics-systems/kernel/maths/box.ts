import {
  add,
  lane0,
  lane1,
  lane2,
  lane3,
  lesser,
  mul,
  negate,
  splat,
  sub,
  swapHalves,
  swapNeighbors,
} from './lanes'
import { cosOf, Pose, sinOf, toLocal } from './pose'
import { lowHalves } from './transpose'
import { scale, Vec2 } from './vec2'

/** An axis-aligned box as minX, minY, −maxX, −maxY, so that one instruction serves all four sides. */
export type Box = v128

export function emptyBox(): Box {
  return splat(f32.MAX_VALUE)
}

export function isEmptyBox(box: Box): bool {
  return lane0(box) === f32.MAX_VALUE
}

export function boxBetween(lower: Vec2, upper: Vec2): Box {
  return lowHalves(lower, negate(upper))
}

export function boxAt(point: Vec2): Box {
  return boxBetween(point, point)
}

export function lowerOf(box: Box): Vec2 {
  return box
}

export function upperOf(box: Box): Vec2 {
  return negate(swapHalves(box))
}

export function centerOf(box: Box): Vec2 {
  return scale(add(lowerOf(box), upperOf(box)), 0.5)
}

export function halfSizeOf(box: Box): Vec2 {
  return scale(sub(upperOf(box), lowerOf(box)), 0.5)
}

export function halfPerimeterOf(box: Box): f32 {
  return -(lane0(box) + lane2(box) + (lane1(box) + lane3(box)))
}

export function union(a: Box, b: Box): Box {
  return lesser(a, b)
}

export function inflate(box: Box, margin: f32): Box {
  return sub(box, splat(margin))
}

/** Everything that the box covers on its way along `translation`. */
export function sweepBox(box: Box, translation: Vec2): Box {
  return union(box, add(box, boxAt(translation)))
}

export function contains(outer: Box, inner: Box): bool {
  return i32x4.bitmask(f32x4.le(outer, inner)) === 0xf
}

export function overlaps(a: Box, b: Box): bool {
  return i32x4.bitmask(f32x4.le(a, upperOf(b))) === 0xf
}

/** A box in the frame of `pose` that holds all of `box`. */
export function boxToLocal(pose: Pose, box: Box): Box {
  const center = toLocal(pose, centerOf(box))
  const half = halfSizeOf(box)
  const swapped = swapNeighbors(half)
  const reach = add(mul(f32x4.abs(cosOf(pose)), half), mul(f32x4.abs(sinOf(pose)), swapped))
  return boxBetween(sub(center, reach), add(center, reach))
}
