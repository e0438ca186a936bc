import { Pose } from '../maths/pose'
import { Contact } from '../state/contact'
import { ContactResult } from './contact-result'

/** A contact whose manifold has to be found again. */
@unmanaged
export class Renewal {
  /** Body B in the frame of body A. */
  pose!: Pose
  contact!: Contact
  result!: ContactResult
  kind!: PairKind
  protected padding!: i32
}

/** Contacts of one kind are renewed together. The first four say which of the shapes are circles. */
export enum PairKind {
  Polygons = 0,
  CircleA = 1,
  CircleB = 2,
  Circles = 3,
  /** These are renewed one at a time. */
  Special = 4,
}
