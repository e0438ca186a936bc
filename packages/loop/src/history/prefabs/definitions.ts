import type { PrefabDefinition } from '../../ecs/prefabs.js'
import { MAX_CAPACITY } from '../../ecs/refs.js'
import type { EntityTable } from '../entities/entity-table.js'
import type { SavedPrefab } from '../saves/relation-data.js'
import type { Simulation } from '../simulation.js'
import { type PrefabContent, readContent } from './content.js'

/** For each definition that the simulation has had, the ref of its entity. It is dead if that has been removed. */
export type Placement = ReadonlyMap<PrefabDefinition, number>

export const NO_PLACEMENT: Placement = /* @__PURE__ */ new Map()

/** Keeps the prefabs as the game defined them, since ticks, restores and loads may all change their entities. */
export class Definitions {
  readonly #simulation: Simulation
  readonly #contents = new WeakMap<PrefabDefinition, PrefabContent>()
  readonly #seen = new WeakSet<PrefabDefinition>()
  /** Those that the game may still be setting up. */
  #open: PrefabDefinition[] = []
  #placement = NO_PLACEMENT
  #revision = 0

  constructor(simulation: Simulation) {
    this.#simulation = simulation
  }

  /** It is replaced, and never edited. */
  get placement(): Placement {
    if (this.#revision !== this.#simulation.internals.prefabs.revision) this.#placeNew()
    return this.#placement
  }

  set placement(placement: Placement) {
    this.#placement = placement
  }

  /** Ends the set-up of the new prefabs. It is called before anything but the game's own set-up can change them. */
  close(): void {
    if (this.#revision !== this.#simulation.internals.prefabs.revision) this.#placeNew()
    if (this.#open.length === 0) return
    this.#readOpen()
    this.#open = []
  }

  /** Whether the game has removed a prefab. One that a restore or a load has lost does not count. */
  isRemoved(definition: PrefabDefinition): boolean {
    const { loop, internals } = this.#simulation
    const ref = this.#placement.get(definition)
    return ref !== undefined && !internals.relations.isPrefab(loop.resolve(ref))
  }

  /** Of a definition in the registry, after `close`. */
  contentOf(definition: PrefabDefinition): PrefabContent {
    return this.#contents.get(definition) as PrefabContent
  }

  save(placement: Placement, { generations, ids, aliveCount }: EntityTable): SavedPrefab[] {
    if (placement.size === 0) return []
    const living = new Set(ids.subarray(0, aliveCount))
    const exists = (ref: number) =>
      living.has(ref % MAX_CAPACITY) && generations[ref % MAX_CAPACITY] === Math.floor(ref / MAX_CAPACITY)
    const saved = [...placement].map(([definition, ref]) => ({ definition, exists: exists(ref) }))
    this.#readOpen()
    return saved.flatMap(({ definition, exists }) => {
      const { id, name } = definition
      const hash = this.#contents.get(definition)?.hash
      if (hash === undefined) return []
      return name === undefined ? { id, hash, exists } : { id, name, hash, exists }
    })
  }

  #placeNew(): void {
    const { prefabs } = this.#simulation.internals
    this.#revision = prefabs.revision
    const placement = new Map([...this.#placement].filter(([known]) => prefabs.get(known.id) === known))
    for (const definition of prefabs.all()) {
      if (this.#seen.has(definition)) continue
      this.#seen.add(definition)
      this.#open.push(definition)
      placement.set(definition, definition.ref)
    }
    this.#placement = placement
  }

  #readOpen(): void {
    const { loop, internals } = this.#simulation
    for (const definition of this.#open) {
      const eid = loop.resolve(definition.ref)
      if (eid && internals.relations.isPrefab(eid))
        this.#contents.set(definition, readContent(this.#simulation, eid))
      else internals.prefabs.remove(definition)
    }
  }
}
