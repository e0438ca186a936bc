import { createLoop } from '@tickwise/loop'
import { box, createPhysics } from '@tickwise/physics-systems'
import { addEntity, createWorld } from 'bitecs'
import { onTestFinished } from 'vitest'

/** A world in metres with gravity 10 along +y, disposed of when the test ends. */
export function createScene(options = {}, loopOptions = {}) {
  const world = createWorld()
  const warnings = []
  const onWarning = (message) => warnings.push(message)
  const loop = createLoop(world, { capacity: 8192, onWarning, ...loopOptions })
  const physics = createPhysics(loop, { unitsPerMeter: 1, gravity: { x: 0, y: 10 }, ...options })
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

  /** Steps, and returns what `read` gave after each tick. */
  function track(ticks, read) {
    return Array.from({ length: ticks }, () => {
      loop.step()
      return read()
    })
  }

  /** Steps, and returns the begins, ends, enters and exits as 'kind a b'. */
  const pairEvents = (ticks) =>
    track(ticks, () =>
      ['contactBegin', 'contactEnd', 'sensorEnter', 'sensorExit'].flatMap((kind) =>
        Array.from(physics.events[kind], ({ a, b }) => `${kind} ${a} ${b}`),
      ),
    ).flat()

  const { Transform, Velocity } = physics
  const helpers = { body, joint, floor, pyramid, track, pairEvents }
  return { world, loop, physics, Transform, Velocity, warnings, ...helpers }
}

export const WEIGHTLESS = { gravity: { x: 0, y: 0 } }

/** Points from x, y, x, y... */
export const points = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }))

/** The tiles of a room of 20 × 20, with walls one tile thick. */
export const ROOM_TILES = Array.from({ length: 22 }, (_, row) =>
  Array.from({ length: 22 }, (_, column) => Number(row % 21 === 0 || column % 21 === 0)),
)

/** The greatest magnitude among some numbers. */
export const largest = (numbers) => Math.max(...numbers.map(Math.abs))
