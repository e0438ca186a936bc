// Blueprints in history. A snapshot has them all, so that a restore undoes any change. A save and a hash have only those
// that play has made or changed: the others are the game's definitions, and a newer game's must outlast an older save.
import { anObject, check, fields, listOf, nullOr } from '@tickwise/loop/checks'
import type { EntityId } from 'bitecs'
import { savedEntity } from '../checks.js'
import type { Context } from '../context.js'
import { type Blueprint, type PlayedBlueprint, readBlueprint } from './blueprint.js'
import type { BlueprintMaps } from './blueprints.js'
import { hashSaved, loadBlueprints, saveBlueprints } from './saved-blueprints.js'

const aSave = nullOr(
  fields({ bodies: listOf(anObject), orphans: listOf(savedEntity) }, ['bodies', 'orphans']),
)

/** Null if it is empty, which a diff takes to be the same as a save from before this state existed. */
function toSaved({ played, orphans }: BlueprintMaps) {
  if (played.size + orphans.size === 0) return null
  return { bodies: saveBlueprints(played), orphans: [...orphans].sort((a, b) => a - b) }
}

/** In a save of format 1, a prefab has a real body. This takes those out of the kernel, and keeps any that the game lacks. */
function takePrefabBodies({ kernel, blueprints }: Context): Map<EntityId, Blueprint> {
  const { call, rowRange } = kernel
  const taken = new Map<EntityId, Blueprint>()
  for (let eid = rowRange.start, end = rowRange.end; eid < end; eid++) {
    const slot = call.bodyInRow(eid)
    if (slot === 0 || !blueprints.isPrefab(eid)) continue
    if (!blueprints.snapshot().defined.has(eid)) taken.set(eid, readBlueprint(kernel, slot))
    for (let joint = call.anyJointOf(slot); joint !== 0; joint = call.anyJointOf(slot))
      call.destroyJoint(joint)
    call.destroyBody(slot)
  }
  return taken
}

export function registerPrefabState(context: Context): void {
  const { loop, blueprints } = context
  const hashes = new WeakMap<BlueprintMaps, number>()
  const play = (played: BlueprintMaps['played'], orphans: EntityId[] = []) =>
    blueprints.restore({ ...blueprints.snapshot(), played, orphans: new Set(orphans) })
  loop.registerState<BlueprintMaps>('physics:prefabs', {
    snapshot: () => blueprints.snapshot(),
    restore: (maps) => blueprints.restore(maps),
    read: toSaved,
    save: () => toSaved(blueprints.snapshot()),
    hash(maps = blueprints.snapshot()) {
      if (!hashes.has(maps)) hashes.set(maps, hashSaved(toSaved(maps)))
      return hashes.get(maps) as number
    },
    clear: () => play(takePrefabBodies(context)),
    load(data, { keepsSaved, isReplaced }) {
      check('load', undefined, 'prefabs', data, aSave)
      const { bodies = [], orphans } = (data ?? {}) as { bodies?: unknown; orphans?: EntityId[] }
      const isOutdated = (eid: EntityId, played: PlayedBlueprint) =>
        isReplaced(eid) || (!keepsSaved && blueprints.isRedefined(eid, played))
      play(new Map(loadBlueprints(bodies).filter(([eid, played]) => !isOutdated(eid, played))), orphans)
    },
  })
}
