// All that differs between the types of joint. The kernel has only one joint: a pin that holds two anchors together,
// and three axes (along a direction, across it, and turning), each of which can have a lock, a spring, limits and a
// motor. A type's plan says which of those it uses, and the code that checks, writes and reads joints follows the plan.
import { between, fields, flag, nullOr, type Rules } from '@tickwise/loop/checks'
import { bound, direction, entity, finite, notNegative, strength, vector } from '../checks.js'
import { AxisName } from '../kernel/generated/kernel.js'
import { distanceBetween, type Placement, toLocal, toWorld, type Vector } from '../vector.js'
import type { AnyJoint, JointDefinition } from './definition.js'

/** The two bodies as they stand when a joint is made. For a joint to the world, `a` is the origin. */
interface Bodies {
  a: Required<Placement>
  b: Required<Placement>
  /** In kg. */
  massB: number
  unitsPerMeter: number
}

/** How one type of joint is made from the kernel's joint. */
interface JointPlan {
  /** A rule for each field that a definition may have. `getJoint` and saves report the same fields. */
  fields: Rules
  /** The fields that have no default. */
  required: readonly (keyof AnyJoint)[]
  /** The anchors, and any other field whose default is not simply 0 or off, each as given or else its default. */
  complete(given: AnyJoint, bodies: Bodies): Partial<AnyJoint>
  /** Holds the anchors together: rigidly, or with `spring` and at most `maxForce`. Default: no pin. */
  pin?: 'rigid' | 'spring'
  /** `Along` runs from one anchor to the other, and not along `axis`. Default: false. */
  isRadial?: boolean
  /** The axes on which the bodies can never move. Default: none. */
  lockedAxes?: readonly number[]
  /** The axis that `spring` and `limits` act on. Default: none. */
  mainAxis?: number
  /** The main axis is locked while the joint has no spring, limits or motor. Default: false, so it is free. */
  isRigidByDefault?: boolean
  /** The field that says where on the main axis the spring, or the lock, holds the joint. Default: it is held at 0. */
  restField?: keyof AnyJoint
  /** The axis that `motor` drives. Default: none. */
  motorAxis?: number
}

const { Along, Across, Turn } = AxisName
const ORIGIN: Vector = { x: 0, y: 0 }
/** In m/s². Enough for a dragged body to keep up, and too little to force it through a wall. */
const DRAG_ACCELERATION = 1000

const spring = fields({ hertz: between(0.001, 1e6), dampingRatio: between(0, 1e6) })
const limits = nullOr(fields({ lower: bound, upper: bound }))
const turningMotor = nullOr(fields({ speed: finite, maxTorque: strength }))
const slidingMotor = nullOr(fields({ speed: finite, maxForce: strength }))
/** `type` is checked first of all, to find the plan. */
const oneBody = {
  type: () => undefined,
  b: entity,
  anchorB: vector,
  breakForce: strength,
  breakTorque: strength,
}
const twoBodies = { ...oneBody, a: entity, anchorA: vector, collideConnected: flag, spring: nullOr(spring) }

/** An anchor that is left out lies where the other is now. With neither, both lie at B's origin. */
function meetingAnchors(given: AnyJoint, { a, b }: Bodies) {
  const anchorB = given.anchorB ?? (given.anchorA ? toLocal(b, toWorld(a, given.anchorA)) : ORIGIN)
  return { anchorA: given.anchorA ?? toLocal(a, toWorld(b, anchorB)), anchorB }
}

/** The same anchors, and a reference angle that makes the joint's angle 0 as the bodies stand. */
function meetingFrames(given: AnyJoint, bodies: Bodies) {
  const referenceAngle = given.referenceAngle ?? bodies.b.rotation - bodies.a.rotation
  return { ...meetingAnchors(given, bodies), referenceAngle }
}

/** The kernel, and so a snapshot, knows a type by its position here. Add a new one at the end. */
export const PLANS: Record<JointDefinition['type'], JointPlan> = {
  revolute: {
    fields: { ...twoBodies, limits, motor: turningMotor, referenceAngle: finite, restAngle: finite },
    required: ['b'],
    complete: meetingFrames,
    pin: 'rigid',
    mainAxis: Turn,
    restField: 'restAngle',
    motorAxis: Turn,
  },
  distance: {
    fields: { ...twoBodies, limits, motor: slidingMotor, length: notNegative },
    required: ['b'],
    complete: ({ anchorA = ORIGIN, anchorB = ORIGIN, length }, { a, b }) => ({
      anchorA,
      anchorB,
      length: length ?? distanceBetween(toWorld(a, anchorA), toWorld(b, anchorB)),
    }),
    isRadial: true,
    mainAxis: Along,
    isRigidByDefault: true,
    restField: 'length',
    motorAxis: Along,
  },
  prismatic: {
    fields: {
      ...twoBodies,
      limits,
      motor: slidingMotor,
      axis: direction,
      referenceAngle: finite,
      restTranslation: finite,
    },
    required: ['b'],
    complete: meetingFrames,
    lockedAxes: [Across, Turn],
    mainAxis: Along,
    restField: 'restTranslation',
    motorAxis: Along,
  },
  weld: {
    fields: { ...twoBodies, referenceAngle: finite },
    required: ['b'],
    complete: meetingFrames,
    pin: 'rigid',
    mainAxis: Turn,
    isRigidByDefault: true,
  },
  wheel: {
    fields: { ...twoBodies, limits, motor: turningMotor, axis: direction },
    required: ['b'],
    complete: (given, bodies) => ({
      ...meetingAnchors(given, bodies),
      axis: given.axis ?? { x: 0, y: 1 },
      spring: given.spring === undefined ? {} : given.spring,
    }),
    lockedAxes: [Across],
    mainAxis: Along,
    motorAxis: Turn,
  },
  target: {
    fields: { ...oneBody, target: vector, spring, maxForce: strength },
    required: ['b', 'target'],
    complete: (given, { b, massB, unitsPerMeter }) => ({
      anchorB: given.anchorB ?? toLocal(b, given.target as Vector),
      spring: given.spring ?? {},
      maxForce: given.maxForce ?? massB * DRAG_ACCELERATION * unitsPerMeter,
    }),
    pin: 'spring',
  },
}

/** By the `kind` of the kernel's joint. */
export const JOINT_TYPES = Object.keys(PLANS) as readonly JointDefinition['type'][]
