import { type Loop, loopOf } from '@tickwise/loop'
import { check, checkEntity, fail } from '@tickwise/loop/checks'
import { addComponent, type EntityId, hasComponent, removeComponent, type World } from 'bitecs'
import { aPose, storable } from './checks.js'
import { createHierarchy } from './hierarchy.js'
import { createPose, type Pose, type PoseColumns, writePose } from './pose.js'

/** @internal How physics plugs into transforms without this module knowing of it. */
export interface TransformHooks {
  /** Called after a teleport, a shift, or an `add` with a pose on an entity that already had a Transform. */
  onPlaced(eid: EntityId): void
  /** Called before an entity is attached. It throws to refuse. */
  beforeAttach(eid: EntityId): void
}

/** A world's poses. Its functions need no `this`. */
export interface Transforms {
  /** The pose: in world space, or in the parent's frame while attached. Writes to it are blended on screen. */
  readonly Transform: PoseColumns
  /** The pose when the last tick began. It comes and goes with Transform. */
  readonly PreviousTransform: PoseColumns
  /** The component of attached entities. `parent` is 0 for all others. Change it only through `attach`. */
  readonly Attached: {
    /** By entity id. */
    readonly parent: Readonly<Uint32Array>
  }
  /** @internal For the renderer. Goes up whenever a function here changes a pose that may have been drawn. */
  revision: number
  /** @internal */
  hooks?: TransformHooks
  /** Gives an entity a Transform: by default at 0, unturned, with a scale of 1. If it has one, a pose teleports it. */
  add(eid: EntityId, pose?: Partial<Pose>): void
  /** Sets the given fields, keeps the others, and does not blend from where the entity was. */
  teleport(eid: EntityId, pose: Partial<Pose>): void
  /**
   * Moves the entity and where it came from alike, so that its motion carries on: a screen wrap. In units, in the
   * frame of its Transform.
   */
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

  function requireTransform(caller: string, eid: EntityId) {
    if (hasComponent(world, eid, Transform)) return
    checkEntity(caller, world, eid)
    fail(caller, eid, 'it has no Transform. Call transforms.add first')
  }

  function announce(eid: EntityId) {
    transforms.revision++
    transforms.hooks?.onPlaced(eid)
  }

  function place(eid: EntityId, pose: Partial<Pose>) {
    writePose(Transform, eid, pose)
    interpolation.snap(eid)
  }

  const transforms: Transforms = {
    Transform,
    PreviousTransform,
    Attached: hierarchy.Attached,
    revision: 0,

    add(eid, pose) {
      checkEntity('transforms.add', world, eid)
      if (pose !== undefined) check('transforms.add', eid, '', pose, aPose)
      const isNew = addComponent(world, eid, Transform)
      if (pose === undefined) return
      place(eid, pose)
      if (!isNew) announce(eid)
    },

    teleport(eid, pose) {
      requireTransform('teleport', eid)
      check('teleport', eid, '', pose, aPose)
      place(eid, pose)
      announce(eid)
    },

    shift(eid, x, y) {
      requireTransform('shift', eid)
      check('shift', eid, 'x', x, storable)
      check('shift', eid, 'y', y, storable)
      Transform.x[eid] += x
      Transform.y[eid] += y
      PreviousTransform.x[eid] += x
      PreviousTransform.y[eid] += y
      announce(eid)
    },

    attach(child, parent, pose) {
      if (!hasComponent(world, parent, Transform))
        fail(
          'attach',
          child,
          `parent must be an entity with a Transform, not ${parent}. Call transforms.add first`,
        )
      if (pose === undefined) requireTransform('attach', child)
      else {
        checkEntity('attach', world, child)
        check('attach', child, '', pose, aPose)
      }
      transforms.hooks?.beforeAttach(child)
      hierarchy.setParent(child, parent, pose === undefined)
      transforms.revision++
      if (pose === undefined) return
      addComponent(world, child, Transform)
      writePose(Transform, child, createPose())
      place(child, pose)
    },

    detach(child) {
      requireTransform('detach', child)
      removeComponent(world, child, hierarchy.Attached)
      transforms.revision++
    },

    worldPose(eid, out) {
      requireTransform('worldPose', eid)
      return hierarchy.worldPose(eid, out)
    },
  }
  return transforms
}
