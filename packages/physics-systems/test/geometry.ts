// Plain geometry in doubles, to check the kernel's answers against. A figure is { core, radius }, where `core` is
// one point, a segment or the corners of any simple polygon.
import { box, capsule, circle, polygon, segment } from '@tickwise/physics-systems'
import { points } from './scene.js'

const edgesOf = (core) => core.map((start, i) => [start, core[(i + 1) % core.length]])
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)

export const areaOf = (core) =>
  Math.abs(edgesOf(core).reduce((sum, [a, b]) => sum + a.x * b.y - a.y * b.x, 0)) / 2

/** By the even-odd rule. */
export function holds(core, point) {
  const crosses = ([a, b]) => a.y > point.y !== b.y > point.y && side(a, b, point) > 0 === b.y > a.y
  return core.length > 2 && edgesOf(core).filter(crosses).length % 2 === 1
}

function distanceToEdge(point, [a, b]) {
  const [x, y] = [b.x - a.x, b.y - a.y]
  const along = Math.max(0, Math.min(((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y) || 0, 1))
  return Math.hypot(a.x + along * x - point.x, a.y + along * y - point.y)
}

/** Between two figures' surfaces, and 0 or less if they overlap. */
export function gapBetween(a, b) {
  let least = holds(a.core, b.core[0]) || holds(b.core, a.core[0]) ? 0 : Infinity
  for (const [p, q] of edgesOf(a.core)) {
    for (const [r, s] of edgesOf(b.core)) {
      if (side(p, q, r) * side(p, q, s) < 0 && side(r, s, p) * side(r, s, q) < 0) least = 0
      least = Math.min(least, distanceToEdge(p, [r, s]), distanceToEdge(r, [p, q]))
    }
  }
  return least - a.radius - b.radius
}

export function placed({ core, radius }, { x = 0, y = 0, rotation = 0 }) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)]
  return { radius, core: core.map((p) => ({ x: x + cos * p.x - sin * p.y, y: y + sin * p.x + cos * p.y })) }
}

export const rectangle = (width, height) =>
  points(-1, -1, 1, -1, 1, 1, -1, 1).map(({ x, y }) => ({ x: (x * width) / 2, y: (y * height) / 2 }))

/** An outline that is seen whole from the origin, so it never crosses itself. */
export const star = (random, count, size) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + random.range(0, 0.4))) / count
    const reach = size * random.range(0.3, 1)
    return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) }
  })

/** A figure of any kind, with its `shape`. Segments have no area, so they are left out unless asked for. */
export function randomFigure(random, withSegments = false) {
  const [width, height, radius] = [random.range(0.4, 2), random.range(0.4, 2), random.range(0.1, 0.19)]
  const outline = star(random, random.int(3, 12), 1.2)
  const line = points(0, -height / 2, 0, height / 2)
  const figures = [
    () => ({ shape: circle(width / 2), core: points(0, 0), radius: width / 2 }),
    () => ({ shape: box(width, height), core: rectangle(width, height), radius: 0 }),
    () => ({
      shape: box(width, height, { radius }),
      core: rectangle(width - 2 * radius, height - 2 * radius),
      radius,
    }),
    () => ({ shape: capsule(radius, height + 2 * radius), core: line, radius }),
    () => ({ shape: polygon(outline), core: outline, radius: 0 }),
    () => ({ shape: segment(...line), core: line, radius: 0 }),
  ]
  return figures[random.int(0, withSegments ? 5 : 4)]()
}
