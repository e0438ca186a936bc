import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, circle, createPhysics } from '@tickwise/physics-systems'
import { addEntity, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { createScene } from './scene.js'

test('physics.sleep = false wakes bodies and keeps them awake, and writing what is set already wakes none', () => {
  const { loop, physics, body, floor } = createScene()
  floor()
  const crate = body({ y: -0.5, shape: box(1, 1) })
  loop.step(90)
  Object.assign(physics, { gravity: physics.gravity, sleep: true, hitThreshold: 3 })
  expect(physics.isSleeping(crate)).toBe(true)
  physics.sleep = false
  loop.step(90)
  expect(physics.isSleeping(crate)).toBe(false)
  physics.sleep = true
  loop.step(90)
  expect(physics.isSleeping(crate)).toBe(true)
})

test.each([
  [0, true],
  [50, false],
])('with both thresholds set to %d, whether a ball hits and bounces is %s', (threshold, expected) => {
  const { physics, body, floor, track, Velocity } = createScene()
  physics.restitutionThreshold = physics.hitThreshold = threshold
  floor()
  const ball = body({ y: -3, shape: circle(0.5), restitution: 1 })
  const ticks = track(60, () => [physics.events.hit.length > 0, Velocity.y[ball] < -3])
  expect([ticks.some(([hit]) => hit), ticks.some(([, rises]) => rises)]).toEqual([expected, expected])
})

test('a load brings back the settings', () => {
  const settings = {
    gravity: { x: 1, y: 2 },
    substeps: 2,
    sleep: false,
    restitutionThreshold: 3,
    hitThreshold: 4,
  }
  const [from, to] = [createScene(), createScene()]
  Object.assign(from.physics, settings)
  createHistory(to.loop).load(createHistory(from.loop).save())
  expect(to.physics).toMatchObject(settings)
})

test('a game with a Position and a Velocity of its own can adopt physics, and save both', () => {
  const own = { Position: { x: [] }, Velocity: { x: [] } }
  const world = createWorld({ components: own })
  const loop = createLoop(world, { capacity: 64 })
  loop.registerComponent('Position', own.Position)
  loop.registerComponent('Drift', own.Velocity)
  const physics = createPhysics(loop)
  const history = createHistory(loop)
  const eid = addEntity(world, own.Position, own.Velocity)
  own.Velocity.x[eid] = 7
  physics.addBody(eid, { velocity: { x: 60 } })
  loop.step()
  const save = history.save()
  own.Velocity.x[eid] = physics.Velocity.x[eid] = 0
  history.load(save)
  expect([own.Velocity.x[eid], physics.Velocity.x[eid], own.Position.x[eid]]).toEqual([7, 60, 0])
  loop.dispose()
})

test('the types promise what the values have', () => {
  const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url))
  const tsc = pathOf('../../../node_modules/typescript/bin/tsc')
  const { status, stdout } = spawnSync(process.execPath, [tsc, '-p', pathOf('types')])
  expect([String(stdout), status]).toEqual(['', 0])
})
