import type { Scene } from './scene.js'
import { fallingBodies } from './scenes/falling-bodies.js'

/** Every scene, under its heading. The first is the one that the sandbox opens with. */
export const gallery: Record<string, Scene[]> = {
  'Start here': [fallingBodies],
}

export const scenes = Object.values(gallery).flat()
