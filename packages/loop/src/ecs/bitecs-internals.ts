// Only this folder and history/entities reach into bitECS, through `contextOf`. test/bitecs-contract.test.ts pins what
// they rely on.
import {
  $internal,
  type ComponentData,
  type EntityId,
  entityExists,
  type InternalWorld,
  Prefab,
  type Query,
  type QueryTerm,
  type Relation,
  registerQuery,
  removeEntity,
  type World,
  type WorldContext,
} from 'bitecs'
import { visitAll } from '../callbacks.js'
import { fail, refuse } from '../checks.js'
import { claimColumns, claimStore } from './column-owners.js'
import type { EntitySet } from './entity-set.js'
import { trackerOf } from './entity-tracker.js'
import type { Field } from './fields.js'
import { HierarchyOrder } from './hierarchy-order.js'
import { Memberships } from './memberships.js'
import { guardObservers } from './observers.js'
import { holds, isProbe } from './probes.js'
import type { RelationGraph } from './relations/graph.js'
import type { Registration } from './relations/relation-state.js'
import { forgetQuery, keep, succeed } from './retired-components.js'
import { mergeRow } from './rows.js'

type Listener = (eid: EntityId) => void

export interface Ecs {
  readonly relations: RelationGraph
  /** One more than the highest entity id so far. */
  idCount(): number
  /** Whether an entity exists, and in this world rather than in another that shares its ids. */
  has(eid: EntityId): boolean
  /** The entities that match terms other than `Hierarchy`, kept up to date. No prefab is among them. */
  follow(terms: readonly QueryTerm[]): EntitySet
  /** The order of a `Hierarchy` term, kept up to date. */
  followHierarchy(relation: Relation<unknown>, depth: number | undefined): HierarchyOrder
  /**
   * Makes a bitECS query of the loop's own, for its observables. The game's queries never share it, so their order stays
   * as it was and `removeQuery` cannot end it. Its listeners run before the game's observers. With a `Not` term, bitECS
   * can let an entity back in without a call. `[Prefab]` reports prefabs, and no other terms do.
   */
  watch(terms: readonly QueryTerm[]): Query
  /** The same for an entity's gaining one component. No members are kept, so it is far cheaper, and none leaves. */
  watchAdditions(component: object): Query
  /** Ends a query that one of those two made. */
  unwatch(query: Query): void
  /** Calls back each time that an entity comes to match one term, or a prefab gains that component. */
  onGain(term: QueryTerm, listener: Listener): void
  /** Notes a component that the loop has made. It takes the place of any that an earlier loop made under that name. */
  own(name: string, component: object): void
  /** Notes a component of the game's own. Refuses one whose columns another world is using. */
  borrow(name: string, component: object, fields: readonly Field[]): void
  /** Names a relation until `close`. Refuses one whose stores another world is using. */
  borrowRelation(relation: Relation<object>, registration: Registration): void
  /** A number for a watched component, which one that takes its place inherits. */
  idOf(component: object): number
  /** Answers `set()` and `getComponent` for a watched component. The game's own observers have the last word. */
  serve(
    component: object,
    write: (eid: EntityId, row: unknown) => void,
    read: (eid: EntityId) => unknown,
  ): void
  /** Takes back the id that `addEntity` is handing out for the first time. */
  revoke(eid: EntityId): void
  /** Throws after `close`, or once `resetWorld` has dropped everything that the loop was watching. */
  checkAlive(): void
  /** Takes the loop's queries and listeners out of the world. */
  close(): void
}

export const contextOf = (world: World): WorldContext =>
  (world as InternalWorld)?.[$internal] ?? refuse('world', 'a bitECS 0.4 world', world)

const tell = (query: Query, eid: EntityId) => query.addObservable.notify(eid)

