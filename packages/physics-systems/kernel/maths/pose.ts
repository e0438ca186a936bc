import { add, mul, sub } from './lanes'
import { lowHalves } from './transpose'
import { perpendicular, Vec2 } from './vec2'

/** x, y, cos, sin. Read as a Vec2, it is the position. */
export type Pose = v128

export function poseOf(position: Vec2, cosSin: Vec2): Pose {
  return lowHalves(position, cosSin)
}

export function cosOf(pose: Pose): v128 {
  return v128.shuffle<f32>(pose, pose, 2, 2, 2, 2)
}

export function sinOf(pose: Pose): v128 {
  return v128.shuffle<f32>(pose, pose, 3, 3, 3, 3)
}

export function rotate(pose: Pose, v: Vec2): Vec2 {
  return add(mul(cosOf(pose), v), mul(sinOf(pose), perpendicular(v)))
}

export function unrotate(pose: Pose, v: Vec2): Vec2 {
  return sub(mul(cosOf(pose), v), mul(sinOf(pose), perpendicular(v)))
}

export function toWorld(pose: Pose, local: Vec2): Vec2 {
  return add(pose, rotate(pose, local))
}

export function toLocal(pose: Pose, world: Vec2): Vec2 {
  return unrotate(pose, sub(world, pose))
}

/** `b` in the frame of `a`. Both halves are turned at once. */
export function relativePose(a: Pose, b: Pose): Pose {
  return unrotate(a, v128.shuffle<f32>(sub(b, a), b, 0, 1, 6, 7))
}
