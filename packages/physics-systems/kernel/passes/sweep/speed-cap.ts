import { Column, publishBody, published } from '../../columns/rows'
import { tolerances } from '../../geometry/tolerances'
import { add, splat, within, zero } from '../../maths/lanes'
import { dot, scale, xOf, yOf } from '../../maths/vec2'
import { itemOf } from '../../memory/graph'
import { clearRecord } from '../../memory/list'
import { angularOf, awakeBodies, bodies, GROUND, Motion, motions, Twist, twistOf } from '../../state/body'
import { contactGraph, contacts } from '../../state/contact'
import { AxisName, editAxis, jointGraph, joints } from '../../state/joint'
import { world } from '../../state/world'
import { report } from '../report'
import { MAX_TURN } from '../solve/integrate'

/** Holds what the solver has left of a body's motion within the caps. */
// @inline
export function capSpeed(slot: i32, motion: Motion): void {
  const velocity = motion.velocity
  const isSlow = dot(velocity, velocity) <= tolerances.maxSpeed * tolerances.maxSpeed
  if (
    !isSlow ||
    !(abs(angularOf(velocity)) * world.dt <= MAX_TURN) ||
    !isWithin(motion.displacement, farthest())
  )
    rein(slot, motion)
}

/** Twice what the caps allow in a step, which only a solver that is losing its footing passes. */
// @inline
function farthest(): Twist {
  return splat(max(tolerances.maxSpeed * world.dt, MAX_TURN) * 2)
}

/** False for NaN too. */
// @inline
function isWithin(twist: Twist, limit: Twist): bool {
  return i32x4.all_true(f32x4.le(f32x4.abs(twist), limit))
}

function rein(slot: i32, motion: Motion): void {
  if (!isWithin(add(motion.velocity, motion.displacement), splat(f32.MAX_VALUE))) recover(slot, motion)
  const velocity = motion.velocity
  const squared = dot(velocity, velocity)
  const isTooFast = squared > tolerances.maxSpeed * tolerances.maxSpeed
  const linear = scale(velocity, isTooFast ? tolerances.maxSpeed / sqrt(squared) : 1)
  motion.velocity = twistOf(xOf(linear), yOf(linear), angularOf(within(velocity, splat(MAX_TURN / world.dt))))
  motion.displacement = within(motion.displacement, farthest())
  if (isTooFast) report.cappedRow = bodies.at(slot).row
  // A joint that asks for more than the cap allows would ask for more again in every step, until it overflowed.
  for (let link = jointGraph.first(slot); link !== 0; link = jointGraph.next(link)) forgetJoint(itemOf(link))
}

/** After an overflow: stops the body, and cleans all that the solver may have written for it. */
function recover(slot: i32, motion: Motion): void {
  const body = bodies.at(slot)
  const x = published(Column.VelocityX).at(body.row)
  const y = published(Column.VelocityY).at(body.row)
  motion.velocity = body.isDynamic ? zero() : twistOf(x, y, published(Column.VelocityAngular).at(body.row))
  motion.displacement = scale(motion.velocity, world.dt)
  if (body.isDynamic) report.overflowedRow = body.row
  for (let link = contactGraph.first(slot); link !== 0; link = contactGraph.next(link)) {
    const contact = contacts.edit(itemOf(link))
    contact.impulseRow = zero()
    contact.expire()
    stillUnlessAwake(contactGraph.across(link))
  }
  for (let link = jointGraph.first(slot); link !== 0; link = jointGraph.next(link)) {
    joints.edit(itemOf(link)).force = 0
    joints.edit(itemOf(link)).torque = 0
    stillUnlessAwake(jointGraph.across(link))
  }
  // What fills idle lanes.
  contacts.at(0).impulseRow = zero()
  stillUnlessAwake(GROUND)
}

function stillUnlessAwake(slot: i32): void {
  if (awakeBodies.has(slot)) return
  clearRecord(motions.edit(slot))
  if (slot !== GROUND) publishBody(slot)
}

function forgetJoint(slot: i32): void {
  joints.edit(slot).pinImpulseX = 0
  joints.edit(slot).pinImpulseY = 0
  for (let name = 0; name <= AxisName.Turn; name++) editAxis(slot, name).impulses = zero()
}
