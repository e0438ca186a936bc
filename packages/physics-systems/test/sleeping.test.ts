import { box, circle } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { removeComponent, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene } from './scene.js'

test('a pyramid of 20 rows is asleep in 5 s', () => {
  const { loop, physics, floor, pyramid, Velocity } = createScene()
  floor()
  const boxes = pyramid(20)
  loop.step(300)
  expect(boxes.filter((eid) => !physics.isSleeping(eid) || Velocity.y[eid] !== 0)).toEqual([])
})

test('200 bouncy balls in a bin are asleep in 30 s', () => {
  const { loop, physics, body, floor } = createScene()
  floor()
  for (const x of [-6.5, 6.5]) body({ type: 'static', x, y: -50, shape: box(1, 100) })
  const balls = Array.from({ length: 200 }, (_, i) => {
    const row = Math.floor(i / 10)
    return body({
      x: (i % 10) * 1.1 - 5.1 + (row % 2) * 0.3,
      y: -1 - 1.1 * row,
      shape: circle(0.5),
      restitution: 0.8,
    })
  })
  loop.step(1800)
  expect(balls.filter((eid) => !physics.isSleeping(eid))).toEqual([])
})

function sleepingStack(options, loopOptions) {
  const scene = createScene(options, loopOptions)
  const ground = scene.floor()
  const stack = [0, 1, 2, 3, 4].map((i) => scene.body({ y: -i - 0.5, shape: box(1, 1) }))
  const bystander = scene.body({ x: 30, y: -10.5, shape: box(1, 1) })
  scene.body({ type: 'static', x: 30, y: -9.5, shape: box(3, 1) })
  scene.loop.step(2 * scene.loop.hz)
  expect([...stack, bystander].every(scene.physics.isSleeping)).toBe(true)
  return { ...scene, ground, stack, bystander }
}

describe('a sleeping stack falls, and another island sleeps on, after', () => {
  test.each([
    ['its lowest box is removed', ({ world, stack }) => removeEntity(world, stack[0])],
    [
      'its lowest box loses its Body',
      ({ world, physics, stack }) => removeComponent(world, stack[0], physics.Body),
    ],
    ['its lowest box is disabled', ({ physics, stack }) => physics.setBody(stack[0], { enabled: false })],
    [
      'its lowest box is written elsewhere',
      ({ Transform, stack }) => Transform.x.fill(9, stack[0], stack[1]),
    ],
    [
      'its lowest box shrinks',
      ({ physics, stack }) => physics.setCollider(stack[0], 0, { shape: box(1, 0.1) }),
    ],
    ['the floor is removed', ({ world, ground }) => removeEntity(world, ground)],
    ['the floor shrinks', ({ physics, ground }) => physics.setCollider(ground, 0, { shape: box(400, 0.1) })],
    ['the floor is offset', ({ physics, ground }) => physics.setCollider(ground, 0, { offset: { x: 300 } })],
    ['the floor loses its collider', ({ physics, ground }) => physics.removeCollider(ground, 0)],
    ['the floor changes its mask', ({ physics, ground }) => physics.setCollider(ground, 0, { mask: 2 })],
    ['the floor changes its layer', ({ physics, ground }) => physics.setCollider(ground, 0, { layer: 0 })],
    ['the floor becomes a sensor', ({ physics, ground }) => physics.setCollider(ground, 0, { sensor: true })],
    [
      'the floor opens downwards',
      ({ physics, ground }) => physics.setCollider(ground, 0, { oneWay: { x: 0, y: 1 } }),
    ],
    ['the floor becomes dynamic', ({ physics, ground }) => physics.setBody(ground, { type: 'dynamic' })],
    ['the floor is teleported', ({ world, ground }) => transformsOf(world).teleport(ground, { y: 20 })],
  ])('%s', (_, edit) => {
    const scene = sleepingStack()
    edit(scene)
    scene.loop.step(60)
    for (const i of [1, 2, 3, 4]) expect(scene.Transform.y[scene.stack[i]]).toBeGreaterThan(-i - 0.5 + 0.4)
    expect(scene.physics.isSleeping(scene.bystander)).toBe(true)
  })
})

