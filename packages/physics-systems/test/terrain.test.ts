import { box, capsule, chain, circle, tileGrid } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene, largest, points } from './scene.js'

const SLIDERS = {
  box: box(0.9, 0.9),
  'rounded box': box(0.9, 0.9, { radius: 0.1 }),
  circle: circle(0.45),
  capsule: capsule(0.25, 0.9),
}
const row = (value) => [Array(100).fill(value)]
const FLOORS = {
  tiles: tileGrid({ tiles: row(1), tileWidth: 1 }),
  'one-way tiles between solid ones': tileGrid({
    tiles: [row(0)[0].map((_, i) => 1 + ((i >> 1) % 2))],
    tileWidth: 1,
    shapes: { 2: { oneWay: true } },
  }),
  'a chain': chain(Array.from({ length: 101 }, (_, x) => ({ x, y: 0 }))),
  'a chain wound the other way': chain(Array.from({ length: 101 }, (_, x) => ({ x: 100 - x, y: 0 }))),
}

describe.each(Object.keys(FLOORS))('nothing catches on %s', (name) => {
  test.each(Object.keys(SLIDERS))('a %s at 5 m/s', (slider) => {
    const { loop, body, track, Velocity } = createScene()
    body({ type: 'static', shape: FLOORS[name] })
    const loose = { shape: SLIDERS[slider], friction: 0, fixedRotation: true, layer: 2, mask: 1 }
    const eids = Array.from({ length: 20 }, (_, i) => body({ x: 1 + i / 20, y: -0.45, ...loose }))
    loop.step(60)
    for (const eid of eids) Velocity.x[eid] = 5
    expect(largest(track(900, () => largest(eids.map((eid) => Velocity.y[eid]))))).toBeLessThan(0.01)
    for (const eid of eids) expect(Velocity.x[eid]).toBeGreaterThanOrEqual(4.99)
  })
})

describe.each(Object.keys(SLIDERS))('a %s', (slider) => {
  const loose = { shape: SLIDERS[slider], friction: 0, fixedRotation: true }
  const stairs = Array.from({ length: 40 }, (_, y) =>
    Array.from({ length: 40 }, (_, x) => (x < y ? 1 : x === y ? 2 : 0)),
  )
  test.each([
    ['tiles', tileGrid({ tiles: stairs, tileWidth: 1, shapes: { 2: { right: 0 } } })],
    ['a chain', chain(Array.from({ length: 41 }, (_, x) => ({ x, y: x })))],
  ])('slides down a 45° slope of %s at g·sin', (_, shape) => {
    const { loop, body, Velocity } = createScene()
    body({ type: 'static', shape })
    const eid = body({ x: 2, y: 1, ...loose })
    loop.step(180)
    expect(Velocity.x[eid]).toBeCloseTo(15, 1)
    expect(Velocity.y[eid]).toBeCloseTo(15, 1)
  })

  test('that is pressed against a wall of tiles falls freely', () => {
    const { loop, physics, body, Velocity } = createScene()
    body({ type: 'static', x: 0.45, shape: tileGrid({ tiles: row(1)[0], columns: 1, tileWidth: 1 }) })
    const eid = body({ y: 1, ...loose })
    loop.addSystem('fixed', () => physics.applyForce(eid, 20, 0))
    loop.step(120)
    expect(Velocity.y[eid]).toBeCloseTo(20, 2)
  })

  test('is stopped by a solid tile that stands on the floor', () => {
    const { loop, body, Transform } = createScene()
    const tiles = [
      [0, 0, 0, 0, 1],
      [1, 1, 2, 2, 1],
    ]
    body({ type: 'static', y: -1, shape: tileGrid({ tiles, tileWidth: 1, shapes: { 2: { oneWay: true } } }) })
    const eid = body({ x: 1, y: -0.45, velocity: { x: 8 }, ...loose })
    loop.step(120)
    expect(Transform.x[eid]).toBeCloseTo(slider === 'capsule' ? 3.75 : 3.55, 1)
    expect(Transform.y[eid]).toBeCloseTo(-0.45, 2)
  })

  test('slides over a hill of tiles and chains without gaining energy or sinking', () => {
    const tiles = [[0, 0, 0, 2, 1, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], Array(20).fill(1)]
    const shapes = {
      2: { left: 0, right: 0.5 },
      1: {},
      3: { left: 0.5, right: 0 },
      4: { left: 0.5, right: 0.5 },
    }
    tiles[0][4] = 4
    const outline = chain(points(0, 1, 3, 1, 4, 0.5, 5, 0.5, 6, 1, 20, 1))
    const ends = [tileGrid({ tiles, tileWidth: 1, shapes }), outline].map((shape) => {
      const { body, track, Transform, Velocity } = createScene()
      body({ type: 'static', shape })
      const eid = body({ x: 1, y: 0.55, velocity: { x: 5 }, ...loose })
      const energies = track(
        150,
        () => (Velocity.x[eid] ** 2 + Velocity.y[eid] ** 2) / 2 + 10 * (0.55 - Transform.y[eid]),
      )
      expect(Math.max(...energies)).toBeLessThan(12.5 + 0.05)
      expect(Transform.y[eid]).toBeCloseTo(0.55, 2)
      return Transform.x[eid]
    })
    expect(ends[0]).toBeGreaterThan(7)
    expect(ends[0]).toBeCloseTo(ends[1], 1)
  })

  test('that is placed a little way into the tiles comes out on top', () => {
    const { loop, body, Transform } = createScene()
    body({ type: 'static', shape: tileGrid({ tiles: [...row(1), ...row(1)], tileWidth: 1 }) })
    const eid = body({ x: 5, y: 0.3, ...loose })
    loop.step(120)
    expect(Transform.y[eid]).toBeCloseTo(-0.45, 2)
  })
})

