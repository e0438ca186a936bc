import { lane0, laneAt, nextLanes } from '../../maths/lanes'
import { shiftedToLane } from '../../maths/transpose'
import { CHECKED, scratch, stepScratch } from '../../memory/declare'
import { List, Values } from '../../memory/list'
import { bodies } from '../../state/body'
import { EventKind, raise } from '../../state/event'
import { axisOf, editAxis, joints } from '../../state/joint'
import { world } from '../../state/world'
import { destroyJoint } from '../../structure/joints'
import { Context } from '../context'
import { jointSchedule, LANES } from '../schedule'
import { slice } from '../slice'
import { collect } from '../tasks'
import { AxisRow, GeneralBlock, generalBlocks, jointBlocks } from './joint-block'
import { allowedMotorSpeed } from './solve-joints'

/** What a joint that is more than a plain pin leaves for the commit. */
@unmanaged
class JointResult {
  slot!: i32
  /** A bit for each axis whose impulses were stored. */
  writtenAxes!: u8
  hasRunningMotor!: bool
  isOverloaded!: bool
  protected padding!: u8
}

const jointResults = scratch<List<JointResult>>()
const overloaded = stepScratch<Values<i32>>()

/** Keeps the impulses for the next step, and notes the joints that they were too much for. */
export function finishJoints(): void {
  jointResults.clear()
  collect<List<JointResult>>(storeJointImpulses, jointBlocks.length, jointResults)
  overloaded.clear()
  for (let i = 0; i < jointResults.length; i++) commitResult(jointResults.at(i))
}

/** A task over `jointBlocks`. */
function storeJointImpulses(context: Context, start: i32, end: i32, results: List<JointResult>): void {
  for (let i = start; i < end; i++) {
    const block = jointBlocks.at(i)
    let forces = f32x4.div(f32x4.sqrt(block.peakLinear), context.substepTime)
    for (let lane = 0; lane < LANES; lane++, forces = nextLanes(forces)) {
      const slot = jointSchedule.at(i * LANES + lane)
      if (slot === 0) break
      const joint = joints.at(slot)
      const own = shiftedToLane(block, lane)
      const force = lane0(forces)
      joint.pinImpulseX = lane0(own.pinImpulseX)
      joint.pinImpulseY = lane0(own.pinImpulseY)
      if (slice.isFirst) joint.torque = 0
      joint.force = slice.isFirst ? force : max(joint.force, force)
      if (CHECKED) assert(!joint.isGeneral || block.general !== null, 'a general joint is in a plain block')
      if (joint.isGeneral) storeGeneral(context, slot, generalBlocks.at(i), lane, results.add())
    }
  }
}

function storeGeneral(
  context: Context,
  slot: i32,
  general: GeneralBlock,
  lane: i32,
  result: JointResult,
): void {
  result.slot = slot
  result.writtenAxes = 0
  result.hasRunningMotor = false
  for (let i = 0; i < general.rowCount; i++) {
    const name = general.row(i).name
    const row = shiftedToLane(general.row(i), lane)
    axisOf(slot, name).impulses = f32x4(
      lane0(row.holdImpulse),
      lane0(row.motorImpulse),
      lane0(row.lowerImpulse),
      lane0(row.upperImpulse),
    )
    result.writtenAxes |= u8(1) << u8(name)
    if (isMotorRunning(context, row)) result.hasRunningMotor = true
  }
  const joint = joints.at(slot)
  joint.torque = max(joint.torque, laneAt(general.peakAngular, lane) / world.substepTime)
  result.isOverloaded = joint.force > joint.breakForce || joint.torque > joint.breakTorque
}

function commitResult(result: JointResult): void {
  for (let names = i32(result.writtenAxes); names !== 0; names &= names - 1) editAxis(result.slot, ctz(names))
  if (result.isOverloaded) overloaded.push(result.slot)
  if (!result.hasRunningMotor) return
  // However slowly a motor turns, its bodies are not at rest.
  bodies.edit(joints.at(result.slot).bodyA).restTime = 0
  bodies.edit(joints.at(result.slot).bodyB).restTime = 0
}

/** Whether the motor in lane 0 is meant to move, and neither its load nor a limit holds it back. */
function isMotorRunning(context: Context, row: AxisRow): bool {
  const speed = lane0(row.motorSpeed)
  const hasStrength = abs(lane0(row.motorImpulse)) < lane0(row.maxMotorImpulse)
  return speed !== 0 && hasStrength && lane0(allowedMotorSpeed(context, row)) === speed
}

/** Apart from `finishJoints`, because it disturbs contacts that the step is not yet done with. */
export function breakOverloadedJoints(): void {
  for (let i = 0; i < overloaded.length; i++) {
    const joint = joints.at(overloaded.at(i))
    raise(EventKind.JointBroken, bodies.at(joint.bodyA).ref, 0, bodies.at(joint.bodyB).ref, 0).jointRef =
      joint.ref
    destroyJoint(overloaded.at(i))
  }
}
