import { measureGap } from '../../geometry/distance'
import { Hull } from '../../geometry/hull'
import { relativePose } from '../../maths/pose'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { awakeBodies, frames } from '../../state/body'
import { activeSensors, Contact, contacts } from '../../state/contact'
import { hulls, shapes } from '../../state/shape'
import { dropPoints } from '../../structure/contacts'
import { holdTouch } from '../../structure/touches'

const listed = scratch<Values<i32>>()
const placed = scratch<Hull>()

/** Finds what overlaps each active sensor, at the poses in which the step leaves them. */
export function sense(): void {
  const count = activeSensors.listInto(listed)
  for (let i = 0; i < count; i++) {
    const contact = contacts.at(listed.at(i))
    if (!isOverlapping(contact)) {
      if (contact.isTouching) dropPoints(contacts.edit(listed.at(i)))
    } else if (!contact.isTouching) {
      contacts.edit(listed.at(i)).isTouching = true
      holdTouch(shapes.at(contact.shapeA), shapes.at(contact.shapeB))
    }
    if (!awakeBodies.has(contact.bodyA) && !awakeBodies.has(contact.bodyB)) activeSensors.remove(listed.at(i))
  }
}

export function isOverlapping(contact: Contact): bool {
  const pose = relativePose(frames.at(contact.bodyA).pose, frames.at(contact.bodyB).pose)
  placed.place(hulls.at(contact.shapeB), pose)
  return measureGap(hulls.at(contact.shapeA), placed) < 0
}
