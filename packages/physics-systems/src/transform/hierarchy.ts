import type { Interpolation, Loop } from '@tickwise/loop'
import { FirstError, visitAll } from '@tickwise/loop/callbacks'
import { fail } from '@tickwise/loop/checks'
import {
  addComponent,
  type EntityId,
  hasComponent,
  observe,
  onRemove,
  onSet,
  removeComponent,
  removeEntity,
} from 'bitecs'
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
import { frameWithin, WORLD, type WorldFrame } from './world-frames.js'

type ReadField = (eid: EntityId, field: keyof Pose) => number

/** An entity that is to be removed with its parent. */
interface Departure {
  readonly ref: number
  readonly parent: EntityId
  /** Its current and previous poses in the world. */
  readonly now: WorldFrame
  readonly before: WorldFrame
  /** Whether its children have been seen to. */
  readonly isOpened: boolean
}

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
  let departing: Departure | undefined

  const readCurrent: ReadField = (eid, field) => current[field][eid]
  // A new entity's previous row is stale until the tick ends, and a flip snaps. Both read as the current value.
  const readPrevious: ReadField = (eid, field) =>
    interpolation.read(eid, field) === current[field][eid] ? current[field][eid] : previous[field][eid]

  function localPose(eid: EntityId, read: ReadField, out = createPose()): Pose {
    for (const field of POSE_FIELDS) out[field] = read(eid, field)
    return out
  }

  function worldPose(eid: EntityId, read: ReadField, out = createPose()): Pose {
    localPose(eid, read, out)
    for (let above = Attached.parent[eid]; above; above = Attached.parent[above]) {
      composePoses(localPose(above, read, ancestorPose), out, out)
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
    writePoses(child, now, before)
  }

  function writePoses(eid: EntityId, now: Pose, before: Pose) {
    writePose(current, eid, now)
    writePose(previous, eid, isStorable(before) ? before : now)
  }

  function isSelfOrDescendant(eid: EntityId, ancestor: EntityId) {
    if (!children.has(ancestor)) return eid === ancestor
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

  /** By id, because the order of removal decides which ids are handed out next. */
  const childrenOf = (eid: EntityId) => [...(children.get(eid) ?? [])].sort((a, b) => a - b)

  function frameOf(eid: EntityId, read: ReadField): WorldFrame {
    const line = []
    for (let above = eid; above; above = Attached.parent[above]) line.push(above)
    return line.reduceRight((frame, each) => frameWithin(frame, localPose(each, read)), WORLD)
  }

  /** Puts an entity's children on a stack, so that the lowest id comes off first. */
  function stackChildren(stack: Departure[], parent: EntityId, now: WorldFrame, before: WorldFrame) {
    for (const eid of childrenOf(parent).reverse()) {
      stack.push({
        ref: loop.ref(eid),
        parent,
        now: frameWithin(now, localPose(eid, readCurrent)),
        before: frameWithin(before, localPose(eid, readPrevious)),
        isOpened: false,
      })
    }
  }

  /** Each goes after its own descendants. There is no recursion, so a chain can be of any length. */
  function removeDescendants(root: EntityId) {
    const stack: Departure[] = []
    const failure = new FirstError()
    stackChildren(stack, root, frameOf(root, readCurrent), frameOf(root, readPrevious))
    for (let next = stack.pop(); next; next = stack.pop()) {
      // An observer may have detached or removed it meanwhile, and its id may be another's.
      const eid = loop.resolve(next.ref)
      if (eid === 0 || Attached.parent[eid] !== next.parent) continue
      if (next.isOpened) {
        departing = next
        failure.attempt(() => removeEntity(world, eid))
        departing = undefined
      } else {
        stack.push({ ...next, isOpened: true })
        stackChildren(stack, eid, next.now, next.before)
      }
    }
    failure.rethrow()
  }

  function onTransformRemoved(eid: EntityId) {
    // During removeEntity the entity still has its components.
    if (!hasComponent(world, eid, current)) {
      const freed = [...childrenOf(eid), eid].map(loop.ref)
      visitAll(freed, (ref) => loop.resolve(ref) && removeComponent(world, loop.eidOf(ref), Attached))
    } else if (children.has(eid)) removeDescendants(eid)
  }

  /** The game's observers find the entity in its place in the world. */
  function onDetached(child: EntityId) {
    if (departing?.ref === loop.ref(child)) writePoses(child, departing.now, departing.before)
    else changeFrame(child, 0)
    unlink(child)
  }

  /** `IsA` of an attached entity copies its row, which makes a sibling of it. */
  function linkCopy(eid: EntityId) {
    if (Attached.parent[eid] !== 0) link(eid, Attached.parent[eid])
  }

  loop.observe(onRemove(current), onTransformRemoved)
  loop.observe(onRemove(Attached), onDetached)
  loop.onDispose(observe(world, onSet(Attached), linkCopy))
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
