import { box, circle, polygon, tileGrid } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene, points, WEIGHTLESS } from './scene.js'

describe('contacts', () => {
  test('a hit has the point, normal, speed and impulse of the impact', () => {
    const { physics, body, track } = createScene(WEIGHTLESS)
    const wall = body({ type: 'static', x: 3, shape: box(2, 10) })
    const ball = body({ y: 1, shape: circle(0.5), mass: 2, restitution: 0.5, velocity: { x: 4 } })
    const copy = ({ a, b, point, normal, speed, impulse }) => [
      a,
      b,
      point.x,
      point.y,
      normal.x,
      normal.y,
      speed,
      impulse,
    ]
    const hits = track(60, () => Array.from(physics.events.hit, copy)).flat()
    expect(hits).toEqual([[wall, ball, 2, 1, -1, 0, 4, 2 * 6].map((value) => expect.closeTo(value, 2))])
  })

  test('a slow touch begins and is no hit', () => {
    const { physics, body, floor, track } = createScene()
    floor()
    body({ y: -0.52, shape: box(1, 1) })
    const counts = track(60, () => `${physics.events.contactBegin.length} ${physics.events.hit.length}`)
    expect(counts.filter((count) => count !== '0 0')).toEqual(['1 0'])
  })

  test('a bounce begins and ends', () => {
    const { body, floor, pairEvents } = createScene()
    const ground = floor()
    const ball = body({ y: -2, shape: circle(0.5), restitution: 0.8 })
    expect(pairEvents(60)).toEqual([`contactBegin ${ground} ${ball}`, `contactEnd ${ground} ${ball}`])
  })

  test('sliding over many tiles, then sleeping and waking, is one touch', () => {
    const { physics, body, pairEvents } = createScene()
    const level = body({ type: 'static', shape: tileGrid({ tiles: [Array(30).fill(1)], tileWidth: 1 }) })
    const crate = body({ x: 1, y: -0.25, shape: box(2, 0.5), velocity: { x: 10 } })
    expect(pairEvents(300)).toEqual([`contactBegin ${level} ${crate}`])
    expect(physics.isSleeping(crate)).toBe(true)
    physics.wake(crate)
    expect(pairEvents(10)).toEqual([])
  })

  test.each([
    ['disabling', (physics, eid) => physics.setBody(eid, { enabled: false })],
    ['becoming static', (physics, eid) => physics.setBody(eid, { type: 'static' })],
    ['a filter', (physics, eid) => physics.setCollider(eid, 0, { mask: 0 })],
    ['removing the collider', (physics, eid) => physics.removeCollider(eid, 0)],
    ['a jump', (physics, eid) => physics.applyImpulse(eid, 0, -5)],
  ])('%s ends a touch', (_, edit) => {
    const { loop, physics, body, floor, pairEvents } = createScene()
    const ground = floor()
    const crate = body({ y: -0.5, shape: box(1, 1) })
    loop.step(60)
    edit(physics, crate)
    expect(pairEvents(5)).toEqual([`contactEnd ${ground} ${crate}`])
  })

  test('all 100 begins are delivered while their bodies are being removed', () => {
    const { world, loop, physics, body } = createScene(WEIGHTLESS)
    for (let i = 0; i < 200; i++) body({ x: 0.95 * (i % 2), y: 3 * (i >> 1), shape: circle(0.5) })
    loop.step()
    const begun = []
    for (const { a, b, refA, refB } of physics.events.contactBegin) {
      begun.push([refA, refB])
      removeEntity(world, a)
      removeEntity(world, b)
    }
    loop.step()
    expect(begun).toHaveLength(100)
    expect(Array.from(physics.events.contactEnd, ({ refA, refB }) => [refA, refB])).toEqual(begun)
  })

  test('contactsOf lists what a body touches, asleep too, with normals towards it', () => {
    const { loop, physics, body, floor } = createScene()
    const ground = floor()
    const crate = body({ y: -0.5, shape: box(1, 1) })
    const ball = body({ y: -1.5, shape: circle(0.5) })
    loop.step(120)
    const contacts = physics.contactsOf(crate).map(({ eid, point, normal }) => [eid, point.y, normal.y])
    expect(contacts).toEqual([
      [ground, expect.closeTo(0, 2), -1],
      [ball, expect.closeTo(-1, 2), expect.closeTo(1, 4)],
    ])
  })

  test('reading events makes no garbage', () => {
    const { loop, physics, body } = createScene(WEIGHTLESS)
    for (let i = 0; i < 200; i++) body({ x: 0.95 * (i % 2), y: 3 * (i >> 1), shape: circle(0.5) })
    loop.step()
    function read(times) {
      let count = 0
      for (let i = 0; i < times; i++)
        for (const { a, point } of physics.events.contactBegin) if (a && point.x > 0) count++
      return count
    }
    for (let i = 0; i < 300; i++) read(10)
    // The engine optimises on another thread, so on a busy machine the first samples can come before it is done.
    const samples = Array.from({ length: 21 }, () => {
      globalThis.gc()
      const before = process.memoryUsage().heapUsed
      const count = read(200)
      const grown = process.memoryUsage().heapUsed - before
      expect(count).toBe(20_000)
      return grown / count
    })
    // The smallest object has 16 bytes.
    expect(samples.sort((a, b) => a - b)[10]).toBeLessThan(4)
  })

  test('loops over one list can nest, and stop early', () => {
    const { loop, physics, body, floor } = createScene()
    floor()
    for (const x of [0, 2, 4]) body({ x, y: -0.5, shape: box(1, 1) })
    loop.step()
    const { contactBegin } = physics.events
    const [first] = contactBegin
    const pairs = []
    for (const outer of contactBegin) for (const inner of contactBegin) pairs.push(outer.b - inner.b)
    expect(first).toBe(contactBegin.get(0))
    expect(pairs.sort((a, b) => a - b)).toEqual([-2, -1, -1, 0, 0, 0, 1, 1, 2])
  })
})

