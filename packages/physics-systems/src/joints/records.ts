// Translates between a joint's definition and the kernel's record of it, as its plan directs.
import { AxisName, MAX_MAGNITUDE } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import { unit, type Vector } from '../vector.js'
import type { AnyJoint, SlidingMotor, TurningMotor } from './definition.js'
import { JOINT_TYPES, PLANS } from './plans.js'

const DEFAULT_AXIS: Vector = { x: 1, y: 0 }
const DEFAULT_HERTZ = 4
const DEFAULT_DAMPING = 0.7

/** The anchors must be filled in. The caller then commits the joint. */
export function writeJoint(kernel: Kernel, slot: number, definition: AnyJoint): void {
  const { type, spring, limits } = definition
  const motor: (TurningMotor & SlidingMotor) | null | undefined = definition.motor
  const plan = PLANS[type]
  // A target is an anchor on the world, which stands in for body A.
  const anchorA = (definition.target ?? definition.anchorA) as Vector
  const anchorB = definition.anchorB as Vector
  const direction = unit(definition.axis ?? DEFAULT_AXIS)
  const hertz = spring ? (spring.hertz ?? DEFAULT_HERTZ) : 0
  const dampingRatio = spring ? (spring.dampingRatio ?? DEFAULT_DAMPING) : 0
  const joint = kernel.editJoint(slot)
  joint.kind = JOINT_TYPES.indexOf(type)
  joint.anchorAX = anchorA.x
  joint.anchorAY = anchorA.y
  joint.anchorBX = anchorB.x
  joint.anchorBY = anchorB.y
  // The angle counts whole turns, so it is moved to the new reference and not measured afresh.
  joint.angle += joint.referenceAngle - Math.fround(definition.referenceAngle ?? 0)
  joint.referenceAngle = definition.referenceAngle ?? 0
  joint.directionX = direction.x
  joint.directionY = direction.y
  joint.isRadial = plan.isRadial ?? false
  joint.hasPin = plan.pin !== undefined
  joint.pinHertz = plan.pin === 'spring' ? hertz : 0
  joint.pinDampingRatio = plan.pin === 'spring' ? dampingRatio : 0
  joint.pinStrength = definition.maxForce ?? 0
  joint.breakForce = definition.breakForce ?? Infinity
  joint.breakTorque = definition.breakTorque ?? Infinity

  for (const name of plan.lockedAxes ?? []) kernel.editAxis(slot, name).isLocked = true
  if (plan.mainAxis !== undefined) {
    const axis = kernel.editAxis(slot, plan.mainAxis)
    axis.isLocked = Boolean(plan.isRigidByDefault) && !spring && !limits && !motor
    axis.target = Number((plan.restField && definition[plan.restField]) ?? 0)
    axis.hertz = hertz
    axis.dampingRatio = dampingRatio
    axis.hasLimits = Boolean(limits)
    axis.lower = limits ? (limits.lower ?? -Infinity) : 0
    axis.upper = limits ? (limits.upper ?? Infinity) : 0
  }
  if (plan.motorAxis !== undefined) {
    const axis = kernel.editAxis(slot, plan.motorAxis)
    axis.hasMotor = Boolean(motor)
    axis.motorSpeed = motor?.speed ?? 0
    axis.motorStrength = motor ? Math.min(motor.maxTorque ?? motor.maxForce ?? Infinity, MAX_MAGNITUDE) : 0
  }
}

/** The definition that would make the joint again, with every default filled in. */
export function readJoint(kernel: Kernel, slot: number): AnyJoint {
  const joint = kernel.joint(slot)
  const type = JOINT_TYPES[joint.kind]
  const plan = PLANS[type]
  const anchorA = { x: joint.anchorAX, y: joint.anchorAY }
  // All that the record can say. The plan then picks the fields that this type has.
  const values: Record<string, unknown> = {
    type,
    a: kernel.body(joint.bodyA).row,
    b: kernel.body(joint.bodyB).row,
    anchorA,
    target: anchorA,
    anchorB: { x: joint.anchorBX, y: joint.anchorBY },
    axis: { x: joint.directionX, y: joint.directionY },
    referenceAngle: joint.referenceAngle,
    collideConnected: joint.collideConnected,
    breakForce: joint.breakForce,
    breakTorque: joint.breakTorque,
    maxForce: joint.pinStrength,
  }
  if (plan.mainAxis !== undefined) {
    const { hertz, dampingRatio, hasLimits, lower, upper, target } = kernel.axis(slot, plan.mainAxis)
    values.spring = hertz > 0 ? { hertz, dampingRatio } : null
    values.limits = hasLimits ? { lower, upper } : null
    if (plan.restField) values[plan.restField] = target
  }
  if (plan.pin === 'spring') values.spring = { hertz: joint.pinHertz, dampingRatio: joint.pinDampingRatio }
  if (plan.motorAxis !== undefined) values.motor = readMotor(kernel, slot, plan.motorAxis)

  const definition: Record<string, unknown> = {}
  for (const field in plan.fields) definition[field] = values[field]
  return definition as AnyJoint
}

function readMotor(kernel: Kernel, slot: number, axis: number): AnyJoint['motor'] {
  const { hasMotor, motorSpeed: speed, motorStrength } = kernel.axis(slot, axis)
  if (!hasMotor) return null
  const strength = motorStrength < Math.fround(MAX_MAGNITUDE) ? motorStrength : Infinity
  return axis === AxisName.Turn ? { speed, maxTorque: strength } : { speed, maxForce: strength }
}
