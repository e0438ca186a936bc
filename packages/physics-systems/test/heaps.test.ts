import { createHistory } from '@tickwise/loop/history'
import { box, circle, tileGrid } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { FIGURES, range } from './figures.js'
import { traceMotion } from './history/trace.js'
import { createScene, largest, WEIGHTLESS } from './scene.js'

const CROWDED = expect.stringMatching(/entity \d+ overlaps so many colliders/)

describe('bodies on one spot spread out, in all directions and not too fast', () => {
  test.each([
    [2, 'star', 0.5, 60, false],
    [5, 'star', 0.2, 20, false],
    [40, 'capsule', 1, 120, false],
    [150, 'ball', 0.04, 60, false],
    [80, 'star', 0.2, 60, false],
    [120, 'star', 1, 30, true],
    [397, 'ball', 0.2, 60, true],
    [420, 'box', 0.5, 20, true],
  ])('%i of the kind %s, %d m across, at %i Hz', (count, kind, size, hz, isCrowded) => {
    const { loop, physics, body, warnings, Transform, Velocity } = createScene(WEIGHTLESS, { hz })
    const shape = FIGURES[kind](size)
    const heap = range(count).map(() => body({ shape }))
    loop.step(4 * hz)
    const core = circle(size * 0.1)
    const covered = heap.filter(
      (eid) => physics.overlapShape(core, { x: Transform.x[eid], y: Transform.y[eid] }).length > 1,
    )
    expect([covered, warnings]).toEqual([[], isCrowded ? [CROWDED] : []])
    for (const column of [Transform.x, Transform.y])
      expect(largest(heap.map((eid) => column[eid]))).toBeGreaterThan(size * 0.1)
    expect(largest(heap.map((eid) => Math.hypot(Velocity.x[eid], Velocity.y[eid])))).toBeLessThan(40)
  })
})

test.each([
  [8, 'ball', 0],
  [40, 'box', 1],
  [60, 'capsule', 0.5],
  [400, 'ball', 1],
])(
  '%i pieces of the kind %s, with a restitution of %d, burst from one spot the way that they are thrown',
  (count, kind, restitution) => {
    const { loop, body, Velocity } = createScene(WEIGHTLESS)
    const shape = FIGURES[kind](0.3)
    const throws = range(count).map((i) => ({ x: 15 * Math.cos(i), y: 15 * Math.sin(i) }))
    const pieces = throws.map((velocity) => body({ shape, restitution, velocity }))
    loop.step(20)
    const onward = pieces.map(
      (eid, i) => (Velocity.x[eid] * throws[i].x + Velocity.y[eid] * throws[i].y) / 15,
    )
    // They push each other apart too, which is a few metres a second either way.
    expect(Math.min(...onward)).toBeGreaterThan(15 / 2)
    expect(Math.max(...onward)).toBeLessThan(40)
  },
)

test('a heap of elastic bodies that run into each other spreads out too', () => {
  const { loop, physics, body } = createScene(WEIGHTLESS)
  const shape = circle(0.15)
  const heap = range(380).map((i) =>
    body({
      shape,
      restitution: 1,
      x: 0.05 * Math.cos(i),
      y: 0.05 * Math.sin(7 * i),
      velocity: { x: 10 * Math.sin(i * i) },
    }),
  )
  loop.step(120)
  expect(heap.filter((eid) => physics.contactsOf(eid).length > 3)).toEqual([])
})

test('a heap stays in a room with thin walls', () => {
  const { loop, body, Transform } = createScene()
  for (const at of [-2, 2]) {
    body({ type: 'static', x: at, shape: box(0.05, 4.05) })
    body({ type: 'static', y: at, shape: box(4.05, 0.05) })
  }
  const shape = circle(0.05)
  const heap = range(450).map(() => body({ x: 1.9, y: 1.9, shape }))
  loop.step(60)
  expect(largest(heap.flatMap((eid) => [Transform.x[eid], Transform.y[eid]]))).toBeLessThan(2)
})

