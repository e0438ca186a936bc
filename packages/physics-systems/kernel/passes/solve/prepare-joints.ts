import { add, lane0, lane1, lane2, lane3, splat, sub, zero } from '../../maths/lanes'
import { Columns } from '../../maths/transpose'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { AxisName, activeJoints, axisOf, isDriven, Joint, jointGraph, joints } from '../../state/joint'
import { world } from '../../state/world'
import { followAngle } from '../../structure/joints'
import { jointSchedule } from '../schedule'
import { Elaboration, elaborations, JointBlock, jointBlocks, Row, rigidity, rows } from './joint-block'
import { measureJoints } from './measure-joints'
import { frameA, frameB, seatBodies } from './pair-frames'
import { rateOf, scaleOf, stableHertz } from './softness'

/** Box2D's values. */
const JOINT_HERTZ: f32 = 60
const JOINT_DAMPING: f32 = 2
/** Stands for no limit, and is still finite when multiplied by a rate. */
const FAR: f32 = 1e15

const listed = scratch<Values<i32>>()
const columns = scratch<Columns>()

export function prepareJoints(): void {
  scheduleJoints()
  const hertz = stableHertz(JOINT_HERTZ, 4)
  rigidity.rate = splat(rateOf(hertz, JOINT_DAMPING))
  rigidity.scale = splat(scaleOf(hertz, JOINT_DAMPING))
  rigidity.substepRate = splat(f32(1) / world.substepTime)
  jointBlocks.resize(jointSchedule.groupCount)
  elaborations.clear()
  rows.clear()
  for (let group = 0; group < jointBlocks.length; group++) {
    fillBlock(jointBlocks.at(group), group * 4)
    measureJoints(jointBlocks.at(group), false)
  }
}

export function jointAt(seat: i32): Joint {
  return joints.at(jointSchedule.at(seat))
}

function scheduleJoints(): void {
  jointSchedule.clear()
  const count = activeJoints.listInto(listed)
  if (count === 0) return
  jointSchedule.reset()
  for (let i = 0; i < count; i++) {
    const slot = listed.at(i)
    const joint = joints.at(slot)
    if (isDriven(joint)) {
      followAngle(joint)
      jointSchedule.add(slot, joint.color, joint.isGeneral)
    } else {
      activeJoints.remove(slot)
    }
  }
  jointSchedule.arrange(jointGraph)
}

function fillBlock(block: JointBlock, seat: i32): void {
  const a = jointAt(seat)
  const b = jointAt(seat + 1)
  const c = jointAt(seat + 2)
  const d = jointAt(seat + 3)
  seatBodies(block, i32x4(a.bodyA, b.bodyA, c.bodyA, d.bodyA), i32x4(a.bodyB, b.bodyB, c.bodyB, d.bodyB))
  columns.gather(a.anchorRow, b.anchorRow, c.anchorRow, d.anchorRow)
  block.startLeverAX = sub(frameA.turnedX(columns.x, columns.y), frameA.centerX)
  block.startLeverAY = sub(frameA.turnedY(columns.x, columns.y), frameA.centerY)
  block.startLeverBX = sub(frameB.turnedX(columns.z, columns.w), frameB.centerX)
  block.startLeverBY = sub(frameB.turnedY(columns.z, columns.w), frameB.centerY)
  block.startOffsetX = add(frameB.x, sub(frameB.centerX, frameA.centerX))
  block.startOffsetY = add(frameB.y, sub(frameB.centerY, frameA.centerY))
  columns.gather(a.stateRow, b.stateRow, c.stateRow, d.stateRow)
  block.pinImpulseX = columns.x
  block.pinImpulseY = columns.y
  block.peakLinear = zero()
  block.elaboration = -1
  if (!(a.isGeneral || b.isGeneral || c.isGeneral || d.isGeneral)) return

  block.elaboration = elaborations.length
  const more = elaborations.add()
  const directionX = f32x4(a.directionX, b.directionX, c.directionX, d.directionX)
  const directionY = f32x4(a.directionY, b.directionY, c.directionY, d.directionY)
  more.startDirectionX = frameA.turnedX(directionX, directionY)
  more.startDirectionY = frameA.turnedY(directionX, directionY)
  more.startAngle = columns.z
  more.peakAngular = zero()
  for (let lane = 0; lane < 4; lane++) fillPin(more, lane, jointAt(seat + lane))
  more.firstRow = rows.length
  // The turn goes first, so that the rows which hold the anchors together see its result.
  for (let name = AxisName.Turn; name >= 0; name--)
    if (someLaneUses(seat, name)) fillRow(rows.add(), seat, name)
  more.endRow = rows.length
}

function fillPin(more: Elaboration, lane: i32, joint: Joint): void {
  const isSpring = joint.pinHertz > 0
  const scale = isSpring ? scaleOf(joint.pinHertz, joint.pinDampingRatio) : lane0(rigidity.scale)
  const rate = isSpring ? rateOf(joint.pinHertz, joint.pinDampingRatio) : lane0(rigidity.rate)
  more.pinRate = withLane(more.pinRate, lane, rate)
  more.pinScale = withLane(more.pinScale, lane, joint.hasPin ? scale : 0)
  more.pinIsRigid = withFlag(more.pinIsRigid, lane, joint.hasPin && !isSpring)
  more.maxPinImpulse = withLane(
    more.maxPinImpulse,
    lane,
    isSpring ? joint.pinStrength * world.substepTime : f32.MAX_VALUE,
  )
  more.isRadial = withFlag(more.isRadial, lane, joint.isRadial)
}

function someLaneUses(seat: i32, name: i32): bool {
  for (let lane = 0; lane < 4; lane++) if (axisOf(jointSchedule.at(seat + lane), name).isUsed) return true
  return false
}

function fillRow(row: Row, seat: i32, name: i32): void {
  row.name = name
  for (let lane = 0; lane < 4; lane++) {
    const axis = axisOf(jointSchedule.at(seat + lane), name)
    const rate = axis.isLocked ? lane0(rigidity.rate) : rateOf(axis.hertz, axis.dampingRatio)
    const scale = axis.isLocked ? lane0(rigidity.scale) : scaleOf(axis.hertz, axis.dampingRatio)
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

function withLane(lanes: v128, lane: i32, value: f32): v128 {
  return v128.bitselect(splat(value), lanes, maskOfLane(lane))
}

function withFlag(mask: v128, lane: i32, flag: bool): v128 {
  return v128.bitselect(i32x4.splat(-i32(flag)), mask, maskOfLane(lane))
}

function maskOfLane(lane: i32): v128 {
  return i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane))
}
