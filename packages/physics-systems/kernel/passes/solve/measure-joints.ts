import { PI, wideCos, wideSin } from '../../maths/angle'
import {
  add,
  add3,
  choose,
  isPositive,
  mul,
  negate,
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
import { Columns } from '../../maths/transpose'
import { scratch } from '../../memory/declare'
import { clearRecord } from '../../memory/list'
import { AxisName } from '../../state/joint'
import { DISPLACEMENT, relative } from './body-lanes'
import { Elaboration, elaborations, JointBlock, Row, rows } from './joint-block'

/** cos and sin of how far body A has turned in this step, in `x` and `y`, and the same for B in `z` and `w`. */
const turns = scratch<Columns>()

/** Finds the levers, errors and masses of four joints for where their bodies are now. */
export function measureJoints(block: JointBlock, haveMoved: bool): void {
  if (haveMoved) {
    block.measure(DISPLACEMENT)
    // Half angles keep the series within their range for any turn that a step allows. A wrench can pass
    // that for a moment, and the series would then give levers of any length.
    const halfA = within(mul(relative.angularA, splat(0.5)), splat(PI / 2))
    const halfB = within(mul(relative.angularB, splat(0.5)), splat(PI / 2))
    const sinA = wideSin(halfA)
    const sinB = wideSin(halfB)
    turns.x = sub(splat(1), mul(add(sinA, sinA), sinA))
    turns.y = mul(add(sinA, sinA), wideCos(halfA))
    turns.z = sub(splat(1), mul(add(sinB, sinB), sinB))
    turns.w = mul(add(sinB, sinB), wideCos(halfB))
  } else {
    clearRecord(relative)
    turns.x = splat(1)
    turns.y = zero()
    turns.z = splat(1)
    turns.w = zero()
  }
  block.leverAX = rotatedX(turns.x, turns.y, block.startLeverAX, block.startLeverAY)
  block.leverAY = rotatedY(turns.x, turns.y, block.startLeverAX, block.startLeverAY)
  block.leverBX = rotatedX(turns.z, turns.w, block.startLeverBX, block.startLeverBY)
  block.leverBY = rotatedY(turns.z, turns.w, block.startLeverBX, block.startLeverBY)
  block.gapX = add3(block.startOffsetX, relative.x, sub(block.leverBX, block.leverAX))
  block.gapY = add3(block.startOffsetY, relative.y, sub(block.leverBY, block.leverAY))
  measurePin(block)
  if (block.elaboration < 0) return
  const more = elaborations.at(block.elaboration)
  for (let i = more.firstRow; i < more.endRow; i++) measureRow(block, more, rows.at(i))
}

// @inline
function measurePin(block: JointBlock): void {
  const ax = block.leverAX
  const ay = block.leverAY
  const bx = block.leverBX
  const by = block.leverBY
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

function measureRow(block: JointBlock, more: Elaboration, row: Row): void {
  if (row.name === AxisName.Turn) {
    row.directionX = zero()
    row.directionY = zero()
    row.armA = splat(1)
    row.armB = splat(1)
    row.position = add(more.startAngle, sub(relative.angularB, relative.angularA))
    row.mass = reciprocalOrZero(add(block.inverseInertiaA, block.inverseInertiaB))
    return
  }
  const inverseLength = reciprocalOrZero(f32x4.sqrt(wideDot(block.gapX, block.gapY, block.gapX, block.gapY)))
  const isRadial = v128.and(more.isRadial, isPositive(inverseLength))
  const fixedX = rotatedX(turns.x, turns.y, more.startDirectionX, more.startDirectionY)
  const fixedY = rotatedY(turns.x, turns.y, more.startDirectionX, more.startDirectionY)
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
