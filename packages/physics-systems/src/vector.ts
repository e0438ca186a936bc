import { cos, sin } from '@tickwise/loop'

/** A point or a direction, in the game's units. */
export interface Vector {
  /** Rightwards in Pixi. */
  x: number
  /** Downwards in Pixi. */
  y: number
}

/** A place and a heading. Each use says what a field that is left out means. */
export interface Placement {
  /** In the game's units. */
  x?: number
  /** In the game's units. */
  y?: number
  /** In radians, from +x towards +y. */
  rotation?: number
}

/** `Math.hypot` differs between engines; a square root does not. */
export const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y)

export const distanceBetween = (a: Vector, b: Vector): number => lengthOf(b.x - a.x, b.y - a.y)

export function unit({ x, y }: Vector): Vector {
  const length = lengthOf(x, y)
  return { x: x / length, y: y / length }
}

export function rotate({ x, y }: Vector, angle: number): Vector {
  if (angle === 0) return { x, y }
  const cosine = cos(angle)
  const sine = sin(angle)
  return { x: cosine * x - sine * y, y: sine * x + cosine * y }
}

export function toWorld({ x = 0, y = 0, rotation = 0 }: Placement, local: Vector): Vector {
  const turned = rotate(local, rotation)
  return { x: x + turned.x, y: y + turned.y }
}

export function toLocal({ x = 0, y = 0, rotation = 0 }: Placement, world: Vector): Vector {
  return rotate({ x: world.x - x, y: world.y - y }, -rotation)
}

/** The same direction, as an angle in [−π, π]. */
export const wrapAngle = (angle: number): number => angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI))

/** As x, y, x, y and so on. */
export const flatten = (points: readonly Vector[]): number[] => points.flatMap(({ x, y }) => [x, y])
