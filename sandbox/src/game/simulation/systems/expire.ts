import { loopOf, type TickTime } from '@tickwise/loop'
import { removeEntity } from 'bitecs'
import { HEIGHT } from '../level.js'
import { cue, type GameWorld } from '../world.js'

/** Removes what has had its time, and crates that have sunk out of sight. */
export function expire(world: GameWorld, { dt }: TickTime): void {
  const { Crate, Fleeting, Transform } = world.components
  const { query } = loopOf(world)
  for (const eid of query([Fleeting])) {
    Fleeting.timeLeft[eid] -= dt
    if (Fleeting.timeLeft[eid] > 0) continue
    cue(world, 'fizzle', eid)
    removeEntity(world, eid)
  }
  for (const eid of query([Crate])) if (Transform.y[eid] > HEIGHT + 100) removeEntity(world, eid)
}
