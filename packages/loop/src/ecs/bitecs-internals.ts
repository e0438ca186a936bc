// Only this file, observers.ts and history/entities, through `contextOf`, reach into bitECS. test/bitecs-contract.test.ts
// pins what they rely on.
import {
  $internal,
  type ComponentData,
  type EntityId,
  type InternalWorld,
  type Query,
  type QueryTerm,
  registerQuery,
  removeEntity,
  type World,
  type WorldContext,
} from 'bitecs'
import { fail, refuse } from '../checks.js'
import { guardObservers } from './observers.js'

type Listener = (eid: EntityId) => void
type Row = Record<string, number>

/** `Not`, `Or` and `And` make objects with these keys, which bitECS does not export. */
export const OPERATOR: symbol = /* @__PURE__ */ Symbol.for('bitecs-opType')
export const OPERANDS: symbol = /* @__PURE__ */ Symbol.for('bitecs-opTerms')
export const HIERARCHY: symbol = /* @__PURE__ */ Symbol.for('bitecs-hierarchyType')

/** The entities that match a query: those in `dense` that are not in `toRemove`. */
export type Members = Pick<Query, 'dense' | 'toRemove'>

export interface Ecs {
  /** One more than the highest entity id so far. */
  idCount(): number
  /**
   * Follows a query of the loop's own. The game's queries never share it, so their order stays as it was, and its
   * listeners run before the game's observers. With a `Not` term, bitECS can let an entity back in without a call.
   * Without `onLeave` no members are kept, which is far cheaper, and right for a query of one term.
   */
  watch(terms: readonly QueryTerm[], onEnter: Listener, onLeave?: Listener): Members
  /** Answers `set()` and `getComponent` for a watched component. The game's own observers have the last word. */
  serve(component: object, write: (eid: EntityId, row: Row) => void, read: (eid: EntityId) => Row): void
  /** Takes back the id that `addEntity` is handing out for the first time. */
  revoke(eid: EntityId): void
  /** Throws after `close`, or once `resetWorld` has dropped everything that the loop was watching. */
  checkAlive(): void
  /** Takes the loop's queries out of the world. */
  close(): void
}

export const contextOf = (world: World): WorldContext =>
  (world as InternalWorld)?.[$internal] ?? refuse('world', 'a bitECS 0.4 world', world)

/** Gives the loop what it needs of a world beyond bitECS's public functions. */
export function openEcs(world: World): Ecs {
  const context = contextOf(world)
  const ids = context.entityIndex
  if (ids.versioning) fail('withVersioning does not fit columns. Use loop.ref')
  guardObservers(world, context)

  const ours = new Set<Query>()
  let isClosed = false

  /** bitECS notifies queries in the order of its sets, so this puts the loop's listeners before the game's observers. */
  function oursFirst(queries: Set<Query>): Set<Query> {
    return new Set([...[...queries].filter((query) => ours.has(query)), ...queries])
  }

  const dataOf = (component: object) => context.componentMap.get(component) as ComponentData

  return {
    idCount: () => ids.maxId + 1,

    watch(terms, onEnter, onLeave) {
      // bitECS hands out one query for equal terms. With its cache hidden, it makes a new one and forgets it.
      const shared = context.queriesHashMap
      context.queriesHashMap = new Map()
      let query: Query
      try {
        query = registerQuery(world, terms as QueryTerm[])
      } finally {
        context.queriesHashMap = shared
      }
      query.addObservable.subscribe(onEnter)
      if (onLeave) query.removeObservable.subscribe(onLeave)
      else {
        // A query that never holds an entity reports every entry, and has no list to keep up.
        query.has = query.add = query.toRemove.has = () => false
        context.queries.delete(query)
      }

      ours.add(query)
      context.notQueries = oursFirst(context.notQueries)
      for (const data of query.allComponents.map(dataOf)) data.queries = oursFirst(data.queries)
      return query
    },

    serve(component, write, read) {
      const { setObservable, getObservable } = dataOf(component)
      const set = setObservable.notify
      const get = getObservable.notify
      setObservable.notify = (eid, row) => {
        write(eid, row)
        set(eid, row)
      }
      getObservable.notify = (eid) => ({ ...read(eid), ...get(eid) })
    },

    revoke(eid) {
      removeEntity(world, eid)
      ids.dense.pop()
      ids.sparse.pop()
      ids.maxId--
    },

    checkAlive() {
      if (isClosed || context.entityIndex !== ids) fail('this loop was disposed, or its world reset')
    },

    close() {
      isClosed = true
      for (const query of ours) {
        context.queries.delete(query)
        context.notQueries.delete(query)
        // After `resetWorld`, the world no longer knows the components.
        for (const component of query.allComponents)
          context.componentMap.get(component)?.queries.delete(query)
      }
      ours.clear()
    },
  }
}
