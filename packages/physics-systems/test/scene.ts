import { createLoop } from '@tickwise/loop'
import { box, createPhysics } from '@tickwise/physics-systems'
import { addEntity, createWorld } from 'bitecs'
import { onTestFinished } from 'vitest'

/** A world in metres with gravity 10 along +y, disposed of when the test ends. */
export function createScene(options = {}, loopOptions = {}) {
  const world = createWorld()
  const loop = createLoop(world, { capacity: 8192, ...loopOptions })
  const warnings = []
  const onWarning = (message) => warnings.push(message)
  const physics = createPhysics(loop, { unitsPerMeter: 1, gravity: { x: 0, y: 10 }, onWarning, ...options })
  onTestFinished(() => loop.dispose())

  function body(definition) {
    const eid = addEntity(world)
    physics.addBody(eid, definition)
    return eid
  }

  function joint(definition) {
    const eid = addEntity(world)
    physics.addJoint(eid, definition)
    return eid
  }

  /** A floor whose top is at y = 0. */
  const floor = (definition = {}) => body({ type: 'static', y: 0.5, shape: box(400, 1), ...definition })

  /** Unit boxes on y = 0, bottom row first, so the last is the top. */
  function pyramid(base) {
    const shape = box(1, 1)
    return Array.from({ length: base }, (_, row) =>
      Array.from({ length: base - row }, (_, i) =>
        body({ x: i + (row - base + 1) / 2, y: -row - 0.5, shape }),
      ),
    ).flat()
  }

  const { Transform, Velocity } = physics
  return { world, loop, physics, Transform, Velocity, warnings, body, joint, floor, pyramid }
}

export const WEIGHTLESS = { gravity: { x: 0, y: 0 } }