/** Gives the loop what it needs of a world beyond bitECS's public functions. */
export function openEcs(world: World): Ecs {
  const context = contextOf(world)
  const ids = context.entityIndex
  if (ids.versioning) fail('withVersioning does not fit columns. Use loop.ref')
  const tracker = trackerOf(world, context)
  guardObservers(world, context, tracker)

  const memberships = new Memberships(world, context, tracker)
  const orders: HierarchyOrder[] = []
  const ours = new Set<Query>()
  /** The queries that hear when a prefab gains each component, which bitECS tells none. */
  const prefabWatchers = new Map<object, Query[]>()
  const undos: (() => void)[] = []
  let isClosed = false

  const isAlive = () => !isClosed && context.entityIndex === ids
  const dataOf = (component: object) => context.componentMap.get(component) as ComponentData

  function pairsChanged(relation: object | undefined) {
    for (let i = 0; i < orders.length; i++) if (orders[i].relation === relation) orders[i].isStale = true
  }

  function leave(query: Query, eid: EntityId) {
    if (!holds(query, eid)) return
    query.toRemove.add(eid)
    context.dirtyQueries.add(query)
    query.removeObservable.notify(eid)
  }

  tracker.listener = {
    cameOrWent: (eid) => memberships.reviewEntity(eid),
    restored(eid, isReplaced) {
      memberships.reviewAll(eid, isReplaced)
      for (let i = 0; i < orders.length; i++) orders[i].isStale = true
    },
    pairsChanged,
    pairRetired: (pair) => memberships.forget(pair),
    prefabGained: (eid, component) => visitAll(prefabWatchers.get(component) ?? [], tell, eid),
    readmitted: (eid) => visitAll(ours, leave, eid),
  }

  /** bitECS notifies queries in the order of its sets: probes, then the loop's listeners, then the game's observers. */
  function oursFirst(queries: Set<Query>): Set<Query> {
    const all = [...queries]
    return new Set([...all.filter(isProbe), ...all.filter((query) => ours.has(query)), ...all])
  }

  function register(terms: readonly QueryTerm[]): Query {
    // bitECS hands out one query for equal terms. With its cache hidden, it makes a new one and forgets it.
    const shared = context.queriesHashMap
    context.queriesHashMap = new Map()
    let query: Query
    try {
      query = registerQuery(world, terms as QueryTerm[])
    } finally {
      context.queriesHashMap = shared
    }
    ours.add(query)
    context.notQueries = oursFirst(context.notQueries)
    for (const data of query.allComponents.map(dataOf)) data.queries = oursFirst(data.queries)
    return query
  }

  /** A query that never holds an entity reports every entry, and has no list to keep up. */
  function registerWithoutMembers(term: QueryTerm): Query {
    const query = register([term])
    query.has = query.add = query.toRemove.has = () => false
    context.queries.delete(query)
    return query
  }

  function watchPrefabs(component: object, query: Query) {
    prefabWatchers.set(component, [...(prefabWatchers.get(component) ?? []), query])
  }

  return {
    relations: tracker.relations,
    idCount: () => ids.maxId + 1,
    has: (eid) => tracker.has(eid) && entityExists(world, eid),
    idOf: (component) => dataOf(component).id,
    follow: (terms) => memberships.follow(terms),
    own: (name, component) => succeed(context, name, component),

    followHierarchy(relation, depth) {
      const order = new HierarchyOrder(world, relation, depth)
      orders.push(order)
      return order
    },

    watch(terms) {
      const query = register(terms)
      if (terms.length > 1 || terms[0] !== Prefab) return query
      // An entity's list changes after queries are told, so a prefab is still a member when it is time to leave.
      query.has = (eid) => context.entityComponents.get(eid)?.has(Prefab) ?? false
      query.addObservable.subscribe(query.toRemove.remove)
      watchPrefabs(Prefab, query)
      return query
    },

    watchAdditions(component) {
      const query = registerWithoutMembers(component)
      if (component === Prefab) watchPrefabs(Prefab, query)
      return query
    },

    unwatch(query) {
      if (ours.delete(query)) forgetQuery(context, query)
      const others = prefabWatchers.get(Prefab)?.filter((other) => other !== query)
      if (others) prefabWatchers.set(Prefab, others)
    },

    onGain(term, listener) {
      const query = registerWithoutMembers(term)
      query.addObservable.subscribe(listener)
      watchPrefabs(term, query)
    },

    borrow(name, component, fields) {
      undos.push(claimColumns(name, fields, { ids, isAlive }))
      keep(context, component)
    },

    borrowRelation(relation, registration) {
      if (registration.rowsOf) undos.push(claimStore(registration.name, relation, { ids, isAlive }))
      tracker.relations.register(relation, registration)
      undos.push(() => tracker.relations.register(relation, undefined))
    },

    serve(component, write, read) {
      const { setObservable, getObservable } = dataOf(component)
      const set = setObservable.notify
      const get = getObservable.notify
      setObservable.notify = (eid, row) => {
        write(eid, row)
        set(eid, row)
      }
      getObservable.notify = (eid) => mergeRow(read(eid), get(eid) as object)
      undos.push(() => {
        setObservable.notify = set
        getObservable.notify = get
      })
    },

    revoke(eid) {
      removeEntity(world, eid)
      ids.dense.pop()
      ids.sparse.pop()
      ids.maxId--
    },

    checkAlive() {
      if (!isAlive()) fail('this loop was disposed, or its world reset')
    },

    close() {
      if (isClosed) return
      isClosed = true
      tracker.listener = undefined
      memberships.close()
      for (const query of ours) forgetQuery(context, query)
      ours.clear()
      for (const undo of undos.splice(0).reverse()) undo()
    },
  }
}
