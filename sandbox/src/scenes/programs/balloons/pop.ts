import { loopOf } from '@tickwise/loop'
import { physicsOf } from '@tickwise/physics-systems'
import { hasComponent, removeEntity } from 'bitecs'
import type { GameWorld } from './world.js'

/** Bursts balloons on the spikes, which takes their ropes too, and clears away what has left the picture. */
export function pop(world: GameWorld) {
  const { Balloon, Spikes } = world.components
  const { events, Body, Transform } = physicsOf(world)
  for (const { a, b } of events.contactBegin) {
    if (hasComponent(world, a, Spikes) && hasComponent(world, b, Balloon)) removeEntity(world, b)
  }
  for (const eid of loopOf(world).query([Body])) {
    if (Math.abs(Transform.y[eid] - 450) > 700) removeEntity(world, eid)
  }
}
