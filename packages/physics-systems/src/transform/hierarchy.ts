import type { Interpolation, Loop } from '@tickwise/loop'
import { visitAll } from '@tickwise/loop/callbacks'
import { fail } from '@tickwise/loop/checks'
import { addComponent, type EntityId, hasComponent, onRemove, removeComponent, removeEntity } from 'bitecs'
import { fitsColumn } from './checks.js'
import {
  composePoses,
  createPose,
  POSE_FIELDS,
  type Pose,
  type PoseColumns,
  relativePose,
  writePose,
} from './pose.js'

type ReadField = (eid: EntityId, field: keyof Pose) => number

const isStorable = (pose: Pose) => POSE_FIELDS.every((field) => fitsColumn(pose[field]))

/** Who is attached to whom. The parent is a plain column, as a bitECS relation makes a component for each target, and never frees it. */
export function createHierarchy(loop: Loop, interpolation: Interpolation<PoseColumns>) {
  const { world } = loop
  const { current, previous } = interpolation
  const Attached = loop.defineComponent('Attached', { parent: 'entity' })
  /** Derived from `Attached`, so that history need not know of it. */
  const children = new Map<EntityId, Set<EntityId>>()
  const attachedTerms = [Attached]
  const ancestorPose = createPose()

  const readCurrent: ReadField = (eid, field) => current[field][eid]
  // A new entity's previous row is stale until the tick ends, and a flip snaps. Both read as the current value.
  const readPrevious: ReadField = (eid, field) =>
    interpolation.read(eid, field) === current[field][eid] ? current[field][eid] : previous[field][eid]

  function worldPose(eid: EntityId, read: ReadField, out = createPose()): Pose {
    for (const field of POSE_FIELDS) out[field] = read(eid, field)
    for (let above = Attached.parent[eid]; above; above = Attached.parent[above]) {
      for (const field of POSE_FIELDS) ancestorPose[field] = read(above, field)
      composePoses(ancestorPose, out, out)
    }
    return out
  }

  /** Rewrites both of the child's poses in the frame of a new parent, or of the world, so that it does not jump. */
  function changeFrame(child: EntityId, parent: EntityId) {
    const [now, before] = [readCurrent, readPrevious].map((read) =>
      parent ? relativePose(worldPose(parent, read), worldPose(child, read)) : worldPose(child, read),
    )
    if (parent && !isStorable(now)) {
      fail(
        'attach',
        child,
        `it cannot keep its place, as parent ${parent} has a scale of 0. Pass a local pose`,
      )
    }
    writePose(current, child, now)
    writePose(previous, child, isStorable(before) ? before : now)
  }

  function isSelfOrDescendant(eid: EntityId, ancestor: EntityId) {
    for (let above = eid; above; above = Attached.parent[above]) if (above === ancestor) return true
    return false
  }

  function link(child: EntityId, parent: EntityId) {
    Attached.parent[child] = parent
    children.set(parent, (children.get(parent) ?? new Set<EntityId>()).add(child))
  }

  function unlink(child: EntityId) {
    const parent = Attached.parent[child]
    const siblings = children.get(parent)
    siblings?.delete(child)
    if (siblings?.size === 0) children.delete(parent)
    Attached.parent[child] = 0
  }

  function onTransformRemoved(eid: EntityId) {
    // During removeEntity the entity still has its components.
    const entityIsGoing = hasComponent(world, eid, current)
    const own = children.get(eid)
    if (!own && entityIsGoing) return
    // By id, because the order of removal decides which ids are handed out next.
    const sorted = [...(own ?? [])].sort((a, b) => a - b)
    if (entityIsGoing) visitAll(sorted, (child) => removeEntity(world, child))
    else visitAll([...sorted, eid], (each) => removeComponent(world, each, Attached))
  }

  loop.observe(onRemove(current), onTransformRemoved)
  loop.observe(onRemove(Attached), (child) => {
    changeFrame(child, 0)
    unlink(child)
  })
  loop.onRestore(() => {
    if (children.size === 0 && loop.query(attachedTerms).length === 0) return
    const links = loop.query(attachedTerms).map((child) => [child, Attached.parent[child]])
    for (const own of children.values()) for (const child of own) Attached.parent[child] = 0
    for (const [child] of links) Attached.parent[child] = 0
    children.clear()
    // A save may come from anywhere, and a cycle in it would hang every walk up the tree.
    for (const [child, parent] of links) {
      if (hasComponent(world, parent, current) && !isSelfOrDescendant(parent, child)) link(child, parent)
    }
  })

  return {
    Attached,
    worldPose: (eid: EntityId, out?: Pose) => worldPose(eid, readCurrent, out),

    refuseCycle(child: EntityId, parent: EntityId) {
      if (isSelfOrDescendant(parent, child)) {
        fail('attach', child, `entity ${parent} is that entity or hangs from it. Detach it first`)
      }
    },

    /** Before `setParent`: rewrites the child's pose so that it will stay where it is in the world. */
    keepPlaceUnder(child: EntityId, parent: EntityId) {
      if (Attached.parent[child] !== parent) changeFrame(child, parent)
    },

    setParent(child: EntityId, parent: EntityId) {
      unlink(child)
      try {
        addComponent(world, child, Attached)
      } finally {
        // Even if one of the game's observers threw.
        link(child, parent)
      }
    },
  }
}
