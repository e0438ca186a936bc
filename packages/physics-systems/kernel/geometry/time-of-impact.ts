import { cosSinOf } from '../maths/angle'
import { negate, sub } from '../maths/lanes'
import { Pose, poseOf, relativePose, rotate } from '../maths/pose'
import { advance, Vec2 } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { measureGap, nearest } from './distance'
import { Hull } from './hull'
import { MISS } from './ray'

/** A body's path from time 0 to time 1: its centre of mass goes straight while it turns steadily. */
@unmanaged
export class Sweep {
  startCenter!: Vec2
  translation!: Vec2
  localCenter!: Vec2
  startAngle!: f32
  turn!: f32

  poseAt(time: f32): Pose {
    const center = advance(this.startCenter, this.translation, time)
    const cosSin = cosSinOf(this.startAngle + this.turn * time)
    return poseOf(sub(center, rotate(poseOf(center, cosSin), this.localCenter)), cosSin)
  }
}

/** The paths of the two hulls that the functions below are given. */
export const obstacleSweep = scratch<Sweep>()
export const moverSweep = scratch<Sweep>()

const placed = scratch<Hull>()
const MAX_ADVANCES = 24
const MAX_ROOT_STEPS = 32

/** The moving hull at a time, in the obstacle's frame. */
export function moverAt(mover: Hull, time: f32): Hull {
  placed.place(mover, relativePose(obstacleSweep.poseAt(time), moverSweep.poseAt(time)))
  return placed
}

/**
 * The first time at which the gap comes within `tolerance` of `target`, or MISS. `nearest` must describe the
 * hulls at time 0, and is left describing them at the result. Each round advances to where the last normal
 * stops separating them, as in Erin Catto's "Continuous Collision" (2013).
 */
export function timeOfImpact(obstacle: Hull, mover: Hull, target: f32, tolerance: f32): f32 {
  let time: f32 = 0
  for (let round = 0; round < MAX_ADVANCES; round++) {
    const normal = nearest.normal
    const level = target - obstacle.lowestAlong(negate(normal))
    const endClearance = moverAt(mover, 1).lowestAlong(normal) - level
    if (endClearance >= 0) return MISS
    const clearance = nearest.gap - target
    if (clearance <= tolerance) return time
    time = findCrossing(mover, normal, level, time, clearance, endClearance, tolerance * 0.5)
    measureGap(obstacle, moverAt(mover, time))
  }
  return time
}

/** When, after `start`, the mover comes down to `level` along `normal`. Secant steps alternate with halving. */
function findCrossing(
  mover: Hull,
  normal: Vec2,
  level: f32,
  start: f32,
  above: f32,
  below: f32,
  tolerance: f32,
): f32 {
  let early = start
  let late: f32 = 1
  for (let step = 0; step < MAX_ROOT_STEPS; step++) {
    const time = early + (late - early) * ((step & 1) === 0 ? above / (above - below) : 0.5)
    const clearance = moverAt(mover, time).lowestAlong(normal) - level
    if (abs(clearance) <= tolerance) return time
    if (clearance > 0) {
      early = time
      above = clearance
    } else {
      late = time
      below = clearance
    }
  }
  return early
}
