import {
  add,
  choose,
  isPositive,
  laneAt,
  lanesWithBit,
  lesser,
  mul,
  negate,
  splat,
  sub,
  wideCross,
  wideDot,
  zero,
} from '../../maths/lanes'
import { column0, column1, column2, column3 } from '../../maths/transpose'
import { BATCH } from '../../memory/batch'
import { List } from '../../memory/list'
import { prefetch } from '../../memory/prefetch'
import { Contact, StatusBit } from '../../state/contact'
import { world } from '../../state/world'
import { Context } from '../context'
import { contactColorEnds, contactEntries, contactSchedule, LANES, scheduledContact } from '../schedule'
import { turningAlong, WideFrame } from '../scratch'
import { collectByColor } from '../tasks'
import { DISPLACEMENT, VELOCITY } from './body-lanes'
import { addImpact, ContactBlock, contactBlocks, Impact, impacts } from './contact-block'
import { easeHeaps } from './heaps'
import { applyContactImpulses } from './solve-contacts'
import { findStackedLanes } from './stacks'

/** The contacts of fewer blocks than this stay in the processor's cache, and prefetching them only costs time. */
const FEWEST_WORTH_PREFETCHING = 512

/**
 * Turns the scheduled contacts into blocks, and lists their `impacts`. The change of velocity that their stored
 * impulses make is summed in each body's `displacement`, which is free until the substeps begin.
 */
export function prepareContacts(): void {
  contactBlocks.resize(contactSchedule.blockCount)
  impacts.clear()
  contactEntries.clear()
  collectByColor<List<Impact>>(fillContactBlocks, contactColorEnds, impacts)
}

/** A task over `contactBlocks`. */
function fillContactBlocks(context: Context, start: i32, end: i32, results: List<Impact>): void {
  const prefetches = contactBlocks.length >= FEWEST_WORTH_PREFETCHING
  for (let from = start; from < end; from += BATCH) {
    const to = min(from + BATCH, end)
    if (prefetches) prefetchContacts(context, from, to)
    for (let i = from; i < to; i++) gatherBlock(context, i)
    for (let i = from; i < to; i++) locatePoints(context, i)
    for (let i = from; i < to; i++) weighBlock(context, i)
    for (let i = from; i < to; i++) findImpacts(i, results)
    for (let i = from; i < to; i++) sumWarmStart(contactBlocks.at(i))
  }
}

/** A colour's contacts lie too far apart in memory for the processor to predict which comes next. */
function prefetchContacts(context: Context, startBlock: i32, endBlock: i32): void {
  let bits = 0
  for (let entry = startBlock * LANES; entry < endBlock * LANES; entry++)
    bits |= prefetch(scheduledContact(entry))
  context.prefetched = bits
}

/** Copies what needs no working out. */
// @inline
function gatherBlock(context: Context, index: i32): void {
  const block = contactBlocks.at(index)
  const a = scheduledContact(index * LANES)
  const b = scheduledContact(index * LANES + 1)
  const c = scheduledContact(index * LANES + 2)
  const d = scheduledContact(index * LANES + 3)
  block.bind<Contact>(a, b, c, d, context.framesA.at(index), context.framesB.at(index))

  const statuses = i32x4(a.statusWord, b.statusWord, c.statusWord, d.statusWord)
  block.untouchedLanes = lanesWithBit(statuses, StatusBit.IsTouching) ^ 0xf
  block.twoPointLanes = lanesWithBit(statuses, StatusBit.HasTwoPoints)
  block.setImpulses(a.impulseRow, b.impulseRow, c.impulseRow, d.impulseRow)
}

// @inline
function locatePoints(context: Context, index: i32): void {
  const block = contactBlocks.at(index)
  const a = scheduledContact(index * LANES)
  const b = scheduledContact(index * LANES + 1)
  const c = scheduledContact(index * LANES + 2)
  const d = scheduledContact(index * LANES + 3)
  const frameA = context.framesA.at(index)
  const frameB = context.framesB.at(index)
  setSurface(block, frameA, a.surfaceRow, b.surfaceRow, c.surfaceRow, d.surfaceRow)
  locatePoint(block, frameA, frameB, a.firstAnchors, b.firstAnchors, c.firstAnchors, d.firstAnchors, true)
  if (block.hasSecondPoint) {
    locatePoint(
      block,
      frameA,
      frameB,
      a.secondAnchors,
      b.secondAnchors,
      c.secondAnchors,
      d.secondAnchors,
      false,
    )
  } else {
    block.secondArmA = zero()
    block.secondArmB = zero()
  }
}

