import { relativePose } from '../../maths/pose'
import { CHECKED, scratch } from '../../memory/declare'
import { List, Values } from '../../memory/list'
import { editActiveRecords } from '../../state/active'
import { bodies, frames } from '../../state/body'
import { activeContacts, contactGraph, contacts, hasAwakeBody } from '../../state/contact'
import { dropPoints, takeColor } from '../../structure/contacts'
import { reactivated, wakeBody } from '../../structure/waking'
import { ContactResult } from '../contact-result'
import { Context } from '../context'
import { Renewal } from '../renewal'
import { contactColorEnds, contactSchedule } from '../schedule'
import { collect } from '../tasks'
import { renewAll } from './renew-all'
import { manifoldHolds } from './renew-manifold'
import { untangle } from './tangles'

/** How many contacts are taken at a time: few enough to stay in the processor's nearest cache. */
const CHUNK = 128

/** Slots of contacts. */
const listed = scratch<Values<i32>>()
const contactResults = scratch<List<ContactResult>>()

/** The narrow phase. Brings each active contact's manifold up to date, and schedules those with points. */
export function collide(): void {
  contactSchedule.begin()
  activeContacts.listInto(listed)
  // A new touch can wake an island, whose contacts then need their turn too.
  while (!listed.isEmpty) {
    contactResults.clear()
    collect<List<ContactResult>>(updateManifolds, listed.length, contactResults)
    untangle(contactResults)
    reactivated.clear()
    commitContacts()
    listed.copyFrom(reactivated)
  }
  contactSchedule.finish(contactGraph, contactColorEnds)
  editActiveRecords()
}

/** A task over `listed`. What it writes is noted as edited afterwards, by the commit or by `editActiveRecords`. */
function updateManifolds(context: Context, start: i32, end: i32, results: List<ContactResult>): void {
  for (let from = start; from < end; from += CHUNK) {
    const count = min(CHUNK, end - from)
    findPoses(from, count, context.renewals)
    findStale(from, count, context.renewals, context.stale, results)
    renewAll(context)
  }
}

// @inline
function findPoses(first: i32, count: i32, renewals: List<Renewal>): void {
  renewals.resize(count)
  for (let i = 0; i < count; i++) {
    const contact = contacts.at(listed.at(first + i))
    if (CHECKED) assert(!contact.isSensor, 'a sensor is among the active contacts')
    const renewal = renewals.at(i)
    renewal.pose = relativePose(frames.at(contact.bodyA).pose, frames.at(contact.bodyB).pose)
    renewal.contact = contact
  }
}

/** In a pile, no branch here could be predicted. So both lists are always written, and only counted if wanted. */
// @inline
function findStale(
  first: i32,
  count: i32,
  renewals: List<Renewal>,
  stale: Values<Renewal>,
  results: List<ContactResult>,
): void {
  let resultCount = results.length
  let staleCount = 0
  results.resize(resultCount + count)
  stale.resize(count)
  for (let i = 0; i < count; i++) {
    const renewal = renewals.at(i)
    const contact = renewal.contact
    const isStale = i32(!manifoldHolds(contact, renewal.pose))
    const hasPoints = (contact.pointCount + 1) >> 1
    const result = results.at(resultCount)
    result.copy(listed.at(first + i), contact)
    renewal.result = result
    stale.set(staleCount, renewal)
    resultCount += isStale | hasPoints
    staleCount += isStale
  }
  results.resize(resultCount)
  stale.resize(staleCount)
}

function commitContacts(): void {
  for (let i = 0, count = contactResults.length; i < count; i++) {
    const result = contactResults.at(i)
    if (result.needsCommit) {
      commitPointCount(result.slot, result.pointCount)
      result.color = contacts.at(result.slot).color
    }
    if (CHECKED)
      assert(
        contacts.at(result.slot).pointCount === result.pointCount,
        'a contact has changed since its task',
      )
    contactSchedule.addIf(result.pointCount !== 0, result.slot, result.color, result.pointCount === 2)
  }
}

/** A contact that gains points takes a colour and wakes its bodies. One that loses them gives its colour back. */
export function commitPointCount(slot: i32, pointCount: i32): void {
  const contact = contacts.edit(slot)
  if (pointCount === 0) {
    if (contact.pointCount !== 0) dropPoints(contact)
    if (!hasAwakeBody(contact)) activeContacts.remove(slot)
    return
  }
  if (contact.pointCount === 0) {
    takeColor(contact)
    if (bodies.at(contact.bodyA).isDynamic) wakeBody(contact.bodyA)
    if (bodies.at(contact.bodyB).isDynamic) wakeBody(contact.bodyB)
  }
  contact.pointCount = u8(pointCount)
}
