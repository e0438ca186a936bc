import { type Loop, registerResource } from '@tickwise/loop'
import type { Physics, Vector } from '@tickwise/physics-systems'
import { addEntity, hasComponent, removeEntity } from 'bitecs'
import { figures } from '../props/figures.js'
import { nthColour } from '../props/palette.js'
import { propsOf } from '../props/props.js'
import type { Simulation } from '../scene.js'

/** What the pointer asks of the simulation, at a point of the world. It travels as input, so replays have it. */
export interface HandCommand extends Vector {
  type: `hand:${'grab' | 'move' | 'release' | Spawnable}`
}

export const SPAWNABLE = ['box', 'ball', 'capsule'] as const
export type Spawnable = (typeof SPAWNABLE)[number]

export interface Hand {
  send(command: HandCommand): void
  /** The joint that drags a body, or 0. */
  joint(): number
}

/** In metres: how near the pointer must be to a body, so that small ones are easy to catch. */
const REACH = 0.12

/** Lets commands drag and spawn the bodies of a world. */
export function addHand(loop: Loop, physics: Physics, input: NonNullable<Simulation['input']>): Hand {
  const { world } = loop
  const { define } = propsOf(world)
  const metre = physics.unitsPerMeter
  const state = registerResource(loop, 'hand', { joint: 0, spawned: 0 })
  const spawners = new Map([
    ['hand:box', define(figures.box(0.4 * metre, 0.4 * metre))],
    ['hand:ball', define(figures.ball(0.2 * metre))],
    ['hand:capsule', define(figures.capsule(0.13 * metre, 0.56 * metre))],
  ])

  function joint() {
    const eid = loop.resolve(state.joint)
    return eid && hasComponent(world, eid, physics.Joint) ? eid : 0
  }

  function release() {
    if (joint()) removeEntity(world, joint())
  }

  function grab({ x, y }: Vector) {
    release()
    const reach = REACH * metre
    const near = { minX: x - reach, minY: y - reach, maxX: x + reach, maxY: y + reach }
    const candidates = [...physics.overlapPoint({ x, y }), ...physics.overlapBox(near)]
    const body = candidates.find((eid) => physics.getBody(eid).type === 'dynamic')
    if (!body) return
    const eid = addEntity(world)
    physics.addJoint(eid, { type: 'target', b: body, target: { x, y } })
    state.joint = loop.ref(eid)
  }

  function obeyHand() {
    for (const command of input.commands()) {
      // A command can be the scene's own, or anything at all from a file.
      const { type, x, y } = Object(command) as HandCommand
      if (!Number.isFinite(x) || !Number.isFinite(y)) continue
      if (type === 'hand:grab') grab({ x, y })
      else if (type === 'hand:release') release()
      else if (type === 'hand:move' && joint()) physics.setJoint(joint(), { target: { x, y } })
      else spawners.get(type)?.({ x, y, tint: nthColour(state.spawned++) })
    }
  }

  // A game that pauses in the middle of a drag must not miss the release.
  loop.addSystem('fixed', obeyHand, { whilePaused: true })

  return { send: input.send, joint }
}
