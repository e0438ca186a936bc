// Between a joint's definition and the kernel's one kind of joint: a pin and three axes, each on or off.
import { AxisName, MAX_MAGNITUDE } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import { unit, type Vector } from '../vector.js'
import {
  JOINT_TYPES,
  type JointDefinition,
  type JointLimits,
  type JointSpring,
  type SlidingMotor,
  type TurningMotor,
} from './definition.js'

/** The fields of every type of joint together. */
export interface AnyJoint {
  type: JointDefinition['type']
  a?: number
  b: number
  anchorA?: Vector
  anchorB?: Vector
  collideConnected?: boolean
  breakForce?: number
  breakTorque?: number
  referenceAngle?: number
  axis?: Vector
  length?: number
  restAngle?: number
  restTranslation?: number
  target?: Vector
  maxForce?: number
  limits?: JointLimits | null
  motor?: (TurningMotor & SlidingMotor) | null
  spring?: JointSpring | null
}

const { Along, Across, Turn } = AxisName
const DEFAULT_HERTZ = 4
const DEFAULT_DAMPING = 0.7

/** Which axis takes the spring and limits, which the motor, and which are locked. */
const PLANS: Record<AnyJoint['type'], { pin: boolean; main?: number; motor?: number; locked: number[] }> = {
  revolute: { pin: true, main: Turn, motor: Turn, locked: [] },
  distance: { pin: false, main: Along, motor: Along, locked: [] },
  prismatic: { pin: false, main: Along, motor: Along, locked: [Across, Turn] },
  weld: { pin: true, main: Turn, locked: [] },
  wheel: { pin: false, main: Along, motor: Turn, locked: [Across] },
  target: { pin: true, locked: [] },
}

/** The anchors must be filled in. The caller then commits the joint. */
export function writeJoint(kernel: Kernel, slot: number, definition: AnyJoint): void {
  const { type, spring, limits, motor } = definition
  const plan = PLANS[type]
  const anchorA = (definition.target ?? definition.anchorA) as Vector
  const anchorB = definition.anchorB as Vector
  const direction = unit(definition.axis ?? (type === 'wheel' ? { x: 0, y: 1 } : { x: 1, y: 0 }))
  const hertz = spring ? (spring.hertz ?? DEFAULT_HERTZ) : 0
  const dampingRatio = spring ? (spring.dampingRatio ?? DEFAULT_DAMPING) : 0
  const joint = kernel.joint(slot)
  joint.kind = JOINT_TYPES.indexOf(type)
  joint.anchorAX = anchorA.x
  joint.anchorAY = anchorA.y
  joint.anchorBX = anchorB.x
  joint.anchorBY = anchorB.y
  joint.angle += joint.referenceAngle - Math.fround(definition.referenceAngle ?? 0)
  joint.referenceAngle = definition.referenceAngle ?? 0
  joint.directionX = direction.x
  joint.directionY = direction.y
  joint.isRadial = type === 'distance'
  joint.hasPin = plan.pin
  joint.pinHertz = type === 'target' ? hertz : 0
  joint.pinDampingRatio = type === 'target' ? dampingRatio : 0
  joint.pinStrength = definition.maxForce ?? 0
  joint.breakForce = definition.breakForce ?? Infinity
  joint.breakTorque = definition.breakTorque ?? Infinity

  for (const name of plan.locked) kernel.axis(slot, name).isLocked = true
  if (plan.main !== undefined) {
    const axis = kernel.axis(slot, plan.main)
    axis.isLocked = (type === 'weld' || type === 'distance') && !spring && !limits && !motor
    axis.target = definition.length ?? definition.restAngle ?? definition.restTranslation ?? 0
    axis.hertz = hertz
    axis.dampingRatio = dampingRatio
    axis.hasLimits = Boolean(limits)
    axis.lower = limits ? (limits.lower ?? -Infinity) : 0
    axis.upper = limits ? (limits.upper ?? Infinity) : 0
  }
  if (plan.motor !== undefined) {
    const axis = kernel.axis(slot, plan.motor)
    axis.hasMotor = Boolean(motor)
    axis.motorSpeed = motor?.speed ?? 0
    axis.motorStrength = motor ? Math.min(motor.maxTorque ?? motor.maxForce ?? Infinity, MAX_MAGNITUDE) : 0
  }
}

/** The definition that would make the joint again, with every default filled in. */
export function readJoint(kernel: Kernel, slot: number): AnyJoint {
  const joint = kernel.joint(slot)
  const { breakForce, breakTorque, collideConnected, referenceAngle } = joint
  const type = JOINT_TYPES[joint.kind]
  const anchorA = { x: joint.anchorAX, y: joint.anchorAY }
  const base = {
    type,
    b: kernel.body(joint.bodyB).row,
    anchorB: { x: joint.anchorBX, y: joint.anchorBY },
    breakForce,
    breakTorque,
  }
  const plan = PLANS[type]
  if (plan.main === undefined) {
    const spring = { hertz: joint.pinHertz, dampingRatio: joint.pinDampingRatio }
    return { ...base, target: anchorA, spring, maxForce: joint.pinStrength }
  }

  const { hertz, dampingRatio, hasLimits, lower, upper, target } = kernel.axis(slot, plan.main)
  const spring = hertz > 0 ? { hertz, dampingRatio } : null
  const connection = { ...base, a: kernel.body(joint.bodyA).row, anchorA, collideConnected, spring }
  if (plan.motor === undefined) return { ...connection, referenceAngle }

  const { hasMotor, motorSpeed, motorStrength } = kernel.axis(slot, plan.motor)
  const most = motorStrength < Math.fround(MAX_MAGNITUDE) ? motorStrength : Infinity
  const motor = hasMotor
    ? { speed: motorSpeed, [plan.motor === Turn ? 'maxTorque' : 'maxForce']: most }
    : null
  const driven = { ...connection, limits: hasLimits ? { lower, upper } : null, motor }
  const axis = { x: joint.directionX, y: joint.directionY }
  if (type === 'distance') return { ...driven, length: target }
  if (type === 'wheel') return { ...driven, axis }
  return type === 'prismatic'
    ? { ...driven, axis, referenceAngle, restTranslation: target }
    : { ...driven, referenceAngle, restAngle: target }
}
