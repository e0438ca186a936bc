import { type EntityId, Prefab } from 'bitecs'
import { checkName, fail } from '../checks.js'
import type { Ecs } from './bitecs-internals.js'

/** A prefab that was made outside the ticks. The game holds its id, so no load may take it away. */
export interface PrefabDefinition {
  readonly id: EntityId
  /** Of the entity as it was made. */
  readonly ref: number
  name: string | undefined
}

/** The functions of a loop that concern prefabs. */
export interface Prefabs {
  /**
   * Names a prefab that was made outside the ticks, and returns it. A save's instances then find it by that name, and
   * not by the order in which the game makes its prefabs.
   */
  registerPrefab(name: string, prefab: EntityId): EntityId
  /**
   * The entity that has a prefab's components and values. It is `prefab` itself, unless a save of another version has
   * given that id to another entity. `IsA(prefab)` works either way.
   */
  prefabEntity(prefab: EntityId): EntityId
}

/** Notes in `made` each prefab that is made outside the ticks, by id. History takes them from there. */
export function createPrefabs(
  ecs: Ecs,
  made: PrefabRegistry,
  ref: (eid: EntityId) => number,
  isInTick: () => boolean,
): Prefabs {
  const { relations } = ecs
  const prefabEntity = (prefab: EntityId) => relations.movedPrefabs.get(prefab) ?? prefab

  function note(id: EntityId) {
    if (relations.movedPrefabs.has(id)) {
      fail(
        `a new prefab got id ${id}, which IsA takes for an older one that a load has moved. Make it before the load`,
      )
    }
    if (!isInTick()) made.add({ id, ref: ref(id), name: undefined })
  }

  // An earlier loop of this world may have moved some.
  const idsByEntity = new Map(Array.from(relations.movedPrefabs, ([id, eid]) => [eid, id]))
  for (let eid = 1; eid < ecs.idCount(); eid++) {
    const id = idsByEntity.get(eid) ?? eid
    if (ecs.has(eid) && relations.isPrefab(eid) && prefabEntity(id) === eid)
      made.add({ id, ref: ref(eid), name: undefined })
  }
  ecs.onGain(Prefab, note)

  return {
    prefabEntity,

    registerPrefab(name, prefab) {
      ecs.checkAlive()
      const definition = made.get(prefab)
      if (!definition || !relations.isPrefab(prefabEntity(prefab))) {
        fail('registerPrefab', prefab, 'it is no prefab that addPrefab made outside the ticks')
      }
      const namesake = made.named(name)
      const isTaken = namesake !== undefined && relations.isPrefab(prefabEntity(namesake.id))
      checkName('registerPrefab', name, isTaken)
      if (definition.name !== undefined)
        fail('registerPrefab', prefab, `it is registered already, as ${definition.name}`)
      made.rename(definition, name)
      return prefab
    },
  }
}

/** A game's definitions, in the order in which it made them. */
export class PrefabRegistry {
  /** Goes up with each new definition. */
  revision = 0
  readonly #byId = new Map<EntityId, PrefabDefinition>()
  readonly #byName = new Map<string, PrefabDefinition>()

  all(): PrefabDefinition[] {
    return [...this.#byId.values()]
  }

  get(id: EntityId): PrefabDefinition | undefined {
    return this.#byId.get(id)
  }

  named(name: string): PrefabDefinition | undefined {
    return this.#byName.get(name)
  }

  /** It takes the place of a removed prefab that had the same id. */
  add(definition: PrefabDefinition): void {
    this.remove(this.#byId.get(definition.id))
    this.#byId.set(definition.id, definition)
    this.revision++
  }

  /** It takes the place of a removed prefab that had the same name. */
  rename(definition: PrefabDefinition, name: string): void {
    this.remove(this.#byName.get(name))
    definition.name = name
    this.#byName.set(name, definition)
  }

  remove(definition: PrefabDefinition | undefined): void {
    if (!definition || this.#byId.get(definition.id) !== definition) return
    this.#byId.delete(definition.id)
    if (definition.name !== undefined) this.#byName.delete(definition.name)
  }
}
