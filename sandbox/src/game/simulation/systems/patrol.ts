import { loopOf } from '@tickwise/loop'
import { physicsOf } from '@tickwise/physics-systems'
import { Layer } from '../layers.js'
import type { GameWorld } from '../world.js'

const SPEED = 52
const DOWN = { x: 0, y: 1 }
const GROUND = { mask: Layer.WORLD }

/** Beetles walk until they come to a wall, a slope or an edge, and turn round. */
export function patrol(world: GameWorld): void {
  const { Beetle, Character, Transform, Velocity } = world.components
  for (const eid of loopOf(world).query([Beetle])) {
    const ahead = { x: Transform.x[eid] + Beetle.facing[eid] * 16, y: Transform.y[eid] }
    const floor = physicsOf(world).raycast(ahead, DOWN, 16, GROUND)
    const isFlatAhead = floor !== null && Math.abs(floor.normal.x) < 0.1
    if (Character.onWall[eid] || (Character.onGround[eid] && !isFlatAhead)) Beetle.facing[eid] *= -1
    Velocity.x[eid] = Beetle.facing[eid] * SPEED
  }
}
