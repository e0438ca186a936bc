import { publishBody } from '../boundary/rows'
import { sweepBody } from '../continuous/sweep-body'
import { cosSinOf, wrapAngle } from '../math/angle'
import { add, sub, zero } from '../math/lanes'
import { poseOf, rotate } from '../math/pose'
import { dot } from '../math/vec2'
import { LIST_SIZE, Values } from '../memory/list'
import { steppedBodies } from '../solver/integrate'
import { world } from '../world/world'
import { angularOf, Body, bodies, frames, Motion, motions, Twist } from './body'
import { moveShapes } from './refresh'
import { capSpeed } from './speed-cap'

/** Bullets that went far enough in this step to have passed through something. */
const fastBullets = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))

/** Gives each stepped body its new pose, stopping it at the first thing that it would have passed through. */
export function finishBodies(): void {
  fastBullets.clear()
  for (let i = 0, count = steppedBodies.length; i < count; i++) {
    const slot = steppedBodies.at(i)
    const body = bodies.at(slot)
    const motion = motions.at(slot)
    capSpeed(slot, motion)
    displaceBody(slot, motion.displacement)
    countRest(body, motion)
    const needsSweep = isFast(body, motion.displacement)
    if (needsSweep && body.isBullet) {
      fastBullets.push(slot)
      continue
    }
    if (needsSweep) sweepBody(slot)
    settle(slot)
  }
  // Bullets meet other bodies where those end up, so they go last.
  for (let i = 0; i < fastBullets.length; i++) sweepBody(fastBullets.at(i))
  for (let i = 0; i < fastBullets.length; i++) settle(fastBullets.at(i))
  for (let i = 0, count = steppedBodies.length; i < count; i++)
    motions.at(steppedBodies.at(i)).displacement = zero()
}

/** Moves a body's centre of mass, and turns the body about it. */
// @inline
export function displaceBody(slot: i32, displacement: Twist): void {
  const frame = frames.at(slot)
  const old = frame.pose
  if (angularOf(displacement) === 0) {
    frame.pose = add(old, displacement)
    return
  }
  const body = bodies.at(slot)
  body.angle = wrapAngle(body.angle + angularOf(displacement))
  const turned = poseOf(old, cosSinOf(body.angle))
  const shift = sub(displacement, rotate(sub(turned, old), frame.localCenter))
  frame.pose = add(turned, poseOf(shift, zero()))
}

// @inline
function countRest(body: Body, motion: Motion): void {
  body.clearForces()
  if (body.dropTime > 0) body.dropTime -= world.dt
  if (!world.allowsSleep) return
  // A body that is being pushed out of another moves without velocity, and must not sleep either.
  const speed = max(
    travelOf(motion.velocity, body.reach),
    (travelOf(motion.displacement, body.reach) * 0.5) / world.dt,
  )
  const isAtRest = body.isDynamic ? speed < world.sleepSpeed : speed === 0 && angularOf(motion.velocity) === 0
  body.restTime = isAtRest && body.canSleep ? body.restTime + world.dt : 0
}

/** The most that a point within `radius` of the centre moves. */
export function travelOf(twist: Twist, radius: f32): f32 {
  return sqrt(dot(twist, twist)) + abs(angularOf(twist)) * radius
}

// @inline
export function isFast(body: Body, displacement: Twist): bool {
  return travelOf(displacement, body.swing) > body.thickness * 0.5
}

function settle(slot: i32): void {
  moveShapes(slot)
  publishBody(slot)
}
