import { Manifold } from '../../geometry/manifold'
import { tolerances } from '../../geometry/tolerances'
import { negate } from '../../maths/lanes'
import { Pose, rotate, toWorld } from '../../maths/pose'
import { bodies, frames } from '../../state/body'
import { Contact } from '../../state/contact'
import { closingSpeed } from '../../state/point-velocity'
import { leavesSolidSide, shapes } from '../../state/shape'
import { world } from '../../state/world'

/** Whether the points in `manifold` are to be ignored. `pose` is body B in the frame of body A. */
export function passesOneWay(contact: Contact, pose: Pose, manifold: Manifold): bool {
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
  return manifold.deepestGap + max<f32>(closing, 0) * world.dt < -tolerances.speculativeDistance
}
