import { measureGap, nearest } from '../geometry/distance'
import { Hull } from '../geometry/hull'
import { cosSinOf, wrapAngle } from '../maths/angle'
import { negate, zero } from '../maths/lanes'
import { poseOf, relativePose, rotate, toWorld } from '../maths/pose'
import { vec2 } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { itemOf } from '../memory/graph'
import { Values } from '../memory/list'
import { frames } from '../state/body'
import { contactGraph, contacts, normalOf, pointOf } from '../state/contact'
import { shapes } from '../state/shape'
import { pieces } from '../tiles/pieces'
import { findShapes } from '../trees/trees'
import { draft } from './draft'
import { addFind, finds, isSought } from './query'

const candidates = scratch<Values<i32>>()
const placed = scratch<Hull>()

/** Finds the pieces that the draft hull overlaps at a pose. A grid gives its tiles' areas. */
export function overlapDraft(x: f32, y: f32, angle: f32): i32 {
  const pose = poseOf(vec2(x, y), cosSinOf(wrapAngle(angle)))
  const box = draft.boxAt(pose)
  finds.clear()
  findShapes(box, false, candidates)
  for (let i = 0; i < candidates.length; i++) {
    const shape = shapes.at(candidates.at(i))
    if (!isSought(shape)) continue
    const frame = frames.at(shape.body).pose
    placed.place(draft, relativePose(frame, pose))
    for (pieces.start(candidates.at(i), box, zero(), true); pieces.next(); ) {
      const gap = measureGap(pieces.hull, placed)
      if (gap <= 0) addFind(pieces.shape, gap, toWorld(frame, nearest.point), rotate(frame, nearest.normal))
    }
  }
  return finds.length
}

/** Finds the pieces that a body touches, or with `sensors` those that it senses or is sensed by. */
export function findTouching(body: i32, sensors: bool): i32 {
  finds.clear()
  for (let link = contactGraph.first(body); link !== 0; link = contactGraph.next(link)) {
    const contact = contacts.at(itemOf(link))
    if (!contact.isTouching || contact.isSensor !== sensors) continue
    if (contact.bodyB === body) addFind(shapes.at(contact.shapeA), 0, pointOf(contact), normalOf(contact))
    else addFind(shapes.at(contact.shapeB), 0, pointOf(contact), negate(normalOf(contact)))
  }
  return finds.length
}
