import { cos, sin } from '@tickwise/loop'
import {
  box,
  capsule,
  chain,
  circle,
  polygon,
  type Shape,
  segment,
  type Vector,
} from '@tickwise/physics-systems'

/** A collider's shape, and the outline that it is drawn with. */
export interface Figure {
  shape: Shape
  outline: Vector[]
  /** A solid is filled, a ball also has a spoke that shows its spin, and a line is only stroked. */
  style: 'solid' | 'ball' | 'line'
}

const ARC_STEPS = 10

/** Points round the origin, at the distance that `radius` gives for each. */
export function ring(count: number, radius: (index: number) => number): Vector[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count
    return { x: radius(i) * cos(angle), y: radius(i) * sin(angle) }
  })
}

/** The outline of a convex polygon that winds from +x towards +y, grown by a radius. */
function grow(corners: Vector[], radius: number): Vector[] {
  if (radius === 0) return corners
  const outward = (from: Vector, to: Vector) => Math.atan2(from.x - to.x, to.y - from.y)
  return corners.flatMap((corner, i) => {
    const start = outward(corners.at(i - 1) as Vector, corner)
    const end = outward(corner, corners[(i + 1) % corners.length])
    const turn = (end - start + 2 * Math.PI) % (2 * Math.PI)
    const steps = Math.ceil((ARC_STEPS * turn) / (Math.PI / 2))
    return Array.from({ length: steps + 1 }, (_, step) => ({
      x: corner.x + radius * Math.cos(start + (turn * step) / steps),
      y: corner.y + radius * Math.sin(start + (turn * step) / steps),
    }))
  })
}

/** Points from a flat list: x, y, x, y and so on. */
export const points = (...numbers: number[]): Vector[] =>
  Array.from({ length: numbers.length / 2 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }))

export const figures = {
  box(width: number, height: number, radius = 0): Figure {
    const [x, y] = [width / 2 - radius, height / 2 - radius]
    const outline = grow(points(-x, -y, x, -y, x, y, -x, y), radius)
    return { shape: box(width, height, { radius }), outline, style: 'solid' }
  },

  ball: (radius: number, style: 'ball' | 'solid' = 'ball'): Figure => ({
    shape: circle(radius),
    outline: ring(4 * ARC_STEPS, () => radius),
    style,
  }),

  capsule: (radius: number, height: number): Figure => ({
    shape: capsule(radius, height),
    outline: grow(points(0, radius - height / 2, 0, height / 2 - radius), radius),
    style: 'solid',
  }),

  /** With a radius, it must be convex and wind from +x towards +y. */
  polygon: (corners: Vector[], radius = 0): Figure => ({
    shape: polygon(corners, { radius }),
    outline: grow(corners, radius),
    style: 'solid',
  }),

  segment: (start: Vector, end: Vector): Figure => ({
    shape: segment(start, end),
    outline: [start, end],
    style: 'line',
  }),

  chain: (corners: Vector[], loop = false): Figure => ({
    shape: chain(corners, { loop }),
    outline: loop ? [...corners, corners[0], corners[1]] : corners,
    style: 'line',
  }),
}
