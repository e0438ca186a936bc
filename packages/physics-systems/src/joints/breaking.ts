import { hasComponent, removeComponent, removeEntity } from 'bitecs'
import type { Context } from '../context.js'
import { EventKind } from '../kernel/generated/kernel.js'

/**
 * Just after a step, a broken joint's entity stops being a joint, but stays for the event to be read. Before the
 * next step it goes, unless the game has made it a joint again.
 */
export function retireBrokenJoints({ kernel, loop, Joint }: Context, isAfterStep: boolean): void {
  for (let i = 0; i < kernel.call.eventCount(EventKind.JointBroken); i++) {
    const eid = loop.resolve(kernel.event(kernel.call.eventAt(EventKind.JointBroken, i)).jointRef)
    if (eid === 0) continue
    if (isAfterStep) removeComponent(loop.world, eid, Joint)
    else if (!hasComponent(loop.world, eid, Joint)) removeEntity(loop.world, eid)
  }
}
