import { loopOf, type TickTime } from '@tickwise/loop'
import { circle } from '@tickwise/physics-systems'
import { set } from 'bitecs'
import { FOR_HERO_AND_BOLTS } from '../layers.js'
import { spawn } from '../spawn.js'
import { cue, type GameWorld } from '../world.js'

export const SECONDS_BETWEEN_SHOTS = 2.6
const BALL = { type: 'kinematic', shape: circle(9), velocity: { x: -150 }, ...FOR_HERO_AND_BOLTS } as const

export function fireCannons(world: GameWorld, { dt }: TickTime): void {
  const { Cannon, Cannonball, Fleeting, Foe, Harmful, Transform } = world.components
  for (const eid of loopOf(world).query([Cannon])) {
    Cannon.reload[eid] -= dt
    if (Cannon.reload[eid] > 0) continue
    Cannon.reload[eid] += SECONDS_BETWEEN_SHOTS
    const body = { x: Transform.x[eid] - 18, y: Transform.y[eid], ...BALL }
    cue(world, 'fire', spawn(world, body, Cannonball, Harmful, Foe, set(Fleeting, { timeLeft: 2.4 })))
  }
}
