// bitECS never forgets a component, so a world that has one loop after another would hold every loop's columns. A
// component outlives its loop, for the game to read, until a later loop makes one of the same name and takes its place.
import { type ComponentData, createWorld, type Query, registerComponent, type WorldContext } from 'bitecs'

/** For each world's `componentMap`, the components that its loops have made, by name. */
const madeByWorld = new WeakMap<object, Map<string, object>>()

function madeIn({ componentMap }: WorldContext): Map<string, object> {
  if (!madeByWorld.has(componentMap)) madeByWorld.set(componentMap, new Map())
  return madeByWorld.get(componentMap) as Map<string, object>
}

/** Notes a component that a loop has made. It must be new to the world. */
export function succeed(context: WorldContext, name: string, component: object): void {
  const made = madeIn(context)
  const old = made.get(name)
  made.set(name, component)
  const data = old && context.componentMap.get(old)
  if (!data) return
  takeFromEntities(context, old, data)
  forgetQueries(context, data.queries)
  // A component's place in the map is its bit in the masks, so the map is filled again in the same order.
  const entries = [...context.componentMap]
  context.componentMap.clear()
  for (const [key, value] of entries)
    Map.prototype.set.call(context.componentMap, key === old ? component : key, value)
  // Only a registration makes observables, and the old component's observers must not pass to the new one.
  const { setObservable, getObservable } = registerComponent(createWorld(), component)
  Object.assign(data, { ref: component, setObservable, getObservable })
}

/** Notes that the game has made a component its own, so that nothing takes its place. */
export function keep(context: WorldContext, component: object): void {
  const made = madeIn(context)
  for (const [name, other] of made) if (other === component) made.delete(name)
}

function takeFromEntities(context: WorldContext, component: object, data: ComponentData): void {
  const mask = context.entityMasks[data.generationId]
  for (const [eid, components] of context.entityComponents) {
    if (!components.has(component)) continue
    mask[eid] &= ~data.bitflag
    components.delete(component)
  }
}

export function forgetQueries(context: WorldContext, queries: Set<Query>): void {
  for (const [key, query] of context.queriesHashMap)
    if (queries.has(query)) context.queriesHashMap.delete(key)
  for (const query of [...queries]) forgetQuery(context, query)
  queries.clear()
}

/** Takes a query out of the sets through which bitECS keeps it up. */
export function forgetQuery(context: WorldContext, query: Query): void {
  context.queries.delete(query)
  context.notQueries.delete(query)
  context.dirtyQueries.delete(query)
  // After `resetWorld`, the world no longer knows the components.
  for (const component of query.allComponents) context.componentMap.get(component)?.queries.delete(query)
}
