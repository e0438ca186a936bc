import { box, circle } from '@tickwise/physics-systems'
import { entityExists, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene, largest, WEIGHTLESS } from './scene.js'

/** Seconds between upward crossings of zero, from a value for each tick. */
function periodOf(values) {
  const times = values.flatMap((value, i) =>
    values[i - 1] < 0 && value >= 0 ? i - value / (value - values[i - 1]) : [],
  )
  return (times.at(-1) - times[0]) / (times.length - 1) / 60
}
const within = (share, actual, expected) => expect(Math.abs(actual / expected - 1)).toBeLessThan(share)
const ORIGIN = { x: 0, y: 0 }

describe('a pendulum', () => {
  test.each([
    // A hinged disc turns as it swings, which adds r²/2 to its inertia for each kg.
    ['revolute', (4 + 0.125) / 2],
    ['distance', 2],
  ])('on a %s joint has the period 2π√(L/g)', (type, length) => {
    const { body, joint, track, Transform } = createScene({ sleep: false })
    const bob = body({ x: 2 * Math.sin(0.1), y: 2 * Math.cos(0.1), shape: circle(0.5) })
    joint({ type, b: bob, anchorA: ORIGIN })
    const swing = track(1200, () => Transform.x[bob])
    within(0.002, periodOf(swing), 2 * Math.PI * Math.sqrt(length / 10))
    within(0.02, largest(swing.slice(-200)), 0.2)
  })
})

describe('a spring swings at its frequency, whatever the mass', () => {
  const spring = { hertz: 1.5, dampingRatio: 0 }
  test.each([
    ['distance', { anchorA: { x: -3, y: 0 } }, 'x'],
    ['prismatic', {}, 'x'],
    ['wheel', {}, 'y'],
    ['target', { target: ORIGIN }, 'x'],
    ['revolute', {}, 'angular'],
    ['weld', {}, 'angular'],
  ])('on a %s joint', (type, more, field) => {
    for (const density of [1, 50]) {
      const { body, joint, track, Velocity } = createScene({ ...WEIGHTLESS, sleep: false })
      const b = body({ shape: box(1, 1), density, velocity: { [field]: 2 } })
      joint({ type, b, spring, ...more })
      within(0.01, periodOf(track(300, () => Velocity[field][b])), 1 / 1.5)
    }
  })

  test('and sags by g/ω²', () => {
    const { loop, physics, body, joint } = createScene({ sleep: false })
    const eid = joint({ type: 'wheel', b: body({ shape: circle(0.5) }), spring: { hertz: 1 } })
    loop.step(300)
    within(0.01, physics.getJoint(eid).translation, 10 / (2 * Math.PI) ** 2)
  })
})

describe('a motor', () => {
  test.each([
    ['revolute', {}, 'angle'],
    ['wheel', {}, 'angle'],
    ['prismatic', { axis: { x: 3, y: 4 } }, 'translation'],
    ['distance', {}, 'translation'],
  ])('runs a %s joint at its speed, and at a new one', (type, more, field) => {
    const { loop, physics, body, joint } = createScene()
    const eid = joint({ type, b: body({ y: 1, shape: box(1, 1) }), motor: { speed: 4 }, ...more })
    const start = physics.getJoint(eid)[field]
    loop.step(180)
    expect(physics.getJoint(eid)[field] - start).toBeCloseTo(12, 2)
    physics.setJoint(eid, { motor: { speed: -1 } })
    loop.step(60)
    expect(physics.getJoint(eid)[field] - start).toBeCloseTo(11, 2)
  })

  test('at its greatest torque or force gives τ/I and F/m', () => {
    const { loop, body, joint, Velocity } = createScene(WEIGHTLESS)
    const [wheel, cart] = [0, 5].map((y) => body({ y, shape: box(1, 1), density: 6 }))
    joint({ type: 'revolute', b: wheel, motor: { speed: 99, maxTorque: 3 } })
    joint({ type: 'prismatic', b: cart, motor: { speed: 99, maxForce: 3 } })
    loop.step(60)
    expect(Velocity.angular[wheel]).toBeCloseTo(3, 3)
    expect(Velocity.x[cart]).toBeCloseTo(0.5, 3)
  })

  test('keeps running at a crawl, and lets its body sleep against a limit', () => {
    const { loop, physics, body, joint } = createScene()
    const b = body({ shape: box(1, 1) })
    const eid = joint({ type: 'revolute', b, motor: { speed: 0.02, maxTorque: 9 }, limits: { upper: 0.2 } })
    loop.step(300)
    expect(physics.getJoint(eid).angle).toBeCloseTo(0.1, 3)
    loop.step(420)
    expect(physics.isSleeping(b)).toBe(true)
  })

  test('drives a car at the speed of its rims', () => {
    const { loop, body, joint, floor, Velocity } = createScene()
    floor()
    const chassis = body({ y: -1, shape: box(3, 0.5) })
    for (const x of [-1, 1]) {
      const wheel = body({ x, y: -0.4, shape: circle(0.4), density: 2, friction: 1 })
      joint({ type: 'wheel', a: chassis, b: wheel, motor: { speed: 10, maxTorque: 3 } })
    }
    loop.step(300)
    expect(Velocity.x[chassis]).toBeCloseTo(4, 1)
  })
})

