import { type Edges, NO_EDGES } from '../../ecs/relations/edge-list.js'
import { type MovedPrefabs, NONE_MOVED, type RelationGraph } from '../../ecs/relations/graph.js'
import type { RelationState } from '../../ecs/relations/relation-state.js'
import { NONE } from '../../lists.js'
import { StoreCopies, type StoreValues } from './store-copies.js'

/** One relation at one time. */
export interface RelationCopy {
  readonly state: RelationState
  readonly edges: Edges
  /** Empty if the relation has no store, or is ignored. */
  readonly values: StoreValues
}

/** A world's relations at one time. It never changes, so all that are taken between two changes share one. */
export interface RelationsCopy {
  readonly relations: readonly RelationCopy[]
  readonly movedPrefabs: MovedPrefabs
}

export const NO_RELATIONS: RelationsCopy = { relations: NONE, movedPrefabs: NONE_MOVED }

function copyOf({ relations }: RelationsCopy, state: RelationState): RelationCopy | undefined {
  for (let i = 0; i < relations.length; i++) if (relations[i].state === state) return relations[i]
  return undefined
}

/** Copies a world's relations out and back, unseen by bitECS's observers. */
export class RelationCopies {
  readonly #ignored: ReadonlySet<object>
  readonly #graph: RelationGraph
  readonly #stores = new Map<RelationState, StoreCopies>()
  #latest = NO_RELATIONS

  /** `ignored` is what the game calls presentation. Snapshots hold the edges of such a relation, and nothing else has it. */
  constructor(graph: RelationGraph, ignored: ReadonlySet<object>) {
    this.#ignored = ignored
    this.#graph = graph
  }

  isIgnored({ relation, registration }: RelationState): boolean {
    return !registration && this.#ignored.has(relation)
  }

  /** Undefined for a relation that has no store, or is ignored. */
  storesOf(state: RelationState): StoreCopies | undefined {
    if (!state.options.initStore || this.isIgnored(state)) return undefined
    if (!this.#stores.has(state)) this.#stores.set(state, new StoreCopies(state))
    return this.#stores.get(state)
  }

  take(): RelationsCopy {
    const { states, movedPrefabs } = this.#graph
    const latest = this.#latest
    let relations: RelationCopy[] | undefined
    for (let i = 0; i < states.length; i++) {
      const state = states[i]
      const edges = state.edges.freeze()
      const values = this.storesOf(state)?.take(edges) ?? NONE
      const last = i < latest.relations.length ? latest.relations[i] : undefined
      if (last?.state === state && last.edges === edges && last.values === values) continue
      relations ??= latest.relations.slice()
      relations[i] = { state, edges, values }
    }
    if (relations || movedPrefabs !== latest.movedPrefabs) {
      this.#latest = { relations: relations ?? latest.relations, movedPrefabs }
    }
    return this.#latest
  }

  /** The entities must have been restored first. */
  restore(wanted: RelationsCopy): void {
    const graph = this.#graph
    graph.restoreMovedPrefabs(wanted.movedPrefabs)
    const { states } = graph
    for (let i = 0; i < states.length; i++) {
      const copy = copyOf(wanted, states[i])
      graph.links.restore(states[i], copy?.edges ?? NO_EDGES)
      if (copy) this.storesOf(states[i])?.restore(copy.edges, copy.values)
    }
    this.#latest = wanted
  }
}
