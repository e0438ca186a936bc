import { measureGap } from '../../geometry/distance'
import { Hull } from '../../geometry/hull'
import { relativePose } from '../../maths/pose'
import { LIST_SIZE, Values } from '../../memory/list'
import { awakeBodies, frames } from '../../state/body'
import { activeSensors, contacts } from '../../state/contact'
import { hulls, shapes } from '../../state/shape'
import { dropPoints } from '../../structure/contacts'
import { holdTouch } from '../../structure/touches'

const listed = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))
const placed = changetype<Hull>(memory.data(offsetof<Hull>(), 16))

/** Finds what overlaps each active sensor, at the poses in which the step leaves them. */
export function sense(): void {
  const count = activeSensors.listInto(listed)
  for (let i = 0; i < count; i++) {
    const contact = contacts.at(listed.at(i))
    placed.place(
      hulls.at(contact.shapeB),
      relativePose(frames.at(contact.bodyA).pose, frames.at(contact.bodyB).pose),
    )
    if (measureGap(hulls.at(contact.shapeA), placed) >= 0) {
      dropPoints(contact)
    } else if (!contact.isTouching) {
      contact.isTouching = true
      holdTouch(shapes.at(contact.shapeA), shapes.at(contact.shapeB))
    }
    if (!awakeBodies.has(contact.bodyA) && !awakeBodies.has(contact.bodyB)) activeSensors.remove(listed.at(i))
  }
}
