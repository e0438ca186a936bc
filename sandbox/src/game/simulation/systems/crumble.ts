import { loopOf, type TickTime } from '@tickwise/loop'
import { physicsOf } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { cue, type GameWorld } from '../world.js'

// In seconds since it was stood on.
export const FALLS_AT = 0.55
const RETURNS_AT = 3

/** Cracked stone shakes under the hero, falls, and comes back. */
export function crumble(world: GameWorld, { dt }: TickTime): void {
  const { Character, Crumbling, Velocity } = world.components
  const loop = loopOf(world)
  const { setBody, setCollider } = physicsOf(world)
  const underfoot = loop.resolve(Character.ground[world.progress.hero])
  for (const eid of loop.query([Crumbling])) {
    const before = Crumbling.age[eid]
    if (before === 0 && eid !== underfoot) continue
    Crumbling.age[eid] += dt
    if (Crumbling.age[eid] >= RETURNS_AT) {
      Crumbling.age[eid] = 0
      setBody(eid, { type: 'static' })
      setCollider(eid, 0, { mask: ~0 })
      transformsOf(world).teleport(eid, { x: Crumbling.x[eid], y: Crumbling.y[eid], rotation: 0 })
    } else if (before < FALLS_AT && Crumbling.age[eid] >= FALLS_AT) {
      setBody(eid, { type: 'dynamic' })
      setCollider(eid, 0, { mask: 0 })
      Velocity.angular[eid] = eid % 2 ? 2 : -2
      cue(world, 'crumble', eid)
    }
  }
}
