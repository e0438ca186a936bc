import { measureGap, nearest } from '../../geometry/distance'
import { Hull } from '../../geometry/hull'
import { MISS } from '../../geometry/ray'
import { moverAt, moverSweep, obstacleSweep, Sweep, timeOfImpact } from '../../geometry/time-of-impact'
import { tolerances } from '../../geometry/tolerances'
import { Box, boxAt, inflate, sweepBox } from '../../maths/box'
import { negate, sub, within, zero } from '../../maths/lanes'
import { relativePose, rotate } from '../../maths/pose'
import { dot, scale, Vec2 } from '../../maths/vec2'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { sortAscending } from '../../memory/sort'
import { angularOf, awakeBodies, bodies, frames, kinematicBodies, motions, Twist } from '../../state/body'
import { hulls, leavesSolidSide, Shape, ShapeKind, shapes } from '../../state/shape'
import { world } from '../../state/world'
import { crossings, describeRelease, holdTouch } from '../../structure/touches'
import { pieces } from '../../tiles/pieces'
import { findShapes } from '../../trees/trees'
import { interact } from '../pairs/new-pairs'
import { speedLimit } from '../solve/integrate'

/** A search of one body's path for what it meets. */
@unmanaged
class Search {
  /** Round the body where it is now. */
  box!: Box
  /** From there to the path's other end. */
  translation!: Vec2
  body!: i32
  /** The path is the one that velocities foretell for this step, and not the one just taken. */
  isAhead!: bool
  /** The shapes of the first impact so far. */
  obstacle!: i32
  mover!: i32
}

export const search = scratch<Search>()
/** The shapes near the path, ascending. */
export const obstacles = scratch<Values<i32>>()

/** Fills `obstacles` with static shapes, and for a bullet the others too. Returns whether there are any. */
export function beginSearch(slot: i32, isAhead: bool): bool {
  const body = bodies.at(slot)
  search.box = inflate(boxAt(frames.at(slot).worldCenter), body.reach)
  search.translation = isAhead ? comingDisplacement(slot) : negate(motions.at(slot).displacement)
  search.body = slot
  search.isAhead = isAhead
  findShapes(sweepBox(search.box, search.translation), !body.isBullet, obstacles)
  if (obstacles.isEmpty) return false
  sortAscending(obstacles)
  describePath(moverSweep, slot)
  return true
}

/** How far a body will go in this step, if nothing acts on it. */
export function comingDisplacement(slot: i32): Twist {
  return scale(within(motions.at(slot).velocity, speedLimit()), world.dt)
}

/** Returns the time of the first impact before `until`. With `senses`, it instead notes the sensors crossed by then. */
export function sweepObstacles(senses: bool, until: f32): f32 {
  const body = bodies.at(search.body)
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = shapes.at(obstacles.at(i))
    // Where another bullet ends up is not known yet.
    if (!search.isAhead && bodies.at(obstacle.body).isBullet && !bodies.at(obstacle.body).isStatic) continue
    if (senses && !obstacle.isSensor && !body.hasSensor) continue
    for (let own = body.firstShape; own !== 0; own = shapes.at(own).next) {
      const mover = shapes.at(own)
      if ((mover.isSensor || obstacle.isSensor) !== senses || !interact(mover, obstacle)) continue
      describePath(obstacleSweep, obstacle.body)
      for (pieces.start(obstacles.at(i), search.box, search.translation, senses); pieces.next(); ) {
        const time = senses
          ? crossingTime(pieces.hull, hulls.at(own))
          : impactTime(pieces.shape, pieces.hull, mover, hulls.at(own))
        if (!(time < until)) continue
        if (senses) {
          noteCrossing(obstacle, mover)
        } else {
          until = time
          search.obstacle = obstacles.at(i)
          search.mover = own
        }
      }
    }
  }
  return until
}

