import { box, circle, polygon } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, hasComponent, removeComponent, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene, largest, points, WEIGHTLESS } from './scene.js'

describe('settings', () => {
  test('damping takes speed and spin down by e in its time', () => {
    const { loop, body, Velocity } = createScene(WEIGHTLESS)
    const eid = body({
      shape: box(1, 1),
      linearDamping: 1,
      angularDamping: 2,
      velocity: { x: 9, angular: 9 },
    })
    loop.step(60)
    expect(Velocity.x[eid]).toBeCloseTo(9 / Math.E, 1)
    expect(Velocity.angular[eid]).toBeCloseTo(9 / Math.E ** 2, 1)
  })

  test('gravity is scaled for each body, and can change', () => {
    const { loop, physics, body, Velocity } = createScene()
    const eids = [0, -0.5, 2].map((gravityScale, i) => body({ x: 9 * i, shape: box(1, 1), gravityScale }))
    loop.step(60)
    physics.gravity = { x: 1, y: 0 }
    loop.step(60)
    for (const [i, scale] of [0, -0.5, 2].entries()) {
      expect(Velocity.y[eids[i]]).toBeCloseTo(10 * scale, 3)
      expect(Velocity.x[eids[i]]).toBeCloseTo(scale, 3)
    }
  })

  test('a given mass scales the inertia, and null takes it back', () => {
    const { physics, body } = createScene()
    const eid = body({ shape: box(1, 1), mass: 12 })
    expect(physics.getBody(eid)).toMatchObject({ mass: 12, inertia: expect.closeTo(2, 5) })
    physics.setBody(eid, { mass: null })
    expect(physics.getBody(eid).mass).toBe(1)
  })

  test('a fixed rotation resists torques, impulses and writes', () => {
    const { loop, physics, body, Transform, Velocity } = createScene()
    const eid = body({ shape: box(1, 1), rotation: 0.5, fixedRotation: true })
    physics.applyTorque(eid, 5)
    physics.applyImpulse(eid, 1, 0, { x: 0, y: 1 })
    Velocity.angular[eid] = 3
    loop.step(10)
    expect([Transform.rotation[eid], Velocity.angular[eid]]).toEqual([0.5, 0])
  })

  test('a static box made dynamic has its mass, and falls', () => {
    const { loop, physics, body, Velocity } = createScene()
    const eid = body({ type: 'static', shape: box(1, 1), density: 2 })
    loop.step(10)
    physics.setBody(eid, { type: 'dynamic' })
    loop.step(60)
    expect(physics.getBody(eid).mass).toBe(2)
    expect(Velocity.y[eid]).toBeCloseTo(10, 3)
  })

  test('a falling box made kinematic coasts, and made static stops', () => {
    const { loop, physics, body, Transform, Velocity } = createScene()
    const eid = body({ shape: box(1, 1), velocity: { y: 2 } })
    physics.setBody(eid, { type: 'kinematic' })
    loop.step(60)
    physics.setBody(eid, { type: 'static' })
    loop.step(60)
    expect(Transform.y[eid]).toBeCloseTo(2, 4)
    expect(Velocity.y[eid]).toBe(0)
  })

  test('a disabled body waits, unseen, and goes on as it was', () => {
    const { loop, physics, body, Transform } = createScene(WEIGHTLESS)
    const eid = body({ shape: box(1, 1), velocity: { x: 2 }, enabled: false })
    loop.step(60)
    expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([])
    Transform.y[eid] = 5
    physics.setBody(eid, { enabled: true })
    loop.step(60)
    expect(physics.overlapPoint({ x: 2, y: 5 })).toEqual([eid])
  })
})

describe('pushes', () => {
  test('an impulse at a point shows in Velocity at once', () => {
    const { physics, body, Velocity } = createScene()
    const eid = body({ x: 5, shape: box(1, 1), density: 6 })
    physics.applyImpulse(eid, 0, 12, { x: 5.5, y: 0 })
    physics.applyAngularImpulse(eid, 1)
    expect([Velocity.y[eid], Velocity.angular[eid]]).toEqual([2, 7])
  })

  test('a force at a point and a torque last for one step', () => {
    const { loop, physics, body, Velocity } = createScene(WEIGHTLESS)
    const eid = body({ x: 5, shape: box(1, 1), density: 6 })
    physics.applyForce(eid, 0, 720, { x: 5.5, y: 0 })
    physics.applyTorque(eid, 60)
    loop.step(3)
    expect(Velocity.y[eid]).toBeCloseTo(2, 4)
    expect(Velocity.angular[eid]).toBeCloseTo(7, 4)
  })

  test('a force is not kept for later by a body that was disabled before the step', () => {
    const { loop, physics, body, Velocity } = createScene(WEIGHTLESS)
    const eid = body({ shape: box(1, 1) })
    physics.applyForce(eid, 600, 0)
    physics.setBody(eid, { enabled: false })
    loop.step(3)
    physics.setBody(eid, { enabled: true })
    loop.step(3)
    expect(Velocity.x[eid]).toBe(0)
  })
})