test('distant bodies do just what they would with no heap, even one with hundreds of contacts', () => {
  const [alone, beside] = [0, 500].map((count) => {
    const { loop, physics, body, floor, pyramid, warnings, Transform } = createScene()
    floor()
    body({ type: 'static', x: 100, y: -5, shape: tileGrid({ tiles: [Array(400).fill(1)], tileWidth: 0.1 }) })
    const plank = body({ x: 120, y: -5.5, shape: box(25, 1) })
    const others = [
      ...pyramid(4),
      body({ x: 9, y: -0.6, shape: circle(0.5), restitution: 1, velocity: { y: 5 } }),
    ]
    loop.step()
    for (const _ of range(count)) body({ x: -100, y: -50, shape: circle(0.5) })
    loop.step(4)
    expect(warnings).toEqual(count > 0 ? [CROWDED] : [])
    return [
      physics.contactsOf(plank).length,
      ...[plank, ...others].map((eid) => [Transform.x[eid], Transform.y[eid]]),
    ]
  })
  expect(beside).toEqual(alone)
  expect(alone[0]).toBeGreaterThanOrEqual(250)
})

test('a crowded world goes the same way after a restore, a load or a query', () => {
  const { loop, physics, body, floor, track, warnings } = createScene()
  const history = createHistory(loop)
  floor()
  for (const i of range(430)) body({ x: (i % 7) * 0.01, y: -0.4, shape: i % 3 ? circle(0.5) : box(0.8, 0.9) })
  loop.step()
  const [snapshot, save] = [history.snapshot(), history.save()]
  const hashes = track(4, history.hash)
  expect(warnings).toEqual([CROWDED])
  history.restore(snapshot)
  physics.overlapPoint({ x: 0, y: 0 })
  expect(track(4, history.hash)).toEqual(hashes)
  history.load(save)
  expect(track(4, history.hash)).toEqual(hashes)
})

test('pairs that were left out come back once there is room, though nothing moves', () => {
  const { world, loop, physics, body, warnings } = createScene(WEIGHTLESS)
  const shape = circle(1)
  const sensors = range(450).map(() => body({ shape, sensor: true }))
  loop.step()
  expect(warnings).toEqual([CROWDED])
  for (const eid of sensors.splice(100)) removeEntity(world, eid)
  loop.step()
  expect(sensors.map((eid) => physics.sensorOverlapsOf(eid).length)).toEqual(Array(100).fill(99))
})

test('a sensor over more tiles than the budget allows still senses the level', () => {
  const { loop, physics, body, warnings } = createScene()
  const level = body({
    type: 'static',
    shape: tileGrid({ tiles: new Uint8Array(300 * 300).fill(1), columns: 300, tileWidth: 1 }),
  })
  const sensor = body({ type: 'kinematic', x: 150, y: 150, shape: box(290, 290), sensor: true })
  loop.step(2)
  expect([physics.sensorOverlapsOf(sensor), warnings]).toEqual([[level], [CROWDED]])
})

test('a ball that is put a little way into the bottom of a bucket stays in it', () => {
  const { loop, body, Transform } = createScene(WEIGHTLESS)
  const side = (x) => ({ shape: box(0.1, 1), offset: { x } })
  const bucket = body({ colliders: [side(-0.5), side(0.5), { shape: box(1, 0.1), offset: { y: 0.5 } }] })
  const ball = body({ y: 0.1, shape: circle(0.42) })
  loop.step(60)
  expect(Transform.y[ball] - Transform.y[bucket]).toBeLessThan(0.04)
})

test('a crowded world gives the pinned trace', () => {
  const scene = createScene(WEIGHTLESS)
  const read = traceMotion(scene)
  const figures = [FIGURES.ball(0.2), FIGURES.box(0.3), FIGURES.capsule(2)]
  for (const i of range(600)) scene.body({ shape: figures[i % 3], x: (i % 7) / 70, y: (i % 11) / 110 })
  scene.loop.step(20)
  expect(scene.warnings).toEqual([CROWDED])
  // A change that alters this alters the simulation, and must raise SIMULATION_VERSION.
  expect(read()).toBe('3145074e')
})