/** Paths are relative to where the swept body is now, which keeps their precision far from the origin. */
export function describePath(sweep: Sweep, slot: i32): void {
  const taken = awakeBodies.has(slot) ? motions.at(slot).displacement : zero()
  const displacement = search.isAhead ? comingDisplacement(slot) : taken
  sweep.startCenter = sub(sub(frames.at(slot).worldCenter, frames.at(search.body).worldCenter), taken)
  sweep.translation = displacement
  sweep.localCenter = frames.at(slot).localCenter
  sweep.startAngle = bodies.at(slot).angle - angularOf(taken)
  sweep.turn = angularOf(displacement)
}

function impactTime(obstacle: Shape, obstacleHull: Hull, mover: Shape, moverHull: Hull): f32 {
  if (obstacle.isEdge && isHarmless(obstacle, obstacleHull, moverHull, mover.thickness * 0.5)) return MISS
  const startGap = measureGap(obstacleHull, moverAt(moverHull, 0))
  const isOneWay = obstacle.isOneWay || mover.isOneWay
  if (isOneWay && startGap < -tolerances.slop) return MISS

  // The sweep stops only what goes a little way in, so it leaves alone what contacts have handled: a body that
  // slides along a floor, or over a join in it. Those that began in contact get more room.
  const quarter = mover.thickness * 0.25
  const depth =
    startGap < tolerances.speculativeDistance
      ? quarter - min<f32>(startGap, 0)
      : min(tolerances.slop, quarter)
  const target = -min(depth, mover.thickness * 0.9)
  if (startGap <= target) return MISS
  const time = timeOfImpact(
    obstacleHull,
    moverHull,
    target,
    max(min(tolerances.slop, quarter) * 0.25, tolerances.slop * 0.01),
  )
  if (time === MISS || (isOneWay && passesOneWay(obstacle, mover, time))) return MISS
  return !search.isAhead && isChasedBy(obstacle.body, time) ? MISS : time
}

/** Whether the mover is fleeing a kinematic body when they meet. To hold it back would only drive it deeper in. */
function isChasedBy(slot: i32, time: f32): bool {
  const isMoving = kinematicBodies.has(slot) && awakeBodies.has(slot)
  return isMoving && dot(moverSweep.translation, rotate(obstacleSweep.poseAt(time), nearest.normal)) > 0
}

/**
 * Whether the mover starts behind a tile's edge, or meets an edge's line so slantwise that it gets less than `room`
 * past it. Contacts handle that, and to stop for each edge would hold a fast ball back on a curve.
 */
function isHarmless(shape: Shape, edge: Hull, mover: Hull, room: f32): bool {
  const start = moverAt(mover, 0)
  const isBehind = dot(sub(start.centroid, edge.vertex(0)), edge.normal(0)) < 0
  if (isBehind && shape.kind === ShapeKind.TileEdge) return true
  const normal = edge.normal(i32(isBehind))
  const level = max(start.lowestAlong(normal), dot(edge.vertex(0), normal))
  return moverAt(mover, 1).lowestAlong(normal) > level - room
}

function passesOneWay(obstacle: Shape, mover: Shape, time: f32): bool {
  if (
    obstacle.isOneWay &&
    (bodies.at(mover.body).dropTime > 0 || !leavesSolidSide(obstacle.up, nearest.normal))
  )
    return true
  const up = rotate(relativePose(obstacleSweep.poseAt(time), moverSweep.poseAt(time)), mover.up)
  return mover.isOneWay && !leavesSolidSide(up, negate(nearest.normal))
}

function crossingTime(obstacle: Hull, mover: Hull): f32 {
  const target = tolerances.slop * -0.1
  if (measureGap(obstacle, moverAt(mover, 0)) < 0) return MISS
  return timeOfImpact(obstacle, mover, target, -target * 0.5)
}

/** Holds the touch until the end of the next step, so that even a crossing within one step has an enter and an exit. */
function noteCrossing(a: Shape, b: Shape): void {
  holdTouch(a, b)
  describeRelease(crossings.add(), a, b)
}