describe('limits', () => {
  test.each([
    ['revolute', 'angle', -1, 8, { maxTorque: 5 }],
    ['prismatic', 'translation', -1, 2, { maxForce: 20 }],
    ['distance', 'translation', 0.5, 3, { maxForce: 20 }],
  ])('stop a %s joint at both ends', (type, field, lower, upper, strength) => {
    const { loop, physics, body, joint } = createScene(WEIGHTLESS)
    const eid = joint({
      type,
      b: body({ x: 1, shape: box(1, 1) }),
      limits: { lower, upper },
      motor: strength,
    })
    for (const [speed, end] of [
      [9, upper],
      [-9, lower],
    ]) {
      physics.setJoint(eid, { motor: { speed } })
      loop.step(180)
      expect(physics.getJoint(eid)[field]).toBeCloseTo(end, 2)
    }
  })

  test.each([
    ['revolute', 'angle'],
    ['prismatic', 'translation'],
  ])('stop a %s motor of unlimited strength', (type, field) => {
    const { physics, body, joint, track } = createScene()
    const eid = joint({ type, b: body({ shape: box(1, 1) }), limits: { upper: 1 }, motor: { speed: 5 } })
    expect(Math.max(...track(120, () => physics.getJoint(eid)[field]))).toBeCloseTo(1, 3)
  })

  test('a rope is slack until it is taut', () => {
    const { loop, body, joint, Transform, Velocity } = createScene()
    const b = body({ y: 1, shape: circle(0.2) })
    joint({ type: 'distance', b, limits: { upper: 4 } })
    loop.step(30)
    expect(Velocity.y[b]).toBeCloseTo(5, 3)
    loop.step(120)
    expect(Transform.y[b]).toBeCloseTo(4, 2)
  })
})

describe('load', () => {
  test.each(['revolute', 'distance', 'weld', 'prismatic', 'wheel'])(
    'a %s joint reports the weight that hangs on it',
    (type) => {
      const { loop, physics, body, joint } = createScene()
      const eid = joint({ type, b: body({ y: 1, shape: box(1, 1), mass: 3 }), anchorA: ORIGIN })
      loop.step(300)
      within(0.01, physics.getJoint(eid).force, 30)
    },
  )

  test('a weld reports the moment of a beam, and a hinge that is let go reports none', () => {
    const { loop, physics, body, joint } = createScene()
    const [weld, hinge] = [{ type: 'weld' }, { type: 'revolute', motor: {} }].map((kind, i) =>
      joint({ ...kind, b: body({ x: 1, y: 5 * i, shape: box(2, 0.5), mass: 3 }), anchorB: { x: -1, y: 0 } }),
    )
    loop.step(120)
    for (const eid of [weld, hinge]) within(0.01, physics.getJoint(eid).torque, 30)
    physics.setJoint(hinge, { motor: null })
    loop.step()
    expect(physics.getJoint(hinge).torque).toBe(0)
  })

  test('a hinge reports the same jolt whether or not it can break', () => {
    const { loop, physics, body, joint } = createScene(WEIGHTLESS)
    const forces = [Infinity, 1e9].map((breakForce) => {
      const eid = joint({
        type: 'revolute',
        b: body({ shape: circle(1), mask: 0, velocity: { x: 1 } }),
        breakForce,
      })
      loop.step()
      return physics.getJoint(eid).force
    })
    expect(forces[0]).toBeGreaterThan(Math.PI * 60)
    expect(forces[0]).toBeCloseTo(forces[1], 2)
  })

  test.each([
    ['breakForce', (physics, b, load) => physics.applyForce(b, load, 0)],
    ['breakTorque', (physics, b, load) => physics.applyTorque(b, load)],
  ])('a joint breaks once as a rising load passes its %s, and its entity goes', (limit, press) => {
    const { world, loop, physics, body, joint, track } = createScene(WEIGHTLESS)
    const b = body({ shape: box(1, 1) })
    const eid = joint({ type: 'weld', b, [limit]: 49.5 })
    loop.addSystem('fixed', (_, { tick }) => press(physics, b, tick))
    const events = track(99, () =>
      Array.from(physics.events.jointBroken, (event) => [loop.tick - 1, event.joint, event.b]),
    )
    expect(events.flat()).toEqual([[50, eid, b]])
    expect(entityExists(world, eid)).toBe(false)
  })
})

