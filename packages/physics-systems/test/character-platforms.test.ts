import { box, circle, tileGrid } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createCharacterScene, SKIN } from './character-scene.js'

const KINEMATIC = { type: 'kinematic' }

describe.each(['box', 'capsule'])('a %s', (shape) => {
  const setUp = (unit = 1) => createCharacterScene(shape, unit)

  test.each([
    [1, false],
    [100, false],
    [1, true],
  ])('stays on a lift that reverses at 2 m/s (%i units a metre, one-way %s)', (unit, oneWay) => {
    const { block, spawn, loop, Transform, Velocity } = setUp(unit)
    const lift = block(-2, 0, 4, 0.2, { ...KINEMATIC, oneWay })
    const hero = spawn(0, 0)
    loop.step()
    for (let tick = 0; tick < 1200; tick++) {
      Velocity.y[lift] = (tick % 180 < 90 ? -2 : 2) * unit
      loop.step()
      expect(hero.grounded).toBe(true)
      expect(Math.abs(Transform.y[lift] / unit - 0.1 - hero.feet)).toBeLessThan(0.001)
    }
  })

  test('is carried by moveTo, by writes to Transform and by a belt, and jumps off with their speed', () => {
    const { block, spawn, loop, physics, Transform, Velocity } = setUp()
    const [sent, written] = [block(-2, 0, 4, 1, KINEMATIC), block(-2, 10, 4, 1, KINEMATIC)]
    block(-2, 20, 40, 1, { surfaceSpeed: 3 })
    const riders = [0, 10, 20].map((feet) => spawn(0, feet))
    loop.step()
    for (const { eid } of riders) Velocity.x[eid] = 0
    loop.addSystem('fixed', () => {
      physics.moveTo(sent, { x: Transform.x[sent] + 0.05 })
      Transform.x[written] += 0.05
    })
    loop.step(60)
    for (const rider of riders) expect(rider.x).toBeCloseTo(3, 3)
    for (const rider of riders) rider.jump(5)
    loop.step()
    for (const { eid } of riders) expect(Velocity.x[eid]).toBeCloseTo(3, 2)
  })

  test('jumps up through one-way tiles, lands only from above, and drops through', () => {
    const { body, block, spawn, loop, physics } = setUp()
    block(-10, 0, 40, 1)
    const tiles = [Array(30).fill(1)]
    body({
      type: 'static',
      x: -5,
      y: -2,
      shape: tileGrid({ tiles, tileWidth: 1, shapes: { 1: { oneWay: true } } }),
    })
    const hero = spawn(0, 0)
    loop.step()
    for (const [peak, end] of [
      [1.8, 0],
      [1.96, 0],
      [2.2, -2],
    ]) {
      hero.jump(Math.sqrt(20 * peak))
      hero.run(4, 90)
      expect(hero.feet).toBeCloseTo(end, 2)
    }
    expect(hero.x).toBeCloseTo(18, 2)
    physics.dropThrough(hero.eid)
    loop.step(60)
    expect(hero.feet).toBeCloseTo(0, 2)
  })

  test('is picked up by a thin one-way platform that rises to meet it', () => {
    const { block, spawn, loop, Transform } = setUp()
    const lift = block(-2, 3.07, 4, 0.02, { ...KINEMATIC, oneWay: true, velocity: { y: -12 } })
    const hero = spawn(0, 0)
    loop.step(60)
    expect(hero.feet).toBeCloseTo(Transform.y[lift] - 0.01, 2)
  })

  test('is shoved by a moving wall, and crushed but not pushed through the floor by a press', () => {
    const { block, spawn, loop, Character } = setUp()
    block(-10, 0, 40, 0.1)
    block(-2, -3, 1, 2.9, { ...KINEMATIC, velocity: { x: 2 } })
    block(18, -3.6, 4, 1, { ...KINEMATIC, velocity: { y: 1.2 } })
    const [shoved, pressed] = [spawn(0, 0), spawn(20, 0)]
    loop.step(45)
    expect(Character.crushed[pressed.eid]).toBe(0)
    loop.step(15)
    expect(shoved.x).toBeCloseTo(1.3 + SKIN, 2)
    expect([Character.crushed[shoved.eid], Character.crushed[pressed.eid]]).toEqual([0, 1])
    expect(pressed.feet).toBeCloseTo(0, 2)
  })

  test('pushes a crate at its own speed, and neither crushes nor launches it at a wall', () => {
    const { body, block, spawn, Transform, Velocity } = setUp()
    block(-10, 0, 40, 1)
    block(8, -5, 1, 5)
    const crate = body({ x: 2, y: -0.5, shape: box(1, 1) })
    const hero = spawn(0, 0)
    hero.run(3, 300, () => {
      expect(Velocity.x[crate]).toBeLessThan(3.01)
      expect(Math.abs(Transform.y[crate] + 0.5)).toBeLessThan(0.01)
    })
    expect(Transform.x[crate]).toBeCloseTo(7.5, 1)
    expect(hero.x).toBeCloseTo(6.7, 1)
  })

  test('cannot shift a crate whose friction passes its strength, and does not shoot a light ball', () => {
    const { body, block, spawn, Transform, Velocity } = setUp()
    block(-30, 0, 60, 1)
    const safe = body({ x: 2, y: -0.5, shape: box(1, 1), mass: 4 })
    const ball = body({ x: -2, y: -0.4, shape: circle(0.4), mass: 0.001 })
    const hero = spawn(0, 0, { mass: 1 })
    hero.run(3, 120)
    expect(Transform.x[safe]).toBeLessThan(2.1)
    hero.run(-3, 180, () => expect(Velocity.x[ball]).toBeGreaterThan(-3.01))
    expect(Transform.x[ball]).toBeLessThan(-6)
  })

  test('lets a crate sleep under it, and falls when the crate goes', () => {
    const { world, body, block, spawn, loop, physics } = setUp()
    block(-10, 0, 40, 1)
    const crate = body({ y: -0.5, shape: box(1, 1) })
    const hero = spawn(0.2, -2)
    loop.step(150)
    expect([physics.isSleeping(crate), hero.grounded, hero.x]).toEqual([true, true, expect.closeTo(0.2, 2)])
    removeEntity(world, crate)
    loop.step(60)
    expect(hero.feet).toBeCloseTo(0, 2)
  })

  test('weighs on a sprung platform by its mass, and rides a motor-driven one', () => {
    const { body, joint, spawn, loop, Transform } = setUp()
    const post = body({ type: 'static' })
    const deck = { shape: box(2, 0.2), y: 0.1, mass: 2, gravityScale: 0, canSleep: false }
    const [scales, lift] = [body(deck), body({ ...deck, x: 10 })]
    const slider = { type: 'prismatic', a: post, axis: { x: 0, y: 1 } }
    joint({ ...slider, b: scales, anchorA: { x: 0, y: 0.1 }, spring: { hertz: 1, dampingRatio: 1 } })
    joint({ ...slider, b: lift, anchorA: { x: 10, y: 0.1 }, motor: { speed: -2, maxForce: 50 } })
    spawn(0, 0, { mass: 3 })
    const rider = spawn(10, 0, { mass: 3 })
    loop.step(300)
    expect(Transform.y[scales] - 0.1).toBeCloseTo(30 / (2 * (2 * Math.PI) ** 2), 2)
    expect(rider.feet).toBeCloseTo(Transform.y[lift] - 0.1, 2)
    expect(rider.feet).toBeLessThan(-9.5)
  })

  test('is not moved by a crate that lands on its head, and walks out from under it', () => {
    const { body, block, spawn, loop, Transform } = setUp()
    block(-10, 0, 40, 1)
    const crate = body({ y: -4, shape: box(1, 1), fixedRotation: true })
    const hero = spawn(0, 0)
    loop.step(45)
    expect(Transform.y[crate]).toBeCloseTo(-2.11, 1)
    expect([hero.x, Math.abs(hero.feet) < 0.001]).toEqual([0, true])
    hero.run(3, 60)
    expect(hero.x).toBeGreaterThan(2.8)
  })
})

test('a character rides on the head of another, whichever was made first', () => {
  const { block, spawn, loop } = createCharacterScene()
  block(-10, 0, 40, 1)
  const rider = spawn(0, -1.7)
  const porter = spawn(0, 0)
  loop.step(30)
  porter.run(2, 60)
  expect(porter.x).toBeCloseTo(2, 3)
  expect(rider.x).toBeCloseTo(2, 3)
})
