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
import { Context } from '../context'
import { RelativeMotion } from '../scratch'
import { VELOCITY } from './body-lanes'
import { AxisRow, GeneralBlock, JointBlock, jointBlocks } from './joint-block'
import { measureJoints } from './measure-joints'

/** A task over `jointBlocks`. Applies the impulses of the last substep again, as a first guess. */
export function warmStartJoints(_context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const block = jointBlocks.at(i)
    applyPinImpulse(block, block.pinImpulseX, block.pinImpulseY)
    const general = block.general
    if (general === null) continue
    for (let j = 0; j < general.rowCount; j++) applyRowImpulse(block, general.row(j), totalOf(general.row(j)))
  }
}

/** A task over `jointBlocks`. Solves each joint once, with the bias that corrects its errors. */
export function solveJoints(context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const block = jointBlocks.at(i)
    const general = block.general
    if (general === null) solvePlainPin(context, block, true)
    else solveGeneral(context, block, general, true)
  }
}

/** A task over `jointBlocks`. Solves each where its bodies have moved to, and takes back the speed of the bias. */
export function relaxJoints(context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const block = jointBlocks.at(i)
    const general = block.general
    measureJoints(block, context.relative)
    if (general === null) {
      solvePlainPin(context, block, false)
      notePeakLinear(block, block.pinImpulseX, block.pinImpulseY)
    } else {
      solveGeneral(context, block, general, false)
      notePeaks(block, general)
    }
  }
}

// @inline
function solvePlainPin(context: Context, block: JointBlock, useBias: bool): void {
  const oldX = block.pinImpulseX
  const oldY = block.pinImpulseY
  if (useBias) findPinImpulse(block, context.relative, context.jointRate, context.jointScale)
  else findPinImpulse(block, context.relative, zero(), splat(1))
  applyPinImpulse(block, sub(block.pinImpulseX, oldX), sub(block.pinImpulseY, oldY))
}

function solveGeneral(context: Context, block: JointBlock, general: GeneralBlock, useBias: bool): void {
  for (let j = 0; j < general.rowCount; j++) solveRow(context, block, general.row(j), useBias)
  if (!v128.any_true(general.pinScale)) return
  const oldX = block.pinImpulseX
  const oldY = block.pinImpulseY
  findPinImpulse(
    block,
    context.relative,
    useBias ? general.pinRate : zero(),
    useBias ? general.pinScale : splat(1),
  )
  // A spring's pull is real, and is not taken back.
  const x = useBias ? block.pinImpulseX : choose(general.pinIsRigid, block.pinImpulseX, oldX)
  const y = useBias ? block.pinImpulseY : choose(general.pinIsRigid, block.pinImpulseY, oldY)
  const size = f32x4.sqrt(wideDot(x, y, x, y))
  const allowed = choose(
    f32x4.gt(size, general.maxPinImpulse),
    f32x4.div(general.maxPinImpulse, size),
    splat(1),
  )
  block.pinImpulseX = mul(x, allowed)
  block.pinImpulseY = mul(y, allowed)
  applyPinImpulse(block, sub(block.pinImpulseX, oldX), sub(block.pinImpulseY, oldY))
}

/** Sets the pin's impulse to the one that closes its gap at `rate`. */
// @inline
function findPinImpulse(block: JointBlock, relative: RelativeMotion, rate: Wide, scale: Wide): void {
  block.measure(VELOCITY, relative)
  const x = add(sub(relative.x, relative.turningAlong(block.leverAY, block.leverBY)), mul(rate, block.gapX))
  const y = add(add(relative.y, relative.turningAlong(block.leverAX, block.leverBX)), mul(rate, block.gapY))
  block.pinImpulseX = mul(scale, sub(block.pinImpulseX, wideDot(block.pinMassXX, block.pinMassXY, x, y)))
  block.pinImpulseY = mul(scale, sub(block.pinImpulseY, wideDot(block.pinMassXY, block.pinMassYY, x, y)))
}

// @inline
function applyPinImpulse(block: JointBlock, x: Wide, y: Wide): void {
  block.applyImpulse(
    VELOCITY,
    x,
    y,
    wideCross(block.leverAX, block.leverAY, x, y),
    wideCross(block.leverBX, block.leverBY, x, y),
  )
}

