import { add, lane0, lane1, lane2, lane3, sub, withFlag, withLane, zero } from '../../maths/lanes'
import { BATCH } from '../../memory/batch'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { AxisName, activeJoints, axisOf, isDriven, Joint, jointGraph, joints } from '../../state/joint'
import { world } from '../../state/world'
import { presentAngle } from '../../structure/joints'
import { Context } from '../context'
import { jointColorEnds, jointEntries, jointSchedule, LANES, scheduledJoint } from '../schedule'
import { rateOf, scaleOf } from '../softness'
import { run } from '../tasks'
import { AxisRow, axisRows, GeneralBlock, generalBlocks, jointBlocks, ROWS_PER_BLOCK } from './joint-block'
import { measureJointsAtStart } from './measure-joints'

/** Stands for no limit, and is still finite when multiplied by a rate. */
const FAR: f32 = 1e15

const listed = scratch<Values<i32>>()

/** Schedules the joints that have a body to move, and turns them into blocks. */
export function prepareJoints(): void {
  scheduleJoints()
  jointEntries.clear()
  jointBlocks.resize(jointSchedule.blockCount)
  generalBlocks.resize(jointBlocks.length)
  axisRows.resize(jointBlocks.length * ROWS_PER_BLOCK)
  run(fillJointBlocks, jointBlocks.length)
}

function scheduleJoints(): void {
  const count = activeJoints.listInto(listed)
  if (count === 0) {
    jointSchedule.makeEmpty(jointColorEnds)
    return
  }
  jointSchedule.begin()
  for (let i = 0; i < count; i++) {
    const slot = listed.at(i)
    const joint = joints.at(slot)
    if (isDriven(joint)) {
      joint.angle = presentAngle(joint)
      jointSchedule.add(slot, joint.color, joint.isGeneral)
    } else {
      activeJoints.remove(slot)
    }
  }
  jointSchedule.finish(jointGraph, jointColorEnds)
}

/** A task over `jointBlocks`. */
function fillJointBlocks(context: Context, start: i32, end: i32): void {
  for (let from = start; from < end; from += BATCH) {
    const to = min(from + BATCH, end)
    for (let i = from; i < to; i++) fillBlock(context, i)
    measureJointsAtStart(context, from, to)
  }
}

// @inline
function fillBlock(context: Context, index: i32): void {
  const block = jointBlocks.at(index)
  const firstEntry = index * LANES
  const a = scheduledJoint(firstEntry)
  const b = scheduledJoint(firstEntry + 1)
  const c = scheduledJoint(firstEntry + 2)
  const d = scheduledJoint(firstEntry + 3)
  const frameA = context.framesA.at(index)
  const frameB = context.framesB.at(index)
  const columns = context.columns
  block.bind<Joint>(a, b, c, d, frameA, frameB)
  columns.gather(a.anchorRow, b.anchorRow, c.anchorRow, d.anchorRow)
  block.startLeverAX = sub(frameA.turnedX(columns.x, columns.y), frameA.centerX)
  block.startLeverAY = sub(frameA.turnedY(columns.x, columns.y), frameA.centerY)
  block.startLeverBX = sub(frameB.turnedX(columns.z, columns.w), frameB.centerX)
  block.startLeverBY = sub(frameB.turnedY(columns.z, columns.w), frameB.centerY)
  block.startOffsetX = add(sub(frameB.x, frameA.x), sub(frameB.centerX, frameA.centerX))
  block.startOffsetY = add(sub(frameB.y, frameA.y), sub(frameB.centerY, frameA.centerY))
  columns.gather(a.stateRow, b.stateRow, c.stateRow, d.stateRow)
  block.pinImpulseX = columns.x
  block.pinImpulseY = columns.y
  block.peakLinear = zero()
  block.general = null
  if (!(a.isGeneral || b.isGeneral || c.isGeneral || d.isGeneral)) return

  const general = generalBlocks.at(index)
  block.general = general
  const directionX = f32x4(a.directionX, b.directionX, c.directionX, d.directionX)
  const directionY = f32x4(a.directionY, b.directionY, c.directionY, d.directionY)
  general.startDirectionX = frameA.turnedX(directionX, directionY)
  general.startDirectionY = frameA.turnedY(directionX, directionY)
  general.startAngle = columns.z
  general.peakAngular = zero()
  for (let lane = 0; lane < LANES; lane++) fillPin(context, general, lane, scheduledJoint(firstEntry + lane))
  general.rowCount = 0
  // The turn goes first, so that the rows which hold the anchors together see its result.
  for (let name = AxisName.Turn; name >= 0; name--) {
    if (!someLaneUses(firstEntry, name)) continue
    const row = axisRows.at(general.rowCount * jointBlocks.length + index)
    fillRow(context, row, firstEntry, name)
    general.addRow(row)
  }
}

function fillPin(context: Context, general: GeneralBlock, lane: i32, joint: Joint): void {
  const isSpring = joint.pinHertz > 0
  const scale = isSpring ? scaleOf(joint.pinHertz, joint.pinDampingRatio) : lane0(context.jointScale)
  const rate = isSpring ? rateOf(joint.pinHertz, joint.pinDampingRatio) : lane0(context.jointRate)
  general.pinRate = withLane(general.pinRate, lane, rate)
  general.pinScale = withLane(general.pinScale, lane, joint.hasPin ? scale : 0)
  general.pinIsRigid = withFlag(general.pinIsRigid, lane, joint.hasPin && !isSpring)
  general.maxPinImpulse = withLane(
    general.maxPinImpulse,
    lane,
    isSpring ? joint.pinStrength * world.substepTime : f32.MAX_VALUE,
  )
  general.isRadial = withFlag(general.isRadial, lane, joint.isRadial)
}

function someLaneUses(firstEntry: i32, name: i32): bool {
  for (let lane = 0; lane < LANES; lane++)
    if (axisOf(jointSchedule.at(firstEntry + lane), name).isUsed) return true
  return false
}

function fillRow(context: Context, row: AxisRow, firstEntry: i32, name: i32): void {
  row.name = name
  for (let lane = 0; lane < LANES; lane++) {
    const axis = axisOf(jointSchedule.at(firstEntry + lane), name)
    const rate = axis.isLocked ? lane0(context.jointRate) : rateOf(axis.hertz, axis.dampingRatio)
    const scale = axis.isLocked ? lane0(context.jointScale) : scaleOf(axis.hertz, axis.dampingRatio)
    row.target = withLane(row.target, lane, axis.target)
    row.holdRate = withLane(row.holdRate, lane, rate)
    row.holdScale = withLane(row.holdScale, lane, scale)
    row.isLocked = withFlag(row.isLocked, lane, axis.isLocked)
    row.motorSpeed = withLane(row.motorSpeed, lane, axis.motorSpeed)
    row.maxMotorImpulse = withLane(row.maxMotorImpulse, lane, axis.motorStrength * world.substepTime)
    row.lower = withLane(row.lower, lane, axis.hasLimits ? max(axis.lower, -FAR) : -FAR)
    row.upper = withLane(row.upper, lane, axis.hasLimits ? min(axis.upper, FAR) : FAR)
    row.holdImpulse = withLane(row.holdImpulse, lane, lane0(axis.impulses))
    row.motorImpulse = withLane(row.motorImpulse, lane, lane1(axis.impulses))
    row.lowerImpulse = withLane(row.lowerImpulse, lane, lane2(axis.impulses))
    row.upperImpulse = withLane(row.upperImpulse, lane, lane3(axis.impulses))
  }
}
