import { chain, polygon, tileGrid } from '@tickwise/physics-systems'
import { describe, expect, test } from 'vitest'
import { createCharacterScene, SKIN } from './character-scene.js'

const CASES = ['box', 'capsule'].flatMap((shape) => [1, 32, 100].map((unit) => [shape, unit]))
/** The ground's height at each whole metre: flat, 45° and half slopes, a sharp peak and a sharp valley. */
const HILLS = [1, 1, 1, 1, 2, 3, 3, 3, 2.5, 2, 1.5, 1, 2, 3, 2, 1, 1, 1.5, 2, 1, 1, 1, 1, 1]

function tilesUnder(heights, unit) {
  const shapes = {}
  const tiles = [3, 2, 1, 0].map((level) =>
    heights.slice(1).map((next, column) => {
      const [left, right] = [heights[column], next].map((height) => Math.min(Math.max(height - level, 0), 1))
      const value = left * 6 + right * 2
      shapes[value] = { left, right }
      return value
    }),
  )
  return { type: 'static', y: -4 * unit, shape: tileGrid({ tiles, tileWidth: unit, shapes }) }
}

const pointsOf = (heights, unit) => heights.map((height, x) => ({ x: x * unit, y: -height * unit }))
const GROUNDS = {
  tiles: (heights, unit) => [tilesUnder(heights, unit)],
  chain: (heights, unit) => [{ type: 'static', shape: chain(pointsOf(heights, unit)) }],
  'separate polygons': (heights, unit) =>
    pointsOf(heights, unit).flatMap((left, i, points) => {
      const right = points[i + 1]
      const outline = right && [left, right, { x: right.x, y: 0 }, { x: left.x, y: 0 }]
      return outline ? [{ type: 'static', shape: polygon(outline) }] : []
    }),
}

describe.each(CASES)('a %s at %i units a metre', (shape, unit) => {
  const setUp = () => createCharacterScene(shape, unit)

  test.each(Object.keys(GROUNDS))('runs over flat %s with no bump or snag', (kind) => {
    const { body, spawn } = setUp()
    GROUNDS[kind](Array(101).fill(1), unit).forEach(body)
    const hero = spawn(1.013, -1)
    let worst = 0
    hero.run(6.1, 900, () => {
      worst = Math.max(worst, Math.abs(hero.feet + 1), hero.grounded ? 0 : 1)
    })
    expect(worst).toBeLessThan(0.001)
    expect(hero.x).toBeCloseTo(1.013 + 6.1 * 15, 1)
  })

  test.each(Object.keys(GROUNDS))('keeps its speed and its footing over hills of %s', (kind) => {
    const { body, spawn, Character } = setUp()
    GROUNDS[kind](HILLS, unit).forEach(body)
    const hero = spawn(1, -1)
    hero.run(0, 1)
    for (const speed of [1.3, -4, 7.7, -15, 30, -0.9]) {
      let last = hero.x
      const faults = []
      hero.run(speed, Math.floor((20 / Math.abs(speed)) * 60), () => {
        const isSteady = Math.abs(hero.x - last - speed / 60) < 0.002
        if (!isSteady || !hero.grounded || Character.onWall[hero.eid]) faults.push({ speed, x: hero.x, last })
        last = hero.x
      })
      expect(faults).toEqual([])
      expect(hero.feet).toBeCloseTo(-1, 2)
    }
  })

  test('stands quite still on a slope', () => {
    const { body, spawn, loop, Character } = setUp()
    body(tilesUnder(HILLS, unit))
    const hero = spawn(4, -3)
    loop.step(60)
    const { feet } = hero
    loop.step(600)
    expect([hero.x, hero.feet, hero.grounded]).toEqual([4, feet, true])
    expect(Character.groundNormalX[hero.eid]).toBeCloseTo(-Math.SQRT1_2, 3)
  })

  test('cannot walk or jump up a slope past its limit, and slides off it', () => {
    const { body, block, spawn, Character } = setUp()
    block(-10, 0, 30, 1)
    const cliff = [0, 0, 5, -8.66, 5, 0].map((value) => value * unit)
    body({ type: 'static', shape: polygon([0, 2, 4].map((i) => ({ x: cliff[i], y: cliff[i + 1] }))) })
    const hero = spawn(-2, 0)
    hero.run(5, 120)
    expect(hero.feet).toBeCloseTo(0, 2)
    expect([hero.grounded, Character.onWall[hero.eid]]).toEqual([true, 1])
    hero.jump(5)
    let highest = 0
    hero.run(5, 70, () => {
      highest = Math.min(highest, hero.feet)
    })
    expect(highest).toBeCloseTo(-1.25, 1)
    expect(hero.feet).toBeCloseTo(0, 2)
    expect(hero.grounded).toBe(true)
  })

  test.each([0.2, 2, 8])('walks up and down stairs at %f m/s without leaving them', (speed) => {
    const { block, spawn } = setUp()
    block(-10, 0, 30, 1)
    for (let step = 1; step <= 4; step++) block(step * 0.5, -0.24 * step, 10, 0.24)
    const hero = spawn(0, 0)
    for (const [direction, feet] of [
      [1, -0.96],
      [-1, 0],
    ]) {
      hero.run(direction * speed, (3.2 / speed) * 60, () => expect(hero.grounded).toBe(true))
      expect(hero.feet).toBeCloseTo(feet, 2)
    }
  })

  test('is stopped by a step that is too high, and says which way the wall faces', () => {
    const { block, spawn, loop, Character, Velocity } = setUp()
    block(-10, 0, 30, 1)
    const step = block(2, -0.27, 5, 1)
    const hero = spawn(0, 0)
    hero.run(4, 90)
    expect(hero.x).toBeCloseTo(1.7 - SKIN, 2)
    expect(hero.feet).toBeCloseTo(0, 2)
    expect(loop.resolve(Character.wall[hero.eid])).toBe(step)
    expect(Character.wallNormalX[hero.eid]).toBeLessThan(-0.9)
    expect(Velocity.x[hero.eid]).toBe(0)
  })

  test('falls down a wall of tiles that it presses against as fast as in the open', () => {
    const { body, spawn, Character } = setUp()
    body({ type: 'static', shape: tileGrid({ tiles: Array(30).fill([1]), tileWidth: unit }) })
    const hero = spawn(-0.4, 2)
    hero.run(5, 120)
    expect(hero.feet).toBeCloseTo(2 + 20, 2)
    expect(Character.onWall[hero.eid]).toBe(1)
  })

  test('stands, and so can jump, when wedged between two steep slopes', () => {
    const { body, spawn, loop } = setUp()
    body({ type: 'static', shape: chain(pointsOf([3, 0, 3], unit)) })
    const hero = spawn(0.8, -4)
    loop.step(90)
    hero.run(0, 30, () => expect(hero.grounded).toBe(true))
    expect(hero.x).toBeCloseTo(1, 1)
  })
})