// @inline
function setSurface(block: ContactBlock, frameA: WideFrame, a: v128, b: v128, c: v128, d: v128): void {
  const normalX = frameA.turnedX(column0(a, b, c, d), column1(a, b, c, d))
  block.normalY = frameA.turnedY(column0(a, b, c, d), column1(a, b, c, d))
  block.normalX = normalX
  block.friction = column2(a, b, c, d)
  block.surfaceSpeed = column3(a, b, c, d)
}

/** Finds a point's gap and arms from the anchors of four contacts. Impulses act midway between the two surfaces. */
// @inline
function locatePoint(
  block: ContactBlock,
  frameA: WideFrame,
  frameB: WideFrame,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  isFirst: bool,
): void {
  const onAX = frameA.turnedX(column0(a, b, c, d), column1(a, b, c, d))
  const onAY = frameA.turnedY(column0(a, b, c, d), column1(a, b, c, d))
  const onBX = frameB.turnedX(column2(a, b, c, d), column3(a, b, c, d))
  const onBY = frameB.turnedY(column2(a, b, c, d), column3(a, b, c, d))
  // The origins are subtracted first, for precision far from the world's.
  const apartX = sub(add(sub(frameB.x, frameA.x), onBX), onAX)
  const apartY = sub(add(sub(frameB.y, frameA.y), onBY), onAY)
  const normalX = block.normalX
  const normalY = block.normalY
  const gap = wideDot(apartX, apartY, normalX, normalY)
  const halfX = mul(apartX, splat(0.5))
  const halfY = mul(apartY, splat(0.5))
  const leverAX = sub(add(onAX, halfX), frameA.centerX)
  const leverAY = sub(add(onAY, halfY), frameA.centerY)
  const leverBX = sub(sub(onBX, halfX), frameB.centerX)
  const leverBY = sub(sub(onBY, halfY), frameB.centerY)
  const armA = wideCross(leverAX, leverAY, normalX, normalY)
  const armB = wideCross(leverBX, leverBY, normalX, normalY)
  const tangentArmA = wideDot(leverAX, leverAY, normalX, normalY)
  const tangentArmB = wideDot(leverBX, leverBY, normalX, normalY)
  if (isFirst) {
    block.firstStartGap = gap
    block.firstGap = gap
    block.firstArmA = armA
    block.firstArmB = armB
    block.tangentArmA = tangentArmA
    block.tangentArmB = tangentArmB
    return
  }
  block.secondStartGap = gap
  block.secondGap = gap
  block.secondArmA = armA
  block.secondArmB = armB
  // Both points lie on one tangent, so their friction rows are the same row.
  block.tangentArmA = mul(add(block.tangentArmA, tangentArmA), splat(0.5))
  block.tangentArmB = mul(add(block.tangentArmB, tangentArmB), splat(0.5))
}

/** Finds how hard a block is to move, and how soft. */
// @inline
function weighBlock(context: Context, index: i32): void {
  const block = contactBlocks.at(index)
  block.weigh()
  const areBothDynamic = isPositive(lesser(block.inverseMassA, block.inverseMassB))
  block.rate = choose(areBothDynamic, context.contactRate, context.anchoredRate)
  block.scale = choose(areBothDynamic, context.contactScale, context.anchoredScale)
  block.stackedLanes = block.hasSecondPoint ? findStackedLanes(context, block) : 0
  if (contactColorEnds.at(0) > 0) easeHeaps(block, index * LANES)
}

// @inline
function findImpacts(index: i32, results: List<Impact>): void {
  const block = contactBlocks.at(index)
  const x = block.relativeX(VELOCITY)
  const y = block.relativeY(VELOCITY)
  const spinA = block.angularA(VELOCITY)
  const spinB = block.angularB(VELOCITY)
  const linear = wideDot(x, y, block.normalX, block.normalY)
  let opening = add(linear, turningAlong(spinA, spinB, block.firstArmA, block.firstArmB))
  if (block.hasSecondPoint)
    opening = lesser(opening, add(linear, turningAlong(spinA, spinB, block.secondArmA, block.secondArmB)))
  const speed = negate(opening)
  const threshold = lesser(splat(world.restitutionThreshold), splat(world.hitThreshold))
  for (let lanes = i32x4.bitmask(f32x4.gt(speed, threshold)); lanes !== 0; lanes &= lanes - 1)
    addImpact(results, index * LANES + ctz(lanes), laneAt(speed, ctz(lanes)))
}

// @inline
function sumWarmStart(block: ContactBlock): void {
  applyContactImpulses(
    block,
    DISPLACEMENT,
    block.firstImpulse,
    block.secondImpulse,
    block.tangentImpulse,
    true,
  )
}
