import { tolerances } from '../../geometry/tolerances'
import { isPositive, lesser, splat } from '../../maths/lanes'
import { column0, column1, column2, column3 } from '../../maths/transpose'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { Contact, normalOf, pointOf } from '../../state/contact'
import { EventKind } from '../../state/event'
import { shapes } from '../../state/shape'
import { world } from '../../state/world'
import { claimHit, holdTouch, raiseContact } from '../../structure/touches'
import { Context } from '../context'
import { LANES, scheduledContact } from '../schedule'
import { collect } from '../tasks'
import { applyRestitution } from './bounce'
import { ContactBlock, contactBlocks, impacts } from './contact-block'

/** Entries of `contactSchedule`. */
const newTouches = scratch<Values<i32>>()

/** Keeps the impulses for the next step, applies restitution, and raises begin and hit events. */
export function finishContacts(): void {
  newTouches.clear()
  collect<Values<i32>>(finishContactBlocks, contactBlocks.length, newTouches)
  for (let i = 0; i < newTouches.length; i++) beginTouch(scheduledContact(newTouches.at(i)))
  applyRestitution()
  for (let i = 0; i < impacts.length; i++) {
    const impact = impacts.at(i)
    const contact = scheduledContact(impact.entry)
    const speed = max(impact.firstSpeed, impact.secondSpeed)
    if (contact.stepImpulse > 0 && speed > world.hitThreshold) raiseHit(contact, speed)
  }
}

/** A task over `contactBlocks`. */
function finishContactBlocks(_context: Context, start: i32, end: i32, results: Values<i32>): void {
  for (let i = start; i < end; i++) {
    const block = contactBlocks.at(i)
    storeImpulses(block, i * LANES)
    if (block.untouchedLanes !== 0) findNewTouches(block, i * LANES, results)
  }
}

// @inline
export function storeImpulses(block: ContactBlock, firstEntry: i32): void {
  const first = block.firstImpulse
  const second = block.secondImpulse
  const tangent = block.tangentImpulse
  const total = block.stepImpulse
  scheduledContact(firstEntry).impulseRow = column0(first, second, tangent, total)
  scheduledContact(firstEntry + 1).impulseRow = column1(first, second, tangent, total)
  scheduledContact(firstEntry + 2).impulseRow = column2(first, second, tangent, total)
  scheduledContact(firstEntry + 3).impulseRow = column3(first, second, tangent, total)
}

/** Contact points exist a little before shapes meet. A touch begins only once they push, or are within the slop. */
function findNewTouches(block: ContactBlock, firstEntry: i32, results: Values<i32>): void {
  const gap = block.hasSecondPoint ? lesser(block.firstGap, block.secondGap) : block.firstGap
  const haveMet = v128.or(isPositive(block.stepImpulse), f32x4.lt(gap, splat(tolerances.slop)))
  for (let lanes = block.untouchedLanes & i32x4.bitmask(haveMet); lanes !== 0; lanes &= lanes - 1) {
    results.push(firstEntry + ctz(lanes))
  }
}

function beginTouch(contact: Contact): void {
  const a = shapes.at(contact.shapeA)
  const b = shapes.at(contact.shapeB)
  contact.isTouching = true
  if (holdTouch(a, b)) raiseContact(EventKind.ContactBegin, a, b, pointOf(contact), normalOf(contact))
}

function raiseHit(contact: Contact, speed: f32): void {
  const a = shapes.at(contact.shapeA)
  const b = shapes.at(contact.shapeB)
  if (!claimHit(a, b)) return
  const event = raiseContact(EventKind.Hit, a, b, pointOf(contact), normalOf(contact))
  event.speed = speed
  event.impulse = contact.stepImpulse
}