test.each([30, 60, 144])('a jump reaches v²/2g at %i Hz, and ends at a ceiling', (hz) => {
  const { block, spawn, loop, Character, Velocity } = createCharacterScene('box', 1, {}, { hz })
  block(-10, 0, 30, 1)
  const roof = block(4, -3, 2, 1)
  const [free, indoors] = [spawn(0, 0), spawn(5, 0)]
  loop.step()
  free.jump(5)
  indoors.jump(5)
  while (!Character.onCeiling[indoors.eid] && loop.tick < hz) loop.step()
  expect(loop.resolve(Character.ceiling[indoors.eid])).toBe(roof)
  expect(Velocity.y[indoors.eid]).toBe(0)
  loop.step(hz / 2 + 1 - loop.tick)
  expect(free.feet).toBeCloseTo(-1.25, 3)
})

test('walks off a drop deeper than its snap distance, and never goes through a thin floor', () => {
  const { block, spawn, loop } = createCharacterScene()
  block(-10, 0, 10, 1)
  block(-10, 0.4, 30, 0.02)
  const hero = spawn(-1, 0)
  let airborne = 0
  hero.run(5, 60, () => {
    airborne += hero.grounded ? 0 : 1
  })
  expect(airborne).toBeCloseTo(Math.sqrt(0.08) * 60, -0.5)
  const meteor = spawn(10, -50)
  meteor.jump(-300)
  loop.step(20)
  expect(meteor.feet).toBeCloseTo(0.4, 2)
})

test('comes up out of a floor that it is put into', () => {
  const { body, spawn, loop } = createCharacterScene()
  body(tilesUnder(HILLS, 1))
  const hero = spawn(1.25, -0.7)
  loop.step()
  expect(hero.feet).toBeCloseTo(-1, 2)
  expect(hero.x).toBeCloseTo(1.25, 1)
})
