import { publishBody } from '../../columns/rows'
import { tolerances } from '../../geometry/tolerances'
import { zero } from '../../maths/lanes'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { angularOf, Body, bodies, Motion, motions } from '../../state/body'
import { world } from '../../state/world'
import { moveShapes } from '../../structure/proxies'
import { steppedBodies } from '../solve/integrate'
import { displaceBody, isFast, travelOf } from './displace'
import { capSpeed } from './speed-cap'
import { sweepBody } from './sweep-body'

/** Bullets that went far enough in this step to have passed through something. */
const fastBullets = scratch<Values<i32>>()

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
  const isAtRest = body.isDynamic
    ? speed < tolerances.sleepSpeed
    : speed === 0 && angularOf(motion.velocity) === 0
  body.restTime = isAtRest && body.canSleep ? body.restTime + world.dt : 0
}

function settle(slot: i32): void {
  moveShapes(slot)
  publishBody(slot)
}
