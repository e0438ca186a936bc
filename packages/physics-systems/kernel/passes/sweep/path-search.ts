// Finds what a body meets on its path through one step. Times run from 0, at the start of the step, to 1.

import { measureGap } from '../../geometry/distance'
import { Hull } from '../../geometry/hull'
import { MISS } from '../../geometry/ray'
import { Sweep, timeOfImpact } from '../../geometry/time-of-impact'
import { tolerances } from '../../geometry/tolerances'
import { sweepBox } from '../../maths/box'
import { negate, sub, within, zero } from '../../maths/lanes'
import { scale } from '../../maths/vec2'
import { List } from '../../memory/list'
import { sortAscending } from '../../memory/sort'
import { angularOf, awakeBodies, bodies, frames, motions, Twist } from '../../state/body'
import { hulls, shapes } from '../../state/shape'
import { world } from '../../state/world'
import { boxRoundBody } from '../../structure/proxies'
import { queryTrees } from '../../trees/trees'
import { Context } from '../context'
import { interact } from '../pairs/new-pairs'
import { PathSearch } from '../scratch'
import { addChange, BodyChange, ChangeKind } from './body-changes'
import { impactTime } from './impact-time'

/**
 * Lists the shapes near the path in `context.foundShapes`, ascending: the static ones, and for a bullet the others
 * too. Returns whether there are any.
 */
export function beginSearch(context: Context, slot: i32, isAhead: bool): bool {
  const search = context.search
  const body = bodies.at(slot)
  search.box = boxRoundBody(slot)
  search.translation = isAhead ? predictDisplacement(context, slot) : negate(motions.at(slot).displacement)
  search.body = slot
  search.isAhead = isAhead
  queryTrees(sweepBox(search.box, search.translation), !body.isBullet, context.foundShapes)
  if (context.foundShapes.isEmpty) return false
  sortAscending(context.foundShapes)
  describePath(context, slot, context.sweeps.moving)
  return true
}

/** How far a body will go in this step, if nothing acts on it. */
export function predictDisplacement(context: Context, slot: i32): Twist {
  return scale(within(motions.at(slot).velocity, context.speedLimit), world.dt)
}

/** Paths are relative to where the swept body is now, which keeps their precision far from the origin. */
export function describePath(context: Context, slot: i32, sweep: Sweep): void {
  const taken = awakeBodies.has(slot) ? motions.at(slot).displacement : zero()
  const displacement = context.search.isAhead ? predictDisplacement(context, slot) : taken
  sweep.startCenter = sub(sub(frames.at(slot).worldCenter, frames.at(context.search.body).worldCenter), taken)
  sweep.translation = displacement
  sweep.localCenter = frames.at(slot).localCenter
  sweep.startAngle = bodies.at(slot).angle - angularOf(taken)
  sweep.turn = angularOf(displacement)
}

/** Returns the time of the first impact, and leaves its shapes in `context.search`. With none, it returns 1. */
export function findFirstImpact(context: Context): f32 {
  const search = context.search
  const pieces = context.pieces
  let first: f32 = 1
  for (let i = 0; i < context.foundShapes.length; i++) {
    const other = context.foundShapes.at(i)
    const obstacle = shapes.at(other)
    if (obstacle.isSensor || !hasKnownPath(search, obstacle.body)) continue
    for (let own = bodies.at(search.body).firstShape; own !== 0; own = shapes.at(own).next) {
      if (shapes.at(own).isSensor || !interact(shapes.at(own), obstacle)) continue
      describePath(context, obstacle.body, context.sweeps.obstacle)
      for (pieces.start(other, search.box, search.translation, false); pieces.next(); ) {
        const time = impactTime(context, pieces.shape, pieces.hull, shapes.at(own), hulls.at(own))
        if (!(time < first)) continue
        first = time
        search.obstacleShape = other
        search.ownShape = own
      }
    }
  }
  return first
}

/** Reports the sensors that the body enters before `until`, and the shapes that its own sensors do. */
export function findCrossedSensors(context: Context, until: f32, changes: List<BodyChange>): void {
  const search = context.search
  const pieces = context.pieces
  const body = bodies.at(search.body)
  for (let i = 0; i < context.foundShapes.length; i++) {
    const other = context.foundShapes.at(i)
    const obstacle = shapes.at(other)
    if (!(obstacle.isSensor || body.hasSensor) || !hasKnownPath(search, obstacle.body)) continue
    for (let own = body.firstShape; own !== 0; own = shapes.at(own).next) {
      if (!(obstacle.isSensor || shapes.at(own).isSensor) || !interact(shapes.at(own), obstacle)) continue
      describePath(context, obstacle.body, context.sweeps.obstacle)
      for (pieces.start(other, search.box, search.translation, true); pieces.next(); ) {
        if (entryTime(context, pieces.hull, hulls.at(own)) < until)
          addChange(changes, ChangeKind.CrossedSensor, own, other)
      }
    }
  }
}

/** While bullets are being swept, where another bullet ends up is not known. */
function hasKnownPath(search: PathSearch, body: i32): bool {
  return search.isAhead || !bodies.at(body).isBullet || bodies.at(body).isStatic
}

function entryTime(context: Context, obstacle: Hull, own: Hull): f32 {
  const target = tolerances.slop * -0.1
  if (measureGap(obstacle, context.sweeps.hullAt(own, 0), context.nearest) < 0) return MISS
  return timeOfImpact(context.sweeps, obstacle, own, target, -target * 0.5, context.nearest)
}
