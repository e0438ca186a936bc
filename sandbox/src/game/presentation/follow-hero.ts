import { loopOf } from '@tickwise/loop'
import { type Camera, createCamera, type Renderer } from '@tickwise/render-pixi'
import { HEIGHT, TILE, WIDTH } from '../simulation/level.js'
import type { GameWorld } from '../simulation/world.js'

/** The least that is in view, in tiles, unless that would make the hero too small to see. */
const SIGHT = { width: 14, height: 13.5 }
const MIN_ZOOM = 0.66
/** Tiles shown below the level on an upright screen, so that thumbs do not cover the ground. */
const THUMB_ROOM = 2
const BOUNDS = { minX: 0, minY: -2 * HEIGHT, maxX: WIDTH, maxY: HEIGHT }
const UPRIGHT_BOUNDS = { ...BOUNDS, maxY: HEIGHT + THUMB_ROOM * TILE }

export function followHero(
  world: GameWorld,
  renderer: Renderer,
  screen: { width: number; height: number },
): Camera {
  const camera = createCamera(renderer, {
    damping: 0.16,
    deadZone: { width: 0, height: 56 },
  })
  let followed = 0
  loopOf(world).addSystem('input', function aimCamera(_, { delta }) {
    const { hero, wonFor } = world.progress
    // A restart makes another hero.
    const ref = loopOf(world).ref(hero)
    if (ref !== followed) camera.follow(hero)
    followed = ref
    const fit = Math.min(screen.width / SIGHT.width, screen.height / SIGHT.height) / TILE
    camera.zoom = Math.max(MIN_ZOOM, fit)
    camera.bounds = screen.height > screen.width ? UPRIGHT_BOUNDS : BOUNDS
    const ahead = wonFor < 0 ? world.components.Hero.facing[hero] * 64 : 0
    const ease = 1 - Math.exp(-delta * 2)
    const { x, y } = camera.offset
    camera.offset = { x: x + (ahead - x) * ease, y: y + ((wonFor < 0 ? -20 : -165) - y) * ease }
  })
  return camera
}
