// The depths behind `Hierarchy` in bitECS's own `query`. bitECS keeps them up by hand, so they depend on what came before,
// and caches an order that any change to the query upsets. Here they are worked out from the edges, when asked for.
import type { EntityId, WorldContext } from 'bitecs'
import { type Edges, forEachChange, NO_EDGES } from './edge-list.js'
import type { RelationGraph } from './graph.js'
import type { AnyRelation } from './pair.js'
import type { RelationState } from './relation-state.js'

type HierarchyData = NonNullable<ReturnType<WorldContext['hierarchyData']['get']>>

export function takeOverDepths(context: WorldContext, graph: RelationGraph): void {
  const { hierarchyActiveRelations, hierarchyData, hierarchyQueryCache, entityIndex } = context
  const measured = new Map<AnyRelation, Edges>()
  hierarchyQueryCache.get = () => undefined
  // Whatever reads a depth asks this first.
  hierarchyActiveRelations.has = (relation) => {
    const state = graph.stateOf(relation)
    const edges = state.edges.freeze()
    const rows = hierarchyData.get(relation)?.depths.length ?? 0
    if (edges !== measured.get(relation) || rows <= entityIndex.maxId) {
      hierarchyData.set(relation, describe(measure(graph, state), 2 * entityIndex.maxId + 2, graph))
      measured.set(relation, edges)
    }
    return true
  }
}

/** The depth of each entity at either end of an edge: one more than its deepest parent's. Those in cycles come last. */
function measure(graph: RelationGraph, state: RelationState): Map<EntityId, number> {
  const depths = new Map<EntityId, number>()
  const unmeasuredParents = new Map<EntityId, number>()
  forEachChange(NO_EDGES, state.edges.freeze(), (subject, _, targets) => {
    const count = targets.filter((target) => typeof graph.entityFor(state, target) === 'number').length
    if (count > 0) unmeasuredParents.set(subject, count)
  })
  for (const target of state.subjectsByTarget.keys()) {
    if (typeof target === 'number' && !unmeasuredParents.has(target)) depths.set(target, 0)
  }
  let deepest = 0
  // The loop comes to the entries that it adds, in the order of their depths.
  for (const [parent, depth] of depths) {
    deepest = depth
    for (const child of state.subjectsByTarget.get(parent) ?? []) {
      const count = (unmeasuredParents.get(child) as number) - 1
      unmeasuredParents.set(child, count)
      if (count === 0) depths.set(child, depth + 1)
    }
  }
  for (const [eid, count] of unmeasuredParents) if (count > 0) depths.set(eid, deepest + 1)
  return depths
}

/** In bitECS's form. An entity with no edge has depth 0, and is in no level. */
function describe(depthByEntity: Map<EntityId, number>, rows: number, graph: RelationGraph): HierarchyData {
  const depths = new Uint32Array(rows)
  const levels = new Map<number, EntityId[]>()
  let maxDepth = 0
  for (const [eid, depth] of depthByEntity) {
    depths[eid] = depth
    maxDepth = Math.max(maxDepth, depth)
    if (!levels.has(depth)) levels.set(depth, [])
    if (!graph.isPrefab(eid)) levels.get(depth)?.push(eid)
  }
  const depthToEntities = new Map(
    [...levels].map(([depth, ids]) => [depth, { dense: Uint32Array.from(ids).sort() }]),
  )
  // bitECS reads only `dense` of these sets while none is dirty.
  return { depths, maxDepth, depthToEntities, dirty: { dense: [] } } as unknown as HierarchyData
}
