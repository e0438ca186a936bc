import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, createCharacters, createPhysics } from '@tickwise/physics-systems'
import * as ecs from 'bitecs'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createScene } from './scene.js'

function play(world) {
  const loop = createLoop(world)
  const physics = createPhysics(loop)
  createCharacters(loop).add(addEntity(world), { x: 500, shape: box(20, 20) })
  const crate = addEntity(world)
  physics.addBody(crate, { shape: box(20, 20) })
  const history = createHistory(loop)
  history.load(history.save())
  loop.step(2)
  expect([loop.query([physics.Body]).length, physics.Transform.y[crate] > 0]).toEqual([2, true])
  return loop
}

test.each([
  ['resetWorld', ecs.resetWorld],
  ['deleteWorld', ecs.deleteWorld],
])('a loop can be disposed of after %s', (name, end) => {
  const world = createWorld()
  const loop = play(world)
  end(world)
  loop.dispose()
  play(name === 'resetWorld' ? world : createWorld()).dispose()
})

test('30 loops on one world hold no more than one does', () => {
  const world = createWorld()
  function held() {
    // The first collection only finds the buffers, and the second waits for them to be freed.
    gc()
    gc()
    return process.memoryUsage().arrayBuffers
  }
  play(world).dispose()
  const before = held()
  for (let i = 0; i < 30; i++) play(world).dispose()
  // One loop's columns take 8 MB.
  expect(held() - before).toBeLessThan(16e6)
  expect(ecs.getAllEntities(world).length).toBe(62)
})

test('removeQuery leaves no body or joint behind its entity', () => {
  const { world, loop, physics, Transform, Velocity, body, joint } = createScene()
  const [a, b] = [0, 5].map((x) => body({ x, shape: box(1, 1) }))
  const weld = joint({ type: 'weld', b })
  ecs.removeQuery(world, [physics.Body, Transform, Velocity])
  ecs.removeQuery(world, [physics.Joint])
  removeEntity(world, a)
  removeEntity(world, weld)
  expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([])
  loop.step(10)
  expect(Transform.y[b]).toBeGreaterThan(0.1)
})

test('a body that an observer gives to an entity on its way out goes with it', () => {
  const { world, physics } = createScene()
  const Egg = {}
  ecs.observe(world, ecs.onRemove(Egg), (eid) => physics.addBody(eid, { shape: box(1, 1) }))
  removeEntity(world, addEntity(world, Egg))
  expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([])
})
