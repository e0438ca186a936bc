import { commitRemovals, type EntityId, Prefab, type Query, registerComponent, type World } from 'bitecs'
import { contextOf } from '../../ecs/bitecs-internals.js'
import { lowestBit } from '../../ecs/entity-set.js'
import { trackerOf } from '../../ecs/entity-tracker.js'
import { MASK_BITS } from '../../ecs/memberships.js'
import { matchesQuery } from '../../ecs/observers.js'
import { ChangeWatcher } from './change-watcher.js'
import { EntityCopies, type EntityCopy } from './entity-copies.js'
import type { ComponentBit, EntityTable } from './entity-table.js'

const NO_MASK = /* @__PURE__ */ new Int32Array(0)

// How a restore has changed an entity.
const ALTERED = 1
const REPLACED = 2

/** Reads and rewrites a world's entities and their membership of components, unseen by bitECS's observers. */
export class Population {
  readonly #world: World
  readonly #context: ReturnType<typeof contextOf>
  readonly #generations: Uint32Array
  readonly #watcher: ChangeWatcher
  readonly #copies: EntityCopies
  /** What the world held when the watcher was last reset. */
  #latest: EntityCopy | undefined
  /** The components in the order of their bits. */
  #components: object[] = []
  readonly #changes: Uint8Array
  readonly #changed: Uint32Array
  #changedCount = 0

  constructor(world: World, generations: Uint32Array) {
    this.#world = world
    this.#context = contextOf(world)
    this.#generations = generations
    this.#watcher = new ChangeWatcher(this.#context)
    this.#copies = new EntityCopies(this.#context, generations)
    this.#changes = new Uint8Array(generations.length)
    this.#changed = new Uint32Array(generations.length)
  }

  get idCount(): number {
    return this.#context.entityIndex.maxId + 1
  }

  get aliveCount(): number {
    return this.#context.entityIndex.aliveCount
  }

  /** Whether another world has entities in this one's index. A restore would hand their ids out again. */
  get sharesIds(): boolean {
    return this.#context.entityComponents.size !== this.aliveCount
  }

  bitOf(component: object): ComponentBit {
    return this.#context.componentMap.get(component) ?? registerComponent(this.#world, component)
  }

  /** Calls back for each component that some entity has. */
  forEachInUse(visit: (component: object) => void): void {
    const { entityMasks } = this.#context
    for (let index = 0; index < entityMasks.length; index++) {
      const mask = entityMasks[index]
      let used = 0
      for (let eid = 1; eid < mask.length; eid++) used |= mask[eid]
      for (; used; used &= used - 1) visit(this.#lowest(index, used))
    }
  }

  /** The entities as they are now. It is the same object for as long as none comes, goes or changes its components. */
  copy(): EntityCopy {
    if (!this.#latest || this.#watcher.isChanged) {
      this.#latest = this.#copies.take()
      this.#watcher.reset()
    }
    return this.#latest
  }

  /** The table that a copy holds, good until the next copy is made or read. */
  read(copy: EntityCopy): EntityTable {
    return this.#copies.read(copy)
  }

  restore(copy: EntityCopy): void {
    commitRemovals(this.#world)
    if (copy === this.#latest && !this.#watcher.isChanged) return
    this.replace(this.read(copy))
    this.#latest = copy
    this.#watcher.reset()
  }

  /** Makes the world match a table. Queries are mended for the entities that differ, and no others. */
  replace(table: EntityTable): void {
    commitRemovals(this.#world)
    this.#latest = undefined
    const idCount = Math.max(this.idCount, table.idCount)
    const tracker = trackerOf(this.#world, this.#context)
    tracker.isRestoring = true
    this.#restoreIds(table)
    for (let index = 0; index < this.#context.entityMasks.length; index++) {
      this.#restoreMask(index, table, idCount)
    }
    tracker.isRestoring = false
    if (this.#changedCount === 0) return
    for (const query of this.#context.queries) this.#mend(query)
    while (this.#changedCount) {
      const eid = this.#changed[--this.#changedCount]
      tracker.restored(eid, (this.#changes[eid] & REPLACED) !== 0)
      this.#changes[eid] = 0
    }
  }

  #lowest(index: number, bits: number): object {
    const { componentMap } = this.#context
    const id = index * MASK_BITS + lowestBit(bits)
    // A component is missing if it is new, or has taken the place of one that an earlier loop made.
    if (!componentMap.has(this.#components[id])) this.#components = [...componentMap.keys()]
    return this.#components[id]
  }

  #mark(eid: EntityId, change: number): void {
    if (!this.#changes[eid]) this.#changed[this.#changedCount++] = eid
    this.#changes[eid] |= change
  }

  #restoreIds({ ids, generations, idCount, aliveCount }: EntityTable): void {
    const { entityIndex, entityComponents } = this.#context
    const { dense, sparse, aliveCount: oldAliveCount, maxId: oldMaxId } = entityIndex
    const live = this.#generations
    for (let i = 0; i < idCount - 1; i++) {
      const eid = ids[i]
      const wasAlive = eid <= oldMaxId && sparse[eid] < oldAliveCount
      if (wasAlive !== i < aliveCount) {
        if (wasAlive) entityComponents.delete(eid)
        else entityComponents.set(eid, new Set())
        this.#mark(eid, REPLACED)
      } else if (live[eid] !== generations[eid]) this.#mark(eid, REPLACED)
      live[eid] = generations[eid]
      dense[i] = eid
      sparse[eid] = i
    }
    for (let eid = idCount; eid <= oldMaxId; eid++) {
      entityComponents.delete(eid)
      this.#mark(eid, REPLACED)
      live[eid] = 0
      dense.pop()
      sparse.pop()
    }
    entityIndex.aliveCount = aliveCount
    entityIndex.maxId = idCount - 1
  }

  #restoreMask(index: number, table: EntityTable, idCount: number): void {
    const { entityMasks, entityComponents } = this.#context
    const live = entityMasks[index]
    const copy = (table.masks[index]?.values as Int32Array | undefined) ?? NO_MASK
    const copied = Math.min(table.idCount, copy.length)
    for (let eid = 1; eid < idCount; eid++) {
      const wanted = eid < copied ? copy[eid] : 0
      if (live[eid] === wanted) continue
      const owned = entityComponents.get(eid)
      for (let rest = live[eid] ^ wanted; rest; rest &= rest - 1) {
        const component = this.#lowest(index, rest)
        if (wanted & rest & -rest) owned?.add(component)
        else owned?.delete(component)
        this.#mark(eid, ALTERED)
      }
      live[eid] = wanted
    }
    if (live.length > table.idCount) live.length = table.idCount
  }

  #mend(query: Query): void {
    const context = this.#context
    for (let i = 0; i < this.#changedCount; i++) {
      const eid = this.#changed[i]
      const isQueryable = context.entityComponents.get(eid)?.has(Prefab) === false
      if (isQueryable && matchesQuery(context, query, eid)) query.add(eid)
      else query.remove(eid)
    }
  }
}
