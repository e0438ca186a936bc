import { collideHulls } from '../../geometry/collide-hulls'
import { Hull } from '../../geometry/hull'
import { Manifold } from '../../geometry/manifold'
import { tolerances } from '../../geometry/tolerances'
import { cosSinOf, PI } from '../../maths/angle'
import { add, sub, zero } from '../../maths/lanes'
import { Pose, poseOf, toLocal, toWorld, unrotate } from '../../maths/pose'
import { scramble } from '../../maths/scramble'
import { interleaveLow, lowHalves } from '../../maths/transpose'
import { dot, lengthOf, normalize, scale, xOf, yOf } from '../../maths/vec2'
import { bodies, frames, motions } from '../../state/body'
import { Contact, Trait } from '../../state/contact'
import { hulls, shapes } from '../../state/shape'
import { Context } from '../context'
import { collideEdge } from './collide-edge'
import { brushesPast } from './near-miss'
import { passesOneWay } from './one-way'

/** Radians. A reused normal is never further off than this. */
export const MAX_REUSED_TURN: f32 = 0.01

/** Contact recycling, after Erin Catto: a pair that has hardly moved keeps its manifold. `pose` is B in A's frame. */
// @inline
export function manifoldHolds(contact: Contact, pose: Pose): bool {
  const drift = f32x4.abs(sub(pose, contact.relativePose))
  return i32x4.bitmask(f32x4.le(drift, interleaveLow(contact.slacks, contact.slacks))) === 0xf
}

/**
 * Finds the manifold for body B at `pose` in the frame of body A, and stores its geometry in the contact. It returns
 * the number of points and does not store that, since other contacts depend on it: see `commitPointCount`.
 */
export function renewManifold(context: Context, contact: Contact, pose: Pose): i32 {
  const manifold = context.manifold
  findManifold(contact, offSpot(contact, pose), context.placed, manifold)
  setSlack(contact, pose, manifold)
  if (manifold.count !== 0 && isPremature(contact, manifold)) {
    manifold.count = 0
    contact.expire()
  }
  if (manifold.count !== 0) storeManifold(contact, pose, manifold)
  return manifold.count
}

/** Whether a manifold's points would do harm for now. */
// @inline
function isPremature(contact: Contact, manifold: Manifold): bool {
  return (
    isOutOfReach(contact, manifold) ||
    (contact.pointCount === 0 && manifold.isRound && brushesPast(contact, manifold))
  )
}

/** A grain of sand gets points only when it is nearer than others do, or it would have them with neighbours two rows off. */
// @inline
function isOutOfReach(contact: Contact, manifold: Manifold): bool {
  return (
    manifold.gap > tolerances.slop &&
    manifold.gap > bodies.at(contact.bodyB).reach * 0.5 &&
    bodies.at(contact.bodyA).isDynamic
  )
}

// @inline
export function storeManifold(contact: Contact, pose: Pose, manifold: Manifold): void {
  if (contact.pointCount !== 0 && contact.pointCount !== manifold.count) transferImpulses(contact, manifold)
  contact.normalX = xOf(manifold.normal)
  contact.normalY = yOf(manifold.normal)
  contact.firstAnchors = lowHalves(manifold.firstOnA, toLocal(pose, manifold.firstOnB))
  contact.secondAnchors = lowHalves(manifold.secondOnA, toLocal(pose, manifold.secondOnB))
}

/** Shifts B a little if it is on the very spot of A, to give them a way to part. */
// @inline
export function offSpot(contact: Contact, pose: Pose): Pose {
  return dot(pose, pose) === 0 && bodies.at(contact.bodyA).isDynamic ? nudged(contact, pose) : pose
}

/**
 * The pieces of an explosion part the way that they are going. Others get a way of their own, or a heap would become a
 * line.
 */
function nudged(contact: Contact, pose: Pose): Pose {
  const velocity = sub(motions.at(contact.bodyB).velocity, motions.at(contact.bodyA).velocity)
  const direction =
    lengthOf(velocity) > tolerances.sleepSpeed
      ? normalize(unrotate(frames.at(contact.bodyA).pose, velocity))
      : cosSinOf(f32(scramble(scramble(contact.bodyA) + contact.bodyB) >> 16) * (PI / 32_768))
  return add(pose, poseOf(scale(direction, tolerances.slop * 0.25), zero()))
}

// @inline
function findManifold(contact: Contact, pose: Pose, placed: Hull, manifold: Manifold): void {
  const a = hulls.at(contact.shapeA)
  const b = hulls.at(contact.shapeB)
  if (contact.traits & Trait.Circles) {
    manifold.setFromCircles(a.centroid, a.radius, toWorld(pose, b.centroid), b.radius)
  } else {
    placed.place(b, pose)
    if (contact.traits & Trait.Edge)
      collideEdge(
        shapes.at(contact.shapeA),
        a,
        placed,
        contact.pointCount > 0 ? contact.normal : zero(),
        manifold,
      )
    else collideHulls(a, placed, manifold)
  }
  if (contact.traits & Trait.OneWay && manifold.count > 0 && passesOneWay(contact, pose, manifold))
    manifold.count = 0
}

/** Notes how far the bodies may move before the manifold has to be found again. */
// @inline
function setSlack(contact: Contact, pose: Pose, manifold: Manifold): void {
  // Shapes that are well apart have no points until the gap has closed. While x, y, cos and sin each stay within
  // their slack, no point moves by as much as three times `slack`.
  const room = (manifold.gap - tolerances.speculativeDistance) * (1 / 3.0)
  // The point where a round shape touches does not turn with the shape, so it cannot be kept.
  const isReusable = (contact.traits & (Trait.Round | Trait.OneWay)) === 0
  const least: f32 = isReusable ? tolerances.slop : -1
  contact.relativePose = pose
  contact.slack = room > least ? room : least
  if (contact.slack < 0) return
  const turnSlack = contact.slack / bodies.at(contact.bodyB).turnRadius
  contact.turnSlack = manifold.count > 0 && turnSlack > MAX_REUSED_TURN ? MAX_REUSED_TURN : turnSlack
}

/** When one point becomes two, or two become one, the load goes to the point that was there before. */
function transferImpulses(contact: Contact, manifold: Manifold): void {
  const load = contact.firstImpulse + contact.secondImpulse
  const toFirst = sub(manifold.firstOnA, contact.firstAnchors)
  const toSecond = sub(manifold.secondOnA, contact.firstAnchors)
  const goesToSecond = dot(toSecond, toSecond) < dot(toFirst, toFirst)
  contact.firstImpulse = goesToSecond ? 0 : load
  contact.secondImpulse = goesToSecond ? load : 0
}
