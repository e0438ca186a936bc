// How physics plugs into transforms without this module knowing of it. None of it is public.
import type { EntityId, World } from 'bitecs'

export interface TransformHooks {
  /** Called after a teleport, a shift, or an `add` with a pose on an entity that already had a Transform. */
  readonly onPlaced: Set<(eid: EntityId) => void>
  /** Asked before an entity is attached. A sentence that gives the reason and the cure refuses it. */
  readonly attachVetoes: Set<(eid: EntityId) => string | undefined>
}

const hooks = /* @__PURE__ */ new WeakMap<World, TransformHooks>()

/** Whoever adds a hook deletes it again on dispose. */
export function transformHooksOf(world: World): TransformHooks {
  if (!hooks.has(world)) hooks.set(world, { onPlaced: new Set(), attachVetoes: new Set() })
  return hooks.get(world) as TransformHooks
}
