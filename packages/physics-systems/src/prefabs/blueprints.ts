import type { Loop } from '@tickwise/loop'
import { type EntityId, getRelationTargets, hasComponent, IsA, Prefab } from 'bitecs'
import type { Blueprint, PlayedBlueprint } from './blueprint.js'
import { hashBlueprint } from './saved-blueprints.js'

/** Blueprints by prefab. Nothing in it changes once a snapshot has it. */
export interface BlueprintMaps {
  /** Given in a prefab's set-up. They belong to the game's code, so no save holds them and no load changes them. */
  readonly defined: ReadonlyMap<EntityId, Blueprint>
  /** Given or changed by a tick or after the set-up, and so state like any other. They override those above. */
  readonly played: ReadonlyMap<EntityId, PlayedBlueprint>
  /** The bodies that have lost their last `IsA`, as when a prefab is removed. Only this says that `addBody` may replace their body. */
  readonly orphans: ReadonlySet<EntityId>
}

interface EditableMaps {
  defined: Map<EntityId, Blueprint>
  played: Map<EntityId, PlayedBlueprint>
  orphans: Set<EntityId>
}

/** The blueprints of a world's prefabs. */
export class Blueprints {
  readonly #loop: Loop
  readonly #Body: object
  #maps: EditableMaps = { defined: new Map(), played: new Map(), orphans: new Set() }
  /** Whether a snapshot has `#maps`, so that they must be copied before a change. */
  #isShared = false
  /** The tick before which each prefab's set-up began. */
  readonly #setUpTicks = new Map<EntityId, number>()

  constructor(loop: Loop, Body: object) {
    this.#loop = loop
    this.#Body = Body
  }

  isPrefab(eid: EntityId): boolean {
    return hasComponent(this.#loop.world, eid, Prefab)
  }

  /** Undefined unless the entity is a prefab with a body. */
  get(eid: EntityId): Blueprint | undefined {
    if (!this.isPrefab(eid) || !hasComponent(this.#loop.world, eid, this.#Body)) return undefined
    return this.#maps.played.get(eid) ?? this.#maps.defined.get(this.#idOf(eid))
  }

  /** For a new prefab, or one that gets its first body. Its set-up lasts until the next tick, restore or load. */
  beginSetUp(eid: EntityId): void {
    const { inTick, speculating, tick } = this.#loop
    if (inTick || speculating) this.#setUpTicks.delete(eid)
    else this.#setUpTicks.set(eid, tick)
  }

  set(eid: EntityId, blueprint: Blueprint, origin?: number): void {
    const { defined, played } = this.#editable()
    if (!this.#idOf(eid) && !played.has(eid)) this.beginSetUp(eid)
    if (this.#isInSetUp(eid)) defined.set(this.#idOf(eid) || eid, blueprint)
    else played.set(eid, { ...blueprint, origin })
  }

  /** For an edit of the body that a prefab has, as opposed to a new one. */
  revise(eid: EntityId, old: Blueprint, revised: Blueprint): void {
    const played = this.#maps.played.get(eid)
    const isFirstChangeInPlay = !played && !this.#isInSetUp(eid)
    this.set(eid, revised, isFirstChangeInPlay ? hashBlueprint(old) : played?.origin)
  }

  /** A definition stays in place, for the load of a save in which its prefab is still there. */
  delete(eid: EntityId): void {
    if (this.#maps.played.has(eid)) this.#editable().played.delete(eid)
  }

  /** Whether this game gives a prefab another body than the one that a saved blueprint was changed from. */
  isRedefined(eid: EntityId, { origin }: PlayedBlueprint): boolean {
    const defined = this.#maps.defined.get(this.#idOf(eid))
    return origin !== undefined && defined !== undefined && hashBlueprint(defined) !== origin
  }

  /** The entity from which this one inherits a body: the first of its `IsA` targets that has one. */
  sourceOf(eid: EntityId): EntityId | undefined {
    const { world, prefabEntity } = this.#loop
    if (!hasComponent(world, eid, IsA('*'))) return undefined
    return getRelationTargets(world, eid, IsA)
      .map(prefabEntity)
      .find((target) => hasComponent(world, target, this.#Body))
  }

  /** Whether `addBody` may replace an entity's body. */
  isInherited(eid: EntityId): boolean {
    return this.#maps.orphans.has(eid) || this.sourceOf(eid) !== undefined
  }

  noteOrphan(eid: EntityId): void {
    this.#editable().orphans.add(eid)
  }

  forgetOrphan(eid: EntityId): void {
    if (this.#maps.orphans.has(eid)) this.#editable().orphans.delete(eid)
  }

  snapshot(): BlueprintMaps {
    this.#isShared = true
    return this.#maps
  }

  restore(maps: BlueprintMaps): void {
    this.#isShared = true
    this.#maps = maps as EditableMaps
    if (this.#setUpTicks.size > 0) this.#setUpTicks.clear()
  }

  #isInSetUp(eid: EntityId): boolean {
    const { inTick, speculating, tick } = this.#loop
    return !inTick && !speculating && this.#setUpTicks.get(eid) === tick
  }

  /** The key of an entity's blueprint in `defined`, or 0. It is another id if a load has moved the prefab. */
  #idOf(eid: EntityId): EntityId {
    const { prefabEntity } = this.#loop
    if (this.#maps.defined.has(eid) && prefabEntity(eid) === eid) return eid
    for (const id of this.#maps.defined.keys()) if (prefabEntity(id) === eid) return id
    return 0
  }

  #editable(): EditableMaps {
    if (this.#isShared) {
      const { defined, played, orphans } = this.#maps
      this.#maps = { defined: new Map(defined), played: new Map(played), orphans: new Set(orphans) }
    }
    this.#isShared = false
    return this.#maps
  }
}
