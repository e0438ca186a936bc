import { add, lane0, lane1, mul, splat, sub, swapNeighbors } from './lanes'

/** x and y in the first two lanes; the others mean nothing. AssemblyScript has no other value type for it. */
export type Vec2 = v128

export function vec2(x: f32, y: f32): Vec2 {
  return f32x4.replace_lane(splat(x), 1, y)
}

export function xOf(v: Vec2): f32 {
  return lane0(v)
}

export function yOf(v: Vec2): f32 {
  return lane1(v)
}

/** x in every lane. */
export function wideX(v: Vec2): v128 {
  return v128.shuffle<f32>(v, v, 0, 0, 0, 0)
}

/** y in every lane. */
export function wideY(v: Vec2): v128 {
  return v128.shuffle<f32>(v, v, 1, 1, 1, 1)
}

export function scale(v: Vec2, factor: f32): Vec2 {
  return mul(v, splat(factor))
}

export function advance(point: Vec2, direction: Vec2, distance: f32): Vec2 {
  return add(point, scale(direction, distance))
}

export function lerp(from: Vec2, to: Vec2, fraction: f32): Vec2 {
  return advance(from, sub(to, from), fraction)
}

export function dot(a: Vec2, b: Vec2): f32 {
  const product = mul(a, b)
  return lane0(add(product, swapNeighbors(product)))
}

export function cross(a: Vec2, b: Vec2): f32 {
  const product = mul(a, swapNeighbors(b))
  return lane0(sub(product, swapNeighbors(product)))
}

/** A quarter turn from +x toward +y: (−y, x). It takes an outward normal to the direction of its edge. */
export function perpendicular(v: Vec2): Vec2 {
  return mul(swapNeighbors(v), f32x4(-1, 1, -1, 1))
}

export function lengthOf(v: Vec2): f32 {
  return sqrt(dot(v, v))
}

/** The direction of `v`, or +x if it has none. */
export function normalize(v: Vec2): Vec2 {
  const length = lengthOf(v)
  return length > 1e-12 ? f32x4.div(v, splat(length)) : vec2(1, 0)
}

/** How far along the segment, from 0 to 1, its closest point to `point` lies. */
export function closestFraction(start: Vec2, end: Vec2, point: Vec2): f32 {
  const edge = sub(end, start)
  const along = dot(sub(point, start), edge)
  const lengthSquared = dot(edge, edge)
  if (along <= 0) return 0
  return along >= lengthSquared ? 1 : along / lengthSquared
}
