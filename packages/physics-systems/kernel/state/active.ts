import { Bytes } from '../memory/list'
import { awakeBodies, bodies, frames, motions } from './body'
import { activeContacts, contacts } from './contact'
import { activeJoints, axes, joints } from './joint'

/**
 * Notes as edited all the records that a step writes as a matter of course: those of awake bodies, and of active
 * contacts and joints. The passes can then write those through `at`.
 */
export function editActiveRecords(): void {
  bodies.edited.insertAll(awakeBodies)
  frames.edited.insertAll(awakeBodies)
  motions.edited.insertAll(awakeBodies)
  contacts.edited.insertAll(activeContacts)
  joints.edited.insertAll(activeJoints)
  // The solver stores the impulses of idle lanes too.
  contacts.edited.insert(0)
}

/** How many records of a table that is. */
export function activeRecordCount(table: Bytes): i32 {
  if (table === bodies || table === frames || table === motions) return awakeBodies.count
  if (table === contacts) return activeContacts.count
  if (table === joints) return activeJoints.count
  // Only those of joints that are more than a pin, but that is near enough.
  return table === axes ? activeJoints.count * 3 : 0
}
