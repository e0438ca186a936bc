import { scratch } from '../memory/declare'
import { Values } from '../memory/list'
import { contactSlots, contacts } from '../state/contact'
import { shapes } from '../state/shape'
import { keyOf, releases, touchTable } from '../state/touch'
import { world } from '../state/world'
import { hasTouch, probe } from '../structure/touch-table'
import { demand, examine, isRef } from './demand'

/** Far more entries in a row than a table that is under two thirds full has, unless it was made to be slow. */
const LONGEST_RUN = 4096

const slots = scratch<Values<i32>>()
/** How many holders have been found for each entry. */
const holders = scratch<Values<i32>>()

export function checkTouches(): void {
  examine('the table of touches')
  checkEntries()
  holders.clear()
  holders.extend(touchTable.length)
  for (let i = 0, count = contactSlots.listInto(slots); i < count; i++) {
    const contact = contacts.at(slots.at(i))
    if (contact.isTouching)
      countHolder(keyOf(shapes.at(contact.shapeA).serial, shapes.at(contact.shapeB).serial))
  }
  for (let i = 0; i < releases.length; i++) {
    const release = releases.at(i)
    demand(isRef(release.refA) && isRef(release.refB) && release.refA !== release.refB, 'names no two bodies')
    countHolder(keyOf(release.serialA, release.serialB))
  }
  for (let index = 0; index < touchTable.length; index++) {
    const touch = touchTable.at(index)
    const isHeld = touch.holders > 0
    demand(
      touch.holders === holders.at(index) && isHeld === (touch.key !== 0),
      'has lost count of its holders',
    )
  }
}

function checkEntries(): void {
  const length = touchTable.length
  demand(length === 0 || (length >= 64 && popcnt(length) === 1), 'has a length that is no power of two')
  let count = 0
  for (let index = 0, run = 0; index < length; index++) {
    run = touchTable.at(index).key === 0 ? 0 : run + 1
    count += i32(run > 0)
    demand(run <= LONGEST_RUN, 'is clogged')
  }
  demand(count === world.touchCount && count <= length - length / 4, 'has a wrong count')
}

function countHolder(key: u64): void {
  demand(hasTouch(key), 'lacks one that is held')
  holders.set(probe(key), holders.at(probe(key)) + 1)
}
