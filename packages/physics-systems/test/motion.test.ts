import { box, capsule, circle, polygon } from '@tickwise/physics-systems'
import { describe, expect, test } from 'vitest'
import { createScene, WEIGHTLESS } from './scene.js'

describe('free motion', () => {
  test('a body falls as the closed form says', () => {
    const { loop, body, Transform, Velocity } = createScene()
    const ball = body({ shape: circle(0.5), velocity: { x: 3, angular: 1 } })
    loop.step(120)
    // Semi-implicit Euler is ahead of g·t²/2 by g·t·h/2, with substeps of h = 1/240 s.
    expect(Transform.y[ball]).toBeCloseTo(20 + (10 * 2) / 480, 3)
    expect(Velocity.y[ball]).toBeCloseTo(20, 3)
    expect(Transform.x[ball]).toBeCloseTo(6, 4)
    expect(Transform.rotation[ball]).toBeCloseTo(2, 4)
  })

  test('pixels are units: 3,000 units/s goes 3,000 units in a second', () => {
    const { loop, body, Transform } = createScene({ ...WEIGHTLESS, unitsPerMeter: 100 })
    const ball = body({ shape: circle(10), velocity: { x: 3000 } })
    loop.step(60)
    expect(Math.abs(Transform.x[ball] - 3000)).toBeLessThan(0.1)
  })

  test('rotation is written in (−π, π]', () => {
    const { loop, body, Transform } = createScene(WEIGHTLESS)
    const spinners = [7, -7].map((angular) => body({ x: angular, shape: box(1, 1), velocity: { angular } }))
    const halfTurns = [Math.PI, -Math.PI].map((rotation) =>
      body({ y: 2 * rotation, rotation, shape: box(1, 1) }),
    )
    for (let tick = 0; tick < 300; tick++) {
      loop.step()
      for (const eid of [...spinners, ...halfTurns]) {
        expect(Transform.rotation[eid]).toBeGreaterThan(-Math.PI)
        expect(Transform.rotation[eid]).toBeLessThanOrEqual(Math.PI)
      }
    }
    expect(Transform.rotation[spinners[0]]).toBeCloseTo(35 - 12 * Math.PI, 3)
  })

  test('a body turns about its centre of mass, not its origin', () => {
    const { loop, body, Transform } = createScene(WEIGHTLESS)
    const eid = body({ shape: circle(0.5), offset: { x: 2 }, velocity: { angular: Math.PI / 2 } })
    loop.step(60)
    expect(Transform.x[eid]).toBeCloseTo(2, 4)
    expect(Transform.y[eid]).toBeCloseTo(-2, 4)
  })
})

describe('mass', () => {
  const triangle = polygon([
    { x: 0, y: 0 },
    { x: 3, y: 0 },
    { x: 0, y: 3 },
  ])
  // Two half discs, each 1 from the middle, with their centroids 4r/3π beyond that.
  const capsuleInertia = (2 * (1 + 4)) / 12 + (Math.PI / 4) * (0.25 / 2 + 1 + (2 * 4 * 0.5) / (3 * Math.PI))

  test.each([
    ['box', box(2, 3), 6, (6 * (4 + 9)) / 12],
    ['circle', circle(2), 4 * Math.PI, 8 * Math.PI],
    ['triangle', triangle, 4.5, (4.5 * (9 + 9)) / 18],
    ['capsule', capsule(0.5, 3), 2 + Math.PI / 4, capsuleInertia],
  ])('of a %s follows from its shape and density', (_, shape, area, inertia) => {
    const { physics, body } = createScene()
    const info = physics.getBody(body({ shape, density: 2 }))
    expect(info.mass).toBeCloseTo(2 * area, 4)
    expect(info.inertia).toBeCloseTo(2 * inertia, 4)
  })

  test('of several colliders adds up about their common centre', () => {
    const { physics, body } = createScene()
    const colliders = [{ shape: box(1, 1) }, { shape: box(1, 1), offset: { x: 4 }, density: 3 }]
    const { mass, centerOfMass, inertia } = physics.getBody(body({ colliders }))
    expect([mass, centerOfMass.x, centerOfMass.y]).toEqual([4, 3, 0])
    expect(inertia).toBeCloseTo(4 / 6 + 9 + 3, 4)
  })

  test('is in kg whatever the units', () => {
    const { physics, body } = createScene({ unitsPerMeter: 100 })
    expect(physics.getBody(body({ shape: box(200, 50) })).mass).toBeCloseTo(1, 5)
  })
})