describe('moveTo', () => {
  test('carries a rider, and the platform stops when the orders do', () => {
    const { loop, physics, body, track, Transform } = createScene()
    const platform = body({ type: 'kinematic', shape: box(4, 1) })
    const rider = body({ y: -1, shape: box(1, 1) })
    const goal = (tick) => ({ x: 1 - Math.cos(tick / 40), y: Math.cos(tick / 60) - 1 })
    const stop = loop.addSystem('fixed', (_, { tick }) => physics.moveTo(platform, goal(tick)))
    const slips = track(378, () => Transform.x[rider] - Transform.x[platform])
    stop()
    loop.step(60)
    expect(largest(slips)).toBeLessThan(0.01)
    expect(Transform.x[platform]).toBeCloseTo(goal(377).x, 5)
    expect(Transform.y[rider]).toBeCloseTo(goal(377).y - 1, 2)
  })

  test('leaves its velocity to a platform that is then let fall', () => {
    const { loop, physics, body, Velocity } = createScene()
    const platform = body({ type: 'kinematic', shape: box(4, 1) })
    physics.moveTo(platform, { x: 0.05 })
    loop.step()
    physics.setBody(platform, { type: 'dynamic' })
    loop.step(5)
    expect(Velocity.x[platform]).toBeCloseTo(3, 4)
  })
})

describe('colliders', () => {
  test('are added, changed and removed, and keep their numbers', () => {
    const { physics, body } = createScene()
    const eid = body({ shape: box(1, 1) })
    expect(physics.addCollider(eid, { shape: box(1, 1), offset: { x: 2 } })).toBe(1)
    physics.setCollider(eid, 1, { density: 3, offset: { x: 4, rotation: 1 } })
    expect(physics.getBody(eid)).toMatchObject({
      mass: expect.closeTo(4, 4),
      centerOfMass: { x: expect.closeTo(3, 4) },
    })
    physics.removeCollider(eid, 0)
    expect(physics.addCollider(eid, { shape: circle(1), sensor: true })).toBe(2)
    expect(physics.getBody(eid)).toMatchObject({ mass: expect.closeTo(3, 4), colliders: [1, 2] })
    expect(physics.getCollider(eid, 1)).toMatchObject({ density: 3, offset: { x: 4, y: 0, rotation: 1 } })
  })

  test('a concave cup catches a ball', () => {
    const { loop, physics, body, floor, Transform } = createScene()
    floor()
    const cup = body({
      y: -0.5,
      shape: polygon(points(-1, 0, 1, 0, 1, -1, 0.8, -1, 0.8, -0.2, -0.8, -0.2, -0.8, -1, -1, -1)),
    })
    const ball = body({ y: -4, shape: circle(0.3) })
    loop.step(240)
    expect(Transform.y[cup]).toBeCloseTo(0, 2)
    expect(Transform.y[ball]).toBeCloseTo(-0.5, 2)
    expect(physics.isSleeping(cup)).toBe(true)
  })
})

