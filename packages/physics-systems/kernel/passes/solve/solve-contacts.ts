import {
  add,
  add3,
  greater,
  isPositive,
  mul,
  onlyWhere,
  splat,
  sub,
  Wide,
  wideCross,
  wideDot,
  within,
  zero,
} from '../../maths/lanes'
import { BATCH } from '../../memory/batch'
import { Context } from '../context'
import { RowValues, turningAlong } from '../scratch'
import { VELOCITY } from './body-lanes'
import { ContactBlock, contactBlocks } from './contact-block'

/** A task over `contactBlocks`. Stops contacts from closing, and pushes overlapping bodies apart softly. */
export function solveContacts(context: Context, start: i32, end: i32): void {
  for (let from = start; from < end; from += BATCH) solveBatch(context, from, min(from + BATCH, end), true)
}

/** A task over `contactBlocks`. Measures the new gaps, and takes back the speed that pushing bodies apart added. */
export function relaxContacts(context: Context, start: i32, end: i32): void {
  for (let from = start; from < end; from += BATCH) {
    const to = min(from + BATCH, end)
    for (let i = from; i < to; i++) contactBlocks.at(i).measureGaps()
    solveBatch(context, from, to, false)
  }
}

/** `isSoft` is a constant at every call. */
// @inline
function solveBatch(context: Context, start: i32, end: i32, isSoft: bool): void {
  const rows = context.rows
  for (let i = start; i < end; i++) measureSpeeds(context, contactBlocks.at(i), rows.at(i), isSoft)
  for (let i = start; i < end; i++) solveRows(contactBlocks.at(i), rows.at(i), isSoft)
  for (let i = start; i < end; i++) {
    const block = contactBlocks.at(i)
    const changes = rows.at(i)
    applyContactImpulses(
      block,
      VELOCITY,
      changes.first,
      changes.second,
      changes.tangent,
      block.hasSecondPoint,
    )
  }
}

/** Finds how much faster than it must each point opens, and how fast the surfaces slide. */
// @inline
function measureSpeeds(context: Context, block: ContactBlock, speeds: RowValues, isSoft: bool): void {
  const x = block.relativeX(VELOCITY)
  const y = block.relativeY(VELOCITY)
  const spinA = block.angularA(VELOCITY)
  const spinB = block.angularB(VELOCITY)
  const opening = wideDot(x, y, block.normalX, block.normalY)
  const sliding = sub(wideCross(block.normalX, block.normalY, x, y), block.surfaceSpeed)
  speeds.tangent = add(sliding, turningAlong(spinA, spinB, block.tangentArmA, block.tangentArmB))
  const firstBias = biasAtGap(context, block, block.firstGap, isSoft)
  speeds.first = add3(opening, firstBias, turningAlong(spinA, spinB, block.firstArmA, block.firstArmB))
  if (!block.hasSecondPoint) return
  const secondBias = biasAtGap(context, block, block.secondGap, isSoft)
  speeds.second = add3(opening, secondBias, turningAlong(spinA, spinB, block.secondArmA, block.secondArmB))
}

/**
 * The speed at which a point may still close; if negative, the speed at which it must open. An open gap may close in
 * one substep, which is all that a speculative contact is. An overlap opens at the spring's rate, or not at all in relaxing.
 */
// @inline
function biasAtGap(context: Context, block: ContactBlock, gap: Wide, isSoft: bool): Wide {
  if (!isSoft) return mul(greater(gap, zero()), context.substepRate)
  return greater(greater(mul(gap, context.substepRate), mul(gap, block.rate)), context.leastBias)
}

/** Only an overlap is soft. */
function scaleAtGap(block: ContactBlock, gap: Wide): Wide {
  return greater(block.scale, onlyWhere(isPositive(gap), splat(1)))
}

/**
 * Solves the rows in turn, and replaces each one's speed with the change in its impulse. A row's total impulse is what is
 * clamped, so that a point only ever pushes, and friction stays within its share of that push. Each row sees the ones
 * before it through the couplings, such as `firstToSecond`, so the bodies are read once and written once.
 */
// @inline
function solveRows(block: ContactBlock, rows: RowValues, isSoft: bool): void {
  let first = greater(sub(block.firstImpulse, mul(block.firstMass, rows.first)), zero())
  if (isSoft) first = mul(first, scaleAtGap(block, block.firstGap))
  const firstChange = sub(first, block.firstImpulse)
  block.firstImpulse = first
  rows.first = firstChange
  let sliding = add(rows.tangent, mul(block.firstToTangent, firstChange))
  let load = first

  if (block.hasSecondPoint) {
    const secondSpeed = add(rows.second, mul(block.firstToSecond, firstChange))
    let second = greater(sub(block.secondImpulse, mul(block.secondMass, secondSpeed)), zero())
    if (isSoft) second = mul(second, scaleAtGap(block, block.secondGap))
    const secondChange = sub(second, block.secondImpulse)
    block.secondImpulse = second
    rows.second = secondChange
    sliding = add(sliding, mul(block.secondToTangent, secondChange))
    load = add(load, second)
  }

  const tangent = within(
    sub(block.tangentImpulse, mul(block.tangentMass, sliding)),
    mul(block.friction, load),
  )
  rows.tangent = sub(tangent, block.tangentImpulse)
  block.tangentImpulse = tangent
  if (!isSoft) block.stepImpulse = add(block.stepImpulse, load)
}

// @inline
export function applyContactImpulses(
  block: ContactBlock,
  field: usize,
  first: Wide,
  second: Wide,
  tangent: Wide,
  hasSecondPoint: bool,
): void {
  let normal = first
  let momentA = mul(block.firstArmA, first)
  let momentB = mul(block.firstArmB, first)
  if (hasSecondPoint) {
    normal = add(normal, second)
    momentA = add(momentA, mul(block.secondArmA, second))
    momentB = add(momentB, mul(block.secondArmB, second))
  }
  const x = sub(mul(block.normalX, normal), mul(block.normalY, tangent))
  const y = add(mul(block.normalY, normal), mul(block.normalX, tangent))
  block.applyImpulse(
    field,
    x,
    y,
    add(momentA, mul(block.tangentArmA, tangent)),
    add(momentB, mul(block.tangentArmB, tangent)),
  )
}
