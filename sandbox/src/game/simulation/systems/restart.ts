import { loopOf } from '@tickwise/loop'
import { removeEntity } from 'bitecs'
import { buildLevel } from '../build-level.js'
import type { GameWorld } from '../world.js'

/** Starts the level again. A tick does it, so a replay has it and a rewind undoes it. */
export function restart(world: GameWorld): void {
  if (!world.input.pressed('restart')) return
  for (const eid of loopOf(world).query([world.components.Transform])) removeEntity(world, eid)
  buildLevel(world)
  world.pause.set(false)
}
