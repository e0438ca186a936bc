import type { EntityId, Query, World, WorldContext } from 'bitecs'
import { contextOf } from '../../ecs/bitecs-internals.js'
import { isProbe } from '../../ecs/probes.js'
import { copyInto } from '../../lists.js'
import type { Transient } from '../../state/transient.js'

/** One of bitECS's sparse sets. */
type IdSet = Pick<Query, 'dense' | 'add' | 'reset'>

/** By query, the list of its entities, and that of those whose removal has yet to be committed. */
type Kept = Map<Query, { entities: EntityId[]; toRemove: EntityId[] }>

/** Makes a set hold a list, in that order. Its array stays the same one, as a loop over it may be under way. */
function refill(set: IdSet, list: readonly EntityId[]): void {
  const { dense } = set
  let isSame = dense.length === list.length
  for (let i = 0; isSame && i < list.length; i++) isSame = dense[i] === list[i]
  if (isSame) return
  set.reset()
  for (let i = 0; i < list.length; i++) set.add(list[i])
}

/** The exact lists of bitECS's queries. A restore brings back their entities, but in any order. */
export class QueryLists implements Transient<Kept> {
  readonly #context: WorldContext

  constructor(world: World) {
    this.#context = contextOf(world)
  }

  keep(kept: Kept = new Map()): Kept {
    const { queries } = this.#context
    for (const query of kept.keys()) if (!queries.has(query)) kept.delete(query)
    for (const query of queries) {
      if (isProbe(query)) continue
      const lists = kept.get(query) ?? { entities: [], toRemove: [] }
      copyInto(lists.entities, query.dense as EntityId[])
      copyInto(lists.toRemove, query.toRemove.dense as EntityId[])
      kept.set(query, lists)
    }
    return kept
  }

  putBack(kept: Kept): void {
    const { queries, dirtyQueries } = this.#context
    for (const query of queries) {
      const lists = kept.get(query)
      if (!lists) continue
      refill(query, lists.entities)
      refill(query.toRemove, lists.toRemove)
      if (lists.toRemove.length > 0) dirtyQueries.add(query)
    }
  }
}
