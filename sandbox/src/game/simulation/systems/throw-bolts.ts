import type { TickTime } from '@tickwise/loop'
import { circle } from '@tickwise/physics-systems'
import { set } from 'bitecs'
import { Layer } from '../layers.js'
import { spawn } from '../spawn.js'
import { cue, type GameWorld } from '../world.js'

const SECONDS_BETWEEN_THROWS = 0.35
const BOLT = {
  shape: circle(5),
  mass: 0.25,
  restitution: 0.7,
  gravityScale: 0.55,
  bullet: true,
  layer: Layer.BOLT,
  mask: Layer.WORLD | Layer.TRIGGER,
}

export function throwBolts(world: GameWorld, { dt }: TickTime): void {
  const { Bolt, Fleeting, Hero, Transform, Velocity } = world.components
  const { hero } = world.progress
  Hero.reload[hero] = Math.max(0, Hero.reload[hero] - dt)
  const isAsked = world.input.held('throw') || world.input.pressed('throw')
  if (!isAsked || Hero.reload[hero] > 0 || Hero.brokenFor[hero] > 0) return
  Hero.reload[hero] = SECONDS_BETWEEN_THROWS
  const facing = Hero.facing[hero]
  const velocity = { x: facing * 430 + Velocity.x[hero] / 2, y: -130, angular: facing * 20 }
  const place = { x: Transform.x[hero] + facing * 3, y: Transform.y[hero] - 2 }
  spawn(world, { ...place, velocity, ...BOLT }, Bolt, set(Fleeting, { timeLeft: 0.9 }))
  cue(world, 'throw', hero)
}
