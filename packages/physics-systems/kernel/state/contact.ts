import { Pose, rotate, toWorld } from '../maths/pose'
import { lerp, Vec2, vec2 } from '../maths/vec2'
import { BitSet, Slots } from '../memory/bit-set'
import { state } from '../memory/declare'
import { Graph } from '../memory/graph'
import { Table } from '../memory/table'
import { awakeBodies, frames } from './body'

export const MAX_CONTACTS = 1_000_000

/** A pair of shapes whose boxes overlap. It outlives the step, to keep its manifold and its impulses. */
@unmanaged
export class Contact {
  /** Body B in the frame of body A, when the manifold was found. */
  relativePose!: Pose
  bodyA!: i32
  bodyB!: i32
  /** The manifold holds while position, and cos and sin, stay this close to `relativePose`. */
  slack!: f32
  turnSlack!: f32

  shapeA!: i32
  shapeB!: i32
  restitution!: f32
  /** Above 0 while the solver has to handle it. It has a colour for just as long. */
  pointCount!: u8
  color!: u8
  /** It counts in the touches of its two colliders. */
  isTouching!: bool
  traits!: u8

  /** From A to B, in the frame of A. */
  normalX!: f32
  normalY!: f32
  friction!: f32
  surfaceSpeed!: f32
  /** A point on A in the frame of A, then its partner on B in the frame of B. A lone point fills both. */
  firstAnchors!: v128
  secondAnchors!: v128
  /** What the last substep applied, to start the next from. One friction impulse serves both points. */
  firstImpulse!: f32
  secondImpulse!: f32
  tangentImpulse!: f32
  /** The normal impulse over the whole of the last step. */
  stepImpulse!: f32

  get normal(): Vec2 {
    return vec2(this.normalX, this.normalY)
  }

  /** `slack` and `turnSlack`. */
  get slacks(): Vec2 {
    return v128.load64_zero(changetype<usize>(this), offsetof<Contact>('slack'))
  }

  /** The four fields from `pointCount` on, as one number: see `StatusBit`. */
  get statusWord(): i32 {
    return load<i32>(changetype<usize>(this), offsetof<Contact>('pointCount'))
  }

  /** The normal, friction and surface speed, as one row to transpose. */
  get surfaceRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>('normalX'))
  }

  get impulseRow(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Contact>('firstImpulse'))
  }

  set impulseRow(row: v128) {
    v128.store(changetype<usize>(this), row, offsetof<Contact>('firstImpulse'))
  }

  get isSensor(): bool {
    return (this.traits & Trait.Sensor) !== 0
  }

  /** Shape A is a piece made from a tile, and belongs to this contact. */
  get isWithTile(): bool {
    return (this.traits & Trait.Tile) !== 0
  }

  get isTangled(): bool {
    return (this.traits & Trait.Tangled) !== 0
  }

  set isTangled(isTangled: bool) {
    this.traits = u8(isTangled ? this.traits | Trait.Tangled : this.traits & ~Trait.Tangled)
  }

  /** Has the manifold found again, however little the bodies have moved. */
  expire(): void {
    this.slack = -1
  }
}

/** Places of bits in a contact's `statusWord`. */
export enum StatusBit {
  HasTwoPoints = 1,
  IsTouching = 16,
}

export enum Trait {
  Sensor = 1,
  Tile = 2,
  /** Shape A is an edge that knows its neighbours. */
  Edge = 4,
  OneWay = 8,
  Round = 16,
  Circles = 32,
  /** The only one that does not follow from the shapes: see `passes/collide/tangles.ts`. */
  Tangled = 64,
}

/** Slot 0 is a contact of the ground with itself, which fills idle lanes. */
export const contactSlots = state<Slots>()
export const contacts = state<Table<Contact>>()
export const contactGraph = state<Graph>()
/** The contacts that a step looks at: those of awake bodies, and those that an edit has disturbed. */
export const activeContacts = state<BitSet>()
export const activeSensors = state<BitSet>()
/** The bodies whose contacts an edit has destroyed or outdated since the last step. Only queries read it. */
export const editedBodies = state<BitSet>()

export function activeSetOf(contact: Contact): BitSet {
  return contact.isSensor ? activeSensors : activeContacts
}

export function hasAwakeBody(contact: Contact): bool {
  return awakeBodies.has(contact.bodyB) || awakeBodies.has(contact.bodyA)
}

/** The middle of a contact, in the world. */
export function pointOf(contact: Contact): Vec2 {
  return toWorld(frames.at(contact.bodyA).pose, lerp(contact.firstAnchors, contact.secondAnchors, 0.5))
}

export function normalOf(contact: Contact): Vec2 {
  return rotate(frames.at(contact.bodyA).pose, contact.normal)
}
