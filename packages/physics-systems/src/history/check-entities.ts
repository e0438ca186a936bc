import { check, fail } from '@tickwise/loop/checks'
import { hasComponent } from 'bitecs'
import { finite, isUsable } from '../checks.js'
import type { Context } from '../context.js'
import { COLUMN_NAMES, columnsOf } from '../step/columns.js'

/** Refuses a world in which the kernel and the entities disagree, or from which the next step would throw. */
export function checkEntities(context: Context): void {
  checkBodies(context)
  checkJoints(context)
  context.characters?.check()
}

function checkBodies(context: Context): void {
  const { kernel, loop, Body, Velocity, transforms } = context
  const components = [Body, transforms.Transform, Velocity]
  const columns = columnsOf(context)
  for (let eid = kernel.rowRange.start, end = kernel.rowRange.end; eid < end; eid++) {
    const slot = kernel.call.bodyInRow(eid)
    if (slot === 0) continue
    const isAlive = loop.resolve(kernel.body(slot).ref) === eid
    if (!isAlive || !components.every((component) => hasComponent(loop.world, eid, component)))
      fail('physics', eid, 'it has a body, but is gone or lacks Body, Transform or Velocity')
    for (let i = 0; i < columns.length; i++) {
      if (!isUsable(columns[i][eid])) check('physics', eid, COLUMN_NAMES[i], columns[i][eid], finite)
    }
  }
}

function checkJoints({ kernel, loop, Joint }: Context): void {
  const seen = new Set<number>()
  for (let slot = kernel.call.jointAfter(0); slot !== 0; slot = kernel.call.jointAfter(slot)) {
    const { ref } = kernel.joint(slot)
    const eid = loop.resolve(ref)
    if (eid === 0 || seen.has(eid) || !hasComponent(loop.world, eid, Joint))
      fail('physics', loop.eidOf(ref), 'it has a joint too many, or is gone')
    seen.add(eid)
  }
}
