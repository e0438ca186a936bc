import { lane2 } from '../maths/lanes'
import { Pose, toWorld } from '../maths/pose'
import { dot, Vec2 } from '../maths/vec2'
import { BitSet, Slots } from '../memory/bit-set'
import { state } from '../memory/declare'
import { Table } from '../memory/table'

export enum BodyType {
  Static = 0,
  Kinematic = 1,
  Dynamic = 2,
}

/** How far a kinematic body has got with the target of a `moveTo`, so that it stops once it is there. */
export enum MoveTarget {
  None = 0,
  Set = 1,
  Reached = 2,
}

/** The range, in kg, in which the solver's products of masses stay finite. */
export const MIN_MASS: f32 = 1e-9
export const MAX_MASS: f32 = 1e12

/** A body's settings and bookkeeping. What the solver reads is apart, in Frame and Motion, to spare the cache. */
@unmanaged
export class Body {
  /** The game's name for the body, which events carry. */
  ref!: f64
  /** Where the body's pose and velocity are in the game's columns. */
  row!: i32
  firstShape!: i32
  /** Radians, in (−π, π]. The frame's cos and sin derive from it. */
  angle!: f32
  /** The radius of the largest circle inside the thinnest shape. */
  thickness!: f32
  /** From the centre of mass to the farthest point. */
  reach!: f32
  /** The same for the shapes' cores, which are all that turning moves: 0 for a lone circle. */
  swing!: f32
  /** The same from the origin, but never 0. */
  turnRadius!: f32
  /** Seconds spent at rest. */
  restTime!: f32
  gravityScale!: f32
  linearDamping!: f32
  angularDamping!: f32
  forceX!: f32
  forceY!: f32
  torque!: f32
  /** Seconds for which one-way colliders still let the body through. */
  dropTime!: f32
  type!: u8
  moveTarget!: u8
  isEnabled!: bool
  isBullet!: bool
  canSleep!: bool
  hasFixedRotation!: bool
  hasSensor!: bool
  /** It has at least one joint. */
  isJointed!: bool
  /** kg. */
  mass!: f32
  /** kg, or 0 to take the mass from the shapes. */
  massOverride!: f32
  /** One bit for each colour that its contacts have taken, and the same for its joints. */
  contactColors!: u32
  jointColors!: u32
  lastShape!: i32
  /** The number that the game will know its next collider by. */
  nextCollider!: i32
  /** How many of its contacts have points. */
  solidContacts!: i32

  /** `angle`, `thickness`, `reach` and `swing`, as one row to transpose. */
  get angleRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('angle'))
  }

  /** `reach`, `swing` and `turnRadius`, as one row to transpose. */
  get sizeRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('reach'))
  }

  /** False only if it has no damping and no force. */
  get mayHaveLoads(): bool {
    const first = v128.load(changetype<usize>(this), offsetof<Body>('linearDamping'))
    return v128.any_true(v128.or(first, v128.load(changetype<usize>(this), offsetof<Body>('angularDamping'))))
  }

  /** The force, the torque and `dropTime`: all that a step uses up. */
  get passingRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Body>('forceX'))
  }

  get isDynamic(): bool {
    return this.type === BodyType.Dynamic
  }

  get isStatic(): bool {
    return this.type === BodyType.Static
  }

  clearForces(): void {
    this.forceX = 0
    this.forceY = 0
    this.torque = 0
  }
}

/** Where a body's origin is, and how the body resists being moved. */
@unmanaged
export class Frame {
  pose!: Pose
  /** Both are 0 unless the body is dynamic. */
  inverseMass!: f32
  inverseInertia!: f32
  /** The centre of mass, in the body's frame. */
  centerX!: f32
  centerY!: f32

  /** The last four fields, as one row to transpose. */
  get massRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Frame>('inverseMass'))
  }

  get localCenter(): Vec2 {
    return v128.load64_zero(changetype<usize>(this), offsetof<Frame>('centerX'))
  }

  get worldCenter(): Vec2 {
    return toWorld(this.pose, this.localCenter)
  }
}

/** x, y, angle, 0: of a velocity or a displacement. Read as a Vec2, it is the linear part. */
export type Twist = v128

export function twistOf(x: f32, y: f32, angular: f32): Twist {
  return f32x4(x, y, angular, 0)
}

export function angularOf(twist: Twist): f32 {
  return lane2(twist)
}

/** With a row's direction and arm as `row`: how fast a velocity goes along it, or how far a displacement does. */
export function along(row: Twist, twist: Twist): f32 {
  return dot(row, twist) + angularOf(row) * angularOf(twist)
}

/** How a body's centre of mass moves. */
@unmanaged
export class Motion {
  velocity!: Twist
  /** How far the body has come in this step; zero between steps. */
  displacement!: Twist
}

/** Slot 0 is a static body at the origin with no shapes. Joints to the world hold it, and so do idle lanes. */
export const GROUND = 0

export const bodySlots = state<Slots>()
export const bodies = state<Table<Body>>()
export const frames = state<Table<Frame>>()
export const motions = state<Table<Motion>>()
/** Static and disabled bodies are never awake. */
export const awakeBodies = state<BitSet>()
/** The enabled bodies that are kinematic, and the dynamic ones that are bullets. They spare a pass over all. */
export const kinematicBodies = state<BitSet>()
export const bullets = state<BitSet>()

/** Holds every body that has a move target. The others drop out at the next step. */
export const targetedBodies = state<BitSet>()

/** Whether a body is dynamic and not awake, so that the solver must not move it. */
export function isAsleep(slot: i32): bool {
  return bodies.at(slot).isDynamic && !awakeBodies.has(slot)
}
