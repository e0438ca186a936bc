import { PI, wideCos, wideSin } from '../../maths/angle'
import {
  add,
  add3,
  choose,
  isPositive,
  Mask,
  mul,
  negate,
  onlyWhere,
  reciprocalOrZero,
  rotatedX,
  rotatedY,
  splat,
  sub,
  Wide,
  wideCross,
  wideDot,
  within,
  zero,
} from '../../maths/lanes'
import { AxisName } from '../../state/joint'
import { Context } from '../context'
import { RelativeMotion, Turns } from '../scratch'
import { DISPLACEMENT } from './body-lanes'
import { AxisRow, GeneralBlock, JointBlock, jointBlocks } from './joint-block'

/** Finds the levers, errors and masses of a batch of `jointBlocks`, for bodies that have not moved yet in this step. */
// @inline
export function measureJointsAtStart(context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    context.relatives.at(i).set(zero(), zero(), zero(), zero())
    context.turns.at(i).set(splat(1), zero(), splat(1), zero())
  }
  measureTurned(context, start, end)
}

/** The same for where the bodies have moved to. */
// @inline
export function measureJoints(context: Context, start: i32, end: i32): void {
  const moves = context.relatives
  const turns = context.turns
  for (let i = start; i < end; i++) jointBlocks.at(i).measure(DISPLACEMENT, moves.at(i))
  for (let i = start; i < end; i++) findTurns(moves.at(i), turns.at(i))
  measureTurned(context, start, end)
}

// @inline
function findTurns(moved: RelativeMotion, turns: Turns): void {
  // Half angles keep the series within their range for any turn that a step allows. A violent jerk can pass that for
  // a moment, and the series would then give levers of any length.
  const halfA = within(mul(moved.angularA, splat(0.5)), splat(PI / 2))
  const halfB = within(mul(moved.angularB, splat(0.5)), splat(PI / 2))
  const halfSinA = wideSin(halfA)
  const halfSinB = wideSin(halfB)
  turns.set(
    sub(splat(1), mul(add(halfSinA, halfSinA), halfSinA)),
    mul(add(halfSinA, halfSinA), wideCos(halfA)),
    sub(splat(1), mul(add(halfSinB, halfSinB), halfSinB)),
    mul(add(halfSinB, halfSinB), wideCos(halfB)),
  )
}

/** `context.relatives` has the bodies' displacements, and `context.turns` how far each has turned. */
function measureTurned(context: Context, start: i32, end: i32): void {
  const moves = context.relatives
  const turns = context.turns
  for (let i = start; i < end; i++) measurePin(jointBlocks.at(i), moves.at(i), turns.at(i))
  for (let i = start; i < end; i++) {
    const block = jointBlocks.at(i)
    const general = block.general
    if (general === null) continue
    for (let j = 0; j < general.rowCount; j++) {
      const row = general.row(j)
      if (row.name === AxisName.Turn) measureTurnRow(block, general, row, moves.at(i))
      else measureLinearRow(block, general, row, turns.at(i).cosA, turns.at(i).sinA)
    }
  }
}

// @inline
function measurePin(block: JointBlock, moved: RelativeMotion, turns: Turns): void {
  const leverAX = rotatedX(turns.cosA, turns.sinA, block.startLeverAX, block.startLeverAY)
  const leverAY = rotatedY(turns.cosA, turns.sinA, block.startLeverAX, block.startLeverAY)
  const leverBX = rotatedX(turns.cosB, turns.sinB, block.startLeverBX, block.startLeverBY)
  const leverBY = rotatedY(turns.cosB, turns.sinB, block.startLeverBX, block.startLeverBY)
  block.leverAX = leverAX
  block.leverAY = leverAY
  block.leverBX = leverBX
  block.leverBY = leverBY
  block.gapX = add3(block.startOffsetX, moved.x, sub(leverBX, leverAX))
  block.gapY = add3(block.startOffsetY, moved.y, sub(leverBY, leverAY))
  findPinMass(block, leverAX, leverAY, leverBX, leverBY)
}