describe('sensors', () => {
  test('a visitor that is removed on entering exits once, and not as the new owner of its id', () => {
    const { world, loop, physics, body, track } = createScene(WEIGHTLESS)
    body({ type: 'static', shape: box(2, 2), sensor: true })
    const visitor = body({ shape: circle(0.5) })
    const ref = loop.ref(visitor)
    loop.step()
    const entered = physics.events.sensorEnter.get(0)
    removeEntity(world, entered.b)
    expect(body({ x: 50, shape: circle(0.5) })).toBe(visitor)
    expect(entered.b).toBe(0)
    const exits = track(5, () => Array.from(physics.events.sensorExit, ({ b, refB }) => [b, refB]))
    expect(exits.flat()).toEqual([[0, ref]])
  })

  test.each(['dynamic', 'kinematic'])('a %s body at 200 m/s enters and exits a thin sensor once', (type) => {
    const { world, body, pairEvents } = createScene(WEIGHTLESS)
    const gate = body({ type: 'static', x: 10, shape: box(0.1, 4), sensor: true })
    for (let i = 0; i < 50; i++) {
      const ball = body({ type, x: i / 15, shape: circle(0.05), velocity: { x: 200 } })
      expect(pairEvents(8)).toEqual([`sensorEnter ${gate} ${ball}`, `sensorExit ${gate} ${ball}`])
      removeEntity(world, ball)
    }
  })

  test('a sensor behind a wall is not entered by what the wall stops', () => {
    const { body, pairEvents } = createScene(WEIGHTLESS)
    const wall = body({ type: 'static', x: 8, shape: box(0.1, 4) })
    body({ type: 'static', x: 9, shape: box(0.1, 4), sensor: true })
    const ball = body({ shape: circle(0.05), velocity: { x: 200 } })
    expect(pairEvents(8)).toEqual([`contactBegin ${wall} ${ball}`])
  })

  test.each(['static', 'kinematic', 'dynamic'])(
    'a kinematic sensor finds a %s collider, however it is moved',
    (type) => {
      const { loop, physics, body, pairEvents, Transform } = createScene(WEIGHTLESS)
      const target = body({ type, x: 5, shape: box(0.5, 1) })
      const shot = body({ type: 'kinematic', shape: circle(0.1), sensor: true, bullet: true })
      const crossing = [`sensorEnter ${shot} ${target}`, `sensorExit ${shot} ${target}`]
      loop.step(60)
      const stop = loop.addSystem('fixed', () => {
        Transform.x[shot] += 0.2
      })
      expect(pairEvents(40)).toEqual(crossing)
      stop()
      physics.moveTo(shot, { x: 2 })
      expect(pairEvents(3)).toEqual(crossing)
    },
  )

  test('a body that sleeps in a sensor stays in it, and leaves when the sensor does', () => {
    const { loop, physics, body, floor, pairEvents, Transform } = createScene()
    floor()
    const crate = body({ y: -0.5, shape: box(1, 1) })
    loop.step(60)
    const zone = body({ type: 'static', shape: circle(2), sensor: true })
    expect(pairEvents(60)).toEqual([`sensorEnter ${zone} ${crate}`])
    expect([
      physics.sensorOverlapsOf(zone),
      physics.sensorOverlapsOf(crate),
      physics.isSleeping(crate),
    ]).toEqual([[crate], [zone], true])
    Transform.x[zone] = 9
    expect(pairEvents(5)).toEqual([`sensorExit ${zone} ${crate}`])
  })

  test.each([
    ['a concave outline', polygon(points(0, 0, 4, 0, 4, 4, 2, 1.5, 0, 4))],
    ['tiles', tileGrid({ tiles: [[1, 1, 1, 1]], tileWidth: 1 })],
  ])('a sensor of %s is entered once', (_, shape) => {
    const { body, pairEvents } = createScene(WEIGHTLESS)
    const zone = body({ type: 'static', shape, sensor: true })
    const ball = body({ x: -1, y: 0.5, shape: circle(0.1), velocity: { x: 2 } })
    expect(pairEvents(200)).toEqual([`sensorEnter ${zone} ${ball}`, `sensorExit ${zone} ${ball}`])
  })
})
