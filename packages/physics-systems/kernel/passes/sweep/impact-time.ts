import { measureGap } from '../../geometry/distance'
import { Hull } from '../../geometry/hull'
import { MISS } from '../../geometry/ray'
import { SweepPair, timeOfImpact } from '../../geometry/time-of-impact'
import { tolerances } from '../../geometry/tolerances'
import { negate, sub } from '../../maths/lanes'
import { rotate } from '../../maths/pose'
import { dot } from '../../maths/vec2'
import { awakeBodies, bodies, kinematicBodies } from '../../state/body'
import { leavesSolidSide, Shape, ShapeKind } from '../../state/shape'
import { Context } from '../context'

/** When an obstacle should stop one of the swept body's own shapes, or MISS. Their paths are in `context.sweeps`. */
export function impactTime(
  context: Context,
  obstacle: Shape,
  obstacleHull: Hull,
  own: Shape,
  ownHull: Hull,
): f32 {
  const sweeps = context.sweeps
  if (obstacle.isEdge && onlyGrazes(sweeps, obstacle, obstacleHull, ownHull, own.thickness * 0.5)) return MISS
  const startGap = measureGap(obstacleHull, sweeps.hullAt(ownHull, 0), context.nearest)
  const isOneWay = obstacle.isOneWay || own.isOneWay
  if (isOneWay && startGap < -tolerances.slop) return MISS

  // The sweep stops a shape only once it is a little way in, so it leaves alone what contacts have handled: a body
  // that slides along a floor, or over a join in it. Shapes that began in contact may go deeper.
  const quarter = own.thickness * 0.25
  const depth =
    startGap < tolerances.speculativeDistance
      ? quarter - min<f32>(startGap, 0)
      : min(tolerances.slop, quarter)
  const target = -min(depth, own.thickness * 0.9)
  if (startGap <= target) return MISS
  const tolerance = max(min(tolerances.slop, quarter) * 0.25, tolerances.slop * 0.01)
  const time = timeOfImpact(sweeps, obstacleHull, ownHull, target, tolerance, context.nearest)
  if (time === MISS || (isOneWay && passesOneWayAt(context, obstacle, own, time))) return MISS
  return !context.search.isAhead && isChasedBy(context, obstacle.body, time) ? MISS : time
}

/** Whether a kinematic body catches up with the swept one from behind. To hold that back would drive it deeper in. */
function isChasedBy(context: Context, slot: i32, time: f32): bool {
  if (!kinematicBodies.has(slot) || !awakeBodies.has(slot)) return false
  const normal = rotate(context.sweeps.obstacle.poseAt(time), context.nearest.normal)
  return dot(context.sweeps.moving.translation, normal) > 0
}

/**
 * Whether a hull starts behind a tile's edge, or meets an edge's line at so shallow an angle that it gets less than
 * `room` past it. Contacts handle that, and to stop for each edge would hold a fast ball back on a curve.
 */
function onlyGrazes(sweeps: SweepPair, shape: Shape, edge: Hull, own: Hull, room: f32): bool {
  const start = sweeps.hullAt(own, 0)
  const isBehind = dot(sub(start.centroid, edge.vertex(0)), edge.normal(0)) < 0
  if (isBehind && shape.kind === ShapeKind.TileEdge) return true
  const normal = edge.normal(i32(isBehind))
  const level = max(start.lowestAlong(normal), dot(edge.vertex(0), normal))
  return sweeps.hullAt(own, 1).lowestAlong(normal) > level - room
}

function passesOneWayAt(context: Context, obstacle: Shape, own: Shape, time: f32): bool {
  const normal = context.nearest.normal
  if (obstacle.isOneWay && (bodies.at(own.body).dropTime > 0 || !leavesSolidSide(obstacle.up, normal)))
    return true
  return own.isOneWay && !leavesSolidSide(rotate(context.sweeps.poseAt(time), own.up), negate(normal))
}
