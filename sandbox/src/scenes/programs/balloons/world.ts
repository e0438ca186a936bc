import { createLoop, createRandom } from '@tickwise/loop'
import { createPhysics } from '@tickwise/physics-systems'
import { createWorld } from 'bitecs'
import { onWarning } from '../../../warnings.js'

export function createGameWorld() {
  const components = {
    /** `lift` is in units/s², and `colour` counts up from one balloon to the next. */
    Balloon: { lift: [] as number[], colour: [] as number[] },
    Crate: {},
    Spikes: {},
  }
  const world = createWorld({ components })
  const loop = createLoop(world, { onWarning })
  for (const [name, component] of Object.entries(components)) loop.registerComponent(name, component)
  createPhysics(loop)
  return Object.assign(world, { random: createRandom(loop) })
}

export type GameWorld = ReturnType<typeof createGameWorld>
