import type { EntityId } from 'bitecs'
import type { Vector } from '../vector.js'

// `a`, `b` and `joint` are declared as a class's accessors, so that TypeScript too leaves them out of a spread.

/** What every event says of its two bodies. */
declare class BodiesEvent {
  /** A's entity: 0 once it is gone, even if another has taken the id. */
  get a(): EntityId
  /** The same for B. */
  get b(): EntityId
  /** A's ref, which stays the same after the entity is gone. */
  readonly refA: number
  /** The same for B. */
  readonly refB: number
}

/**
 * Something that happened between two colliders. The object is used again: to keep one, copy `refA`, `refB` and the
 * numbers that you need. A spread has no `a` or `b`, and shares `point` and `normal`.
 */
export interface PairEvent extends BodiesEvent {
  /** The number of A's collider, within its body. */
  readonly colliderA: number
  /** The same for B. */
  readonly colliderB: number
}

/** Two colliders have started to touch. */
export interface ContactEvent extends PairEvent {
  /** In the world, in units. */
  readonly point: Readonly<Vector>
  /** A unit vector from A to B. */
  readonly normal: Readonly<Vector>
}

/** Two colliders have come together faster than `hitThreshold`. */
export interface HitEvent extends ContactEvent {
  /** How fast the two were closing, in units/s. */
  readonly speed: number
  /** What it took to stop them and bounce them, in kg·units/s. */
  readonly impulse: number
}

/** What an event says of a joint's entity. */
declare class JointEntityEvent {
  /** The joint's entity. It is removed before the next step, unless it is made a joint again. */
  get joint(): EntityId
}

/** A joint between A and B has broken. The object is used again, and a spread has no `a`, `b` or `joint`. */
export interface JointEvent extends BodiesEvent, JointEntityEvent {
  /** The joint's ref, which stays the same after the entity is gone. */
  readonly jointRef: number
}

/** The last step's events of one kind. Reading them allocates nothing, and any number of systems can read them. */
export interface EventList<Event> extends Iterable<Event> {
  /** How many there are. */
  readonly length: number
  /** The event at an index from 0 to `length - 1`. */
  get(index: number): Event
}

/**
 * What happened in the last step. Each list is replaced by the next step, and a tick with no step repeats nothing. Every
 * begin has one end, and every enter one exit.
 */
export interface PhysicsEvents {
  /** Two colliders have started to touch. A is the one that was added first. */
  readonly contactBegin: EventList<ContactEvent>
  /** They have parted, or one was removed, disabled or filtered out. */
  readonly contactEnd: EventList<PairEvent>
  /** They came together faster than `hitThreshold`. */
  readonly hit: EventList<HitEvent>
  /** A is the sensor, and B what entered it. */
  readonly sensorEnter: EventList<PairEvent>
  /** B has left the sensor A, or one was removed, disabled or filtered out. */
  readonly sensorExit: EventList<PairEvent>
  /** The load on a joint passed its `breakForce` or `breakTorque`. */
  readonly jointBroken: EventList<JointEvent>
}