describe('the whole stack is awake a tick after', () => {
  test.each([
    ['an impulse', ({ physics, stack }) => physics.applyImpulse(stack[4], 0.1, 0)],
    ['a force', ({ physics, stack }) => physics.applyForce(stack[4], 1, 0)],
    ['a torque', ({ physics, stack }) => physics.applyTorque(stack[4], 1)],
    ['a write to Velocity', ({ Velocity, stack }) => Velocity.x.fill(0.1, stack[4], stack[4] + 1)],
    ['a call of wake', ({ physics, stack }) => physics.wake(stack[0])],
    ['a change of gravity', ({ physics }) => Object.assign(physics, { gravity: { x: 1, y: 10 } })],
    ['a body lands on it', ({ body }) => body({ y: -5.5, shape: circle(0.5) })],
    [
      'a static body appears in it',
      ({ body }) => body({ type: 'static', x: 0.9, y: -0.5, shape: box(1, 1) }),
    ],
    ['a new joint', ({ joint, stack }) => joint({ type: 'revolute', b: stack[2] })],
  ])('%s', (_, edit) => {
    const scene = sleepingStack()
    edit(scene)
    scene.loop.step()
    expect(scene.stack.some(scene.physics.isSleeping)).toBe(false)
  })
})

// In one short tick a body gains less speed than counts as moving, so the edit itself must keep it awake.
describe('at 240 Hz, a body that was about to sleep still falls after', () => {
  test.each([
    ['its floor is removed', ({ world, ground }) => removeEntity(world, ground)],
    ['its joint is removed', ({ world, hinge }) => removeEntity(world, hinge)],
    ['gravity turns over', ({ physics }) => Object.assign(physics, { gravity: { x: 0, y: -10 } })],
  ])('%s', (name, edit) => {
    for (let ticks = 116; ticks < 132; ticks++) {
      const scene = createScene({}, { hz: 240, capacity: 64 })
      const crate = scene.body({ y: -0.5, shape: box(1, 1) })
      const support = name.includes('joint') ? scene.joint({ type: 'revolute', b: crate }) : scene.floor()
      scene.loop.step(ticks)
      edit({ ...scene, ground: support, hinge: support })
      scene.loop.step(240)
      expect(Math.abs(scene.Transform.y[crate])).toBeGreaterThan(4)
    }
  })
})

test('a slow kinematic body pushes a sleeper, and a slow lift lowers one', () => {
  const { loop, body, floor, Transform, Velocity } = createScene()
  floor()
  const crate = body({ y: -0.5, shape: box(1, 1) })
  body({ type: 'kinematic', x: -1.1, y: -0.6, shape: box(1, 1), velocity: { x: 0.03 } })
  const lift = body({ type: 'kinematic', x: 10, y: -5, shape: box(3, 1) })
  const rider = body({ x: 10, y: -6, shape: box(1, 1) })
  loop.step(120)
  Velocity.y[lift] = 0.03
  loop.step(1080)
  expect(Transform.x[crate]).toBeCloseTo(0.5, 1)
  expect(Transform.y[rider]).toBeCloseTo(-6 + 0.54, 1)
})

test('nothing sleeps with sleep off, and a body that cannot sleep keeps its island awake', () => {
  for (const [sleep, canSleep] of [
    [false, true],
    [true, false],
  ]) {
    const { loop, physics, body, floor } = createScene({ sleep })
    floor()
    const eids = [body({ y: -0.5, shape: box(1, 1) }), body({ y: -1.5, shape: box(1, 1), canSleep })]
    loop.step(180)
    expect(eids.some(physics.isSleeping)).toBe(false)
  }
})
