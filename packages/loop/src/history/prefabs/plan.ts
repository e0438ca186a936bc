// Fits the game's prefabs into a save. Its entities keep their ids, since any number in it may be one. The game's prefabs
// keep theirs too, as variables hold them, so a prefab whose id the save has given away lives in another entity.
import { type EntityId, IsA } from 'bitecs'
import { fail } from '../../checks.js'
import type { PrefabDefinition } from '../../ecs/prefabs.js'
import { MAX_CAPACITY, MAX_GENERATION } from '../../ecs/refs.js'
import { NONE_MOVED } from '../../ecs/relations/graph.js'
import type { RelationState } from '../../ecs/relations/relation-state.js'
import { own } from '../../state/plain-data.js'
import { PREFAB } from '../saves/relation-data.js'
import { livingOf, type SaveFile } from '../saves/save-data.js'
import type { Simulation } from '../simulation.js'
import { type DefinedComponent, type Row, writeRow } from './content.js'
import { matchPrefabs } from './matching.js'

/** Where one of the game's definitions is after the load. */
interface Place {
  readonly definition: PrefabDefinition
  /** Its entity in the save, or 0. */
  readonly savedEntity: EntityId
  /** Whether the save has it as the game defines it, but for what ticks have done. It then stays as saved, or stays gone. */
  readonly isKept: boolean
  /** 0 if it is kept, and had been removed. */
  entity: EntityId
}

export class PrefabPlan {
  /** The save, with the ids that the game's prefabs need. */
  readonly save: SaveFile
  /** 1 for each id that is in use after the load. */
  readonly living: Uint8Array
  readonly moved: ReadonlyMap<EntityId, EntityId>
  /** What the game should be told after the load. */
  readonly warnings = new Set<string>()
  readonly #simulation: Simulation
  readonly #places: Place[] = []
  readonly #savedMoves: ReadonlyMap<EntityId, EntityId>
  readonly #bySavedEntity = new Map<EntityId, Place>()
  readonly #byEntity = new Map<EntityId, Place>()
  readonly #byId = new Map<EntityId, Place>()