/** Inverts the 2 × 2 matrix that says how an impulse at the anchors changes the velocity between them. */
// @inline
function findPinMass(block: JointBlock, ax: Wide, ay: Wide, bx: Wide, by: Wide): void {
  const xx = add(block.linearResponse, block.angularResponse(ay, by, ay, by))
  const yy = add(block.linearResponse, block.angularResponse(ax, bx, ax, bx))
  const minusXY = block.angularResponse(ax, bx, ay, by)
  // xx·yy − xy², as a sum of positive terms: with a long lever, the difference would be all rounding error.
  const skew = wideCross(ax, ay, bx, by)
  const twisting = mul(mul(block.inverseInertiaA, skew), mul(block.inverseInertiaB, skew))
  const inverse = reciprocalOrZero(
    add(mul(block.linearResponse, sub(add(xx, yy), block.linearResponse)), twisting),
  )
  block.pinMassXX = mul(yy, inverse)
  block.pinMassXY = mul(minusXY, inverse)
  block.pinMassYY = mul(xx, inverse)
}

// @inline
function measureTurnRow(block: JointBlock, general: GeneralBlock, row: AxisRow, moved: RelativeMotion): void {
  row.directionX = zero()
  row.directionY = zero()
  row.armA = splat(1)
  row.armB = splat(1)
  row.position = add(general.startAngle, sub(moved.angularB, moved.angularA))
  row.mass = reciprocalOrZero(add(block.inverseInertiaA, block.inverseInertiaB))
  const isDrivenHinge = v128.andnot(
    v128.and(general.pinIsRigid, isPositive(row.maxMotorImpulse)),
    isPositive(row.holdScale),
  )
  if (v128.any_true(isDrivenHinge)) turnAboutPin(block, row, isDrivenHinge)
}

/**
 * A bare torque turns a body about its centre of mass, and the pin then takes most of that back. A flipper would be slow to
 * start, and then overshoot. So a motor's row also holds the push that keeps the anchors together.
 */
function turnAboutPin(block: JointBlock, row: AxisRow, lanes: Mask): void {
  const one = splat(1)
  const driftX = negate(block.angularResponse(one, one, block.leverAY, block.leverBY))
  const driftY = block.angularResponse(one, one, block.leverAX, block.leverBX)
  const x = onlyWhere(lanes, negate(wideDot(block.pinMassXX, block.pinMassXY, driftX, driftY)))
  const y = onlyWhere(lanes, negate(wideDot(block.pinMassXY, block.pinMassYY, driftX, driftY)))
  row.directionX = x
  row.directionY = y
  row.armA = add(one, wideCross(block.leverAX, block.leverAY, x, y))
  row.armB = add(one, wideCross(block.leverBX, block.leverBY, x, y))
  row.mass = reciprocalOrZero(
    add(
      mul(block.linearResponse, wideDot(x, y, x, y)),
      block.angularResponse(row.armA, row.armB, row.armA, row.armB),
    ),
  )
}

function measureLinearRow(
  block: JointBlock,
  general: GeneralBlock,
  row: AxisRow,
  cosA: Wide,
  sinA: Wide,
): void {
  const inverseLength = reciprocalOrZero(f32x4.sqrt(wideDot(block.gapX, block.gapY, block.gapX, block.gapY)))
  const isRadial = v128.and(general.isRadial, isPositive(inverseLength))
  const fixedX = rotatedX(cosA, sinA, general.startDirectionX, general.startDirectionY)
  const fixedY = rotatedY(cosA, sinA, general.startDirectionX, general.startDirectionY)
  const alongX = choose(isRadial, mul(block.gapX, inverseLength), fixedX)
  const alongY = choose(isRadial, mul(block.gapY, inverseLength), fixedY)
  const x: Wide = row.name === AxisName.Along ? alongX : negate(alongY)
  const y: Wide = row.name === AxisName.Along ? alongY : alongX
  row.directionX = x
  row.directionY = y
  // The axis turns with A, so A is pushed where B's anchor is.
  row.armA = wideCross(add(block.leverAX, block.gapX), add(block.leverAY, block.gapY), x, y)
  row.armB = wideCross(block.leverBX, block.leverBY, x, y)
  row.position = wideDot(block.gapX, block.gapY, x, y)
  row.mass = reciprocalOrZero(
    add(block.linearResponse, block.angularResponse(row.armA, row.armB, row.armA, row.armB)),
  )
}