describe('editing tiles', () => {
  test.each([0, 0.05])(
    'in a grid turned by %d drops what slept on them, and holds what lands on them',
    (rotation) => {
      const { loop, physics, body, Transform } = createScene()
      const tiles = [Array(9).fill(1), Array(9).fill(0), Array(9).fill(0)]
      const level = body({ type: 'static', rotation, shape: tileGrid({ tiles, tileWidth: 1 }) })
      const crate = body({ x: 4.45, y: -0.2, rotation, shape: box(0.5, 0.5) })
      loop.step(90)
      const height = Transform.y[crate]
      expect(physics.isSleeping(crate)).toBe(true)
      physics.setTile(level, 4, 0, 0)
      physics.setTile(level, 4, 2, 7)
      loop.step(120)
      expect(Transform.y[crate] - height).toBeCloseTo(2, 1)
      expect([physics.getTile(level, 4, 0), physics.getTile(level, 4, 2)]).toEqual([0, 7])
    },
  )

  test('beside a resting body neither moves it nor ends its touch', () => {
    const { loop, physics, body, pairEvents, Transform } = createScene()
    const level = body({ type: 'static', shape: tileGrid({ tiles: row(1), tileWidth: 1 }) })
    const crate = body({ x: 4.5, y: -0.25, shape: box(0.5, 0.5) })
    loop.step(90)
    physics.setTile(level, 5, 0, 0)
    expect(pairEvents(60)).toEqual([])
    expect(Transform.y[crate]).toBeCloseTo(-0.25, 2)
  })
})

test('a grid of 1,000 × 1,000 tiles holds bodies at its far end, and can be dug, queried and replaced', () => {
  const { world, loop, physics, body, Transform } = createScene({
    unitsPerMeter: 32,
    gravity: { x: 0, y: 320 },
  })
  const tiles = new Uint8Array(1e6).map((_, i) => Number(Math.floor(i / 1000) % 10 === 9))
  const shape = tileGrid({ tiles, columns: 1000, tileWidth: 32 })
  const level = body({ type: 'static', shape })
  const crates = Array.from({ length: 200 }, (_, i) =>
    body({ x: 32 * (999.5 - 2 * i), y: 32 * 985, shape: box(24, 24) }),
  )
  loop.step(180)
  for (const eid of crates) expect(Transform.y[eid]).toBeCloseTo(32 * 989 - 12, 0)
  expect(crates.every(physics.isSleeping)).toBe(true)
  physics.setTile(level, 999, 989, 0)
  expect(crates.filter((eid) => !physics.isSleeping(eid)).length).toBeLessThan(4)
  loop.step(180)
  expect(Transform.y[crates[0]]).toBeCloseTo(32 * 999 - 12, 0)
  expect(physics.raycast({ x: 0, y: 0 }, { x: 1000, y: 9 }, Infinity).point.y).toBeCloseTo(288, 1)
  removeEntity(world, level)
  const next = body({ type: 'static', shape })
  expect(physics.getTile(next, 999, 989)).toBe(1)
})

test('a chain holds small bodies under boxes of 800 times their mass', () => {
  const { loop, body, Transform } = createScene()
  const floor = Array.from({ length: 13 }, (_, i) => ({ x: i / 2 - 3, y: 0 }))
  body({ type: 'static', shape: chain([{ x: -3, y: -30 }, ...floor, { x: 3, y: -30 }]) })
  const small = Array.from({ length: 200 }, (_, i) =>
    body({
      x: (i % 20) * 0.28 - 2.7,
      y: -0.2 - Math.floor(i / 20) * 0.3,
      shape: i % 2 ? circle(0.1) : box(0.2, 0.2),
    }),
  )
  for (let i = 0; i < 10; i++)
    body({ x: (i % 2) * 2.4 - 1.2, y: -6 - Math.floor(i / 2) * 2.2, shape: box(2, 2), density: 8 })
  loop.step(600)
  expect(small.filter((eid) => Transform.y[eid] > 1)).toEqual([])
})
