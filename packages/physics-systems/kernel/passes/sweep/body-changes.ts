import { List } from '../../memory/list'
import { bodies, frames } from '../../state/body'
import { hulls, shapes } from '../../state/shape'
import { boxRoundBody, isLoneCircle } from '../../structure/proxies'
import { renewBox } from '../../trees/trees'

export enum ChangeKind {
  /** The shape has a new box. */
  NewBox = 0,
  /** The body went far enough to have passed through something, and has yet to be swept. */
  NeedsSweep = 1,
  /** The shape passed into `other`, and one of the two is a sensor. */
  CrossedSensor = 2,
  /** The body's turn or its displacement was cut down. */
  Clamped = 3,
  /** The body's speed was cut down. */
  SpeedCapped = 4,
  /** The body's motion was not finite. */
  Overflowed = 5,
  /** The body may have crossed a static sensor, or its own may have crossed something static. */
  NearSensor = 6,
}

/** Something that moving a body has left for the commit to do. */
@unmanaged
export class BodyChange {
  kind!: i32
  /** Of a body or a shape, as the kind says. */
  slot!: i32
  other!: i32
}

// @inline
export function addChange(changes: List<BodyChange>, kind: i32, slot: i32, other: i32 = 0): void {
  const change = changes.add()
  change.kind = kind
  change.slot = slot
  change.other = other
}

/** Brings the boxes of a body's shapes to the pose that it ends the step in. */
// @inline
export function renewBoxes(slot: i32, changes: List<BodyChange>): void {
  const body = bodies.at(slot)
  const first = body.firstShape
  if (isLoneCircle(body)) {
    if (renewBox(first, boxRoundBody(slot))) addChange(changes, ChangeKind.NewBox, first)
    return
  }
  const pose = frames.at(slot).pose
  for (let shape = first; shape !== 0; shape = shape === body.lastShape ? 0 : shapes.at(shape).next) {
    if (renewBox(shape, hulls.at(shape).boxAt(pose))) addChange(changes, ChangeKind.NewBox, shape)
  }
}
