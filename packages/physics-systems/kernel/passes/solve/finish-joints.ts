import { lane0 } from '../../maths/lanes'
import { shiftedToLane } from '../../maths/transpose'
import { stepScratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { bodies } from '../../state/body'
import { EventKind, raise } from '../../state/event'
import { editAxis, Joint, joints } from '../../state/joint'
import { world } from '../../state/world'
import { destroyJoint } from '../../structure/joints'
import { jointSchedule } from '../schedule'
import { Elaboration, elaborations, jointBlocks, Row, rows } from './joint-block'
import { allowedMotorSpeed } from './solve-joints'

const overloaded = stepScratch<Values<i32>>()

/** Keeps the impulses for the next step, and notes the joints that they were too much for. */
export function finishJoints(): void {
  overloaded.clear()
  for (let seat = 0; seat < jointSchedule.length; seat++) {
    const slot = jointSchedule.at(seat)
    if (slot === 0) continue
    const joint = joints.at(slot)
    const block = jointBlocks.at(seat >> 2)
    joint.pinImpulseX = lane0(shiftedToLane(block, seat & 3).pinImpulseX)
    joint.pinImpulseY = lane0(shiftedToLane(block, seat & 3).pinImpulseY)
    joint.force = sqrt(lane0(shiftedToLane(block, seat & 3).peakLinear)) / world.substepTime
    joint.torque = 0
    if (joint.isGeneral) finishElaborate(slot, joint, elaborations.at(block.elaboration), seat & 3)
  }
}

function finishElaborate(slot: i32, joint: Joint, more: Elaboration, lane: i32): void {
  for (let i = more.firstRow; i < more.endRow; i++) {
    const row = shiftedToLane(rows.at(i), lane)
    const impulses = f32x4(
      lane0(row.holdImpulse),
      lane0(row.motorImpulse),
      lane0(row.lowerImpulse),
      lane0(row.upperImpulse),
    )
    editAxis(slot, rows.at(i).name).impulses = impulses
    if (!isMotorRunning(row)) continue
    // However slowly it goes, it is going somewhere.
    bodies.edit(joint.bodyA).restTime = 0
    bodies.edit(joint.bodyB).restTime = 0
  }
  joint.torque = lane0(shiftedToLane(more, lane).peakAngular) / world.substepTime
  if (joint.force > joint.breakForce || joint.torque > joint.breakTorque) overloaded.push(slot)
}

/** Whether the motor in lane 0 is meant to move, and neither its load nor a limit holds it back. */
function isMotorRunning(row: Row): bool {
  const speed = lane0(row.motorSpeed)
  const hasStrength = abs(lane0(row.motorImpulse)) < lane0(row.maxMotorImpulse)
  return speed !== 0 && hasStrength && lane0(allowedMotorSpeed(row)) === speed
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
