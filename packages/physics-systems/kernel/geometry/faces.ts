import {
  firstEqualLane,
  greatestLane,
  lane0,
  lesser,
  nextLanes,
  splat,
  sub,
  Wide,
  wideDot,
} from '../maths/lanes'
import { Vec2, wideX, wideY } from '../maths/vec2'
import { Hull, Quad } from './hull'

/** A face's index in the low half, and its score's bits in the high half. AssemblyScript cannot return two values. */
export type Face = u64

export function indexOf(face: Face): i32 {
  return i32(face)
}

export function scoreOf(face: Face): f32 {
  return reinterpret<f32>(u32(face >> 32))
}

/** The face of `hull` that the core of `other` is farthest in front of, scored by that distance. */
// @inline
export function separatingFace(hull: Hull, other: Hull): Face {
  const face = bestOf(clearances(hull.quad(0), other), 0)
  return hull.count > 4 ? better(face, bestOf(clearances(hull.quad(1), other), 4)) : face
}

/** The face that a point is farthest in front of, scored by that distance. */
// @inline
export function faceFacing(hull: Hull, point: Vec2): Face {
  const face = bestOf(heights(hull.quad(0), wideX(point), wideY(point)), 0)
  return hull.count > 4 ? better(face, bestOf(heights(hull.quad(1), wideX(point), wideY(point)), 4)) : face
}

/** The face whose normal is closest to `direction`, scored by the cosine between them. */
// @inline
export function faceToward(hull: Hull, direction: Vec2): Face {
  const face = bestOf(alignments(hull.quad(0), direction), 0)
  return hull.count > 4 ? better(face, bestOf(alignments(hull.quad(1), direction), 4)) : face
}

// @inline
function clearances(faces: Quad, other: Hull): Wide {
  const first = clearancesOfQuad(faces, other.quad(0))
  return other.count > 4 ? lesser(first, clearancesOfQuad(faces, other.quad(1))) : first
}

// @inline
function clearancesOfQuad(faces: Quad, points: Quad): Wide {
  const x = points.x
  const y = points.y
  const first = heights(faces, x, y)
  const second = heights(faces, nextLanes(x), nextLanes(y))
  const third = heights(faces, nextLanes(nextLanes(x)), nextLanes(nextLanes(y)))
  const fourth = heights(faces, nextLanes(nextLanes(nextLanes(x))), nextLanes(nextLanes(nextLanes(y))))
  return lesser(lesser(first, second), lesser(third, fourth))
}

function heights(faces: Quad, x: Wide, y: Wide): Wide {
  return wideDot(faces.normalX, faces.normalY, sub(x, faces.x), sub(y, faces.y))
}

function alignments(faces: Quad, direction: Vec2): Wide {
  return wideDot(faces.normalX, faces.normalY, wideX(direction), wideY(direction))
}

// Ties go to the lower index, so a spare lane, which repeats face 0, never wins.
function bestOf(scores: Wide, firstIndex: i32): Face {
  const best = splat(lane0(greatestLane(scores)))
  return (u64(reinterpret<u32>(lane0(best))) << 32) | u64(firstIndex + firstEqualLane(scores, best))
}

function better(first: Face, second: Face): Face {
  return scoreOf(second) > scoreOf(first) ? second : first
}
