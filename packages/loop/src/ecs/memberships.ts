// Keeps the members of the loop's queries. They are read from bitECS's masks before any observer runs, so they never
// depend on when a query was first asked, or on what observers do.
import {
  type EntityId,
  Prefab,
  type Query,
  type QueryTerm,
  registerComponent,
  type World,
  type WorldContext,
} from 'bitecs'
import { EntitySet } from './entity-set.js'
import type { EntityTracker } from './entity-tracker.js'
import { changeProbe } from './probes.js'
import { compileTerms, type Test } from './terms.js'

/** bitECS keeps membership in masks of this many bits, one for each component in the order of registration. */
export const MASK_BITS = 31

interface Membership {
  readonly matches: Test
  readonly members: EntitySet
}

export class Memberships {
  readonly #world: World
  readonly #context: WorldContext
  readonly #tracker: EntityTracker
  readonly #all: Membership[] = []
  /** Those that an entity with no components belongs to, such as `[Not(Dead)]`. */
  readonly #ofBareEntities: Membership[] = []
  /** Those that name each component, by its id. */
  readonly #byComponent: (Membership[] | undefined)[] = []
  readonly #probes = new Map<object, Query>()

  constructor(world: World, context: WorldContext, tracker: EntityTracker) {
    this.#world = world
    this.#context = context
    this.#tracker = tracker
    this.#listen(Prefab, (eid) => this.reviewEntity(eid))
  }

  /** The entities that match some terms, kept up to date from now on. */
  follow(terms: readonly QueryTerm[]): EntitySet {
    // First, since it refuses bad terms and changes nothing.
    const matchesBareEntity = compileTerms(terms, () => () => false)(0)
    const named = new Set<object>()
    const matches = compileTerms(terms, (component) => {
      named.add(component)
      const { generationId, bitflag } = this.#dataOf(component)
      const mask = this.#context.entityMasks[generationId]
      return (eid) => (mask[eid] & bitflag) !== 0
    })

    const membership = { matches, members: new EntitySet() }
    this.#all.push(membership)
    if (matchesBareEntity) this.#ofBareEntities.push(membership)
    for (const component of named) if (component !== Prefab) this.#naming(component).push(membership)
    for (let eid = this.#context.entityIndex.maxId; eid > 0; eid--) {
      if (this.#tracker.isQueryable(eid) && matches(eid)) membership.members.put(eid, true)
    }
    return membership.members
  }

  /** After an entity has come or gone. It costs only for the queries that could hold it. */
  reviewEntity(eid: EntityId): void {
    this.#review(this.#ofBareEntities, eid)
    const { entityMasks } = this.#context
    for (let index = 0; index < entityMasks.length; index++) {
      for (let rest = entityMasks[index][eid] | 0; rest !== 0; rest &= rest - 1) {
        const memberships = this.#byComponent[index * MASK_BITS + 31 - Math.clz32(rest & -rest)]
        if (memberships) this.#review(memberships, eid)
      }
    }
  }

  /** After a restore. A query that holds an id gets a new list if the id is now another entity's. */
  reviewAll(eid: EntityId, isReplaced: boolean): void {
    const all = this.#all
    if (isReplaced) for (let i = 0; i < all.length; i++) all[i].members.put(eid, false)
    this.#review(all, eid)
  }

  close(): void {
    for (const [component, probe] of this.#probes)
      this.#context.componentMap.get(component)?.queries.delete(probe)
  }

  #review(memberships: readonly Membership[], eid: EntityId): void {
    const isQueryable = this.#tracker.isQueryable(eid)
    for (let i = 0; i < memberships.length; i++) {
      memberships[i].members.put(eid, isQueryable && memberships[i].matches(eid))
    }
  }

  #dataOf(component: object) {
    return this.#context.componentMap.get(component) ?? registerComponent(this.#world, component)
  }

  #naming(component: object): Membership[] {
    const { id } = this.#dataOf(component)
    const memberships = this.#byComponent[id] ?? []
    this.#byComponent[id] = memberships
    if (!this.#probes.has(component)) this.#listen(component, (eid) => this.#review(memberships, eid))
    return memberships
  }

  #listen(component: object, listener: (eid: EntityId) => void): void {
    const probe = changeProbe(listener)
    const data = this.#dataOf(component)
    data.queries = new Set([probe, ...data.queries])
    this.#probes.set(component, probe)
  }
}