  /** With `keepsSaved`, prefabs are exactly as saved, and the game's definitions only tell which is which. */
  constructor(simulation: Simulation, save: SaveFile, keepsSaved: boolean) {
    this.#simulation = simulation
    this.#savedMoves = new Map(save.movedPrefabs)
    simulation.definitions.close()
    this.#match(save, keepsSaved)
    this.save = this.#places.every(({ isKept }) => isKept) ? save : this.#makeRoom(save)
    this.living = livingOf(this.save)

    const moved = new Map(
      [...this.#savedMoves].filter(([id, eid]) => !this.#byId.has(id) && !this.#bySavedEntity.has(eid)),
    )
    for (const place of this.#places) {
      if (!place.entity) continue
      this.#byEntity.set(place.entity, place)
      if (place.entity !== place.definition.id) moved.set(place.definition.id, place.entity)
    }
    for (const [id, eid] of moved) {
      if (this.#savedMoves.get(id) === eid) continue
      this.warnings.add(
        `a save has given the id of prefab ${id} to another entity. IsA(${id}) still makes instances of the prefab; ` +
          'for any other use, pass it through loop.prefabEntity',
      )
    }
    this.moved = moved.size > 0 ? moved : NONE_MOVED
  }

  /** Whether an entity is one of the game's definitions after the load. */
  isDefined(eid: EntityId): boolean {
    return this.#byEntity.has(eid)
  }

  /** Whether an entity of the save is a prefab that gives way to the game's definition. */
  isReplaced(eid: EntityId): boolean {
    return this.#bySavedEntity.get(eid)?.isKept === false
  }

  /** The entities whose components in the save do not count. */
  get cleared(): EntityId[] {
    return this.#places.flatMap(({ isKept, savedEntity, entity }) => (isKept ? [] : [savedEntity, entity]))
  }

  /** What the target of a saved edge is after the load. Undefined if no id can name it. */
  targetFor({ relation }: RelationState, target: EntityId): EntityId | undefined {
    if (relation !== IsA) return this.#bySavedEntity.get(target)?.entity ?? target
    const place = this.#bySavedEntity.get(this.#savedMoves.get(target) ?? target)
    if (place) return place.definition.id
    if (!this.#byId.has(target)) return target
    this.warnings.add(
      `a load dropped IsA(${target}) from its instances, as ${target} is another prefab in this game`,
    )
    return undefined
  }

  /** Calls back for each component that a definition has and the save does not give it. */
  forEachDefinedComponent(visit: (eid: EntityId, defined: DefinedComponent) => void): void {
    for (const [eid, { definition, isKept }] of this.#byEntity) {
      for (const defined of this.#simulation.definitions.contentOf(definition).components) {
        if (!isKept || defined.name === undefined) visit(eid, defined)
      }
    }
  }

  /** The same for the edges of a relation. One whose target the save lacks is left out. */
  forEachDefinedEdge(
    state: RelationState,
    isSaved: boolean,
    visit: (eid: EntityId, target: EntityId, row: Row) => void,
  ) {
    for (const [eid, { definition, isKept }] of this.#byEntity) {
      if (isKept && isSaved) continue
      for (const edge of this.#simulation.definitions.contentOf(definition).edges) {
        if (edge.state !== state) continue
        const entity = this.#byId.get(edge.target)?.entity ?? edge.target
        if (typeof entity === 'number' && !this.living[entity]) continue
        visit(eid, state.relation === IsA ? edge.target : entity, edge.row)
      }
    }
  }

  /** Ends the load of the entities and their columns. */
  install(): void {
    this.forEachDefinedComponent((eid, defined) => writeRow(defined, eid))
    const { generations } = this.save
    const refs = this.#places.map(
      ({ definition, entity }) => [definition, generations[entity] * MAX_CAPACITY + entity] as const,
    )
    this.#simulation.definitions.placement = new Map(refs)
  }

  #match(save: SaveFile, keepsSaved: boolean): void {
    const { internals, definitions } = this.#simulation
    const all = internals.prefabs.all()
    const matches = matchPrefabs(all, save)
    const savedPrefabs = new Set(own(save.components, PREFAB)?.entities)
    for (const definition of all) {
      const saved = matches.get(definition)
      const eid = saved?.exists ? (this.#savedMoves.get(saved.id) ?? saved.id) : 0
      const savedEntity = savedPrefabs.has(eid) && !this.#bySavedEntity.has(eid) ? eid : 0
      const isKept =
        saved?.id === definition.id && (keepsSaved || saved.hash === definitions.contentOf(definition).hash)
      if (keepsSaved && !isKept) continue
      // The game has removed it, and the save does not bring it back.
      const isRemoved = !savedEntity && definitions.isRemoved(definition)
      const place = { definition, savedEntity, isKept: isKept || isRemoved, entity: isKept ? savedEntity : 0 }
      this.#places.push(place)
      if (savedEntity) this.#bySavedEntity.set(savedEntity, place)
      if (savedEntity || !place.isKept) this.#byId.set(definition.id, place)
    }
  }

  /** Finds an entity for each definition that is not kept: its own id if that is to be had. */
  #makeRoom(save: SaveFile): SaveFile {
    const living = livingOf(save)
    const places = this.#places.filter(({ isKept }) => !isKept)
    let idCount = places.reduce((count, { definition }) => Math.max(count, definition.id + 1), living.length)
    for (const place of places) {
      const { id } = place.definition
      if (!living[id] || this.isReplaced(id)) place.entity = id
    }
    const taken = new Set(places.map(({ entity }) => entity))
    for (const place of places.filter(({ entity }) => !entity)) {
      place.entity = place.savedEntity && !taken.has(place.savedEntity) ? place.savedEntity : idCount++
      taken.add(place.entity)
    }
    const { capacity } = this.#simulation.loop
    if (idCount > capacity) {
      fail(
        `this save and the game's prefabs need ids up to ${idCount - 1}, beyond the capacity of ${capacity}. Raise it in createLoop`,
      )
    }

    const generations = new Uint32Array(idCount).fill(1)
    generations.set(save.generations)
    for (const { entity, savedEntity } of places) {
      if (entity !== savedEntity && entity < living.length)
        generations[entity] = (generations[entity] % MAX_GENERATION) + 1
    }
    const skipped = Array.from({ length: idCount - living.length }, (_, i) => living.length + i)
    const vacated = places.map(({ savedEntity }) => savedEntity)
    const free = [...save.free, ...vacated, ...skipped].filter((eid) => eid > 0 && !taken.has(eid))
    return { ...save, generations, free: Uint32Array.from(free) }
  }
}
