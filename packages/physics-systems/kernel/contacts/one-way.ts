import { bodies, frames } from '../bodies/body'
import { closingSpeed } from '../bodies/point-velocity'
import { manifold } from '../geometry/manifold'
import { negate } from '../math/lanes'
import { Pose, rotate, toWorld } from '../math/pose'
import { dot, Vec2 } from '../math/vec2'
import { shapes } from '../shapes/shape'
import { world } from '../world/world'
import { Contact } from './contact'

/** A one-way collider holds only what presses on it within 70° of straight down. */
const MIN_ALIGNMENT: f32 = 0.34

/** Whether a normal out of a one-way shape leaves from its solid side. Both are in one frame. */
export function leavesSolidSide(up: Vec2, normal: Vec2): bool {
  return dot(up, normal) > MIN_ALIGNMENT
}

/** Whether the points in `manifold` are to be ignored. `pose` is body B in the frame of body A. */
export function passesOneWay(contact: Contact, pose: Pose): bool {
  const a = shapes.at(contact.shapeA)
  const b = shapes.at(contact.shapeB)
  if (a.isOneWay && (bodies.at(b.body).dropTime > 0 || !leavesSolidSide(a.up, manifold.normal))) return true
  if (
    b.isOneWay &&
    (bodies.at(a.body).dropTime > 0 || !leavesSolidSide(rotate(pose, b.up), negate(manifold.normal)))
  ) {
    return true
  }
  if (contact.pointCount > 0) return false
  // It has landed only if it was clear of the surface a step ago. Otherwise it is still on its way through.
  const frameA = frames.at(a.body)
  const point = toWorld(frameA.pose, manifold.firstOnA)
  const closing = closingSpeed(a.body, b.body, point, rotate(frameA.pose, manifold.normal))
  return manifold.deepestGap + max<f32>(closing, 0) * world.dt < -world.speculativeDistance
}
