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
import { BATCH } from '../../memory/batch'
import { AxisName } from '../../state/joint'
import { Context } from '../context'
import { RowValues, turningAlong } from '../scratch'
import { VELOCITY } from './body-lanes'
import { AxisRow, GeneralBlock, generalBlocks, JointBlock, jointBlocks } from './joint-block'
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
  for (let from = start; from < end; from += BATCH) solveBatch(context, from, min(from + BATCH, end), true)
}

/** A task over `jointBlocks`. Solves each where its bodies have moved to, and takes back the speed of the bias. */
export function relaxJoints(context: Context, start: i32, end: i32): void {
  for (let from = start; from < end; from += BATCH) {
    const to = min(from + BATCH, end)
    measureJoints(context, from, to)
    solveBatch(context, from, to, false)
  }
}

/** `useBias` is a constant at every call. */
// @inline
function solveBatch(context: Context, start: i32, end: i32, useBias: bool): void {
  // In each colour, the general blocks come first.
  let firstPlain = start
  while (firstPlain < end && jointBlocks.at(firstPlain).general !== null) firstPlain++
  if (firstPlain > start) solveGeneral(context, start, firstPlain, useBias)

  const rows = context.rows
  const rate: Wide = useBias ? context.jointRate : zero()
  const scale: Wide = useBias ? context.jointScale : splat(1)
  for (let i = firstPlain; i < end; i++) measurePinSpeeds(jointBlocks.at(i), rate, rows.at(i))
  for (let i = firstPlain; i < end; i++) {
    const block = jointBlocks.at(i)
    const x = pinImpulseX(block, rows.at(i), scale)
    const y = pinImpulseY(block, rows.at(i), scale)
    setPinImpulse(block, x, y, rows.at(i))
    if (!useBias) notePeakLinear(block, x, y)
  }
  for (let i = firstPlain; i < end; i++)
    applyPinImpulse(jointBlocks.at(i), rows.at(i).first, rows.at(i).second)
}

/** Solves the first axis of each block, then the second and the third, and then the pins. */
function solveGeneral(context: Context, start: i32, end: i32, useBias: bool): void {
  let mostRows = 0
  for (let i = start; i < end; i++) mostRows = max(mostRows, generalBlocks.at(i).rowCount)
  for (let j = 0; j < mostRows; j++) solveAxes(context, start, end, j, useBias)

  const rows = context.rows
  for (let i = start; i < end; i++)
    measurePinSpeeds(jointBlocks.at(i), useBias ? generalBlocks.at(i).pinRate : zero(), rows.at(i))
  for (let i = start; i < end; i++) {
    if (generalBlocks.at(i).hasPin)
      solveGeneralPin(jointBlocks.at(i), generalBlocks.at(i), rows.at(i), useBias)
  }
  for (let i = start; i < end; i++) {
    if (generalBlocks.at(i).hasPin) applyPinImpulse(jointBlocks.at(i), rows.at(i).first, rows.at(i).second)
    if (!useBias) notePeaks(jointBlocks.at(i), generalBlocks.at(i))
  }
}

// @inline
function solveAxes(context: Context, start: i32, end: i32, index: i32, useBias: bool): void {
  const rows = context.rows
  for (let i = start; i < end; i++) {
    const general = generalBlocks.at(i)
    if (index < general.rowCount) rows.at(i).first = speedAlong(jointBlocks.at(i), general.row(index))
  }
  for (let i = start; i < end; i++) {
    const general = generalBlocks.at(i)
    const values = rows.at(i)
    if (index < general.rowCount) values.first = solveRow(context, general.row(index), values.first, useBias)
  }
  for (let i = start; i < end; i++) {
    const general = generalBlocks.at(i)
    if (index < general.rowCount) applyRowImpulse(jointBlocks.at(i), general.row(index), rows.at(i).first)
  }
}

// @inline
function solveGeneralPin(block: JointBlock, general: GeneralBlock, rows: RowValues, useBias: bool): void {
  const scale: Wide = useBias ? general.pinScale : splat(1)
  let x = pinImpulseX(block, rows, scale)
  let y = pinImpulseY(block, rows, scale)
  if (!useBias) {
    // A spring's pull is real, and is not taken back.
    x = choose(general.pinIsRigid, x, block.pinImpulseX)
    y = choose(general.pinIsRigid, y, block.pinImpulseY)
  }
  const size = f32x4.sqrt(wideDot(x, y, x, y))
  const isTooGreat = f32x4.gt(size, general.maxPinImpulse)
  if (v128.any_true(isTooGreat)) {
    const allowed = choose(isTooGreat, f32x4.div(general.maxPinImpulse, size), splat(1))
    x = mul(x, allowed)
    y = mul(y, allowed)
  }
  setPinImpulse(block, x, y, rows)
}

/** Finds how much faster the anchors part than they would if their gap closed at `rate`. */
// @inline
function measurePinSpeeds(block: JointBlock, rate: Wide, speeds: RowValues): void {
  const x = block.relativeX(VELOCITY)
  const y = block.relativeY(VELOCITY)
  const spinA = block.angularA(VELOCITY)
  const spinB = block.angularB(VELOCITY)
  speeds.first = add(sub(x, turningAlong(spinA, spinB, block.leverAY, block.leverBY)), mul(rate, block.gapX))
  speeds.second = add(add(y, turningAlong(spinA, spinB, block.leverAX, block.leverBX)), mul(rate, block.gapY))
}

/** The impulse that makes those speeds zero, times `scale`. */
// @inline
function pinImpulseX(block: JointBlock, speeds: RowValues, scale: Wide): Wide {
  return mul(
    scale,
    sub(block.pinImpulseX, wideDot(block.pinMassXX, block.pinMassXY, speeds.first, speeds.second)),
  )
}

// @inline
function pinImpulseY(block: JointBlock, speeds: RowValues, scale: Wide): Wide {
  return mul(
    scale,
    sub(block.pinImpulseY, wideDot(block.pinMassXY, block.pinMassYY, speeds.first, speeds.second)),
  )
}

// @inline
function setPinImpulse(block: JointBlock, x: Wide, y: Wide, changes: RowValues): void {
  changes.first = sub(x, block.pinImpulseX)
  changes.second = sub(y, block.pinImpulseY)
  block.pinImpulseX = x
  block.pinImpulseY = y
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

// @inline
function speedAlong(block: JointBlock, row: AxisRow): Wide {
  const x = block.relativeX(VELOCITY)
  const y = block.relativeY(VELOCITY)
  const spinA = block.angularA(VELOCITY)
  const spinB = block.angularB(VELOCITY)
  return add(wideDot(x, y, row.directionX, row.directionY), turningAlong(spinA, spinB, row.armA, row.armB))
}

/**
 * The lock or spring, the motor and the limits of an axis share its row, so they are solved in turn on it alone. Returns the
 * change in their total impulse.
 */
// @inline
function solveRow(context: Context, row: AxisRow, speed: Wide, useBias: bool): Wide {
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
  return sub(sumOf(hold, motor, lower, upper), before)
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