describe('collisions', () => {
  test.each([0, 0.5, 1])('head on at restitution %d keep momentum and part as they should', (restitution) => {
    const { loop, body, Velocity } = createScene(WEIGHTLESS)
    const light = body({ x: -2, shape: circle(0.5), restitution, velocity: { x: 4 } })
    const heavy = body({ shape: circle(0.5), restitution, density: 3 })
    loop.step(60)
    expect(Velocity.x[light] + 3 * Velocity.x[heavy]).toBeCloseTo(4, 4)
    expect(Velocity.x[heavy] - Velocity.x[light]).toBeCloseTo(4 * restitution, 3)
  })

  test('off centre keep linear and angular momentum', () => {
    const { loop, physics, body, Transform, Velocity } = createScene(WEIGHTLESS)
    const eids = [
      body({ x: -3, y: 0.7, shape: box(1, 0.5), velocity: { x: 3, angular: 1 } }),
      body({ rotation: 0.3, shape: capsule(0.3, 2.5), density: 2 }),
    ]
    const momentum = () =>
      eids.reduce(
        ([x, y, angular], eid) => {
          const { mass, inertia } = physics.getBody(eid)
          const orbit = Transform.x[eid] * Velocity.y[eid] - Transform.y[eid] * Velocity.x[eid]
          const spin = inertia * Velocity.angular[eid]
          return [x + mass * Velocity.x[eid], y + mass * Velocity.y[eid], angular + mass * orbit + spin]
        },
        [0, 0, 0],
      )
    const before = momentum()
    loop.step(120)
    const after = momentum()
    expect(Velocity.x[eids[1]]).toBeGreaterThan(0.1)
    expect(after[0]).toBeCloseTo(before[0], 4)
    expect(after[1]).toBeCloseTo(before[1], 4)
    // Lever arms are held for a tick, in which the bodies move by a few percent of their size.
    expect(Math.abs(after[2] / before[2] - 1)).toBeLessThan(0.02)
  })
})

describe('on a slope of 30°', () => {
  const angle = Math.PI / 6
  function speedAfterOneSecond(shape, friction) {
    const { loop, body, Velocity } = createScene()
    body({ type: 'static', rotation: angle, shape: box(100, 1), friction })
    const eid = body({ x: Math.sin(angle), y: -Math.cos(angle), rotation: angle, shape, friction })
    loop.step(60)
    return Math.hypot(Velocity.x[eid], Velocity.y[eid])
  }

  test.each([0, 0.2, 0.5])('a box with friction %d slides at g·(sin − μ·cos)', (friction) => {
    const expected = 10 * (Math.sin(angle) - friction * Math.cos(angle))
    expect(speedAfterOneSecond(box(1, 1), friction)).toBeCloseTo(expected, 2)
  })

  test('a box with more friction than the tangent stays', () => {
    expect(speedAfterOneSecond(box(1, 1), 0.6)).toBeLessThan(1e-3)
  })

  test('a disc rolls at two thirds of g·sin', () => {
    expect(speedAfterOneSecond(circle(0.5), 0.6)).toBeCloseTo(10 / 3, 2)
  })
})

describe('stacks', () => {
  test('the top of a 20-row pyramid stays within 2 cm for a minute', () => {
    const { loop, floor, pyramid, Transform } = createScene({ sleep: false })
    floor()
    const top = pyramid(20).at(-1)
    loop.step(3600)
    expect(Math.abs(Transform.x[top])).toBeLessThan(0.02)
    expect(Transform.y[top]).toBeLessThan(-19.4)
  })

  test('a pyramid of 5,050 boxes stands, its top within 2 cm after 600 ticks', () => {
    const { loop, floor, pyramid, Transform } = createScene({ sleep: false })
    floor()
    const top = pyramid(100).at(-1)
    loop.step(600)
    expect(Math.abs(Transform.x[top])).toBeLessThan(0.02)
    expect(Transform.y[top]).toBeLessThan(-98.5)
  })

  test('a box holds one of 100 times its mass', () => {
    const { loop, body, floor, Transform } = createScene()
    floor()
    const light = body({ y: -0.5, shape: box(1, 1) })
    const heavy = body({ y: -1.5, shape: box(1, 1), density: 100 })
    loop.step(600)
    expect(Transform.y[light] - Transform.y[heavy]).toBeGreaterThan(0.95)
    expect(Transform.y[light]).toBeLessThan(-0.45)
  })
})
