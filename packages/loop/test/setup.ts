import { createLoop, storePrevious } from '@tickwise/loop'
import { createWorld } from 'bitecs'
import { internalsOf } from '../src/internals.js'

/** A loop whose `frames` collects the `time` of every rendered frame. */
export function setup(options = {}) {
  const world = createWorld()
  const loop = createLoop(world, { capacity: 1024, ...options })
  const frames = []
  loop.addSystem('draw', (_, time) => void frames.push({ ...time }))
  /** Runs a frame, and returns how many ticks it had. */
  const ticksAt = (now) => {
    const before = loop.tick
    loop.frame(now)
    return loop.tick - before
  }
  return { world, loop, frames, ticksAt }
}

/** What history would be given under a name. */
export const stateOf = (loop, name) => internalsOf(loop.world).states.get(name)

/** Does to the tick what a restore does, and tells the loop's callbacks. */
export function rewindTo(loop, tick) {
  loop.tick = tick
  storePrevious(loop.world)
  for (const callback of internalsOf(loop.world).restoreCallbacks) callback()
}

export const viaJson = (data) => JSON.parse(JSON.stringify(data))
