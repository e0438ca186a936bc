import { visitAll } from '@tickwise/loop/callbacks'
import { fail } from '@tickwise/loop/checks'
import { type EntityId, hasComponent, onRemove, removeComponent, removeEntity } from 'bitecs'
import { isUsable } from '../checks.js'
import type { Context } from '../context.js'
import { watchPrefabs } from '../prefabs/instances.js'

/** Passes on to the kernel what bitECS and the transforms do to a body's entity. */
export function watchEntities(context: Context): void {
  const { loop, transforms, Body, Velocity } = context
  const { world } = loop
  const { Transform } = transforms

  const removeJointEntity = (ref: number) => removeEntity(world, loop.resolve(ref))

  function removeBody(eid: EntityId) {
    const { call, joint } = context.kernel
    const slot = call.bodyInRow(eid)
    if (slot === 0) return
    context.blueprints.forgetOrphan(eid)
    // The kernel lets go of everything first, since removing an entity runs the game's observers.
    const jointRefs: number[] = []
    for (let each = call.anyJointOf(slot); each !== 0; each = call.anyJointOf(slot)) {
      jointRefs.push(joint(each).ref)
      call.destroyJoint(each)
    }
    call.destroyBody(slot)
    // By id, because the order of removal decides which ids are handed out next.
    jointRefs.sort((a, b) => loop.eidOf(a) - loop.eidOf(b))
    try {
      visitAll(jointRefs, removeJointEntity)
    } finally {
      if (!hasComponent(world, eid, Transform) || !hasComponent(world, eid, Velocity))
        removeComponent(world, eid, Body)
    }
  }

  function placeBody(eid: EntityId) {
    context.characters?.leaveGround(eid)
    const { call } = context.kernel
    const slot = call.bodyInRow(eid)
    if (slot === 0) return
    const { x, y, rotation } = context.placementOf(eid)
    // A value that is not usable is left for the next step to report.
    if (isUsable(x) && isUsable(y) && isUsable(rotation)) call.placeBody(slot, x, y, rotation)
  }

  function refuseToAttachBody(eid: EntityId) {
    if (context.kernel.call.bodyInRow(eid) === 0) return
    fail(
      'attach',
      eid,
      'it has a body, whose pose is in world space. Use a weld joint, or another collider on the parent',
    )
  }

  loop.onDispose(transforms.onPlace(placeBody))
  loop.onDispose(transforms.beforeAttach(refuseToAttachBody))
  loop.observe(onRemove(Body, Transform, Velocity), removeBody)
  watchPrefabs(context, removeBody)
}
