import { sub, zero } from '../maths/lanes'
import { advance, closestFraction, cross, dot, lerp, normalize, perpendicular, Vec2 } from '../maths/vec2'
import { Nearest } from './distance'
import { faceFacing, indexOf, scoreOf } from './faces'
import { Hull } from './hull'

/** The distance or time of a hit that does not happen. */
export const MISS: f32 = f32.MAX_VALUE

export function hullContains(hull: Hull, point: Vec2): bool {
  let core = hull.centroid
  if (hull.count > 1) {
    const face = faceFacing(hull, point)
    if (hull.count > 2 && scoreOf(face) <= 0) return true
    const start = hull.vertex(indexOf(face))
    const end = hull.vertex(hull.after(indexOf(face)))
    core = lerp(start, end, closestFraction(start, end, point))
  }
  const offset = sub(point, core)
  return dot(offset, offset) < hull.radius * hull.radius
}

/**
 * How far along a unit direction a ray enters the hull, or MISS. If it enters, `nearest` gets the point and the normal.
 * A ray that starts inside does not enter. Only the first `faceCount` faces are tried.
 */
export function castRayAtHull(
  hull: Hull,
  faceCount: i32,
  origin: Vec2,
  direction: Vec2,
  nearest: Nearest,
): f32 {
  let best = MISS
  for (let i = 0; i < faceCount && hull.count > 1; i++) {
    const distance = castRayAtFace(hull, i, origin, direction)
    if (distance >= best) continue
    best = distance
    nearest.point = advance(origin, direction, distance)
    nearest.normal = hull.normal(i)
  }
  if (hull.radius === 0) return best
  if (hullContains(hull, origin)) return MISS
  for (let i = 0; i < hull.count; i++) {
    const offset = sub(origin, hull.vertex(i))
    // Measured from the closest approach, which keeps its precision however long the ray is.
    const aside = cross(offset, direction)
    const halfChordSquared = hull.radius * hull.radius - aside * aside
    if (halfChordSquared < 0) continue
    const halfChord = sqrt(halfChordSquared)
    const distance = -dot(offset, direction) - halfChord
    if (distance < 0 || distance >= best) continue
    best = distance
    nearest.point = advance(origin, direction, distance)
    nearest.normal = normalize(
      advance(advance(zero(), perpendicular(direction), -aside), direction, -halfChord),
    )
  }
  return best
}

function castRayAtFace(hull: Hull, index: i32, origin: Vec2, direction: Vec2): f32 {
  const normal = hull.normal(index)
  const start = sub(advance(hull.vertex(index), normal, hull.radius), origin)
  const end = sub(advance(hull.vertex(hull.after(index)), normal, hull.radius), origin)
  const closing = dot(direction, normal)
  // Faces that share a vertex compute the same side for it, so no ray slips between them.
  if (closing >= 0 || cross(direction, start) < 0 || cross(direction, end) > 0) return MISS
  const distance = dot(start, normal) / closing
  return distance >= 0 ? distance : MISS
}
