import { collideHulls } from '../../geometry/collide-hulls'
import { Hull } from '../../geometry/hull'
import { manifold } from '../../geometry/manifold'
import { tolerances } from '../../geometry/tolerances'
import { sub, zero } from '../../maths/lanes'
import { Pose, relativePose, toLocal, toWorld } from '../../maths/pose'
import { lowHalves } from '../../maths/transpose'
import { dot, xOf, yOf } from '../../maths/vec2'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { editActiveRecords } from '../../state/active'
import { awakeBodies, bodies, frames } from '../../state/body'
import { activeContacts, Contact, contactGraph, contacts, Trait } from '../../state/contact'
import { hulls, shapes } from '../../state/shape'
import { dropPoints, takeColor } from '../../structure/contacts'
import { reactivated, wakeBody } from '../../structure/waking'
import { contactSchedule } from '../schedule'
import { collideEdge } from './collide-edge'
import { passesOneWay } from './one-way'

const listed = scratch<Values<i32>>()
/** Hull B in the frame of body A. */
const placed = scratch<Hull>()

/** Radians. A reused normal is never further off than this. */
const MAX_REUSED_TURN: f32 = 0.01

/** Brings every active contact's manifold up to date, and schedules those with points for the solver. */
export function collide(): void {
  contactSchedule.reset()
  activeContacts.listInto(listed)
  // A contact can wake an island, whose contacts then need their turn too.
  while (!listed.isEmpty) {
    reactivated.clear()
    for (let i = 0, count = listed.length; i < count; i++) updateContact(listed.at(i))
    listed.copyFrom(reactivated)
  }
  contactSchedule.arrange(contactGraph)
  editActiveRecords()
}

// @inline
function updateContact(slot: i32): void {
  const contact = contacts.at(slot)
  const pose = relativePose(frames.at(contact.bodyA).pose, frames.at(contact.bodyB).pose)
  if (!manifoldHolds(contact, pose)) renewManifold(slot, pose)
  if (contact.pointCount !== 0) contactSchedule.add(slot, contact.color, contact.pointCount === 2)
}

/** Contact recycling, after Erin Catto: a pair that has hardly moved keeps its manifold. */
function manifoldHolds(contact: Contact, pose: Pose): bool {
  const drift = f32x4.abs(sub(pose, contact.relativePose))
  return (
    i32x4.bitmask(f32x4.le(drift, lowHalves(f32x4.splat(contact.slack), f32x4.splat(contact.turnSlack)))) ===
    0xf
  )
}

export function renewManifold(slot: i32, pose: Pose): void {
  const contact = contacts.edit(slot)
  findManifold(contact, pose)
  setSlack(contact, pose)
  if (manifold.count === 0) {
    if (contact.pointCount !== 0) dropPoints(contact)
    if (!awakeBodies.has(contact.bodyB) && !awakeBodies.has(contact.bodyA)) activeContacts.remove(slot)
    return
  }
  if (contact.pointCount === 0) {
    takeColor(contact)
    if (bodies.at(contact.bodyA).isDynamic) wakeBody(contact.bodyA)
    if (bodies.at(contact.bodyB).isDynamic) wakeBody(contact.bodyB)
  } else if (contact.pointCount !== manifold.count) {
    handOverImpulses(contact)
  }
  contact.pointCount = u8(manifold.count)
  contact.normalX = xOf(manifold.normal)
  contact.normalY = yOf(manifold.normal)
  contact.firstAnchors = lowHalves(manifold.firstOnA, toLocal(pose, manifold.firstOnB))
  contact.secondAnchors = lowHalves(manifold.secondOnA, toLocal(pose, manifold.secondOnB))
}

// @inline
function findManifold(contact: Contact, pose: Pose): void {
  const a = hulls.at(contact.shapeA)
  const b = hulls.at(contact.shapeB)
  if (contact.traits & Trait.Circles) {
    manifold.joinPoints(a.centroid, a.radius, toWorld(pose, b.centroid), b.radius)
  } else {
    placed.place(b, pose)
    if (contact.traits & Trait.Edge)
      collideEdge(shapes.at(contact.shapeA), a, placed, contact.pointCount > 0 ? contact.normal : zero())
    else collideHulls(a, placed)
  }
  if (contact.traits & Trait.OneWay && manifold.count > 0 && passesOneWay(contact, pose)) manifold.count = 0
}

// @inline
function setSlack(contact: Contact, pose: Pose): void {
  // Four lanes within the slack move a point by under three times it.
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
function handOverImpulses(contact: Contact): void {
  const load = contact.firstImpulse + contact.secondImpulse
  const toFirst = sub(manifold.firstOnA, contact.firstAnchors)
  const toSecond = sub(manifold.secondOnA, contact.firstAnchors)
  const goesToSecond = dot(toSecond, toSecond) < dot(toFirst, toFirst)
  contact.firstImpulse = goesToSecond ? 0 : load
  contact.secondImpulse = goesToSecond ? load : 0
}
