import { publishBody } from '../columns/rows'
import { zero } from '../maths/lanes'
import { scratch } from '../memory/declare'
import { itemOf } from '../memory/graph'
import { Values } from '../memory/list'
import { awakeBodies, bodies, motions } from '../state/body'
import { activeContacts, activeSetOf, contactGraph, contacts } from '../state/contact'
import { activeJoints, jointGraph } from '../state/joint'
import { shapes } from '../state/shape'
import { noteSleeper } from '../trees/trees'

/** Bodies that have just woken, and whose neighbours have yet to. */
const frontier = scratch<Values<i32>>()
/** The contacts that waking has made active, in order. Clear it before the waking that you want to know about. */
export const reactivated = scratch<Values<i32>>()

/** Wakes a body with its island: every dynamic body that it touches or is joined to, and so on. */
// @inline
export function wakeBody(slot: i32): void {
  if (!awakeBodies.has(slot)) wakeAndResetRest(slot)
}

/** The same after an edit. Even an awake body's rest time starts again, as one short step may show no movement yet. */
export function wakeAndResetRest(slot: i32): void {
  frontier.clear()
  markAwake(slot)
  spreadWaking()
}

/** Wakes a body of any type, with all that may depend on it, and has its contacts looked at again. */
export function disturb(slot: i32): void {
  frontier.clear()
  markAwake(slot)
  wakeNeighbors(slot)
  spreadWaking()
  for (let link = contactGraph.first(slot); link !== 0; link = contactGraph.next(link))
    contacts.edit(itemOf(link)).expire()
}

function markAwake(slot: i32): void {
  const body = bodies.edit(slot)
  body.restTime = 0
  if (body.isStatic || !body.isEnabled || awakeBodies.has(slot)) return
  awakeBodies.insert(slot)
  frontier.push(slot)
}

function spreadWaking(): void {
  while (!frontier.isEmpty) wakeNeighbors(frontier.pop())
}

function wakeNeighbors(slot: i32): void {
  for (let link = contactGraph.first(slot); link !== 0; link = contactGraph.next(link)) {
    const contact = contacts.at(itemOf(link))
    if (!contact.isSensor && !activeContacts.has(itemOf(link))) reactivated.push(itemOf(link))
    activeSetOf(contact).insert(itemOf(link))
    if (contact.pointCount > 0 && bodies.at(contactGraph.across(link)).isDynamic)
      markAwake(contactGraph.across(link))
  }
  for (let link = jointGraph.first(slot); link !== 0; link = jointGraph.next(link)) {
    activeJoints.insert(itemOf(link))
    if (bodies.at(jointGraph.across(link)).isDynamic) markAwake(jointGraph.across(link))
  }
}

/** The caller must do the same for the rest of the body's island. */
export function putToSleep(slot: i32): void {
  awakeBodies.remove(slot)
  motions.edit(slot).velocity = zero()
  publishBody(slot)
  for (let shape = bodies.at(slot).firstShape; shape !== 0; shape = shapes.at(shape).next) noteSleeper()
  for (let link = contactGraph.first(slot); link !== 0; link = contactGraph.next(link)) {
    if (!awakeBodies.has(contactGraph.across(link))) activeContacts.remove(itemOf(link))
  }
}
