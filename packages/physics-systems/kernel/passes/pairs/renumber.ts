import { copyRecord, LIST_SIZE, List, Values } from '../../memory/list'
import { sortKeys } from '../../memory/sort'
import {
  activeContacts,
  activeSensors,
  activeSetOf,
  Contact,
  contactGraph,
  contactSlots,
  contacts,
} from '../../state/contact'
import { world } from '../../state/world'

/** Fewer contacts than this fit the processor's cache in any order. */
const FEWEST_WORTH_SORTING = 8192

/** Among this many bodies in a row, contacts keep their order: it was shuffled on purpose when they were made. */
const BODIES_IN_RUN = 32

const slots = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))
/** A run of bodies, then a contact's slot, then a bit for whether it is active. */
const keys = changetype<Values<u64>>(memory.data(LIST_SIZE, 16))
const sorted = changetype<List<Contact>>(memory.data(LIST_SIZE, 16))

/**
 * A new contact takes any free slot, so in time a pass over the contacts jumps about among the bodies and waits on
 * memory. Once a third of them are new, this puts them back in the order of their bodies.
 */
export function renumberContacts(): void {
  if (world.contactCount < FEWEST_WORTH_SORTING || world.unsortedContacts * 3 < world.contactCount) return
  world.unsortedContacts = 0
  const count = contactSlots.listInto(slots)
  keys.resize(count)
  for (let i = 0; i < count; i++) {
    const slot = slots.at(i)
    const contact = contacts.at(slot)
    const run = max(contact.bodyA, contact.bodyB) / BODIES_IN_RUN
    keys.set(i, (u64(run) << 32) | u64((slot << 1) | i32(activeSetOf(contact).has(slot))))
  }
  sortKeys(keys, 0, count, 32)

  contactSlots.clear()
  contactSlots.firstOpenWord = 0
  contactGraph.heads.clear()
  activeContacts.clear()
  activeSensors.clear()
  sorted.resize(count + 1)
  copyRecord(sorted.at(0), contacts.at(0))
  for (let i = 0; i < count; i++) copyRecord(sorted.at(i + 1), contacts.at(i32(keys.at(i)) >> 1))
  contacts.swapWith(sorted)
  for (let i = 0; i < count; i++) {
    const slot = contactSlots.take()
    const contact = contacts.at(slot)
    contactGraph.connect(slot, contact.bodyA, contact.bodyB)
    if (keys.at(i) & 1) activeSetOf(contact).insert(slot)
  }
}
