import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { awakeBodies, bodies } from '../../state/body'
import { world } from '../../state/world'
import { putToSleep } from '../../structure/waking'
import { contactSchedule, jointSchedule } from '../schedule'
import { steppedBodies } from '../solve/integrate'
import { contactAt } from '../solve/prepare-contacts'
import { jointAt } from '../solve/prepare-joints'

/** Seconds for which every body of an island must be at rest. */
const TIME_TO_SLEEP: f32 = 0.5
/** Islands are not kept: they are found afresh, in one step out of this many. */
const STEPS_BETWEEN_SEARCHES = 8
/** The root of the one island that takes in everything that must stay awake. It is the ground's slot. */
const RESTLESS = 0

/** A union-find forest over the slots of awake bodies. */
const parents = scratch<Values<i32>>()
const awake = scratch<Values<i32>>()

/** Puts to sleep each group of touching or joined dynamic bodies in which all have been at rest long enough. */
export function sleepIslands(): void {
  if (!world.allowsSleep || world.stepCount % STEPS_BETWEEN_SEARCHES !== 0 || !plantForest()) return
  for (let seat = 0; seat < contactSchedule.length; seat++) join(contactAt(seat).bodyA, contactAt(seat).bodyB)
  for (let seat = 0; seat < jointSchedule.length; seat++) join(jointAt(seat).bodyA, jointAt(seat).bodyB)
  for (let i = 0; i < steppedBodies.length; i++) {
    if (rootOf(steppedBodies.at(i)) !== RESTLESS) putToSleep(steppedBodies.at(i))
  }
}

/** Returns whether any body is ready to sleep. */
function plantForest(): bool {
  let isAnyReady = false
  parents.resize(bodies.length)
  parents.set(RESTLESS, RESTLESS)
  // A character can wake bodies after the solver has run, and those are not among the stepped ones.
  for (let i = 0, count = awakeBodies.listInto(awake); i < count; i++) parents.set(awake.at(i), RESTLESS)
  for (let i = 0; i < steppedBodies.length; i++) {
    const slot = steppedBodies.at(i)
    const isReady = bodies.at(slot).restTime >= TIME_TO_SLEEP
    parents.set(slot, isReady ? slot : RESTLESS)
    if (isReady) isAnyReady = true
  }
  return isAnyReady
}

/** A kinematic body that is ready to sleep joins nothing, as a static one does. One that is not keeps its riders awake. */
function join(a: i32, b: i32): void {
  if (!linksIslands(a) || !linksIslands(b)) return
  const rootA = rootOf(a)
  const rootB = rootOf(b)
  parents.set(max(rootA, rootB), min(rootA, rootB))
}

function linksIslands(slot: i32): bool {
  return awakeBodies.has(slot) && (bodies.at(slot).isDynamic || parents.at(slot) === RESTLESS)
}

function rootOf(slot: i32): i32 {
  while (parents.at(slot) !== slot) {
    parents.set(slot, parents.at(parents.at(slot)))
    slot = parents.at(slot)
  }
  return slot
}
