import { physicsOf } from '@tickwise/physics-systems'
import { hasComponent, removeEntity } from 'bitecs'
import { cue, type GameWorld } from '../world.js'
import { levelTime } from './follow-orbits.js'
import { launchHero } from './steer-hero.js'

const POINTS = { cog: 25, ruby: 500, goal: 1000, secondSaved: 10 }
/** Seconds. Each one under this is worth points. */
const PAR = 240
/** It throws the hero nine tiles up. */
const SPRING_SPEED = 930

/** Pickups, springs, lanterns and the goal. */
export function touchThings(world: GameWorld): void {
  const { progress } = world
  const { Cog, Goal, Lantern, Ruby, Spring, Transform } = world.components
  for (const { a: thing, b: visitor } of physicsOf(world).events.sensorEnter) {
    if (thing === 0 || visitor !== progress.hero) continue
    if (hasComponent(world, thing, Cog)) {
      progress.cogs++
      collect(world, thing, 'cog')
    } else if (hasComponent(world, thing, Ruby)) {
      progress.rubies++
      collect(world, thing, 'ruby')
    } else if (hasComponent(world, thing, Spring)) {
      launchHero(world, SPRING_SPEED)
      Spring.firedAt[thing] = levelTime(world)
      cue(world, 'spring', thing)
    } else if (hasComponent(world, thing, Lantern) && !Lantern.isLit[thing]) {
      Lantern.isLit[thing] = 1
      progress.homeX = Transform.x[thing]
      progress.homeY = Transform.y[thing]
      cue(world, 'lantern', thing)
    } else if (hasComponent(world, thing, Goal) && progress.wonFor < 0) {
      progress.wonFor = 0
      progress.score += POINTS.goal + POINTS.secondSaved * Math.max(0, PAR - Math.ceil(progress.seconds))
      cue(world, 'win', thing)
    }
  }
}

function collect(world: GameWorld, eid: number, kind: 'cog' | 'ruby'): void {
  world.progress.score += POINTS[kind]
  cue(world, kind, eid)
  removeEntity(world, eid)
}
