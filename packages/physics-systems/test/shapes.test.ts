import { createRandom } from '@tickwise/loop'
import { box, capsule, chain, circle, polygon, segment, tileGrid } from '@tickwise/physics-systems'
import { removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { areaOf, holds, star } from './geometry.js'
import { createScene, points } from './scene.js'

const ELL = points(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)

test.each([
  ['as given', ELL],
  ['wound the other way', ELL.toReversed()],
  [
    'with repeated and collinear points',
    points(0, 0, 0, 0, 1, 0, 2, 0, 2, 1, 1, 1, 1, 1, 1, 2, 0, 2, 0, 1, 0, 0),
  ],
])('an L-shaped outline %s has its area, its centre and its notch', (_, outline) => {
  const { physics, body } = createScene()
  const eid = body({ shape: polygon(outline) })
  const { mass, centerOfMass } = physics.getBody(eid)
  expect([polygon(outline).area, mass, centerOfMass.x, centerOfMass.y]).toEqual(
    [3, 3, 5 / 6, 5 / 6].map((value) => expect.closeTo(value, 5)),
  )
  expect(physics.overlapPoint({ x: 1.4, y: 1.4 })).toEqual([])
  expect(physics.overlapPoint({ x: 0.9, y: 1.4 })).toEqual([eid])
})

/** The skyline of random columns: whole coordinates, so that many corners lie on each other's diagonals. */
function skyline(random, count) {
  const tops = Array.from({ length: count }, (_, x) => [x, -random.int(1, 4)])
  return points(...tops.flatMap(([x, y]) => [x, y, x + 1, y]), count, 0, 0, 0)
}

/** A strip that winds three times round the origin. */
function spiral(random, count) {
  const turn = (angle, extra) => ({
    x: (1 + angle / 6 + extra) * Math.cos(angle),
    y: (1 + angle / 6 + extra) * Math.sin(angle),
  })
  const angles = Array.from({ length: 30 + count }, (_, i) => (i * 6 * Math.PI) / (30 + count))
  return [
    ...angles.map((angle) => turn(angle, 0)),
    ...angles.toReversed().map((angle) => turn(angle, random.range(0.3, 0.5))),
  ]
}

test.each([
  ['stars', (random, count) => star(random, count, 5)],
  ['skylines', skyline],
  ['spirals', spiral],
])('the pieces of random %s cover the outline and nothing else', (_, make) => {
  const { world, loop, physics, body } = createScene()
  const random = createRandom(loop)
  for (let round = 0; round < 150; round++) {
    const outline = make(random, random.int(3, 40))
    const shape = polygon(random.chance(0.5) ? outline : outline.toReversed())
    expect(shape.area).toBeCloseTo(areaOf(outline), 6)
    const eid = body({ type: 'static', shape })
    const probes = Array.from({ length: 30 }, () => ({ x: random.range(-5, 9), y: random.range(-5, 5) }))
    expect(
      probes.filter((point) => physics.overlapPoint(point).length > 0 !== holds(outline, point)),
    ).toEqual([])
    removeEntity(world, eid)
  }
})

test('rounding keeps a box within its sizes, and grows a polygon', () => {
  expect(box(4, 2, { radius: 0.5 }).area).toBeCloseTo(8 - (4 - Math.PI) * 0.25, 6)
  expect(box(2, 2, { radius: 1 }).area).toBeCloseTo(Math.PI, 6)
  expect(polygon(points(0, 0, 3, 0, 0, 4), { radius: 1 }).area).toBeCloseTo(6 + 12 + Math.PI, 6)
})

describe('a shape is refused, with the cause', () => {
  test.each([
    [() => polygon([]), /at least 3 points, and has 0/],
    [() => polygon(points(0, 0, 1, 1)), /at least 3 points, and has 2/],
    [() => polygon(points(0, 0, 1, 1, 2, 2)), /on one line, so it has no area/],
    [() => polygon(points(0, 0, 2, 2, 2, 0, 0, 2)), /cross or touch/],
    [() => polygon(points(0, 0, 1, Number.NaN, 0, 2)), /points\[1\]\.y must be a finite number.*not NaN/],
    [() => box(0, 1), /width must be a finite number above 0, not 0/],
    [() => box(1, 1, { radius: 0.6 }), /does not fit/],
    [() => circle(-1), /radius must be .*not -1/],
    [() => capsule(1, 1), /height includes the caps/],
    [() => segment({ x: 1, y: 1 }, { x: 1, y: 1 }), /both ends are at/],
    [() => chain(points(0, 0, 1, 0), { loop: true }), /needs 3 different points/],
    [() => tileGrid({ tiles: [[1, 1], [1]], tileWidth: 1 }), /row 1 has 1 tiles, not 2/],
    [() => tileGrid({ tiles: [1, 1], tileWidth: 1 }), /a flat array needs columns/],
    [() => tileGrid({ tiles: [[1, -1]], tileWidth: 1 }), /column 1, row 0 must be a whole number.*not -1/],
  ])('%s', (make, cause) => expect(make).toThrow(cause))
})
