import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, createPhysics } from '@tickwise/physics-systems'
import { addEntity, createWorld } from 'bitecs'

/** A world in metres, with its history. Warnings are collected. */
export function setup(options = {}, loopOptions = {}, historyOptions = {}) {
  const world = createWorld()
  const warnings = []
  const onWarning = (message) => void warnings.push(message)
  const loop = createLoop(world, { capacity: 1024, onWarning, ...loopOptions })
  const physics = createPhysics(loop, { unitsPerMeter: 1, gravity: { x: 0, y: 10 }, ...options })
  const history = createHistory(loop, historyOptions)

  function spawn(definition) {
    const eid = addEntity(world)
    physics.addBody(eid, definition)
    return eid
  }
  function join(definition) {
    const eid = addEntity(world)
    physics.addJoint(eid, definition)
    return eid
  }
  /** A floor whose top is at y = 0. */
  const addFloor = () => spawn({ type: 'static', y: 0.5, shape: box(100, 1) })
  /** Unit boxes, the lowest first, each `lean` to the right of the one below. */
  const addStack = (count, x = 0, lean = 0) =>
    Array.from({ length: count }, (_, i) => spawn({ x: x + i * lean, y: -0.5 - i, shape: box(1, 1) }))

  return { world, loop, physics, history, warnings, spawn, join, addFloor, addStack }
}
