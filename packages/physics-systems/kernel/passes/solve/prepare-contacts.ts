import { tolerances } from '../../geometry/tolerances'
import {
  add,
  add3,
  choose,
  greater,
  isPositive,
  lane0,
  lesser,
  mul,
  negate,
  onlyWhere,
  reciprocalOrZero,
  splat,
  sub,
  Wide,
  wideCross,
  wideDot,
  zero,
} from '../../maths/lanes'
import { Columns, shiftedToLane } from '../../maths/transpose'
import { scratch } from '../../memory/declare'
import { warm } from '../../memory/warm'
import { Contact, contacts } from '../../state/contact'
import { world } from '../../state/world'
import { contactSchedule } from '../schedule'
import { DISPLACEMENT, relative, turningAlong, VELOCITY } from './body-lanes'
import { ContactBlock, contactBlocks, impacts } from './contact-block'
import { frameA, frameB, seatBodies } from './pair-frames'
import { rateOf, scaleOf, stableHertz } from './softness'
import { applyContactImpulses } from './solve-contacts'

/** Box2D's values. Against a body that cannot be pushed, the spring is twice as fast. */
const CONTACT_HERTZ: f32 = 30
const CONTACT_DAMPING: f32 = 10

const WARMED_SEATS = 128

/** One point of each of four contacts. */
@unmanaged
class Point {
  gap!: Wide
  normalArmA!: Wide
  normalArmB!: Wide
  tangentArmA!: Wide
  tangentArmB!: Wide
}

@unmanaged
class Closing {
  first!: Wide
  second!: Wide
}

const point = scratch<Point>()
const closing = scratch<Closing>()
const columns = scratch<Columns>()

/**
 * Turns the scheduled contacts into blocks. The change of velocity that their stored impulses make is summed
 * in each body's `displacement`, which is free until the substeps begin.
 */
export function prepareContacts(): void {
  contactBlocks.resize(contactSchedule.groupCount)
  impacts.clear()
  const hertz = stableHertz(CONTACT_HERTZ, 8)
  const rate = splat(rateOf(hertz, CONTACT_DAMPING))
  const scale = splat(scaleOf(hertz, CONTACT_DAMPING))
  const anchoredRate = splat(rateOf(hertz * 2, CONTACT_DAMPING))
  const anchoredScale = splat(scaleOf(hertz * 2, CONTACT_DAMPING))
  for (let group = 0; group < contactBlocks.length; group++) {
    const block = contactBlocks.at(group)
    const seat = group * 4
    if (seat % WARMED_SEATS === 0) warmContacts(seat)
    fillBlock(block, contactAt(seat), contactAt(seat + 1), contactAt(seat + 2), contactAt(seat + 3))
    const areBothDynamic = isPositive(lesser(block.inverseMassA, block.inverseMassB))
    block.rate = choose(areBothDynamic, rate, anchoredRate)
    block.scale = choose(areBothDynamic, scale, anchoredScale)
    noteImpacts(block, seat)
    applyContactImpulses(
      block,
      DISPLACEMENT,
      block.firstImpulse,
      block.secondImpulse,
      block.tangentImpulse,
      true,
    )
  }
}

/** A colour's contacts lie too far apart for the processor to foresee. */
function warmContacts(firstSeat: i32): void {
  const end = min(firstSeat + WARMED_SEATS, contactSchedule.length)
  for (let seat = firstSeat; seat < end; seat++) warm(contactAt(seat))
}

export function contactAt(seat: i32): Contact {
  return contacts.at(contactSchedule.at(seat))
}

// @inline
function fillBlock(block: ContactBlock, a: Contact, b: Contact, c: Contact, d: Contact): void {
  seatBodies(block, i32x4(a.bodyA, b.bodyA, c.bodyA, d.bodyA), i32x4(a.bodyB, b.bodyB, c.bodyB, d.bodyB))
  block.untouchedLanes =
    0xf ^ (i32(a.isTouching) | (i32(b.isTouching) << 1) | (i32(c.isTouching) << 2) | (i32(d.isTouching) << 3))
  block.hasSecondPoint = (a.pointCount | b.pointCount | c.pointCount | d.pointCount) & 2

  columns.gather(a.surfaceRow, b.surfaceRow, c.surfaceRow, d.surfaceRow)
  block.normalX = frameA.turnedX(columns.x, columns.y)
  block.normalY = frameA.turnedY(columns.x, columns.y)
  block.friction = columns.z
  block.surfaceSpeed = columns.w

  columns.gather(a.impulseRow, b.impulseRow, c.impulseRow, d.impulseRow)
  block.firstImpulse = columns.x
  block.secondImpulse = columns.y
  block.tangentImpulse = columns.z
  block.stepImpulse = zero()

  columns.gather(a.firstAnchors, b.firstAnchors, c.firstAnchors, d.firstAnchors)
  locatePoint(block)
  block.firstStartGap = point.gap
  block.firstGap = point.gap
  block.firstArmA = point.normalArmA
  block.firstArmB = point.normalArmB
  block.firstMass = massOfRow(block, point.normalArmA, point.normalArmB)
  block.tangentArmA = point.tangentArmA
  block.tangentArmB = point.tangentArmB

  if (block.hasSecondPoint) {
    columns.gather(a.secondAnchors, b.secondAnchors, c.secondAnchors, d.secondAnchors)
    fillSecondPoint(block, i32x4(a.pointCount, b.pointCount, c.pointCount, d.pointCount))
  } else {
    block.secondArmA = zero()
    block.secondArmB = zero()
  }
  block.tangentMass = massOfRow(block, block.tangentArmA, block.tangentArmB)
  block.firstToTangent = block.angularResponse(
    block.firstArmA,
    block.firstArmB,
    block.tangentArmA,
    block.tangentArmB,
  )
}

