import { atan2 } from '@tickwise/loop'
import { lengthOf, type Placement, rotate, toWorld, unit, type Vector } from '../vector.js'

/** A convex part of a shape: all points within `radius` of one to eight points, wound from +x towards +y. */
export interface Piece {
  readonly points: readonly Vector[]
  readonly radius: number
  readonly area: number
  readonly centroid: Vector
  /** The mean squared distance of its area from the centroid. */
  readonly gyration: number
  /** The radius of the largest circle about the centroid that fits inside. */
  readonly thickness: number
  /** For an edge of a chain: the directions of the edges before and after it. */
  readonly neighbors?: readonly [Vector, Vector]
}

/** The mass properties are exact: a core polygon, a rectangle on each edge and a sector at each corner. */
export function createPiece(points: readonly Vector[], radius: number): Piece {
  const [origin] = points
  if (points.length === 1) {
    const squared = radius * radius
    return {
      points,
      radius,
      area: Math.PI * squared,
      centroid: origin,
      gyration: squared / 2,
      thickness: radius,
    }
  }
  const local = points.map(({ x, y }) => ({ x: x - origin.x, y: y - origin.y }))
  const after = (i: number) => (i + 1) % local.length
  const normals = local.map((point, i) =>
    unit({ x: local[after(i)].y - point.y, y: point.x - local[after(i)].x }),
  )
  // The area and its first and second moments, about the first point for precision.
  let area = 0
  let momentX = 0
  let momentY = 0
  let second = 0

  function addTriangle(a: Vector, b: Vector, c: Vector) {
    const part = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2
    const x = a.x + b.x + c.x
    const y = a.y + b.y + c.y
    const squares = a.x * a.x + a.y * a.y + b.x * b.x + b.y * b.y + c.x * c.x + c.y * c.y
    area += part
    momentX += (part * x) / 3
    momentY += (part * y) / 3
    second += (part * (squares + x * x + y * y)) / 12
  }

  /** The sector about `center` that turns from one unit direction to another. */
  function addSector(center: Vector, from: Vector, to: Vector) {
    const angle = atan2(Math.abs(from.x * to.y - from.y * to.x), from.x * to.x + from.y * to.y)
    const part = (angle * radius * radius) / 2
    const x = ((to.y - from.y) * radius * radius * radius) / 3
    const y = ((from.x - to.x) * radius * radius * radius) / 3
    area += part
    momentX += part * center.x + x
    momentY += part * center.y + y
    second += part * ((radius * radius) / 2 + center.x * center.x + center.y * center.y)
    second += 2 * (center.x * x + center.y * y)
  }

  local.forEach((start, i) => {
    const end = local[after(i)]
    addTriangle(local[0], start, end)
    if (radius === 0) return
    const normal = normals[i]
    const outerStart = { x: start.x + radius * normal.x, y: start.y + radius * normal.y }
    const outerEnd = { x: end.x + radius * normal.x, y: end.y + radius * normal.y }
    addTriangle(start, outerStart, outerEnd)
    addTriangle(start, outerEnd, end)
    addSector(end, normal, normals[after(i)])
  })

  const x = area > 0 ? momentX / area : local[1].x / 2
  const y = area > 0 ? momentY / area : local[1].y / 2
  const depths = local.map((point, i) => (point.x - x) * normals[i].x + (point.y - y) * normals[i].y)
  return {
    points,
    radius,
    area,
    centroid: { x: origin.x + x, y: origin.y + y },
    gyration: area > 0 ? second / area - (x * x + y * y) : (lengthOf(x, y) * lengthOf(x, y)) / 3,
    thickness: Math.max(Math.min(...depths), 0) + radius,
  }
}

/** The piece, moved and turned. */
export function placePiece(piece: Piece, offset: Placement): Piece {
  const place = (point: Vector) => toWorld(offset, point)
  const turn = (heading: Vector) => rotate(heading, offset.rotation ?? 0)
  const neighbors = piece.neighbors && ([turn(piece.neighbors[0]), turn(piece.neighbors[1])] as const)
  return { ...piece, points: piece.points.map(place), centroid: place(piece.centroid), neighbors }
}
