import type { EntityId } from 'bitecs'
import type { Vector } from '../vector.js'

/** How far a joint can go: in radians for a revolute joint, and otherwise in units. */
export interface JointLimits {
  /** The least angle, length or translation. Default: none. */
  lower?: number
  /** The greatest. Default: none. */
  upper?: number
}

/** A spring, described by its frequency and damping, so that it behaves alike for any masses. */
export interface JointSpring {
  /** Oscillations a second, whatever the masses, from 0.001 to 1e6. Default: 4. */
  hertz?: number
  /** 0 oscillates for ever, and 1 settles soonest without overshooting. Default: 0.7. */
  dampingRatio?: number
}

/** Drives a joint's angle. */
export interface TurningMotor {
  /** Of B against A, in radians/s. Default: 0, which makes it a brake. */
  speed?: number
  /** In kg·units²/s². Default: no limit. */
  maxTorque?: number
}

/** Drives a joint's length or translation. */
export interface SlidingMotor {
  /** Of B against A, in units/s. Default: 0, which makes it a brake. */
  speed?: number
  /** In kg·units/s². Default: no limit. */
  maxForce?: number
}

interface Breakable {
  /** It breaks above this force, in kg·units/s². Default: never. */
  breakForce?: number
  /** It breaks above this torque, in kg·units²/s². Default: never. */
  breakTorque?: number
}

interface Connection extends Breakable {
  /** A body, or 0 for the world. Default: 0. */
  a?: EntityId
  /** The other body. */
  b: EntityId
  /** In A's frame, in units. Default: where B's anchor is now; but for a distance joint, A's origin. */
  anchorA?: Vector
  /** In B's frame, in units. Default: where a given `anchorA` is now; but for a distance joint, or with none, B's origin. */
  anchorB?: Vector
  /** The two bodies still collide. Default: false. */
  collideConnected?: boolean
}

interface Oriented extends Connection {
  /** B's rotation less A's when the joint's angle is 0, in radians. Default: as they are now. */
  referenceAngle?: number
}

/** A hinge. */
export interface RevoluteJointDefinition extends Oriented {
  /** The kind of joint. It cannot change. */
  type: 'revolute'
  /** On the angle, in radians. Default: none. */
  limits?: JointLimits | null
  /** Turns B against A. Default: none. */
  motor?: TurningMotor | null
  /** Pulls the angle towards `restAngle`. Default: none. */
  spring?: JointSpring | null
  /** In radians. Only a spring uses it. Default: 0. */
  restAngle?: number
}

/** A rod. With `limits: { upper }` it is a rope instead, with `spring` a spring, and with `motor` a winch. */
export interface DistanceJointDefinition extends Connection {
  /** The kind of joint. It cannot change. */
  type: 'distance'
  /** Of the rod, or of the spring at rest, in units. Ignored with limits or a motor and no spring. Default: as it is now. */
  length?: number
  /** On the length, in units. Default: none. */
  limits?: JointLimits | null
  /** Changes the length. Default: none. */
  motor?: SlidingMotor | null
  /** Pulls the anchors to `length` apart. Default: none. */
  spring?: JointSpring | null
}

/** A slider. */
export interface PrismaticJointDefinition extends Oriented {
  /** The kind of joint. It cannot change. */
  type: 'prismatic'
  /** A direction in A's frame. Default: along x. */
  axis?: Vector
  /** On the translation, in units. Default: none. */
  limits?: JointLimits | null
  /** Slides B along the axis. Default: none. */
  motor?: SlidingMotor | null
  /** Pulls the translation towards `restTranslation`. Default: none. */
  spring?: JointSpring | null
  /** In units. Only a spring uses it. Default: 0. */
  restTranslation?: number
}

/** Holds two bodies as one. */
export interface WeldJointDefinition extends Oriented {
  /** The kind of joint. It cannot change. */
  type: 'weld'
  /** Lets it bend. Default: none. */
  spring?: JointSpring | null
}

/** B turns freely, and rides on a spring along an axis of A. */
export interface WheelJointDefinition extends Connection {
  /** The kind of joint. It cannot change. */
  type: 'wheel'
  /** A direction in A's frame. Default: along y. */
  axis?: Vector
  /** On the suspension's travel, in units. Default: none. */
  limits?: JointLimits | null
  /** Turns the wheel. Default: none. */
  motor?: TurningMotor | null
  /** The suspension. Default: a spring with its defaults. */
  spring?: JointSpring | null
}

/** Pulls a point of a body towards a point in the world, for dragging. */
export interface TargetJointDefinition extends Breakable {
  /** The kind of joint. It cannot change. */
  type: 'target'
  /** The body to pull. */
  b: EntityId
  /** In the world, in units. */
  target: Vector
  /** In B's frame, in units. Default: where `target` is now. */
  anchorB?: Vector
  /** The pull. Default: a spring with its defaults. */
  spring?: JointSpring
  /** In kg·units/s². Default: the body's mass × 1,000 × unitsPerMeter. */
  maxForce?: number
}

/** What `addJoint` takes. */
export type JointDefinition =
  | RevoluteJointDefinition
  | DistanceJointDefinition
  | PrismaticJointDefinition
  | WeldJointDefinition
  | WheelJointDefinition
  | TargetJointDefinition

/** What cannot change once a joint is made. */
export const FIXED_FIELDS = ['type', 'a', 'b', 'collideConnected'] as const

type Changeable<Definition> = Definition extends unknown
  ? Partial<Omit<Definition, (typeof FIXED_FIELDS)[number]>>
  : never

/** What `setJoint` takes. Fields left out of `limits`, `motor` and `spring` stay as they are, and null switches the part off. */
export type JointChanges = Changeable<JointDefinition>

type FieldOf<Definition> = Definition extends unknown ? keyof Definition : never
type ValueOf<Definition, Field> = Definition extends unknown ? Definition[Field & keyof Definition] : never

/** A definition of any type, with the fields of all types as optional ones, for code that serves them all. */
export type AnyJoint = Pick<JointDefinition, 'type' | 'b'> & {
  [Field in FieldOf<JointDefinition>]?: ValueOf<JointDefinition, Field>
}
