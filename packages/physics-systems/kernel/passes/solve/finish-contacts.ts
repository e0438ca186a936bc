import { tolerances } from '../../geometry/tolerances'
import { isPositive, lesser, splat } from '../../maths/lanes'
import { column0, column1, column2, column3 } from '../../maths/transpose'
import { Contact, normalOf, pointOf } from '../../state/contact'
import { EventKind } from '../../state/event'
import { shapes } from '../../state/shape'
import { world } from '../../state/world'
import { claimHit, holdTouch, raiseContact } from '../../structure/touches'
import { applyBounces, clearBounces, planBounce } from './bounce'
import { ContactBlock, contactBlocks, impacts } from './contact-block'
import { contactAt } from './prepare-contacts'

/** Keeps the impulses for the next step, applies restitution, and raises begin and hit events. */
export function finishContacts(): void {
  for (let group = 0; group < contactBlocks.length; group++) {
    const block = contactBlocks.at(group)
    storeImpulses(block, group * 4)
    if (block.untouchedLanes !== 0) beginTouches(block, group * 4)
  }
  clearBounces()
  for (let i = 0; i < impacts.length; i++) {
    const impact = impacts.at(i)
    const contact = contactAt(impact.seat)
    // With no impulse, the bodies were still apart when the step ended.
    if (contact.stepImpulse > 0 && contact.restitution > 0) planBounce(contact, impact)
  }
  applyBounces()
  for (let i = 0; i < impacts.length; i++) {
    const impact = impacts.at(i)
    const contact = contactAt(impact.seat)
    const speed = max(impact.firstSpeed, impact.secondSpeed)
    if (contact.stepImpulse > 0 && speed > world.hitThreshold) raiseHit(contact, speed)
  }
}

export function storeImpulses(block: ContactBlock, seat: i32): void {
  const first = block.firstImpulse
  const second = block.secondImpulse
  const tangent = block.tangentImpulse
  const total = block.stepImpulse
  contactAt(seat).impulseRow = column0(first, second, tangent, total)
  contactAt(seat + 1).impulseRow = column1(first, second, tangent, total)
  contactAt(seat + 2).impulseRow = column2(first, second, tangent, total)
  contactAt(seat + 3).impulseRow = column3(first, second, tangent, total)
}

/** Contact points exist a little before shapes meet. A touch begins only once they push or all but close. */
function beginTouches(block: ContactBlock, firstSeat: i32): void {
  const gap = block.hasSecondPoint ? lesser(block.firstGap, block.secondGap) : block.firstGap
  const haveMet = v128.or(isPositive(block.stepImpulse), f32x4.lt(gap, splat(tolerances.slop)))
  for (let lanes = block.untouchedLanes & i32x4.bitmask(haveMet); lanes !== 0; lanes &= lanes - 1) {
    const contact = contactAt(firstSeat + ctz(lanes))
    const a = shapes.at(contact.shapeA)
    const b = shapes.at(contact.shapeB)
    contact.isTouching = true
    if (holdTouch(a, b)) raiseContact(EventKind.ContactBegin, a, b, pointOf(contact), normalOf(contact))
  }
}

function raiseHit(contact: Contact, speed: f32): void {
  const a = shapes.at(contact.shapeA)
  const b = shapes.at(contact.shapeB)
  if (!claimHit(a, b)) return
  const event = raiseContact(EventKind.Hit, a, b, pointOf(contact), normalOf(contact))
  event.speed = speed
  event.impulse = contact.stepImpulse
}
