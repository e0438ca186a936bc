// A game whose answers are known beforehand. The tests copy this folder to a project outside the checkout.
import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { createSession } from '@tickwise/loop/rollback'
import { box, createPhysics } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, createWorld } from 'bitecs'

/** A crate above a floor whose top is at y = 180, and a weightless puck that goes right by 10 units a tick. */
export function createGame() {
  const world = createWorld()
  const loop = createLoop(world, { hz: 50, smoothing: false })
  const physics = createPhysics(loop, { gravity: { x: 0, y: 1000 } })
  const Crate = loop.defineComponent('Crate')
  const Puck = loop.defineComponent('Puck')
  const crate = addEntity(world, Crate)
  const puck = addEntity(world, Puck)
  physics.addBody(addEntity(world), { type: 'static', x: 128, y: 190, shape: box(256, 20) })
  physics.addBody(crate, { x: 200, y: 80, shape: box(32, 32) })
  physics.addBody(puck, { x: 20, y: 20, gravityScale: 0, velocity: { x: 500 }, shape: box(16, 16) })
  return { world, loop, physics, Crate, Puck, crate, puck }
}

export function simulate() {
  const { world, loop, physics, crate } = createGame()
  const { Transform } = transformsOf(world)
  const history = createHistory(loop)
  loop.step(10)
  const falling = { y: Transform.y[crate], speed: physics.Velocity.y[crate] }
  const snapshot = history.snapshot()
  loop.step(90)
  const landed = { y: Transform.y[crate], hash: history.hash() }
  history.restore(snapshot)
  const restored = { y: Transform.y[crate], tick: loop.tick }
  loop.step(90)
  return { falling, landed, restored, hashAgain: history.hash(), createSession: typeof createSession }
}
