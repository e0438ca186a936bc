import {
  add,
  add3,
  choose,
  greater,
  isPositive,
  lesser,
  mul,
  negate,
  onlyWhere,
  splat,
  sub,
  Wide,
  wideCross,
  wideDot,
  within,
  zero,
} from '../../maths/lanes'
import { AxisName } from '../../state/joint'
import { relative, turningAlong, VELOCITY } from './body-lanes'
import { Elaboration, elaborations, JointBlock, jointBlocks, Row, rigidity, rows } from './joint-block'
import { measureJoints } from './measure-joints'

/** Applies the impulses of the last substep again, as a first guess. */
export function warmStartJoints(): void {
  for (let i = 0, count = jointBlocks.length; i < count; i++) {
    const block = jointBlocks.at(i)
    pushPin(block, block.pinImpulseX, block.pinImpulseY)
    if (block.elaboration < 0) continue
    const more = elaborations.at(block.elaboration)
    for (let j = more.firstRow; j < more.endRow; j++) pushRow(block, rows.at(j), totalOf(rows.at(j)))
  }
}

/** One sweep that corrects errors through springs. */
export function pullJointsTogether(): void {
  for (let i = 0, count = jointBlocks.length; i < count; i++) {
    const block = jointBlocks.at(i)
    if (block.elaboration < 0) solvePlainPin(block, true)
    else solveElaborate(block, elaborations.at(block.elaboration), true)
  }
}

/** One sweep, where the bodies have moved to, that takes back the speed which correcting errors added. */
export function relaxJoints(): void {
  for (let i = 0, count = jointBlocks.length; i < count; i++) {
    const block = jointBlocks.at(i)
    measureJoints(block, true)
    if (block.elaboration < 0) {
      solvePlainPin(block, false)
      notePeakLinear(block, block.pinImpulseX, block.pinImpulseY)
    } else {
      solveElaborate(block, elaborations.at(block.elaboration), false)
      notePeaks(block, elaborations.at(block.elaboration))
    }
  }
}

// @inline
function solvePlainPin(block: JointBlock, corrects: bool): void {
  const oldX = block.pinImpulseX
  const oldY = block.pinImpulseY
  if (corrects) aimPin(block, rigidity.rate, rigidity.scale)
  else aimPin(block, zero(), splat(1))
  pushPin(block, sub(block.pinImpulseX, oldX), sub(block.pinImpulseY, oldY))
}

function solveElaborate(block: JointBlock, more: Elaboration, corrects: bool): void {
  for (let j = more.firstRow; j < more.endRow; j++) solveRow(block, rows.at(j), corrects)
  if (!v128.any_true(more.pinScale)) return
  const oldX = block.pinImpulseX
  const oldY = block.pinImpulseY
  aimPin(block, corrects ? more.pinRate : zero(), corrects ? more.pinScale : splat(1))
  // A spring's pull is real, and is not taken back.
  const x = corrects ? block.pinImpulseX : choose(more.pinIsRigid, block.pinImpulseX, oldX)
  const y = corrects ? block.pinImpulseY : choose(more.pinIsRigid, block.pinImpulseY, oldY)
  const size = f32x4.sqrt(wideDot(x, y, x, y))
  const allowed = choose(f32x4.gt(size, more.maxPinImpulse), f32x4.div(more.maxPinImpulse, size), splat(1))
  block.pinImpulseX = mul(x, allowed)
  block.pinImpulseY = mul(y, allowed)
  pushPin(block, sub(block.pinImpulseX, oldX), sub(block.pinImpulseY, oldY))
}

/** Sets the pin's impulse to the one that closes its gap at `rate`. */
// @inline
function aimPin(block: JointBlock, rate: Wide, scale: Wide): void {
  block.measure(VELOCITY)
  const x = add(sub(relative.x, turningAlong(block.leverAY, block.leverBY)), mul(rate, block.gapX))
  const y = add(add(relative.y, turningAlong(block.leverAX, block.leverBX)), mul(rate, block.gapY))
  block.pinImpulseX = mul(scale, sub(block.pinImpulseX, wideDot(block.pinMassXX, block.pinMassXY, x, y)))
  block.pinImpulseY = mul(scale, sub(block.pinImpulseY, wideDot(block.pinMassXY, block.pinMassYY, x, y)))
}

