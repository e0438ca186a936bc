import { noteChangedBodies, writeRow } from '../../columns/rows'
import { tolerances } from '../../geometry/tolerances'
import { zero } from '../../maths/lanes'
import { CHECKED, scratch } from '../../memory/declare'
import { List, Values } from '../../memory/list'
import { angularOf, Body, bodies, frames, Motion, motions } from '../../state/body'
import { hulls, shapes } from '../../state/shape'
import { world } from '../../state/world'
import { boxRoundBody, isLoneCircle } from '../../structure/proxies'
import { holdCrossing } from '../../structure/touches'
import { commitBox, prepareTree, prepareTrees, renewBox, staticTree } from '../../trees/trees'
import { Context } from '../context'
import { report } from '../report'
import { steppedBodies } from '../solve/integrate'
import { CollectingTask, collect, run } from '../tasks'
import { addChange, BodyChange, ChangeKind } from './body-changes'
import { displaceBody, isFast, travelOf } from './displace'
import { capMotion, cleanAfterOverflow, clearJointImpulses, isWithinCaps } from './speed-cap'
import { sweepBody } from './sweep-body'

const bodyChanges = scratch<List<BodyChange>>()
/** The bodies that need a sweep: those that are not bullets, and those that are. */
const fastBodies = scratch<Values<i32>>()
const fastBullets = scratch<Values<i32>>()

/** Gives each stepped body its new pose, stopping it at the first thing that it would have passed through. */
export function finishBodies(): void {
  fastBodies.clear()
  fastBullets.clear()
  runAndCommit(displaceBodies, steppedBodies.length)
  if (!fastBodies.isEmpty) {
    prepareTree(staticTree, fastBodies.length)
    runAndCommit(sweepFastBodies, fastBodies.length)
  }
  // Bullets meet other bodies where those end up, so they go last.
  if (!fastBullets.isEmpty) {
    prepareTrees(fastBullets.length)
    runAndCommit(sweepFastBullets, fastBullets.length)
  }
  run(clearDisplacements, steppedBodies.length)
  noteChangedBodies(steppedBodies)
}

function runAndCommit(task: CollectingTask<List<BodyChange>>, count: i32): void {
  bodyChanges.clear()
  collect<List<BodyChange>>(task, count, bodyChanges)
  for (let i = 0, end = bodyChanges.length; i < end; i++) commitChange(bodyChanges.at(i))
}

// @inline
function commitChange(change: BodyChange): void {
  const slot = change.slot
  switch (change.kind) {
    case ChangeKind.NewBox:
      commitBox(slot)
      break
    case ChangeKind.NeedsSweep:
      if (bodies.at(slot).isBullet) fastBullets.push(slot)
      else fastBodies.push(slot)
      break
    case ChangeKind.CrossedSensor:
      holdCrossing(shapes.at(change.other), shapes.at(slot))
      break
    case ChangeKind.Clamped:
      clearJointImpulses(slot)
      break
    case ChangeKind.SpeedCapped:
      clearJointImpulses(slot)
      report.cappedRow = bodies.at(slot).row
      break
    case ChangeKind.Overflowed:
      cleanAfterOverflow(slot)
      break
  }
}

/** A task over `steppedBodies`. */
function displaceBodies(_context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) {
    const slot = steppedBodies.at(i)
    const body = bodies.at(slot)
    const motion = motions.at(slot)
    if (CHECKED) assert(bodies.edited.has(slot), 'a stepped body is not noted as edited')
    if (!isWithinCaps(motion)) capMotion(slot, changes)
    displaceBody(slot, motion.displacement)
    body.clearForces()
    updateTimers(body, motion)
    if (isFast(body, motion.displacement)) addChange(changes, ChangeKind.NeedsSweep, slot)
    else finishPose(slot, changes)
  }
}

/** A task over `fastBodies`. They meet only static shapes, so not one another. */
function sweepFastBodies(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) {
    sweepBody(context, fastBodies.at(i), changes)
    finishPose(fastBodies.at(i), changes)
  }
}

/** A task over `fastBullets`. They meet everything but one another. */
function sweepFastBullets(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) {
    sweepBody(context, fastBullets.at(i), changes)
    finishPose(fastBullets.at(i), changes)
  }
}

/** A task over `steppedBodies`. */
function clearDisplacements(_context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) motions.at(steppedBodies.at(i)).displacement = zero()
}

// @inline
function updateTimers(body: Body, motion: Motion): void {
  if (body.dropTime > 0) body.dropTime -= world.dt
  if (!world.allowsSleep) return
  // A body that is being pushed out of another moves without velocity, and must not sleep either.
  const speed = max(
    travelOf(motion.velocity, body.reach),
    (travelOf(motion.displacement, body.reach) * 0.5) / world.dt,
  )
  const isAtRest = body.isDynamic
    ? speed < tolerances.sleepSpeed
    : speed === 0 && angularOf(motion.velocity) === 0
  body.restTime = isAtRest && body.canSleep ? body.restTime + world.dt : 0
}

/** Brings the body's row and its shapes' boxes to the pose that it ends the step in. */
// @inline
function finishPose(slot: i32, changes: List<BodyChange>): void {
  writeRow(slot)
  const body = bodies.at(slot)
  const pose = frames.at(slot).pose
  if (isLoneCircle(body)) {
    if (renewBox(body.firstShape, boxRoundBody(slot))) addChange(changes, ChangeKind.NewBox, body.firstShape)
    return
  }
  for (let shape = body.firstShape; shape !== 0; shape = shapes.at(shape).next) {
    if (renewBox(shape, hulls.at(shape).boxAt(pose))) addChange(changes, ChangeKind.NewBox, shape)
  }
}
