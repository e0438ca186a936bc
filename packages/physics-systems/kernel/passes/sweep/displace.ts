import { cosSinOf, wrapAngle } from '../../maths/angle'
import { add, sub, zero } from '../../maths/lanes'
import { poseOf, rotate } from '../../maths/pose'
import { dot } from '../../maths/vec2'
import { angularOf, Body, bodies, frames, Twist } from '../../state/body'

/** Moves a body's centre of mass, and turns the body about it. */
// @inline
export function displaceBody(slot: i32, displacement: Twist): void {
  const frame = frames.at(slot)
  const old = frame.pose
  if (angularOf(displacement) === 0) {
    frame.pose = add(old, displacement)
    return
  }
  const body = bodies.at(slot)
  body.angle = wrapAngle(body.angle + angularOf(displacement))
  const turned = poseOf(old, cosSinOf(body.angle))
  const shift = sub(displacement, rotate(sub(turned, old), frame.localCenter))
  frame.pose = add(turned, poseOf(shift, zero()))
}

/** The most that a point within `radius` of the centre moves. */
export function travelOf(twist: Twist, radius: f32): f32 {
  return sqrt(dot(twist, twist)) + abs(angularOf(twist)) * radius
}

/** Whether a body moves by more than half its thickness, and so could pass through something thin. */
// @inline
export function isFast(body: Body, displacement: Twist): bool {
  return travelOf(displacement, body.swing) > body.thickness * 0.5
}
