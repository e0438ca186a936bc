// game.ts: the simulation, which also runs headless

import { createLoop, type TickTime } from '@tickwise/loop'
import { box, createPhysics, physicsOf } from '@tickwise/physics-systems'
import { addComponent, addEntity, createWorld, type World } from 'bitecs'

export const world = createWorld()
export const loop = createLoop(world)
export const Crate = loop.defineComponent('Crate', { drift: 'f32' }, { drift: 50 })
const physics = createPhysics(loop)

function wind(world: World, { dt }: TickTime) {
  const { Velocity } = physicsOf(world)
  for (const eid of loop.query([Crate, Velocity])) Velocity.x[eid] += Crate.drift[eid] * dt
}
loop.addSystem('fixed', wind)

const crate = addEntity(world)
addComponent(world, crate, Crate)
physics.addBody(crate, { x: 100, y: 0, shape: box(32, 32) })
