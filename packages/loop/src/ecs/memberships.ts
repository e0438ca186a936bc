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
import { EntitySet, lowestBit } from './entity-set.js'
import type { EntityTracker } from './entity-tracker.js'
import { changeProbe } from './probes.js'
import { isPair } from './relations/pair.js'
import { compileTerms, type Test } from './terms.js'

/** bitECS keeps membership in masks of this many bits, one for each component in the order of registration. */
export const MASK_BITS = 31

interface Membership {
  readonly matches: Test
  readonly members: EntitySet
  /** The lists that it is in. */
  readonly lists: Membership[][]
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
  readonly #byPair = new Map<object, Membership[]>()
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

    const lists = matchesBareEntity ? [this.#all, this.#ofBareEntities] : [this.#all]
    for (const component of named) if (component !== Prefab) lists.push(this.#naming(component))
    const membership = { matches, members: new EntitySet(), lists }
    for (const list of lists) list.push(membership)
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
        const memberships = this.#byComponent[index * MASK_BITS + lowestBit(rest)]
        if (memberships) this.#review(memberships, eid)
      }
    }
    if (this.#byPair.size > 0) this.#reviewPairs(eid)
  }

  /** Stops keeping the queries that name a pair. Their sets are marked, so that they are followed anew if asked for. */
  forget(pair: object): void {
    for (const membership of [...(this.#byPair.get(pair) ?? [])]) {
      membership.members.isAbandoned = true
      for (const list of membership.lists) list.splice(list.indexOf(membership), 1)
    }
    const probe = this.#probes.get(pair)
    if (probe) this.#dataOf(pair).queries.delete(probe)
    this.#byPair.delete(pair)
    this.#probes.delete(pair)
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

  #reviewPairs(eid: EntityId): void {
    this.#tracker.relations.forEachPairOf(eid, (pair) => this.#review(this.#byPair.get(pair) ?? [], eid))
  }

  #dataOf(component: object) {
    return this.#context.componentMap.get(component) ?? registerComponent(this.#world, component)
  }

  #naming(component: object): Membership[] {
    const { id } = this.#dataOf(component)
    const memberships = (isPair(component) ? this.#byPair.get(component) : this.#byComponent[id]) ?? []
    if (isPair(component)) this.#byPair.set(component, memberships)
    else this.#byComponent[id] = memberships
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