test('a target joint drags a sleeper to a point that moves, with at most its force', () => {
  const { loop, physics, body, joint, Transform, Velocity } = createScene(WEIGHTLESS)
  const b = body({ shape: circle(0.5), mass: 2 })
  const eid = joint({ type: 'target', b, target: ORIGIN, maxForce: 40 })
  loop.step(60)
  physics.setJoint(eid, { target: { x: 3, y: 0 } })
  loop.step(6)
  expect(Velocity.x[b]).toBeCloseTo(2, 3)
  loop.step(600)
  expect(Transform.x[b]).toBeCloseTo(3, 2)
})

test('jointed bodies pass through each other unless told to collide, or the joint is gone', () => {
  for (const collideConnected of [false, true]) {
    const { world, loop, body, joint, Transform } = createScene(WEIGHTLESS)
    const [a, b] = [0, 0.5].map((x) => body({ x, shape: circle(0.5) }))
    const eid = joint({ type: 'distance', a, b, limits: { upper: 5 }, collideConnected })
    loop.step(60)
    expect(Transform.x[b] - Transform.x[a]).toBeCloseTo(collideConnected ? 1 : 0.5, 1)
    removeEntity(world, eid)
    loop.step(60)
    expect(Transform.x[b] - Transform.x[a]).toBeGreaterThan(0.98)
  }
})

test('removing a body removes its joints, and what hung from it falls', () => {
  const { world, loop, body, joint, Transform } = createScene()
  const hook = body({ type: 'static', shape: circle(0.1) })
  const b = body({ y: 1, shape: circle(0.1) })
  const eid = joint({ type: 'distance', a: hook, b })
  loop.step(120)
  removeEntity(world, hook)
  expect(entityExists(world, eid)).toBe(false)
  loop.step(60)
  expect(Transform.y[b]).toBeCloseTo(6, 1)
})

test('a tiny bead swings on a hinge that is far from it', () => {
  const { body, joint, track, Transform } = createScene()
  const bead = body({ x: 3, y: 4, shape: circle(0.01) })
  joint({ type: 'revolute', b: bead, anchorA: ORIGIN })
  const stretch = track(140, () => Math.hypot(Transform.x[bead], Transform.y[bead]) - 5)
  expect(largest(stretch)).toBeLessThan(0.005)
  expect(Transform.x[bead]).toBeCloseTo(-3, 1)
})

test('a rope of 30 links holds a weight of 100 of them, and comes together again after a teleport', () => {
  const { loop, physics, body, joint, track, warnings, Transform } = createScene()
  const link = { shape: box(0.5, 0.1), mask: 0 }
  const links = Array.from({ length: 30 }, (_, i) =>
    body({ x: i / 2 + 0.25, mass: i === 29 ? 100 : 1, ...link }),
  )
  const hinges = links.map((b, i) =>
    joint({ type: 'revolute', a: links[i - 1], b, anchorB: { x: -0.25, y: 0 } }),
  )
  const widestGap = () => largest(hinges.map((eid) => physics.getJoint(eid).translation))
  expect(largest(track(600, widestGap))).toBeLessThan(0.1)
  Transform.x[links[10]] += 50
  loop.step(600)
  expect(widestGap()).toBeLessThan(0.1)
  expect(warnings.filter((warning) => warning.includes('too great'))).toEqual([])
})

test('a hub with 100 spokes holds them all', () => {
  const { loop, physics, body, joint } = createScene()
  const hub = body({ shape: circle(1), density: 20, velocity: { angular: 2 } })
  joint({ type: 'revolute', b: hub })
  const rods = Array.from({ length: 100 }, (_, i) =>
    joint({
      type: 'distance',
      a: hub,
      b: body({ x: 4 * Math.cos(i), y: 4 * Math.sin(i), shape: circle(0.1), mask: 0 }),
    }),
  )
  loop.step(300)
  expect(largest(rods.map((eid) => physics.getJoint(eid).translation - 4))).toBeLessThan(0.02)
})

test.each([
  ['revolute', 'restAngle', 'angle'],
  ['prismatic', 'restTranslation', 'translation'],
])('the spring of a %s joint settles at its %s', (type, rest, measure) => {
  const { loop, physics, body, joint } = createScene({ gravity: ORIGIN })
  const eid = joint({ type, b: body({ shape: box(1, 1) }), spring: {}, [rest]: 0.5 })
  loop.step(120)
  expect(physics.getJoint(eid)).toMatchObject({ [rest]: 0.5, [measure]: expect.closeTo(0.5, 2) })
})

test('getJoint gives a target joint the world as its a', () => {
  const { physics, body, joint } = createScene()
  const eid = joint({ type: 'target', b: body({ x: 3, shape: box(1, 1) }), target: ORIGIN, anchorB: ORIGIN })
  expect(physics.getJoint(eid)).toMatchObject({ a: 0, translation: 3 })
})
