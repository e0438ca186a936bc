import type { Loop } from '@tickwise/loop'
import { type EntityId, getRelationTargets, hasComponent, IsA, Prefab } from 'bitecs'
import type { Blueprint } from './blueprint.js'

/** Blueprints by prefab. Neither map changes once a snapshot has it. */
export interface BlueprintMaps {
  /** Given outside the ticks, as in set-up. They belong to the game's code, so no save holds them and no load changes them. */
  readonly defined: ReadonlyMap<EntityId, Blueprint>
  /** Given or changed by a tick, and so state like any other. They override those above. */
  readonly played: ReadonlyMap<EntityId, Blueprint>
}

type EditableMaps = Record<keyof BlueprintMaps, Map<EntityId, Blueprint>>

/** The blueprints of a world's prefabs. */
export class Blueprints {
  readonly #loop: Loop
  readonly #Body: object
  #maps: EditableMaps = { defined: new Map(), played: new Map() }
  /** Whether a snapshot has `#maps`, so that they must be copied before a change. */
  #isShared = false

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

  set(eid: EntityId, blueprint: Blueprint): void {
    const { defined, played } = this.#editable()
    if (this.#loop.inTick || played.has(eid)) played.set(eid, blueprint)
    else defined.set(this.#idOf(eid) || eid, blueprint)
  }

  /** A tick leaves a definition in place, for the load of a save in which its prefab is still there. */
  delete(eid: EntityId): void {
    if (this.#maps.played.has(eid)) this.#editable().played.delete(eid)
    const id = this.#idOf(eid)
    if (id !== 0 && !this.#loop.inTick) this.#editable().defined.delete(id)
  }

  /** The entity from which this one inherits a body: the first of its `IsA` targets that has one. */
  sourceOf(eid: EntityId): EntityId | undefined {
    const { world, prefabEntity } = this.#loop
    if (!hasComponent(world, eid, IsA('*'))) return undefined
    return getRelationTargets(world, eid, IsA)
      .map(prefabEntity)
      .find((target) => hasComponent(world, target, this.#Body))
  }

  snapshot(): BlueprintMaps {
    this.#isShared = true
    return this.#maps
  }

  restore(maps: BlueprintMaps): void {
    this.#isShared = true
    this.#maps = maps as EditableMaps
  }

  /** The key of an entity's blueprint in `defined`, or 0. It is another id if a load has moved the prefab. */
  #idOf(eid: EntityId): EntityId {
    const { prefabEntity } = this.#loop
    if (this.#maps.defined.has(eid) && prefabEntity(eid) === eid) return eid
    for (const id of this.#maps.defined.keys()) if (prefabEntity(id) === eid) return id
    return 0
  }

  #editable(): EditableMaps {
    if (this.#isShared)
      this.#maps = { defined: new Map(this.#maps.defined), played: new Map(this.#maps.played) }
    this.#isShared = false
    return this.#maps
  }
}
