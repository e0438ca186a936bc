import { noteChangedBodies, writeRow } from '../../columns/rows'
import { zero } from '../../maths/lanes'
import { BitSet } from '../../memory/bit-set'
import { scratch } from '../../memory/declare'
import { List } from '../../memory/list'
import { bodies, bullets, motions } from '../../state/body'
import { hulls, shapes } from '../../state/shape'
import { holdCrossing } from '../../structure/touches'
import { commitBox, prepareTree, staticTree } from '../../trees/trees'
import { Context } from '../context'
import { report } from '../report'
import { steppedBodies } from '../solve/integrate'
import { CollectingTask, collect, run } from '../tasks'
import { addChange, BodyChange, ChangeKind, renewBoxes } from './body-changes'
import { entryTime } from './impact-time'
import { forgetPartners, joinPaths } from './join-paths'
import { barriers, fastBodies, findDrivenBodies, findMeetings, Meeting, meetings, movers } from './meetings'
import { moveSteppedBodies } from './move-bodies'
import { beginSearch, findCrossedSensors } from './path-search'
import { describePaths } from './paths'
import { cleanAfterOverflow, clearJointImpulses } from './speed-cap'
import { sweepBody } from './sweep-body'

const bodyChanges = scratch<List<BodyChange>>()
/** The bodies that have to be looked at for sensors once their paths are final. */
const nearSensors = scratch<BitSet>()
/** Pairs of moving shapes, of which one is a sensor. */
const sensedMeetings = scratch<List<Meeting>>()
const redirected = scratch<BitSet>()

/** How many times in a step a body's path can be changed by other moving bodies, and searched again. */
const MAX_ROUNDS = 4

/** Gives each stepped body its new pose, stopping it at the first thing that it would have passed through. */
export function finishBodies(): void {
  fastBodies.clear()
  runAndCommit(moveSteppedBodies, steppedBodies.length)
  if (!fastBodies.isEmpty) {
    nearSensors.clear()
    sweepFastBodies()
    runAndCommit(crossStaticSensors, nearSensors.listInto(movers))
    runAndCommit(crossMovingSensors, sensedMeetings.length)
    runAndCommit(finishMovers, fastBodies.listInto(movers))
    noteChangedBodies(movers)
  }
  run(clearDisplacements, steppedBodies.length)
  noteChangedBodies(steppedBodies)
}

/** Static shapes have the last word, so a body that is crushed against a wall stays in the level. */
function sweepFastBodies(): void {
  prepareTree(staticTree, fastBodies.listInto(movers))
  runAndCommit(sweepMovers, movers.length)
  findDrivenBodies()
  barriers.insertAll(bullets)
  sensedMeetings.clear()
  forgetPartners()
  for (let round = 0; round < MAX_ROUNDS && !movers.isEmpty; round++) {
    // Bullets could go on turning each other aside, and the last one through a piston.
    if (round === MAX_ROUNDS - 1) findDrivenBodies()
    findMeetings(false)
    keepSensedMeetings()
    joinPaths(redirected)
    fastBodies.insertAll(redirected)
    runAndCommit(sweepMovers, redirected.listInto(movers))
  }
}

function keepSensedMeetings(): void {
  for (let i = 0; i < meetings.length; i++)
    if (meetings.at(i).isSensed) sensedMeetings.add().copy(meetings.at(i))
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
      fastBodies.insert(slot)
      break
    case ChangeKind.NearSensor:
      nearSensors.insert(slot)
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

/** A task over `movers`. */
function sweepMovers(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) sweepBody(context, movers.at(i), changes)
}

/** A task over `movers`. */
function crossStaticSensors(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++)
    if (beginSearch(context, movers.at(i), false)) findCrossedSensors(context, changes)
}

/** A task over `sensedMeetings`. */
function crossMovingSensors(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) {
    const meeting = sensedMeetings.at(i)
    describePaths(context, shapes.at(meeting.obstacle).body, shapes.at(meeting.moving).body, false)
    if (entryTime(context, hulls.at(meeting.obstacle), hulls.at(meeting.moving)) < 1)
      addChange(changes, ChangeKind.CrossedSensor, meeting.moving, meeting.obstacle)
  }
}

/** A task over `movers`. Some were asleep until they were hit, and are not among the stepped bodies. */
function finishMovers(_context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) {
    writeRow(movers.at(i))
    renewBoxes(movers.at(i), changes)
    motions.at(movers.at(i)).displacement = zero()
  }
}

/** A task over `steppedBodies`. */
function clearDisplacements(_context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) motions.at(steppedBodies.at(i)).displacement = zero()
}
