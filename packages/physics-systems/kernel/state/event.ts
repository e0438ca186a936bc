import { Vec2, xOf, yOf } from '../maths/vec2'
import { state } from '../memory/declare'
import { List } from '../memory/list'

export enum EventKind {
  ContactBegin = 0,
  ContactEnd = 1,
  Hit = 2,
  SensorEnter = 3,
  SensorExit = 4,
  JointBroken = 5,
}
export const EVENT_KINDS = 6

/** Something that happened between two bodies. In a sensor's event, A is the sensor. */
@unmanaged
export class Event {
  refA!: f64
  refB!: f64
  jointRef!: f64
  colliderA!: i32
  colliderB!: i32
  pointX!: f32
  pointY!: f32
  /** From A to B. */
  normalX!: f32
  normalY!: f32
  /** How fast the two were closing, in units/s. */
  speed!: f32
  /** The normal impulse over the step, in kg·units/s. */
  impulse!: f32

  locate(point: Vec2, normal: Vec2): void {
    this.pointX = xOf(point)
    this.pointY = yOf(point)
    this.normalX = xOf(normal)
    this.normalY = yOf(normal)
  }
}

const contactBeginEvents = state<List<Event>>()
const contactEndEvents = state<List<Event>>()
const hitEvents = state<List<Event>>()
const sensorEnterEvents = state<List<Event>>()
const sensorExitEvents = state<List<Event>>()
const jointBrokenEvents = state<List<Event>>()

/** The last step's events of one kind. They are state, as the next tick can still read them. */
export function eventsOf(kind: i32): List<Event> {
  switch (kind) {
    case EventKind.ContactBegin:
      return contactBeginEvents
    case EventKind.ContactEnd:
      return contactEndEvents
    case EventKind.Hit:
      return hitEvents
    case EventKind.SensorEnter:
      return sensorEnterEvents
    case EventKind.SensorExit:
      return sensorExitEvents
    default:
      return jointBrokenEvents
  }
}

export function clearEvents(): void {
  for (let kind = 0; kind < EVENT_KINDS; kind++) eventsOf(kind).clear()
}

export function raise(kind: i32, refA: f64, colliderA: i32, refB: f64, colliderB: i32): Event {
  const event = eventsOf(kind).addBlank()
  event.refA = refA
  event.refB = refB
  event.colliderA = colliderA
  event.colliderB = colliderB
  return event
}