// @inline
function fillSecondPoint(block: ContactBlock, pointCounts: v128): void {
  locatePoint(block)
  const armA = point.normalArmA
  const armB = point.normalArmB
  block.secondStartGap = point.gap
  block.secondGap = point.gap
  block.secondArmA = armA
  block.secondArmB = armB
  block.secondMass = onlyWhere(i32x4.eq(pointCounts, i32x4.splat(2)), massOfRow(block, armA, armB))
  // Both points lie on one tangent, so their friction rows are the same row.
  block.tangentArmA = mul(add(block.tangentArmA, point.tangentArmA), splat(0.5))
  block.tangentArmB = mul(add(block.tangentArmB, point.tangentArmB), splat(0.5))
  block.firstToSecond = add(
    block.linearResponse,
    block.angularResponse(armA, armB, block.firstArmA, block.firstArmB),
  )
  block.secondToTangent = block.angularResponse(armA, armB, block.tangentArmA, block.tangentArmB)
}

/** Fills `point` from the anchors in `columns`. Impulses act midway between the two surfaces. */
// @inline
function locatePoint(block: ContactBlock): void {
  const onAX = frameA.turnedX(columns.x, columns.y)
  const onAY = frameA.turnedY(columns.x, columns.y)
  const onBX = frameB.turnedX(columns.z, columns.w)
  const onBY = frameB.turnedY(columns.z, columns.w)
  const apartX = add3(frameB.x, onBX, negate(onAX))
  const apartY = add3(frameB.y, onBY, negate(onAY))
  const normalX = block.normalX
  const normalY = block.normalY
  point.gap = wideDot(apartX, apartY, normalX, normalY)
  // Across the wide gap of a foreseen strike, each acts on its own surface, or friction would have too long a lever.
  const share = onlyWhere(f32x4.lt(point.gap, splat(tolerances.speculativeDistance)), splat(0.5))
  const halfX = mul(apartX, share)
  const halfY = mul(apartY, share)
  const leverAX = sub(add(onAX, halfX), frameA.centerX)
  const leverAY = sub(add(onAY, halfY), frameA.centerY)
  const leverBX = sub(sub(onBX, halfX), frameB.centerX)
  const leverBY = sub(sub(onBY, halfY), frameB.centerY)
  point.normalArmA = wideCross(leverAX, leverAY, normalX, normalY)
  point.normalArmB = wideCross(leverBX, leverBY, normalX, normalY)
  point.tangentArmA = wideDot(leverAX, leverAY, normalX, normalY)
  point.tangentArmB = wideDot(leverBX, leverBY, normalX, normalY)
}

// @inline
function massOfRow(block: ContactBlock, armA: Wide, armB: Wide): Wide {
  return reciprocalOrZero(add(block.linearResponse, block.angularResponse(armA, armB, armA, armB)))
}

// @inline
function noteImpacts(block: ContactBlock, firstSeat: i32): void {
  block.measure(VELOCITY)
  const linear = wideDot(relative.x, relative.y, block.normalX, block.normalY)
  closing.first = negate(add(linear, turningAlong(block.firstArmA, block.firstArmB)))
  closing.second = closing.first
  if (block.hasSecondPoint)
    closing.second = negate(add(linear, turningAlong(block.secondArmA, block.secondArmB)))
  const threshold = splat(min(world.restitutionThreshold, world.hitThreshold))
  const areFast = f32x4.gt(greater(closing.first, closing.second), threshold)
  for (let lanes = i32x4.bitmask(areFast); lanes !== 0; lanes &= lanes - 1) {
    const impact = impacts.add()
    impact.seat = firstSeat + ctz(lanes)
    impact.firstSpeed = lane0(shiftedToLane(closing, ctz(lanes)).first)
    impact.secondSpeed = lane0(shiftedToLane(closing, ctz(lanes)).second)
  }
}
