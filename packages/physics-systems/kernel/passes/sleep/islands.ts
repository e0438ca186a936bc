// An island is a group of dynamic bodies that touch or are joined, directly or through one another. Static bodies do
// not count, so two piles on one floor are two islands. An island sleeps as a whole: were one box of a stack to sleep
// alone, it would hang in the air when the others moved.

import { scratch } from '../../memory/declare'
import { List, Values } from '../../memory/list'
import { awakeBodies, bodies, GROUND } from '../../state/body'
import { world } from '../../state/world'
import { putToSleep } from '../../structure/waking'
import { Context } from '../context'
import { contactSchedule, jointSchedule, scheduledContact, scheduledJoint } from '../schedule'
import { steppedBodies } from '../solve/integrate'
import { collect } from '../tasks'

/** Seconds for which every body of an island must be at rest. */
const TIME_TO_SLEEP: f32 = 0.5
/** Islands are not kept: they are found afresh, in one step out of this many. */
const STEPS_BETWEEN_SEARCHES = 8
/** All that must stay awake counts as one island. Its root is the ground's slot, which is below every other. */
const STAYS_AWAKE = GROUND

/** Two bodies that are in one island. */
@unmanaged
class IslandLink {
  bodyA!: i32
  bodyB!: i32
}

/** Union-find, by the slots of awake bodies: following parents leads to the root, which stands for the island. */
const parents = scratch<Values<i32>>()
const awake = scratch<Values<i32>>()
/** The bodies that have been at rest long enough. */
const rested = scratch<Values<i32>>()
const links = scratch<List<IslandLink>>()

/** Puts to sleep each island in which all bodies have been at rest long enough. */
export function sleepIslands(): void {
  if (!world.allowsSleep || world.stepCount % STEPS_BETWEEN_SEARCHES !== 0) return
  rested.clear()
  collect<Values<i32>>(findRested, steppedBodies.length, rested)
  if (rested.isEmpty) return

  startIslands()
  links.clear()
  collect<List<IslandLink>>(findContactLinks, contactSchedule.length, links)
  collect<List<IslandLink>>(findJointLinks, jointSchedule.length, links)
  for (let i = 0; i < links.length; i++) mergeIslands(links.at(i))
  for (let i = 0; i < rested.length; i++) {
    if (rootOf(rested.at(i)) !== STAYS_AWAKE) putToSleep(rested.at(i))
  }
}

/** A task over `steppedBodies`. */
function findRested(_context: Context, start: i32, end: i32, results: Values<i32>): void {
  for (let i = start; i < end; i++) {
    if (bodies.at(steppedBodies.at(i)).restTime >= TIME_TO_SLEEP) results.push(steppedBodies.at(i))
  }
}

/** Makes each rested body an island of its own. */
function startIslands(): void {
  parents.resize(bodies.length)
  parents.set(STAYS_AWAKE, STAYS_AWAKE)
  // A character can wake bodies after the solver has run, so there may be more awake bodies than stepped ones.
  for (let i = 0, count = awakeBodies.listInto(awake); i < count; i++) parents.set(awake.at(i), STAYS_AWAKE)
  for (let i = 0; i < rested.length; i++) parents.set(rested.at(i), rested.at(i))
}

/** A task over the entries of `contactSchedule`. */
function findContactLinks(_context: Context, start: i32, end: i32, results: List<IslandLink>): void {
  for (let entry = start; entry < end; entry++) {
    const contact = scheduledContact(entry)
    considerLink(contact.bodyA, contact.bodyB, results)
  }
}

/** A task over the entries of `jointSchedule`. */
function findJointLinks(_context: Context, start: i32, end: i32, results: List<IslandLink>): void {
  for (let entry = start; entry < end; entry++) {
    const joint = scheduledJoint(entry)
    considerLink(joint.bodyA, joint.bodyB, results)
  }
}

function considerLink(a: i32, b: i32, results: List<IslandLink>): void {
  if (!joinsIslands(a) || !joinsIslands(b) || parents.at(a) === parents.at(b)) return
  const link = results.add()
  link.bodyA = a
  link.bodyB = b
}

/** A kinematic body that has rested joins nothing, like a static one. One that has not keeps its riders awake. */
function joinsIslands(slot: i32): bool {
  return awakeBodies.has(slot) && (bodies.at(slot).isDynamic || parents.at(slot) === STAYS_AWAKE)
}

/** The lower root wins, so an island that meets `STAYS_AWAKE` becomes part of it. */
function mergeIslands(link: IslandLink): void {
  const rootA = rootOf(link.bodyA)
  const rootB = rootOf(link.bodyB)
  parents.set(max(rootA, rootB), min(rootA, rootB))
}

/** Halves the path on its way, which keeps later searches short. */
function rootOf(slot: i32): i32 {
  while (parents.at(slot) !== slot) {
    parents.set(slot, parents.at(parents.at(slot)))
    slot = parents.at(slot)
  }
  return slot
}