// @inline
function pushPin(block: JointBlock, x: Wide, y: Wide): void {
  block.push(
    VELOCITY,
    x,
    y,
    wideCross(block.leverAX, block.leverAY, x, y),
    wideCross(block.leverBX, block.leverBY, x, y),
  )
}

/** The lock or spring, the motor and the limits of an axis share its row, so they are solved in turn on it alone. */
function solveRow(block: JointBlock, row: Row, corrects: bool): void {
  block.measure(VELOCITY)
  const speed = add(
    wideDot(relative.x, relative.y, row.directionX, row.directionY),
    turningAlong(row.armA, row.armB),
  )
  const before = totalOf(row)
  // The total impulse that would bring the row to a stop.
  const stop = sub(before, mul(row.mass, speed))

  const rigidHold = sub(stop, sub(totalOf(row), row.holdImpulse))
  const softHold = mul(
    row.holdScale,
    sub(rigidHold, mul(mul(row.mass, row.holdRate), sub(row.position, row.target))),
  )
  row.holdImpulse = corrects ? softHold : choose(row.isLocked, rigidHold, row.holdImpulse)

  const motor = add(sub(stop, sub(totalOf(row), row.motorImpulse)), mul(row.mass, allowedMotorSpeed(row)))
  row.motorImpulse = within(motor, row.maxMotorImpulse)

  const lowerStop = sub(stop, sub(totalOf(row), row.lowerImpulse))
  row.lowerImpulse = limitImpulse(row, lowerStop, sub(row.position, row.lower), corrects)
  const upperStop = sub(add(totalOf(row), row.upperImpulse), stop)
  row.upperImpulse = limitImpulse(row, upperStop, sub(row.upper, row.position), corrects)

  pushRow(block, row, sub(totalOf(row), before))
}

/** A motor stops at a limit. Pushing on, a strong one would force its way through. */
// @inline
export function allowedMotorSpeed(row: Row): Wide {
  const most = mul(greater(sub(row.upper, row.position), zero()), rigidity.substepRate)
  const least = mul(lesser(sub(row.lower, row.position), zero()), rigidity.substepRate)
  return greater(lesser(row.motorSpeed, most), least)
}

/** A limit acts as a contact does. */
function limitImpulse(row: Row, stop: Wide, gap: Wide, corrects: bool): Wide {
  const opening = mul(greater(gap, zero()), rigidity.substepRate)
  if (!corrects) return greater(sub(stop, mul(row.mass, opening)), zero())
  const bias = add(opening, mul(lesser(gap, zero()), rigidity.rate))
  const scale = greater(rigidity.scale, onlyWhere(isPositive(gap), splat(1)))
  return mul(scale, greater(sub(stop, mul(row.mass, bias)), zero()))
}

function totalOf(row: Row): Wide {
  return add3(row.holdImpulse, row.motorImpulse, add(row.lowerImpulse, negate(row.upperImpulse)))
}

function pushRow(block: JointBlock, row: Row, impulse: Wide): void {
  block.push(
    VELOCITY,
    mul(row.directionX, impulse),
    mul(row.directionY, impulse),
    mul(row.armA, impulse),
    mul(row.armB, impulse),
  )
}

function notePeaks(block: JointBlock, more: Elaboration): void {
  let x = block.pinImpulseX
  let y = block.pinImpulseY
  for (let j = more.firstRow; j < more.endRow; j++) {
    const row = rows.at(j)
    x = add(x, mul(row.directionX, totalOf(row)))
    y = add(y, mul(row.directionY, totalOf(row)))
    if (row.name === AxisName.Turn) more.peakAngular = greater(more.peakAngular, f32x4.abs(totalOf(row)))
  }
  notePeakLinear(block, x, y)
}

// @inline
function notePeakLinear(block: JointBlock, x: Wide, y: Wide): void {
  block.peakLinear = greater(block.peakLinear, wideDot(x, y, x, y))
}
