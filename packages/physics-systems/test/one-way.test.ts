import { box, capsule, chain, circle, segment, tileGrid } from '@tickwise/physics-systems'
import { describe, expect, test } from 'vitest'
import { createScene, points, WEIGHTLESS } from './scene.js'

/** Each has its top at y = 0. */
const PLATFORMS = {
  box: { shape: box(8, 0.5), offset: { y: 0.25 }, oneWay: true },
  segment: { shape: segment({ x: -4, y: 0 }, { x: 4, y: 0 }), oneWay: true },
  chain: { shape: chain(points(-4, 0, 0, 0, 4, 0)), oneWay: true },
  tiles: {
    shape: tileGrid({ tiles: [[1, 1, 1, 1]], tileWidth: 2, shapes: { 1: { oneWay: true } } }),
    offset: { x: -4 },
  },
}
const JUMPERS = { box: box(1, 1), circle: circle(0.5), capsule: capsule(0.3, 1) }

describe.each(Object.keys(PLATFORMS).flatMap((name) => Object.keys(JUMPERS).map((jumper) => [name, jumper])))(
  'a one-way %s and a %s',
  (name, jumper) => {
    /** The height of the feet in each tick of a jump from 3 below the top. */
    function jump(peak, hasPlatform) {
      const { body, track, Transform } = createScene()
      if (hasPlatform) body({ type: 'static', ...PLATFORMS[name] })
      const velocity = { y: -Math.sqrt(20 * (3 + peak)) }
      const eid = body({ y: 2.5, shape: JUMPERS[jumper], fixedRotation: true, velocity })
      return track(120, () => -Transform.y[eid] - 0.5)
    }

    test('a jump that falls short takes the path that it would with no platform', () => {
      expect(jump(-0.2, true)).toEqual(jump(-0.2, false))
    })

    test('a jump that clears it lands', () => {
      const path = jump(0.2, true)
      expect(path.slice(0, 50)).toEqual(jump(0.2, false).slice(0, 50))
      expect(path.at(-1)).toBeCloseTo(0, 2)
    })

    test('a fall at any speed lands', () => {
      const { loop, body, Transform } = createScene()
      body({ type: 'static', ...PLATFORMS[name] })
      const eids = Array.from({ length: 50 }, (_, i) =>
        body({
          y: -2,
          shape: JUMPERS[jumper],
          fixedRotation: true,
          velocity: { y: 2 * i },
          layer: 2,
          mask: 1,
        }),
      )
      loop.step(120)
      for (const eid of eids) expect(Transform.y[eid]).toBeCloseTo(-0.5, 2)
    })

    test('a sleeper drops through, and lands on the next', () => {
      const { loop, physics, body, Transform } = createScene()
      for (const y of [0, 3]) body({ type: 'static', y, ...PLATFORMS[name] })
      const eid = body({ y: -0.5, shape: JUMPERS[jumper], fixedRotation: true })
      loop.step(60)
      expect(physics.isSleeping(eid)).toBe(true)
      physics.dropThrough(eid)
      loop.step(120)
      expect(Transform.y[eid]).toBeCloseTo(2.5, 2)
    })

    test('it passes through from the side, with no event', () => {
      const { body, pairEvents, Velocity } = createScene(WEIGHTLESS)
      body({ type: 'static', ...PLATFORMS[name] })
      const eid = body({ x: -6, y: 0.1, shape: JUMPERS[jumper], velocity: { x: 6 } })
      expect(pairEvents(120)).toEqual([])
      expect([Velocity.x[eid], Velocity.y[eid]]).toEqual([6, 0])
    })
  },
)

test('a platform that rises at 3 m/s carries its rider', () => {
  const { loop, body, Transform, Velocity } = createScene()
  const lift = body({ type: 'kinematic', ...PLATFORMS.box })
  const rider = body({ y: -0.5, shape: box(1, 1) })
  loop.step(60)
  Velocity.y[lift] = -3
  loop.step(180)
  expect(Math.abs(Transform.y[rider] + 9.5)).toBeLessThan(0.05)
})

test('a direction makes a gate that opens one way', () => {
  const { loop, body, Transform } = createScene(WEIGHTLESS)
  body({ type: 'static', shape: box(0.2, 10), oneWay: { x: 1, y: 0 } })
  const passing = body({ x: -2, y: 2, shape: circle(0.5), velocity: { x: 4 } })
  const stopped = body({ x: 2, y: -2, shape: circle(0.5), velocity: { x: -4 } })
  loop.step(60)
  expect(Transform.x[passing]).toBeCloseTo(2, 3)
  expect(Transform.x[stopped]).toBeCloseTo(0.6, 2)
})

test('what jumps through a one-way tile still meets the solid tile beside it', () => {
  const { body, track, Transform } = createScene()
  body({
    type: 'static',
    shape: tileGrid({ tiles: [[2, 1]], tileWidth: 1, shapes: { 2: { oneWay: true } } }),
  })
  const eid = body({ x: 0.9, y: 3, shape: box(0.8, 0.8), fixedRotation: true, velocity: { y: -10 } })
  expect(Math.min(...track(60, () => Transform.y[eid]))).toBeGreaterThan(1.3)
})
