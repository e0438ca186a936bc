import { Column, publishBody, published } from '../../columns/rows'
import { tolerances } from '../../geometry/tolerances'
import { add, areFinite, areWithin, splat, wideDot, within, zero } from '../../maths/lanes'
import { dot, scale, xOf, yOf } from '../../maths/vec2'
import { itemOf } from '../../memory/graph'
import { clearRecord, List } from '../../memory/list'
import { angularOf, awakeBodies, Body, bodies, GROUND, Motion, motions, twistOf } from '../../state/body'
import { contactGraph, contacts } from '../../state/contact'
import { AxisName, editAxis, jointGraph, joints } from '../../state/joint'
import { BodyBlock } from '../body-block'
import { Context, MAX_TURN } from '../context'
import { report } from '../report'
import { slice } from '../slice'
import { addChange, BodyChange, ChangeKind } from './body-changes'

/** A quick test of four bodies. If it holds, so does `isWithinCaps` for each. */
// @inline
export function areFarWithinCaps(context: Context, block: BodyBlock): bool {
  const a = block.motion0
  const b = block.motion1
  const c = block.motion2
  const d = block.motion3
  const areSlow = f32x4.le(sumOfSquares(a.velocity, b.velocity, c.velocity, d.velocity), context.safeVelocity)
  const areNear = f32x4.le(
    sumOfSquares(a.displacement, b.displacement, c.displacement, d.displacement),
    context.safeDisplacement,
  )
  return i32x4.bitmask(v128.and(areSlow, areNear)) === 0xf
}

// @inline
function sumOfSquares(a: v128, b: v128, c: v128, d: v128): v128 {
  return add(wideDot(a, b, a, b), wideDot(c, d, c, d))
}

/** Whether the solver has left a body's motion within the caps. False for NaN too. */
// @inline
export function isWithinCaps(motion: Motion): bool {
  const velocity = motion.velocity
  return (
    dot(velocity, velocity) <= tolerances.maxSpeed * tolerances.maxSpeed &&
    abs(angularOf(velocity)) * slice.time <= MAX_TURN &&
    areWithin(motion.displacement, maxDisplacement())
  )
}

/** Twice what the caps allow in a step. Only a solver that is diverging goes past it. */
// @inline
function maxDisplacement(): f32 {
  return max(tolerances.maxSpeed * slice.time, MAX_TURN) * 2
}

/** Brings a body's motion back within the caps. */
export function capMotion(slot: i32, changes: List<BodyChange>): void {
  const motion = motions.at(slot)
  if (!areFinite(add(motion.velocity, motion.displacement))) {
    resetMotion(bodies.at(slot), motion)
    addChange(changes, ChangeKind.Overflowed, slot)
  }
  const velocity = motion.velocity
  const squared = dot(velocity, velocity)
  const isTooFast = squared > tolerances.maxSpeed * tolerances.maxSpeed
  const linear = scale(velocity, isTooFast ? tolerances.maxSpeed / sqrt(squared) : 1)
  motion.velocity = twistOf(
    xOf(linear),
    yOf(linear),
    angularOf(within(velocity, splat(MAX_TURN / slice.time))),
  )
  motion.displacement = within(motion.displacement, splat(maxDisplacement()))
  addChange(changes, isTooFast ? ChangeKind.SpeedCapped : ChangeKind.Clamped, slot)
}

/** A dynamic body stops. A kinematic one gets back the velocity that it began the step with. */
function resetMotion(body: Body, motion: Motion): void {
  const x = published(Column.VelocityX).at(body.row)
  const y = published(Column.VelocityY).at(body.row)
  motion.velocity = body.isDynamic ? zero() : twistOf(x, y, published(Column.VelocityAngular).at(body.row))
  motion.displacement = scale(motion.velocity, slice.time)
}

/** A joint that asks for more than the caps allow would ask for more again in every step, until it overflowed. */
export function clearJointImpulses(body: i32): void {
  for (let link = jointGraph.first(body); link !== 0; link = jointGraph.next(link)) {
    const joint = joints.edit(itemOf(link))
    joint.pinImpulseX = 0
    joint.pinImpulseY = 0
    for (let name = 0; name <= AxisName.Turn; name++) editAxis(itemOf(link), name).impulses = zero()
  }
}

/** Clears all else that the solver may have written NaN to on a body's account. */
export function cleanAfterOverflow(slot: i32): void {
  if (bodies.at(slot).isDynamic) report.overflowedRow = bodies.at(slot).row
  for (let link = contactGraph.first(slot); link !== 0; link = contactGraph.next(link)) {
    const contact = contacts.edit(itemOf(link))
    contact.impulseRow = zero()
    contact.expire()
    stopUnlessAwake(contactGraph.across(link))
  }
  for (let link = jointGraph.first(slot); link !== 0; link = jointGraph.next(link)) {
    joints.edit(itemOf(link)).force = 0
    joints.edit(itemOf(link)).torque = 0
    stopUnlessAwake(jointGraph.across(link))
  }
  // These two fill idle lanes.
  contacts.at(0).impulseRow = zero()
  stopUnlessAwake(GROUND)
}

function stopUnlessAwake(slot: i32): void {
  if (awakeBodies.has(slot)) return
  clearRecord(motions.edit(slot))
  if (slot !== GROUND) publishBody(slot)
}
