import { check, fail, fields, flag, listOf } from '@tickwise/loop/checks'
import { notNegative, positive, vector } from '../checks.js'
import { unit, type Vector } from '../vector.js'
import { decompose } from './decompose.js'
import { cleanOutline, withoutRepeats } from './outline.js'
import { createPiece } from './piece.js'
import { Shape } from './shape.js'

/** The last argument of `box`, `polygon` and `segment`. */
export interface RoundingOptions {
  /** Of the rounding, in units. Default: 0. */
  radius?: number
}

/** The last argument of `chain`. */
export interface ChainOptions {
  /** The last point joins the first. Default: false. */
  loop?: boolean
}

const rounding = /* @__PURE__ */ fields({ radius: notNegative })
const vectors = /* @__PURE__ */ listOf(vector)

const convex = (points: Vector[], radius: number) => new Shape([createPiece(points, radius)])

/** A circle about the origin, with its radius in units. */
export function circle(radius: number): Shape {
  check('circle', undefined, 'radius', radius, positive)
  return convex([{ x: 0, y: 0 }], radius)
}

/** A rectangle about the origin, by its full sizes in units. A `radius` rounds its corners within those sizes. */
export function box(width: number, height: number, options: RoundingOptions = {}): Shape {
  check('box', undefined, 'width', width, positive)
  check('box', undefined, 'height', height, positive)
  check('box', undefined, '', options, rounding)
  const { radius = 0 } = options
  if (2 * radius > Math.min(width, height)) {
    fail(
      'box',
      undefined,
      `a radius of ${radius} does not fit ${width} × ${height}. Use at most half the shorter side`,
    )
  }
  return roundedRectangle(width / 2 - radius, height / 2 - radius, radius)
}

/** A capsule that stands along y, about the origin, in units. `height` includes its caps. */
export function capsule(radius: number, height: number): Shape {
  check('capsule', undefined, 'radius', radius, positive)
  check('capsule', undefined, 'height', height, positive)
  if (height < 2 * radius) {
    fail(
      'capsule',
      undefined,
      `height includes the caps, so it must be at least ${2 * radius}, not ${height}`,
    )
  }
  return roundedRectangle(0, height / 2 - radius, radius)
}

function roundedRectangle(halfWidth: number, halfHeight: number, radius: number): Shape {
  // A core far thinner than its rounding is a line or a point in all but name.
  const x = halfWidth > radius * 1e-4 ? halfWidth : 0
  const y = halfHeight > radius * 1e-4 ? halfHeight : 0
  const first = { x: 0 - x, y: 0 - y }
  if (x === 0 || y === 0) return convex(x === y ? [first] : [first, { x, y }], radius)
  const points = [first, { x, y: -y }, { x, y }, { x: -x, y }]
  if (radius > 0) return convex(points, radius)
  // The commonest shape by far, so it skips the general sums.
  const centroid = { x: 0, y: 0 }
  return new Shape([
    { points, radius, area: 4 * x * y, centroid, gyration: (x * x + y * y) / 3, thickness: Math.min(x, y) },
  ])
}

/**
 * The area inside an outline of up to 1,024 points, in either winding, convex or not. Repeated and collinear points
 * are dropped. A `radius` grows it by that much all round.
 */
export function polygon(points: readonly Vector[], options: RoundingOptions = {}): Shape {
  check('polygon', undefined, 'points', points, vectors)
  check('polygon', undefined, '', options, rounding)
  return new Shape(decompose(cleanOutline(points)).map((part) => createPiece(part, options.radius ?? 0)))
}

/** A line that is solid from both sides. It has no mass, unless a `radius` makes it a capsule. */
export function segment(start: Vector, end: Vector, options: RoundingOptions = {}): Shape {
  check('segment', undefined, 'start', start, vector)
  check('segment', undefined, 'end', end, vector)
  check('segment', undefined, '', options, rounding)
  const points = withoutRepeats([start, end], false)
  if (points.length < 2) fail('segment', undefined, `both ends are at (${start.x}, ${start.y}). Use a circle`)
  return convex(points, options.radius ?? 0)
}

/** Joined lines for terrain, solid from both sides, on whose joins nothing catches. For static and kinematic bodies. */
export function chain(points: readonly Vector[], options: ChainOptions = {}): Shape {
  check('chain', undefined, 'points', points, vectors)
  check('chain', undefined, '', options, fields({ loop: flag }))
  const { loop = false } = options
  const corners = withoutRepeats(points, loop)
  const needed = loop ? 3 : 2
  if (corners.length < needed)
    fail('chain', undefined, `it needs ${needed} different points, and has ${corners.length}`)
  const edges = corners.slice(loop ? 0 : 1).map((_, i) => [corners[i], corners[(i + 1) % corners.length]])
  const headings = edges.map(([start, end]) => unit({ x: end.x - start.x, y: end.y - start.y }))
  // An open end doubles back, which makes it a full corner.
  const headingAt = (i: number, own: Vector) =>
    headings[loop ? (i + edges.length) % edges.length : i] ?? { x: -own.x, y: -own.y }
  return new Shape(
    edges.map((edge, i) => ({
      ...createPiece(edge, 0),
      neighbors: [headingAt(i - 1, headings[i]), headingAt(i + 1, headings[i])],
    })),
  )
}
