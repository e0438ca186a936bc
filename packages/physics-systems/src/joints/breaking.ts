// A broken joint's entity stops being a joint at once, but stays until the next step, for its event to be read.
import { visitAll } from '@tickwise/loop/callbacks'
import { hasComponent, removeComponent, removeEntity } from 'bitecs'
import type { Context } from '../context.js'
import { EventKind } from '../kernel/generated/kernel.js'

/** Just after a step: takes the Joint component from the entities whose joints broke in it. */
export function unmarkBrokenJoints(context: Context): void {
  visitBrokenJoints(context, unmark)
}

/** Just before the next step: removes those entities, but for any that the game has made joints again. */
export function removeBrokenJoints(context: Context): void {
  visitBrokenJoints(context, remove)
}

function unmark(ref: number, { loop, Joint }: Context) {
  const eid = loop.resolve(ref)
  if (eid !== 0) removeComponent(loop.world, eid, Joint)
}

function remove(ref: number, { loop, Joint }: Context) {
  const eid = loop.resolve(ref)
  if (eid !== 0 && !hasComponent(loop.world, eid, Joint)) removeEntity(loop.world, eid)
}

/** Visits the ref of every joint that broke in the last step, even if one of the game's observers throws. */
function visitBrokenJoints(context: Context, visit: (ref: number, context: Context) => void) {
  const { call, event } = context.kernel
  const count = call.eventCount(EventKind.JointBroken)
  if (count === 0) return
  const refs: number[] = []
  for (let i = 0; i < count; i++) refs.push(event(call.eventAt(EventKind.JointBroken, i)).jointRef)
  visitAll(refs, visit, context)
}
