import type { Loop } from '@tickwise/loop'
import type { Camera, Renderer } from '@tickwise/render-pixi'
import type { Container } from 'pixi.js'
import { levelTime } from '../simulation/systems/follow-orbits.js'
import type { GameWorld } from '../simulation/world.js'
import type { Paint } from './art/easel.js'

/** What the parts of the presentation share. */
export interface View {
  world: GameWorld
  loop: Loop
  renderer: Renderer
  camera: Camera
  paint: Paint
  /** Back to front. */
  layers: Record<'scenery' | 'things' | 'terrain' | 'actors' | 'front', Container>
}

/** The level's time as drawn, in seconds. Animations that follow it pause and rewind with the game. */
export function drawnTime({ world, loop }: View): number {
  return levelTime(world) + (loop.gamePaused ? 0 : (loop.alpha - 1) * loop.dt)
}

/** Whether something of this half width may be on screen. */
export function isInSight({ camera }: View, x: number, reach: number): boolean {
  const { minX, maxX } = camera.visibleBounds(bounds)
  return x + reach > minX && x - reach < maxX
}

const bounds = { minX: 0, minY: 0, maxX: 0, maxY: 0 }