/** The lock or spring, the motor and the limits of an axis share its row, so they are solved in turn on it alone. */
// @inline
function solveRow(context: Context, block: JointBlock, row: AxisRow, useBias: bool): void {
  const relative = context.relative
  block.measure(VELOCITY, relative)
  const speed = add(
    wideDot(relative.x, relative.y, row.directionX, row.directionY),
    relative.turningAlong(row.armA, row.armB),
  )
  let hold = row.holdImpulse
  let motor = row.motorImpulse
  let lower = row.lowerImpulse
  let upper = row.upperImpulse
  const before = sumOf(hold, motor, lower, upper)
  // The total impulse that would bring the row to a stop. Each part aims for that, less what the others give.
  const stop = sub(before, mul(row.mass, speed))

  const rigidHold = sub(stop, sub(before, hold))
  if (useBias) {
    const bias = mul(mul(row.mass, row.holdRate), sub(row.position, row.target))
    hold = mul(row.holdScale, sub(rigidHold, bias))
  } else {
    hold = choose(row.isLocked, rigidHold, hold)
  }

  const motorStop = sub(stop, sub(sumOf(hold, motor, lower, upper), motor))
  motor = within(add(motorStop, mul(row.mass, allowedMotorSpeed(context, row))), row.maxMotorImpulse)

  const lowerStop = sub(stop, sub(sumOf(hold, motor, lower, upper), lower))
  lower = limitImpulse(context, row, lowerStop, sub(row.position, row.lower), useBias)
  const upperStop = sub(add(sumOf(hold, motor, lower, upper), upper), stop)
  upper = limitImpulse(context, row, upperStop, sub(row.upper, row.position), useBias)

  row.holdImpulse = hold
  row.motorImpulse = motor
  row.lowerImpulse = lower
  row.upperImpulse = upper
  applyRowImpulse(block, row, sub(sumOf(hold, motor, lower, upper), before))
}

/** A motor stops at a limit. Pushing on, a strong one would force its way through. */
// @inline
export function allowedMotorSpeed(context: Context, row: AxisRow): Wide {
  const most = mul(greater(sub(row.upper, row.position), zero()), context.substepRate)
  const least = mul(lesser(sub(row.lower, row.position), zero()), context.substepRate)
  return greater(lesser(row.motorSpeed, most), least)
}

/** A limit acts as a contact does: it only pushes, and lets an open gap close. */
// @inline
function limitImpulse(context: Context, row: AxisRow, stop: Wide, gap: Wide, useBias: bool): Wide {
  const opening = mul(greater(gap, zero()), context.substepRate)
  if (!useBias) return greater(sub(stop, mul(row.mass, opening)), zero())
  const bias = add(opening, mul(lesser(gap, zero()), context.jointRate))
  const scale = greater(context.jointScale, onlyWhere(isPositive(gap), splat(1)))
  return mul(scale, greater(sub(stop, mul(row.mass, bias)), zero()))
}

// @inline
function sumOf(hold: Wide, motor: Wide, lower: Wide, upper: Wide): Wide {
  return add3(hold, motor, add(lower, negate(upper)))
}

// @inline
function totalOf(row: AxisRow): Wide {
  return sumOf(row.holdImpulse, row.motorImpulse, row.lowerImpulse, row.upperImpulse)
}

// @inline
function applyRowImpulse(block: JointBlock, row: AxisRow, impulse: Wide): void {
  block.applyImpulse(
    VELOCITY,
    mul(row.directionX, impulse),
    mul(row.directionY, impulse),
    mul(row.armA, impulse),
    mul(row.armB, impulse),
  )
}

function notePeaks(block: JointBlock, general: GeneralBlock): void {
  let x = block.pinImpulseX
  let y = block.pinImpulseY
  for (let j = 0; j < general.rowCount; j++) {
    const row = general.row(j)
    x = add(x, mul(row.directionX, totalOf(row)))
    y = add(y, mul(row.directionY, totalOf(row)))
    if (row.name === AxisName.Turn)
      general.peakAngular = greater(general.peakAngular, f32x4.abs(totalOf(row)))
  }
  notePeakLinear(block, x, y)
}

// @inline
function notePeakLinear(block: JointBlock, x: Wide, y: Wide): void {
  block.peakLinear = greater(block.peakLinear, wideDot(x, y, x, y))
}
