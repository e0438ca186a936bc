import { loopOf, sin, type TickTime } from '@tickwise/loop'
import { physicsOf } from '@tickwise/physics-systems'
import type { GameWorld } from './world.js'

/** Lifts balloons, and blows them about with a wind that varies with height. */
export function float(world: GameWorld, { dt, elapsed }: TickTime) {
  const { Balloon } = world.components
  const { Transform, Velocity } = physicsOf(world)
  for (const eid of loopOf(world).query([Balloon])) {
    Velocity.x[eid] += 350 * sin(elapsed + Transform.y[eid] / 120) * dt
    Velocity.y[eid] -= Balloon.lift[eid] * dt
  }
}
