import { Vec2, vec2 } from '../math/vec2'

/** The world's settings and counters. Lengths are in the game's units, and times in seconds. */
@unmanaged
export class World {
  gravityX!: f32
  gravityY!: f32
  substeps!: i32
  allowsSleep!: bool
  /** Slower impacts do not bounce. */
  restitutionThreshold!: f32
  /** Slower impacts raise no hit event. */
  hitThreshold!: f32

  /** An overlap or gap too small to matter. */
  slop!: f32
  /** Shapes this close have contact points, so that the solver can stop them before they overlap. */
  speculativeDistance!: f32
  /** How far a shape can move before the broad phase has to look at it again. */
  boxMargin!: f32
  /** The fastest that overlapping shapes are pushed apart. */
  maxPushSpeed!: f32
  maxSpeed!: f32
  /** A body that moves slower than this is at rest. */
  sleepSpeed!: f32

  dt!: f32
  substepTime!: f32
  stepCount!: i32
  shapeCount!: i32
  contactCount!: i32
  /** How many contacts have been made since they were last put in order. */
  unsortedContacts!: i32
  touchCount!: i32
  /** The last number given to a collider. Unlike a slot, such a number is not used again. */
  lastSerial!: u32

  get gravity(): Vec2 {
    return vec2(this.gravityX, this.gravityY)
  }
}

export const world = changetype<World>(memory.data(offsetof<World>(), 16))

/** The tolerances are those of Box2D v3, which are in metres. */
export function scaleTolerances(unitsPerMeter: f32): void {
  world.slop = unitsPerMeter * 0.005
  world.speculativeDistance = unitsPerMeter * 0.02
  world.boxMargin = unitsPerMeter * 0.05
  world.maxPushSpeed = unitsPerMeter * 3
  world.maxSpeed = unitsPerMeter * 400
  world.sleepSpeed = unitsPerMeter * 0.05
}

/** What the last step has to tell the game's developer. Each row is 0 if there is nothing to say. */
@unmanaged
export class Report {
  /** The first row in which an edit was refused, with the column and the value. */
  refusedRow!: i32
  refusedColumn!: i32
  refusedValue!: f32
  /** A body that met the speed cap. */
  cappedRow!: i32
  /** A body that was stopped because the forces on it overflowed. */
  overflowedRow!: i32
  /** A body in the heap that overflowed the contact limit. */
  crowdedRow!: i32
  contactLimit!: i32
}

export const report = changetype<Report>(memory.data(offsetof<Report>(), 16))