describe('columns', () => {
  test('a write to one field changes that field alone', () => {
    const { loop, body, Transform, Velocity } = createScene(WEIGHTLESS)
    const eid = body({ shape: box(1, 1), velocity: { x: 6, y: 6 } })
    loop.step(10)
    Transform.x[eid] = 100
    Transform.rotation[eid] = 7
    Velocity.y[eid] = -6
    loop.step(10)
    expect(Transform.x[eid]).toBeCloseTo(101, 3)
    expect(Transform.y[eid]).toBeCloseTo(0, 3)
    expect(Transform.rotation[eid]).toBeCloseTo(7 - 2 * Math.PI, 5)
  })

  test('a write to a static body moves its collider', () => {
    const { loop, body, floor, Transform } = createScene()
    const ground = floor()
    const ball = body({ y: -1, shape: circle(0.5) })
    Transform.y[ground] = 3.5
    loop.step(120)
    expect(Transform.y[ball]).toBeCloseTo(2.5, 2)
  })

  test('the rows of entities with no body are left as they are', () => {
    const { world, loop, body, Transform } = createScene()
    const [before, gone] = [body({ shape: circle(1) }), body({ x: 9, shape: circle(1) })]
    loop.step()
    removeEntity(world, gone)
    const plain = addEntity(world)
    transformsOf(world).add(plain, { x: 3, y: 4 })
    loop.step(5)
    expect([plain, Transform.x[plain], Transform.y[plain]]).toEqual([gone, 3, 4])
    expect(Transform.y[before]).toBeGreaterThan(0)
  })

  test.each(['Body', 'Transform', 'Velocity'])(
    'removing %s removes the body, and another can be added',
    (name) => {
      const { world, loop, physics, body } = createScene(WEIGHTLESS)
      const eid = body({ shape: circle(1) })
      removeComponent(world, eid, physics[name])
      expect(hasComponent(world, eid, physics.Body)).toBe(false)
      expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([])
      physics.addBody(eid, { x: 5, shape: circle(1) })
      loop.step()
      expect(physics.overlapPoint({ x: 5, y: 0 })).toEqual([eid])
      removeEntity(world, eid)
      expect(physics.overlapPoint({ x: 5, y: 0 })).toEqual([])
    },
  )
})

test('a collapse ends with the same bits at 30, 60 and 144 frames a second, whatever each frame queries', () => {
  const [first, ...others] = [30, 60, 144].map((rate) => {
    const { loop, physics, body, floor, pyramid, Transform, Velocity } = createScene()
    floor()
    const boxes = pyramid(10)
    body({ x: -20, y: -3, shape: circle(1), density: 9, velocity: { x: 40 } })
    let ending = null
    loop.addSystem('postFixed', (_, { tick }) => {
      if (tick === 300)
        ending = [Transform.x, Transform.y, Transform.rotation, Velocity.x].map((column) =>
          boxes.map((eid) => column[eid]),
        )
    })
    loop.addSystem('render', () => {
      physics.raycastAll({ x: -30, y: -1 }, { x: 1, y: 0 }, 99)
      physics.debugGeometry()
    })
    for (let frame = 0; !ending; frame++) loop.frame((1000 * frame) / rate)
    return ending
  })
  expect(Math.max(...first[0])).toBeGreaterThan(8)
  for (const other of others) expect(other).toEqual(first)
})

test('a scene in pixels goes as it does in metres', () => {
  const [metres, pixels] = [1, 64].map((unit) => {
    const { loop, body, Transform } = createScene({ unitsPerMeter: unit, gravity: { x: 0, y: 10 * unit } })
    body({ type: 'static', y: 0.5 * unit, shape: box(99 * unit, unit) })
    const eids = Array.from({ length: 20 }, (_, i) =>
      body({
        x: 0.1 * i * unit,
        y: -(i + 1) * unit,
        shape: i % 2 ? box(0.8 * unit, 0.5 * unit) : circle(0.3 * unit),
        restitution: 0.3,
      }),
    )
    loop.step(300)
    return eids.map((eid) => [Transform.x[eid] / unit, Transform.y[eid] / unit])
  })
  // Scaling by a power of two is exact, so any tolerance that ignored the unit would show.
  expect(pixels).toEqual(metres)
})

test('getBody says whether the mass was given', () => {
  const { physics, body } = createScene()
  const eid = body({ shape: box(2, 1) })
  expect(physics.getBody(eid)).toMatchObject({ mass: 2, hasOwnMass: false })
  physics.setBody(eid, { mass: 2 })
  expect(physics.getBody(eid)).toMatchObject({ mass: 2, hasOwnMass: true })
})

test('addBody needs no definition', () => {
  const { physics, body } = createScene()
  expect(physics.getBody(body())).toMatchObject({ type: 'dynamic', mass: 1, colliders: [] })
})

test('setCollider keeps the fields of an offset that it is not given', () => {
  const { physics, body } = createScene()
  const eid = body({ shape: box(1, 1), offset: { x: 10, y: 20, rotation: 0.5 } })
  physics.setCollider(eid, 0, { offset: { y: 5, x: undefined } })
  expect(physics.getCollider(eid, 0).offset).toEqual({ x: 10, y: 5, rotation: 0.5 })
  expect(physics.overlapPoint({ x: 10, y: 5 })).toEqual([eid])
})
