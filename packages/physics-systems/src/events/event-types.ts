import type { EntityId } from 'bitecs'
import type { Vector } from '../vector.js'

/** Something that happened between two colliders. The object is used again, so copy what must outlast the tick. */
export interface PairEvent {
  /** Each is 0 once its entity is gone, even if another has taken the id. */
  readonly a: EntityId
  readonly b: EntityId
  /** The entities' refs, which stay the same after they are gone. */
  readonly refA: number
  readonly refB: number
  /** The colliders' numbers within their bodies. */
  readonly colliderA: number
  readonly colliderB: number
}

export interface ContactEvent extends PairEvent {
  /** In the world. */
  readonly point: Readonly<Vector>
  /** A unit vector from A to B. */
  readonly normal: Readonly<Vector>
}

export interface HitEvent extends ContactEvent {
  /** How fast the two were closing, in units/s. */
  readonly speed: number
  /** What it took to stop them and bounce them, in kg·units/s. */
  readonly impulse: number
}

export interface JointEvent extends Pick<PairEvent, 'a' | 'b' | 'refA' | 'refB'> {
  /** The joint's entity. It is removed before the next step, unless it is made a joint again. */
  readonly joint: EntityId
  readonly jointRef: number
}

/** The last step's events of one kind. Reading them allocates nothing and uses nothing up. */
export interface EventList<Event> extends Iterable<Event> {
  readonly length: number
  /** The event at an index from 0 to `length - 1`. */
  get(index: number): Event
}

/** Each list is replaced by the next step. Every begin has one end, and every enter one exit. */
export interface PhysicsEvents {
  /** Two colliders have started to touch. A is the one that was added first. */
  readonly contactBegin: EventList<ContactEvent>
  /** They have parted, or one was removed, disabled or filtered out. */
  readonly contactEnd: EventList<PairEvent>
  /** They came together faster than `hitThreshold`. */
  readonly hit: EventList<HitEvent>
  /** A is the sensor, and B what entered it. */
  readonly sensorEnter: EventList<PairEvent>
  readonly sensorExit: EventList<PairEvent>
  readonly jointBroken: EventList<JointEvent>
}
