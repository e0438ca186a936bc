import { tolerances } from '../geometry/tolerances'
import { Pose } from '../maths/pose'
import { dot, perpendicular, Vec2 } from '../maths/vec2'
import { scratch } from '../memory/declare'

/** One character's row, which the game fills before `moveCharacter` and reads after it. Bodies are slots, or 0. */
@unmanaged
export class Character {
  body!: i32
  /** Where it was when the step began. */
  x!: f32
  y!: f32
  velocityX!: f32
  velocityY!: f32
  maxSlope!: f32
  stepHeight!: f32
  snapDistance!: f32
  pushAcceleration!: f32
  ground!: i32
  /** Where the ground was when the tick began. */
  groundX!: f32
  groundY!: f32
  groundAngle!: f32
  groundNormalX!: f32
  groundNormalY!: f32
  wall!: i32
  wallNormalX!: f32
  wallNormalY!: f32
  ceiling!: i32
  isCrushed!: bool
}

/** The character part of the way through its move. Places are relative to where it began, to keep their precision. */
@unmanaged
export class Movement {
  position!: Vec2
  velocity!: Vec2
  /** The body's rotation, at the origin. */
  turn!: Pose
  /** Against gravity, or zero if there is none. */
  up!: Vec2
  /** The middle of its lowest side, from its origin. */
  foot!: Vec2
  /** How far its ground has taken it in this step. */
  carry!: Vec2
  /** Its first solid shape. */
  shape!: i32
  /** The cosine of the steepest slope that it can stand on. */
  minGroundCos!: f32

  get right(): Vec2 {
    return perpendicular(this.up)
  }

  get isTopDown(): bool {
    return dot(this.up, this.up) === 0
  }

  isWalkable(normal: Vec2): bool {
    return dot(normal, this.up) >= this.minGroundCos
  }
}

export const character = scratch<Character>()
export const movement = scratch<Movement>()

/** The gap that a character keeps round itself: enough to pass over seams, and near enough to count as contact. */
export function skin(): f32 {
  return tolerances.slop * 2
}

/** An error in that gap which is left alone, so that a character at rest does not move at all. */
export function tolerance(): f32 {
  return tolerances.slop * 0.1
}
