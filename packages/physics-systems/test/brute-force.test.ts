import { createRandom } from '@tickwise/loop'
import { tileGrid } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { gapBetween, placed, randomFigure, rectangle } from './geometry.js'
import { createScene, points, WEIGHTLESS } from './scene.js'

/** Closer than this to touching, either answer is right. */
const DOUBT = 2e-3
const POINT = { core: points(0, 0), radius: 0 }

/** Bodies of every type that drift, sleep, jump, come and go, over a turned grid of tiles. */
function createCrowd(seed, settings) {
  const scene = createScene(WEIGHTLESS)
  const { world, loop, body, Transform, Velocity } = scene
  const random = createRandom(loop, { seed })
  const place = () => ({ x: random.range(-15, 15), y: random.range(-15, 15), rotation: random.range(-3, 3) })
  const own = new Map()
  const types = new Map()

  function spawn() {
    const figure = randomFigure(random, true)
    const type = random.pick(['static', 'kinematic', 'dynamic'])
    const velocity = random.chance(0.5) ? { x: random.range(-3, 3), y: random.range(-3, 3), angular: 1 } : {}
    const eid = body({ type, ...place(), shape: figure.shape, velocity, ...settings })
    own.set(eid, [figure])
    types.set(eid, type)
  }

  const tiles = Array.from({ length: 64 }, () => Number(random.chance(0.3)))
  const level = body({
    type: 'static',
    ...place(),
    shape: tileGrid({ tiles, columns: 8, tileWidth: 1 }),
    ...settings,
  })
  const tileAt = (i) => placed({ core: rectangle(1, 1), radius: 0 }, { x: (i % 8) + 0.5, y: (i >> 3) + 0.5 })
  own.set(
    level,
    tiles.flatMap((value, i) => (value ? [tileAt(i)] : [])),
  )
  types.set(level, 'static')
  for (let i = 0; i < 120; i++) spawn()

  /** Edits and steps, and returns each entity's figures in the world. */
  function churn() {
    for (let edits = random.pick([0, 1, 3, 40]); edits > 0; edits--) {
      const eid = random.pick([...own.keys()])
      if (random.chance(0.5) || eid === level) transformsOf(world).teleport(eid, place())
      else if (random.chance(0.4)) Velocity.x[eid] = Velocity.y[eid] = Velocity.angular[eid] = 0
      else {
        own.delete(eid)
        removeEntity(world, eid)
        spawn()
      }
    }
    loop.step(random.pick([1, 2, 40]))
    const poseOf = (eid) => ({ x: Transform.x[eid], y: Transform.y[eid], rotation: Transform.rotation[eid] })
    return new Map(
      [...own].map(([eid, figures]) => [eid, figures.map((figure) => placed(figure, poseOf(eid)))]),
    )
  }
  return { ...scene, random, place, churn, level, types }
}

const gapTo = (figures, figure) => Math.min(...figures.map((each) => gapBetween(each, figure)))

/** The entities on which an answer and the gaps to a figure plainly disagree. */
function disagreements(all, figure, found) {
  const isWrong = ([eid, figures]) =>
    found.includes(eid) ? gapTo(figures, figure) > DOUBT : gapTo(figures, figure) <= 0
  return [...all].filter(isWrong).map(([eid]) => eid)
}

/** How far a figure goes before it meets others: it can always advance by the gap. */
function distanceTo(figures, figure, heading, most) {
  for (let distance = 0; distance < most; ) {
    const gap = gapTo(figures, placed(figure, { x: heading.x * distance, y: heading.y * distance }))
    if (gap < 1e-4) return distance
    distance += gap
  }
  return Infinity
}

describe.each([1, 2, 3])('against brute force, with seed %d', (seed) => {
  test('the broad phase misses no pair', () => {
    const { physics, churn, types, level } = createCrowd(seed, { sensor: true })
    let pairs = 0
    for (let round = 0; round < 25; round++) {
      const all = churn()
      for (const [eid, [figure]] of all) {
        if (eid === level) continue
        const isNear = ([{ core }]) =>
          Math.hypot(core[0].x - figure.core[0].x, core[0].y - figure.core[0].y) < 6
        const canMeet = (other) =>
          other !== eid && (types.get(eid) !== 'static' || types.get(other) !== 'static')
        const others = new Map(
          [...all].filter(([other, figures]) => canMeet(other) && (other === level || isNear(figures))),
        )
        const found = physics.sensorOverlapsOf(eid)
        expect(found.filter((other) => !others.has(other))).toEqual([])
        expect(disagreements(others, figure, found)).toEqual([])
        pairs += found.length
      }
    }
    expect(pairs).toBeGreaterThan(500)
  })

  test('point, box and shape overlaps agree', () => {
    const { physics, random, place, churn } = createCrowd(seed, { mask: 0 })
    for (let round = 0; round < 25; round++) {
      const all = churn()
      for (let i = 0; i < 8; i++) {
        const at = place()
        const { x, y } = at
        const figure = randomFigure(random, true)
        const bounds = { minX: x - 2, minY: y - 1, maxX: x + 2, maxY: y + 1 }
        expect(disagreements(all, placed(POINT, at), physics.overlapPoint(at))).toEqual([])
        expect(
          disagreements(
            all,
            placed({ core: rectangle(4, 2), radius: 0 }, { x, y }),
            physics.overlapBox(bounds),
          ),
        ).toEqual([])
        expect(disagreements(all, placed(figure, at), physics.overlapShape(figure.shape, at))).toEqual([])
      }
    }
  })

  test('rays and shape casts agree', () => {
    const { physics, random, place, churn, level } = createCrowd(seed, { mask: 0 })
    let hits = 0
    for (let round = 0; round < 60; round++) {
      const all = churn()
      const at = place()
      const heading = { x: Math.cos(round), y: Math.sin(round) }
      const figure = randomFigure(random, true)
      const expected = (cast) =>
        [...all]
          .map(([eid, figures]) => ({ eid, distance: distanceTo(figures, placed(cast, at), heading, 20) }))
          .filter(({ distance }) => distance < Infinity)
          .sort((a, b) => a.distance - b.distance)
      const near = ({ eid, distance }) => ({ eid, distance: expect.closeTo(distance, 1) })

      const onRay = expected(POINT)
      if (onRay.some(({ eid, distance }) => eid === level && distance === 0)) continue
      const entered = onRay.filter(({ distance }) => distance > 0)
      const found = physics.raycastAll(at, heading, 20)
      expect(found).toMatchObject(entered.map(near))
      expect(physics.raycast(at, heading, 20)).toEqual(found[0] ?? null)
      hits += found.length

      const [first] = expected(figure)
      if (first?.distance === 0) continue
      const hit = physics.shapeCast(figure.shape, at, heading, 20)
      expect({ hit }).toMatchObject({ hit: first ? near(first) : null })
      if (!hit) continue
      const stopped = placed(figure, {
        ...at,
        x: at.x + heading.x * hit.distance,
        y: at.y + heading.y * hit.distance,
      })
      for (const figures of [all.get(hit.eid), [stopped]])
        expect(gapTo(figures, placed(POINT, hit.point))).toBeLessThan(DOUBT)
    }
    expect(hits).toBeGreaterThan(60)
  })
})
