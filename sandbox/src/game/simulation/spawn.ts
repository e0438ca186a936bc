import { type BodyDefinition, physicsOf } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import type { GameWorld } from './world.js'

/** Makes an entity with a body and components, which may come from bitECS's `set`. */
export function spawn(world: GameWorld, body: BodyDefinition, ...components: object[]): number {
  const eid = addEntity(world, ...components)
  physicsOf(world).addBody(eid, body)
  return eid
}
