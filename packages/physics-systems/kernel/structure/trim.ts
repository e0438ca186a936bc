import { bodies, bodySlots, frames, motions } from '../state/body'
import { contactGraph, contactSlots, contacts } from '../state/contact'
import { axes, jointGraph, jointSlots, joints } from '../state/joint'
import { proxies } from '../state/proxy'
import { hulls, shapeSlots, shapes } from '../state/shape'

/** Drops the free slots at the ends of the tables, so that a save follows what is in use. */
export function trimTables(): void {
  bodies.truncate(bodySlots.end)
  frames.truncate(bodies.length)
  motions.truncate(bodies.length)
  contactGraph.heads.truncate(bodies.length)
  jointGraph.heads.truncate(bodies.length)
  shapes.truncate(shapeSlots.end)
  hulls.truncate(shapes.length)
  proxies.truncate(shapes.length)
  contacts.truncate(contactSlots.end)
  contactGraph.links.truncate(contacts.length * 2)
  joints.truncate(jointSlots.end)
  axes.truncate(joints.length * 3)
  jointGraph.links.truncate(joints.length * 2)
}
