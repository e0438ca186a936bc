import { angularOf, awakeBodies, bodies, frames, motions, twistOf } from '../bodies/body'
import { displaceBody } from '../bodies/finish'
import { interact } from '../broad-phase/new-pairs'
import { findShapes } from '../broad-phase/trees'
import { leavesSolidSide } from '../contacts/one-way'
import { crossings, describeRelease, holdTouch } from '../events/touches'
import { measureGap, nearest } from '../geometry/distance'
import { MISS } from '../geometry/ray'
import { moverAt, moverSweep, obstacleSweep, Sweep, timeOfImpact } from '../geometry/time-of-impact'
import { Box, boxAt, inflate, sweepBox } from '../math/box'
import { negate, sub, zero } from '../math/lanes'
import { relativePose, rotate } from '../math/pose'
import { dot, scale, Vec2 } from '../math/vec2'
import { LIST_SIZE, Values } from '../memory/list'
import { sortAscending } from '../memory/sort'
import { Hull } from '../shapes/hull'
import { pieces } from '../shapes/pieces'
import { hulls, Shape, ShapeKind, shapes } from '../shapes/shape'
import { world } from '../world/world'

const obstacles = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))

/**
 * Takes a fast body, which is already at the end of its path, back to where it first hit static geometry, or for
 * a bullet any body but another bullet. It keeps its velocity, and the next step's contact handles the impact.
 */
export function sweepBody(slot: i32): void {
  const body = bodies.at(slot)
  const motion = motions.at(slot)
  const endBox = inflate(boxAt(frames.at(slot).worldCenter), body.reach)
  const back = negate(motion.displacement)
  findShapes(sweepBox(endBox, back), !body.isBullet, obstacles)
  if (obstacles.isEmpty) return
  sortAscending(obstacles)
  describePath(moverSweep, slot, slot)

  const time = body.isDynamic ? sweepObstacles(slot, endBox, back, false, 1) : f32(1)
  sweepObstacles(slot, endBox, back, true, time)
  if (time === 1) return
  const undone = scale(back, f32(1) - time)
  displaceBody(slot, undone)
  motion.displacement = scale(motion.displacement, time)
  // It did not fall for the rest of the step, so it must not keep the speed of that fall.
  const fall = scale(
    twistOf(world.gravityX, world.gravityY, 0),
    body.gravityScale * world.dt * (f32(1) - time),
  )
  motion.velocity = sub(motion.velocity, fall)
}

/** Returns the time of the first impact before `until`. With `senses`, it instead notes the sensors crossed by then. */
function sweepObstacles(slot: i32, endBox: Box, back: Vec2, senses: bool, until: f32): f32 {
  for (let i = 0; i < obstacles.length; i++) {
    const obstacle = shapes.at(obstacles.at(i))
    if (bodies.at(obstacle.body).isBullet && !bodies.at(obstacle.body).isStatic) continue
    if (senses && !obstacle.isSensor && !bodies.at(slot).hasSensor) continue
    for (let own = bodies.at(slot).firstShape; own !== 0; own = shapes.at(own).next) {
      const mover = shapes.at(own)
      if ((mover.isSensor || obstacle.isSensor) !== senses || !interact(mover, obstacle)) continue
      describePath(obstacleSweep, obstacle.body, slot)
      for (pieces.start(obstacles.at(i), endBox, back, senses); pieces.next(); ) {
        if (!senses) until = min(until, impactTime(pieces.shape, pieces.hull, mover, hulls.at(own)))
        else if (crossingTime(pieces.hull, hulls.at(own)) < until) noteCrossing(obstacle, mover)
      }
    }
  }
  return until
}

/** Paths are relative to where the swept body ends, which keeps their precision far from the origin. */
function describePath(sweep: Sweep, slot: i32, swept: i32): void {
  const displacement = awakeBodies.has(slot) ? motions.at(slot).displacement : zero()
  sweep.startCenter = sub(sub(frames.at(slot).worldCenter, frames.at(swept).worldCenter), displacement)
  sweep.translation = displacement
  sweep.localCenter = frames.at(slot).localCenter
  sweep.startAngle = bodies.at(slot).angle - angularOf(displacement)
  sweep.turn = angularOf(displacement)
}

function impactTime(obstacle: Shape, obstacleHull: Hull, mover: Shape, moverHull: Hull): f32 {
  if (obstacle.isEdge && isHarmless(obstacle, obstacleHull, moverHull, mover.thickness * 0.5)) return MISS
  const startGap = measureGap(obstacleHull, moverAt(moverHull, 0))
  const isOneWay = obstacle.isOneWay || mover.isOneWay
  if (isOneWay && startGap < -world.slop) return MISS

  // The sweep stops only what goes a little way in, so it leaves alone what contacts have handled: a body that
  // slides along a floor, or over a join in it. Those that began in contact get more room.
  const quarter = mover.thickness * 0.25
  const depth =
    startGap < world.speculativeDistance ? quarter - min<f32>(startGap, 0) : min(world.slop, quarter)
  const target = -min(depth, mover.thickness * 0.9)
  if (startGap <= target) return MISS
  const time = timeOfImpact(
    obstacleHull,
    moverHull,
    target,
    max(min(world.slop, quarter) * 0.25, world.slop * 0.01),
  )
  return time !== MISS && isOneWay && passesOneWay(obstacle, mover, time) ? MISS : time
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
  const target = world.slop * -0.1
  if (measureGap(obstacle, moverAt(mover, 0)) < 0) return MISS
  return timeOfImpact(obstacle, mover, target, -target * 0.5)
}

/** Holds the touch until the end of the next step, so that even a crossing within one step has an enter and an exit. */
function noteCrossing(a: Shape, b: Shape): void {
  holdTouch(a, b)
  describeRelease(crossings.add(), a, b)
}
