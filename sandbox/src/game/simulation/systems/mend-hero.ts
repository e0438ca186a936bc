import type { TickTime } from '@tickwise/loop'
import { physicsOf } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { WATER } from '../level.js'
import { cue, type GameWorld } from '../world.js'

/** Seconds: long enough to think of rewinding. */
const BROKEN_TIME = 1.8
const PENALTY = 100

export function breakHero(world: GameWorld, how: 'break' | 'splash'): void {
  const { progress } = world
  const { Hero } = world.components
  if (Hero.brokenFor[progress.hero] > 0 || progress.wonFor >= 0) return
  Hero.brokenFor[progress.hero] = BROKEN_TIME
  physicsOf(world).setBody(progress.hero, { enabled: false })
  progress.breaks++
  progress.score = Math.max(0, progress.score - PENALTY)
  cue(world, how, progress.hero)
}

/** Notices a hero in the water, and puts a broken one back at the last lantern. */
export function mendHero(world: GameWorld, { dt }: TickTime): void {
  const { Hero, Transform, Velocity } = world.components
  const { hero, homeX, homeY } = world.progress
  if (Transform.y[hero] > WATER + 12) breakHero(world, 'splash')
  if (Hero.brokenFor[hero] === 0) return
  Hero.brokenFor[hero] = Math.max(0, Hero.brokenFor[hero] - dt)
  if (Hero.brokenFor[hero] > 0) return
  transformsOf(world).teleport(hero, { x: homeX, y: homeY })
  Velocity.x[hero] = Velocity.y[hero] = 0
  physicsOf(world).setBody(hero, { enabled: true })
  cue(world, 'lantern', hero)
}
