// A probe looks like a query to bitECS and holds no entities. bitECS calls it wherever it would update a query, so it
// hears of changes that no observer does.
import type { EntityId, Query } from 'bitecs'

type Listener = (eid: EntityId) => void

const probes = new WeakSet<Query>()
const ignore = () => {}
const never = () => false

function createProbe(overrides: object): Query {
  const emptySet = { has: never, add: ignore, remove: ignore, dense: [], sparse: [] }
  const probe = {
    ...emptySet,
    // With no terms, every entity matches.
    allComponents: [],
    orComponents: [],
    generations: [],
    masks: {},
    notMasks: {},
    orMasks: {},
    toRemove: emptySet,
    addObservable: { notify: ignore },
    removeObservable: { notify: ignore },
    ...overrides,
  } as unknown as Query
  probes.add(probe)
  return probe
}

/**
 * Among a component's queries, it hears each time that the component is added or removed, except when it is added to a
 * prefab. Among the world's `notQueries`, it hears of each new entity.
 */
export const changeProbe = (listener: Listener): Query => createProbe({ add: listener })

/** Among the world's `queries`, it hears when `removeEntity` gets to its place in that set. */
export function removalProbe(listener: Listener): Query {
  function isPending(eid: EntityId) {
    listener(eid)
    return true
  }
  return createProbe({ has: () => true, toRemove: { has: isPending } })
}

export const isProbe = (query: Query): boolean => probes.has(query)

/** Whether a query has an entity that is not on its way out. */
export const holds = (query: Query, eid: EntityId): boolean => query.has(eid) && !query.toRemove.has(eid)
