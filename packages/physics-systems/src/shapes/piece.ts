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

/** Sums area and its first and second moments, about the first point for precision. */
class Moments {
  area = 0
  x = 0
  y = 0
  second = 0

  addTriangle(a: Vector, b: Vector, c: Vector): void {
    const area = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2
    const x = a.x + b.x + c.x
    const y = a.y + b.y + c.y
    const squares = a.x * a.x + a.y * a.y + b.x * b.x + b.y * b.y + c.x * c.x + c.y * c.y
    this.area += area
    this.x += (area * x) / 3
    this.y += (area * y) / 3
    this.second += (area * (squares + x * x + y * y)) / 12
  }

  /** The sector about `center` that turns by `angle` from one unit direction to another. */
  addSector(center: Vector, radius: number, from: Vector, to: Vector, angle: number): void {
    const area = (angle * radius * radius) / 2
    const x = ((to.y - from.y) * radius * radius * radius) / 3
    const y = ((from.x - to.x) * radius * radius * radius) / 3
    this.area += area
    this.x += area * center.x + x
    this.y += area * center.y + y
    this.second += area * ((radius * radius) / 2 + center.x * center.x + center.y * center.y)
    this.second += 2 * (center.x * x + center.y * y)
  }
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
  const moments = new Moments()
  local.forEach((start, i) => {
    const end = local[after(i)]
    moments.addTriangle(local[0], start, end)
    if (radius === 0) return
    const normal = normals[i]
    const next = normals[after(i)]
    const outerStart = { x: start.x + radius * normal.x, y: start.y + radius * normal.y }
    const outerEnd = { x: end.x + radius * normal.x, y: end.y + radius * normal.y }
    moments.addTriangle(start, outerStart, outerEnd)
    moments.addTriangle(start, outerEnd, end)
    const turn = atan2(Math.abs(normal.x * next.y - normal.y * next.x), normal.x * next.x + normal.y * next.y)
    moments.addSector(end, radius, normal, next, turn)
  })

  const { area } = moments
  const x = area > 0 ? moments.x / area : local[1].x / 2
  const y = area > 0 ? moments.y / area : local[1].y / 2
  const depths = local.map((point, i) => (point.x - x) * normals[i].x + (point.y - y) * normals[i].y)
  return {
    points,
    radius,
    area,
    centroid: { x: origin.x + x, y: origin.y + y },
    gyration: area > 0 ? moments.second / area - (x * x + y * y) : (lengthOf(x, y) * lengthOf(x, y)) / 3,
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
