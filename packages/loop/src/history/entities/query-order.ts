// The order in which bitECS's own queries list their entities is not state: it depends on when each was first asked,
// and a restore does not bring it back. A replay that is played straight through can still repeat it.
import { And, commitRemovals, type EntityId, Not, Or, type Query, registerQuery, type World } from 'bitecs'
import { contextOf } from '../../ecs/bitecs-internals.js'

const OPERATORS = { and: And, or: Or, not: Not }
/** The most queries whose order a replay holds, as playing it has to register each. */
export const MAX_QUERIES = 256
/** The most names and operators in one of them. */
export const MAX_TERMS = 256

/** A component's name, or an operator and the names of its components. */
export type NamedTerm = string | [operator: keyof typeof OPERATORS, ...names: string[]]

export interface QueryOrder {
  /** The living entities, in the order in which a query that is first asked later finds them. */
  entities: Uint32Array
  /** The queries that have been asked. The `entities` of one that is in ascending order are left out. */
  queries: { terms: NamedTerm[]; buffered: boolean; entities: Uint32Array }[]
}

type Named = readonly { name: string; component: object }[]

export const isOperator = (name: unknown): boolean =>
  typeof name === 'string' && Object.hasOwn(OPERATORS, name)

/** Changes the order of every query. `reorder` changes the list that it is given. */
export function reorderQueries(world: World, reorder: (entities: EntityId[], query: Query) => void): void {
  commitRemovals(world)
  for (const query of contextOf(world).queries) {
    const { dense, sparse } = query
    reorder(dense as EntityId[], query)
    for (let i = 0; i < dense.length; i++) sparse[dense[i]] = i
  }
}

/** Notes the order of every query, and returns a function that brings it back once they have the same entities again. */
export function rememberQueryOrder(world: World): () => void {
  const lists = new Map<Query, EntityId[]>()
  reorderQueries(world, (entities, query) => lists.set(query, entities.slice()))
  return () => reorderQueries(world, (entities, query) => adopt(entities, entities.length, lists.get(query)))
}

/** The order of the queries that are made of named components. */
export function readQueryOrder(world: World, named: Named): QueryOrder {
  commitRemovals(world)
  const { componentMap, queriesHashMap, entityIndex } = contextOf(world)
  const names = new Map(named.map(({ name, component }) => [`${componentMap.get(component)?.id}`, name]))
  const queries: QueryOrder['queries'] = []
  // A key is made of the components' ids, such as `3-not(4,5)`.
  for (const [key, { dense }] of queriesHashMap) {
    if (!key.match(/\d+/g)?.every((id) => names.has(id))) continue
    const terms = key.split('-').map((term) => {
      const [first, ...ids] = term.match(/\w+/g) as string[]
      return (names.get(first) ?? [first, ...ids.map((id) => names.get(id))]) as NamedTerm
    })
    if (terms.flat().length > MAX_TERMS) continue
    const isAscending = dense.every((eid, i) => i === 0 || dense[i - 1] < eid)
    const entities = Uint32Array.from(isAscending ? [] : dense)
    queries.push({ terms, buffered: ArrayBuffer.isView(dense), entities })
  }
  return {
    entities: Uint32Array.from(entityIndex.dense.slice(0, entityIndex.aliveCount)),
    queries: queries.slice(0, MAX_QUERIES),
  }
}

/** Takes on an order, as far as it fits the components and the entities that the world has. */
export function writeQueryOrder(world: World, named: Named, order: QueryOrder): void {
  const { componentMap, queriesHashMap, entityIndex } = contextOf(world)
  adopt(entityIndex.dense, entityIndex.aliveCount, order.entities)
  for (let i = 0; i < entityIndex.aliveCount; i++) entityIndex.sparse[entityIndex.dense[i]] = i

  const components = new Map(named.map(({ name, component }) => [name, component]))
  const componentOf = (name: string) => components.get(name) as object
  const idOf = (name: string) => `${componentMap.get(componentOf(name))?.id}`
  const lists = new Map<Query, Uint32Array>()
  for (const { terms, buffered, entities } of order.queries) {
    const names = terms.flatMap((term) => (typeof term === 'string' ? term : term.slice(1)))
    if (!names.every((name) => components.has(name))) continue
    const key = terms
      .map((term) =>
        typeof term === 'string' ? idOf(term) : `${term[0]}(${term.slice(1).map(idOf).sort()})`,
      )
      .sort()
      .join('-')
    const toTerm = (term: NamedTerm) =>
      typeof term === 'string' ? componentOf(term) : OPERATORS[term[0]](...term.slice(1).map(componentOf))
    lists.set(queriesHashMap.get(key) ?? registerQuery(world, terms.map(toTerm), { buffered }), entities)
  }
  reorderQueries(world, (entities, query) => {
    entities.sort((a, b) => a - b)
    adopt(entities, entities.length, lists.get(query))
  })
}

/** Puts the first `count` of a list in the order of `wanted`, if that has the same entities. */
function adopt(list: EntityId[], count: number, wanted: ArrayLike<EntityId> | undefined): void {
  if (wanted?.length !== count) return
  const [has, wants] = [list.slice(0, count), wanted].map((entities) => Uint32Array.from(entities).sort())
  if (has.every((eid, i) => eid === wants[i])) for (let i = 0; i < count; i++) list[i] = wanted[i]
}
