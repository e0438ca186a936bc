import type { EntityId } from 'bitecs'
import {
  between,
  bound,
  direction,
  fields,
  finite,
  flag,
  notNegative,
  nullOr,
  type Rules,
  strength,
  vector,
  whole,
} from '../checks.js'
import type { Vector } from '../vector.js'

/** In radians for a revolute joint, and otherwise in units. */
export interface JointLimits {
  /** Default: none. */
  lower?: number
  /** Default: none. */
  upper?: number
}

export interface JointSpring {
  /** Swings a second, whatever the masses. Default: 4. */
  hertz?: number
  /** 0 swings on, and 1 settles soonest without overshooting. Default: 0.7. */
  dampingRatio?: number
}

export interface TurningMotor {
  /** Of B against A, in radians/s. Default: 0, which makes it a brake. */
  speed?: number
  /** In kg·units²/s². Default: no limit. */
  maxTorque?: number
}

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
  b: EntityId
  /** In A's frame. Default: where B's anchor is now; but for a distance joint, A's origin. */
  anchorA?: Vector
  /** In B's frame. Default: where a given `anchorA` is now; but for a distance joint, or with none, B's origin. */
  anchorB?: Vector
  /** The two bodies still collide. Default: false. */
  collideConnected?: boolean
}

interface Oriented extends Connection {
  /** B's rotation less A's when the joint's angle is 0, in radians. Default: as they are now. */
  referenceAngle?: number
}

/** A hinge. */
export interface RevoluteJoint extends Oriented {
  type: 'revolute'
  limits?: JointLimits | null
  motor?: TurningMotor | null
  /** Pulls the angle towards `target`. */
  spring?: JointSpring | null
  /** In radians. Default: 0. */
  target?: number
}

/** A rod. With `limits: { upper }` it is a rope instead, with `spring` a spring, and with `motor` a winch. */
export interface DistanceJoint extends Connection {
  type: 'distance'
  /** Of the rod, or of the spring at rest, in units. Default: as it is now. */
  length?: number
  limits?: JointLimits | null
  motor?: SlidingMotor | null
  spring?: JointSpring | null
}

/** A slider. */
export interface PrismaticJoint extends Oriented {
  type: 'prismatic'
  /** In A's frame. Default: along x. */
  axis?: Vector
  limits?: JointLimits | null
  motor?: SlidingMotor | null
  /** Pulls the translation towards `target`. */
  spring?: JointSpring | null
  /** In units. Default: 0. */
  target?: number
}

/** Holds two bodies as one. */
export interface WeldJoint extends Oriented {
  type: 'weld'
  /** Lets it bend. */
  spring?: JointSpring | null
}

/** B turns freely, and rides on a spring along an axis of A. */
export interface WheelJoint extends Connection {
  type: 'wheel'
  /** In A's frame. Default: along y. */
  axis?: Vector
  /** On the suspension's travel. */
  limits?: JointLimits | null
  /** Turns the wheel. */
  motor?: TurningMotor | null
  /** The suspension. Default: a spring with its defaults. */
  spring?: JointSpring | null
}

/** Pulls a point of a body towards a point in the world, for dragging. */
export interface TargetJoint extends Breakable {
  type: 'target'
  b: EntityId
  /** In the world. */
  target: Vector
  /** In B's frame. Default: where `target` is now. */
  anchorB?: Vector
  spring?: JointSpring
  /** In kg·units/s². Default: enough to accelerate the body at 1,000 m/s². */
  maxForce?: number
}

export type JointDefinition =
  RevoluteJoint | DistanceJoint | PrismaticJoint | WeldJoint | WheelJoint | TargetJoint

/** What cannot change once a joint is made. */
export const FIXED_FIELDS = ['type', 'a', 'b', 'collideConnected'] as const

type Changeable<Definition> = Definition extends unknown
  ? Partial<Omit<Definition, (typeof FIXED_FIELDS)[number]>>
  : never

/** Fields left out of `limits`, `motor` and `spring` stay as they are, and null switches the part off. */
export type JointChanges = Changeable<JointDefinition>

/** The kernel stores an index into this. */
export const JOINT_TYPES = ['revolute', 'distance', 'prismatic', 'weld', 'wheel', 'target'] as const

export function rulesByType(): Record<JointDefinition['type'], Rules> {
  const entity = whole(0, 2 ** 24, 'an entity')
  const spring = fields({ hertz: between(0.001, 1e6), dampingRatio: between(0, 1e6) })
  const turning = nullOr(fields({ speed: finite, maxTorque: strength }))
  const sliding = nullOr(fields({ speed: finite, maxForce: strength }))
  const base = {
    type: () => undefined,
    b: entity,
    anchorB: vector,
    breakForce: strength,
    breakTorque: strength,
  }
  const connection = { ...base, a: entity, anchorA: vector, collideConnected: flag, spring: nullOr(spring) }
  const limited = { ...connection, limits: nullOr(fields({ lower: bound, upper: bound })) }
  return {
    revolute: { ...limited, referenceAngle: finite, motor: turning, target: finite },
    distance: { ...limited, length: notNegative, motor: sliding },
    prismatic: { ...limited, referenceAngle: finite, axis: direction, motor: sliding, target: finite },
    weld: { ...connection, referenceAngle: finite },
    wheel: { ...limited, axis: direction, motor: turning },
    target: { ...base, target: vector, spring, maxForce: strength },
  }
}
