import { cos, loopOf, sin, type TickTime } from '@tickwise/loop'
import { physicsOf, type Vector } from '@tickwise/physics-systems'
import type { GameWorld } from '../world.js'

/** Where an entity's orbit has it, some seconds into the level. It goes clockwise from the left. */
export function placeInOrbit({ components: { Orbit } }: GameWorld, eid: number, seconds: number): Vector {
  const angle = 2 * Math.PI * (seconds / Orbit.period[eid] + Orbit.phase[eid])
  return {
    x: Orbit.x[eid] - Orbit.reachX[eid] * cos(angle),
    y: Orbit.y[eid] - Orbit.reachY[eid] * sin(angle),
  }
}

/** Seconds since the level began. Unlike the clock on the screen, they go on after the goal. */
export const levelTime = ({ progress }: GameWorld) => progress.seconds + Math.max(0, progress.wonFor)

/** Moves platforms and wasps. `moveTo` gives them a velocity, so that they carry what rides on them. */
export function followOrbits(world: GameWorld, { dt }: TickTime): void {
  for (const eid of loopOf(world).query([world.components.Orbit])) {
    physicsOf(world).moveTo(eid, placeInOrbit(world, eid, levelTime(world) + dt))
  }
}
