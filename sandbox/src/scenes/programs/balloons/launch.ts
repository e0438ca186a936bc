import type { TickTime } from '@tickwise/loop'
import { box, circle, physicsOf } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import type { GameWorld } from './world.js'

export const TICKS_BETWEEN_LAUNCHES = 40
export const BALLOON_RADIUS = 32
export const CRATE_SIDE = 36

const balloonShape = circle(BALLOON_RADIUS)
const crateShape = box(CRATE_SIDE, CRATE_SIDE)

/** Sends up a balloon with a crate on a rope. */
export function launch(world: GameWorld, { tick }: TickTime) {
  const { Balloon, Crate } = world.components
  const physics = physicsOf(world)
  const x = world.random.range(200, 1000)

  const balloon = addEntity(world, Balloon)
  Balloon.lift[balloon] = world.random.range(1900, 2200)
  Balloon.colour[balloon] = tick / TICKS_BETWEEN_LAUNCHES
  physics.addBody(balloon, { x, y: 740, shape: balloonShape, linearDamping: 3 })

  const crate = addEntity(world, Crate)
  physics.addBody(crate, { x, y: 820, shape: crateShape })
  physics.addJoint(addEntity(world), {
    type: 'distance',
    a: balloon,
    b: crate,
    anchorA: { x: 0, y: BALLOON_RADIUS },
    anchorB: { x: 0, y: -CRATE_SIDE / 2 },
    limits: { upper: 70 },
  })
}
