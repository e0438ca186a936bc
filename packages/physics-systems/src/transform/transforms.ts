import { type Loop, loopOf } from '@tickwise/loop'
import { addComponent, type EntityId, entityExists, hasComponent, removeComponent, type World } from 'bitecs'
import { checkNumber, checkPose, fail } from './checks.js'
import { createHierarchy } from './hierarchy.js'
import { transformHooksOf } from './hooks.js'
import { createPose, type Pose, type PoseColumns, writePose } from './pose.js'

/** A world's poses. Its functions need no `this`. */
export interface Transforms {
  /** The pose: in world space, or in the parent's frame while attached. Writes to it are blended on screen. */
  readonly Transform: PoseColumns
  /** The pose when the last tick began. It comes and goes with Transform. */
  readonly PreviousTransform: PoseColumns
  /** The component of attached entities. `parent` is 0 for all others. Change it only through `attach`. */
  readonly Attached: { readonly parent: Readonly<Uint32Array> }
  /** Goes up at each teleport, shift, attach and detach, for code that keeps a copy of poses between ticks. */
  readonly revision: number
  /** Gives an entity a Transform. If it has one already, a pose teleports it. */
  add(eid: EntityId, pose?: Partial<Pose>): void
  /** Sets the given fields, and does not blend from where the entity was. */
  teleport(eid: EntityId, pose: Partial<Pose>): void
  /** Moves the entity and where it came from alike, in world units, so that its motion carries on: a screen wrap. */
  shift(eid: EntityId, x: number, y: number): void
  /**
   * Makes an entity move with a parent, and be removed with it. It keeps its place in the world, unless a pose in
   * the parent's frame is given; the fields that such a pose leaves out take their defaults.
   */
  attach(child: EntityId, parent: EntityId, pose?: Partial<Pose>): void
  /** Frees an entity from its parent, if it has one. It keeps its place in the world. */
  detach(child: EntityId): void
  /** The current pose in world space, whether attached or not. Fills and returns `out`, if given. */
  worldPose(eid: EntityId, out?: Pose): Pose
}

const byLoop = /* @__PURE__ */ new WeakMap<Loop, Transforms>()

/** The transforms of a world that has a loop, made at first use. */
export function transformsOf(world: World): Transforms {
  const loop = loopOf(world)
  if (!byLoop.has(loop)) byLoop.set(loop, createTransforms(loop))
  return byLoop.get(loop) as Transforms
}

function createTransforms(loop: Loop): Transforms {
  const { world } = loop
  const Transform: PoseColumns = loop.defineComponent(
    'Transform',
    { x: 'f32', y: 'f32', rotation: 'f32', scaleX: 'f32', scaleY: 'f32' },
    createPose(),
  )
  const interpolation = loop.interpolate(
    Transform,
    { x: 'linear', y: 'linear', rotation: 'angle', scaleX: 'scale', scaleY: 'scale' },
    { previousAsComponent: true },
  )
  const PreviousTransform = interpolation.previous
  const hierarchy = createHierarchy(loop, interpolation)
  const hooks = transformHooksOf(world)
  let revision = 0

  function requireEntity(caller: string, eid: EntityId) {
    if (!entityExists(world, eid)) fail(caller, eid, 'there is no such entity. Has it been removed?')
  }

  function requireTransform(caller: string, eid: EntityId) {
    if (hasComponent(world, eid, Transform)) return
    requireEntity(caller, eid)
    fail(caller, eid, 'it has no Transform. Call transforms.add first')
  }

  function announce(eid: EntityId) {
    revision++
    for (const listener of hooks.onPlaced) listener(eid)
  }

  function place(eid: EntityId, pose: Partial<Pose>) {
    writePose(Transform, eid, pose)
    interpolation.snap(eid)
  }

  return {
    Transform,
    PreviousTransform,
    Attached: hierarchy.Attached,
    get revision() {
      return revision
    },

    add(eid, pose) {
      requireEntity('add', eid)
      if (pose !== undefined) checkPose('add', eid, pose)
      const isNew = addComponent(world, eid, Transform)
      if (pose === undefined) return
      place(eid, pose)
      if (!isNew) announce(eid)
    },

    teleport(eid, pose) {
      requireTransform('teleport', eid)
      checkPose('teleport', eid, pose)
      place(eid, pose)
      announce(eid)
    },

    shift(eid, x, y) {
      requireTransform('shift', eid)
      checkNumber('shift', eid, 'x', x)
      checkNumber('shift', eid, 'y', y)
      Transform.x[eid] += x
      Transform.y[eid] += y
      PreviousTransform.x[eid] += x
      PreviousTransform.y[eid] += y
      announce(eid)
    },

    attach(child, parent, pose) {
      requireTransform('attach', parent)
      if (pose === undefined) requireTransform('attach', child)
      else {
        requireEntity('attach', child)
        checkPose('attach', child, pose)
      }
      for (const veto of hooks.attachVetoes) {
        const reason = veto(child)
        if (reason) fail('attach', child, reason)
      }
      hierarchy.setParent(child, parent, pose === undefined)
      revision++
      if (pose === undefined) return
      addComponent(world, child, Transform)
      writePose(Transform, child, createPose())
      place(child, pose)
    },

    detach(child) {
      requireTransform('detach', child)
      removeComponent(world, child, hierarchy.Attached)
      revision++
    },

    worldPose(eid, out) {
      requireTransform('worldPose', eid)
      return hierarchy.worldPose(eid, out)
    },
  }
}
