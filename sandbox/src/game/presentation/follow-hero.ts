import { loopOf } from '@tickwise/loop'
import { type Camera, createCamera, type Renderer } from '@tickwise/render-pixi'
import { HEIGHT, TILE, WIDTH } from '../simulation/level.js'
import type { GameWorld } from '../simulation/world.js'

/** The least that is in view, in tiles. */
const SIGHT = { width: 14, height: 13.5 }

export function followHero(
  world: GameWorld,
  renderer: Renderer,
  screen: { width: number; height: number },
): Camera {
  const camera = createCamera(renderer, {
    damping: 0.16,
    deadZone: { width: 0, height: 56 },
    bounds: { minX: 0, minY: -2 * HEIGHT, maxX: WIDTH, maxY: HEIGHT },
  })
  let followed = 0
  loopOf(world).addSystem('input', function aimCamera(_, { delta }) {
    const { hero, wonFor } = world.progress
    // A restart makes another hero.
    const ref = loopOf(world).ref(hero)
    if (ref !== followed) camera.follow(hero)
    followed = ref
    camera.zoom = Math.min(screen.width / (SIGHT.width * TILE), screen.height / (SIGHT.height * TILE))
    const ahead = wonFor < 0 ? world.components.Hero.facing[hero] * 64 : 0
    const ease = 1 - Math.exp(-delta * 2)
    camera.offset.x += (ahead - camera.offset.x) * ease
    camera.offset.y += ((wonFor < 0 ? -20 : -165) - camera.offset.y) * ease
  })
  return camera
}
