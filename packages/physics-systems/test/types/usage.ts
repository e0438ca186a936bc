// This is compiled, and never run.
import type {
  HitEvent,
  JointEvent,
  JointInfo,
  RevoluteJointDefinition,
  Shape,
} from '@tickwise/physics-systems'

export function copyEvents(hit: HitEvent, broken: JointEvent): number[] {
  const [copy, other] = [{ ...hit }, { ...broken }]
  // @ts-expect-error A spread has no `a`.
  const lost = copy.a
  // @ts-expect-error Nor `joint`.
  const alsoLost = other.joint
  return [hit.a, broken.joint, copy.refA, other.jointRef, lost, alsoLost]
}

export function readJoint(joint: JointInfo): number[] {
  const speed = joint.type === 'revolute' && joint.motor ? joint.motor.speed + joint.restAngle : 0
  return [joint.a, joint.anchorB.x, speed]
}

export const elbow: RevoluteJointDefinition = { type: 'revolute', b: 1, limits: { lower: 0 } }

// @ts-expect-error An area does not make a shape.
export const notAShape: Pick<Shape, keyof Shape> extends Shape ? true : false = true
