// bitECS calls `onAdd` and `onRemove` observers in the middle of a change, so one that throws would leave the entity
// in some queries and not in others, or alive with its body gone. Here the change is finished before the error goes on.
import { type EntityId, hasComponent, type Query, removeEntity, type World, type WorldContext } from 'bitecs'
import { callAll, visitAll } from '../callbacks.js'
import type { EntityTracker } from './entity-tracker.js'
import { holds } from './probes.js'
import { isPair, isWildcardPair, skipFollowUp } from './relations/pair.js'

type Observable = Query['addObservable']
type Guard = { hasObservers?(): boolean }
type Observer = (eid: EntityId) => unknown

/** The worlds' sets of queries that are guarded already. A guard holds no loop, and lasts as long as its world. */
const guarded = new WeakSet<Set<Query>>()

const notify = (observer: Observer, eid: EntityId) => observer(eid)

/** The test that bitECS makes, and does not export. */
export function matchesQuery(context: WorldContext, query: Query, eid: EntityId): boolean {
  const { generations, masks, notMasks, orMasks, orComponents } = query
  let hasAlternative = orComponents.length === 0
  for (const generation of generations) {
    const mask = context.entityMasks[generation][eid]
    if (mask & notMasks[generation] || ~mask & masks[generation]) return false
    if (mask & orMasks[generation]) hasAlternative = true
  }
  return hasAlternative
}

/** Brings an entity into or out of a query as its masks say, and tells the observers. */
export function updateMembership(context: WorldContext, query: Query, eid: EntityId): void {
  const isMember = holds(query, eid)
  if (!context.entityComponents.has(eid) || isMember === matchesQuery(context, query, eid)) return
  if (isMember) {
    query.toRemove.add(eid)
    context.dirtyQueries.add(query)
    query.removeObservable.notify(eid)
  } else {
    query.toRemove.remove(eid)
    query.add(eid)
    query.addObservable.notify(eid)
  }
}

const hasObservers = (observable: Observable) => (observable as Observable & Guard).hasObservers?.() ?? true

/** Whether a query may have an observer. Of one that is older than the world's first loop, nobody can tell. */
export const isObserved = (query: Query): boolean =>
  hasObservers(query.addObservable) || hasObservers(query.removeObservable)

/** Guards the observers of every query that the world has or will have. */
export function guardObservers(world: World, context: WorldContext, tracker: EntityTracker): void {
  const { queries } = context
  if (guarded.has(queries)) return
  guarded.add(queries)

  function guard(query: Query, observable: Observable & Guard, mayHaveObservers: boolean) {
    // bitECS keeps its own list out of reach, so earlier observers can be called only as one.
    // The list is replaced and never edited, so an observer can subscribe or unsubscribe while it is being called.
    let observers: readonly Observer[] = mayHaveObservers ? [observable.notify] : []
    observable.hasObservers = () => observers.length > 0
    observable.subscribe = (observer) => {
      if (!observers.includes(observer)) observers = [...observers, observer]
      return () => {
        observers = observers.filter((other) => other !== observer)
      }
    }
    observable.notify = (eid) => {
      if (observers.length === 0) return
      // Only `removeEntity` takes an entity out of a query that it still matches. A prefab's queries are not kept up.
      const isEntityGoing =
        observable === query.removeObservable &&
        (tracker.isPrefab(eid) ? tracker.isLeaving(eid) : matchesQuery(context, query, eid))
      try {
        visitAll(observers, notify, eid)
      } catch (error) {
        try {
          if (isEntityGoing) removeEntity(world, eid)
          else finishChange(query, eid)
        } catch {
          // More observers threw. The first error is the one that is reported, as with any list of callbacks.
        }
        throw error
      } finally {
        if (!tracker.has(eid)) tracker.relations.clearBits(query, eid)
      }
    }
  }

  function guardQuery(query: Query, mayHaveObservers: boolean) {
    guard(query, query.addObservable, mayHaveObservers)
    guard(query, query.removeObservable, mayHaveObservers)
  }

  /** Does the rest of the `addComponent` or `removeComponent` that brought the entity into or out of a query. */
  function finishChange(query: Query, eid: EntityId) {
    const owned = context.entityComponents.get(eid)
    // Either it is gone, or `addEntity` was making it, and its caller will never learn the id.
    if (!owned) return removeEntity(world, eid)
    const updates: (() => void)[] = []
    for (const component of query.allComponents) {
      // bitECS changes an entity's mask first and its list last, so the two differ for the component in question.
      const isPresent = hasComponent(world, eid, component)
      // A wildcard is in no list.
      if (isPresent === owned.has(component) || (isPair(component) && isWildcardPair(component))) continue
      updates.push(() => {
        if (isPresent) owned.add(component)
        else owned.delete(component)
        // bitECS is not coming back to ask.
        skipFollowUp(undefined)
      })
      for (const other of context.componentMap.get(component)?.queries ?? []) {
        if (queries.has(other)) updates.push(() => updateMembership(context, other, eid))
      }
    }
    callAll(updates)
  }

  for (const query of queries) guardQuery(query, true)
  const { add } = queries
  queries.add = (query) => {
    if (!queries.has(query)) guardQuery(query, false)
    return add.call(queries, query)
  }
}
