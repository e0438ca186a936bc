import { sub } from '../maths/lanes'
import { advance, dot, perpendicular, Vec2 } from '../maths/vec2'
import { angularOf, frames, motions } from './body'

export function velocityAt(body: i32, point: Vec2): Vec2 {
  const velocity = motions.at(body).velocity
  return advance(velocity, perpendicular(sub(point, frames.at(body).worldCenter)), angularOf(velocity))
}

/** How fast two bodies come together at a point, along a normal from A to B. Both are in the world. */
export function closingSpeed(bodyA: i32, bodyB: i32, point: Vec2, normal: Vec2): f32 {
  return dot(sub(velocityAt(bodyA, point), velocityAt(bodyB, point)), normal)
}
