import { scratch } from '../../memory/declare'
import { copyRecord, List, Values } from '../../memory/list'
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

/** Contacts are sorted only by runs of this many bodies. Within one, they keep the order of `shuffleNeighbors`. */
const BODIES_IN_RUN = 32

const slots = scratch<Values<i32>>()
/** A run of bodies, then a contact's slot, then a bit for whether it is active. */
const keys = scratch<Values<u64>>()
const unsorted = scratch<List<Contact>>()

/**
 * A new contact takes any free slot, so in time a pass over the contacts jumps about among the bodies and waits on
 * memory. Once a third of them are new, this puts them back in the order of their bodies.
 */
export function renumberContacts(): void {
  if (world.contactCount < FEWEST_WORTH_SORTING || world.unsortedContacts * 3 < world.contactCount) return
  // A pass does not visit the contacts of sleepers, and to move them would put them in the next snapshot.
  if (activeContacts.count < FEWEST_WORTH_SORTING) return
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
  contactGraph.heads.truncate(0)
  activeContacts.clear()
  activeSensors.clear()
  unsorted.copyFrom(contacts)
  for (let i = 0; i < count; i++) {
    const slot = contactSlots.take()
    const contact = contacts.edit(slot)
    copyRecord(contact, unsorted.at(i32(keys.at(i)) >> 1))
    contactGraph.connect(slot, contact.bodyA, contact.bodyB)
    if (keys.at(i) & 1) activeSetOf(contact).insert(slot)
  }
}
