// A wildcard is worked out from the edges, and has a bit only once something has asked about it. bitECS's own depend on
// what came before: it takes `Wildcard(ChildOf)` from a parent that loses one child of several.
import { type EntityId, Wildcard } from 'bitecs'
import { forEachEdge } from './edge-list.js'
import type { RelationGraph } from './graph.js'
import { type AnyRelation, relationOf, targetOf } from './pair.js'
import { hasBit, type PairBit, putBit } from './pair-bits.js'
import type { RelationState } from './relation-state.js'

/** Tells the queries of a pair that an entity has gained or lost it. */
export type Announce = (bit: PairBit, eid: EntityId) => void

export class Wildcards {
  readonly #graph: RelationGraph
  /** The wildcards that each entity has. They are not in bitECS's list of its components. */
  readonly #byEntity = new Map<EntityId, Set<PairBit>>()
  readonly #holderCounts = new Map<PairBit, number>()
  /** Whether any wildcard has had a bit. */
  #isAsked = false

  constructor(graph: RelationGraph) {
    this.#graph = graph
  }

  of(eid: EntityId): Iterable<PairBit> | undefined {
    return this.#byEntity.get(eid)
  }

  isHeld(bit: PairBit): boolean {
    return this.#holderCounts.has(bit)
  }

  /** Gives a new wildcard to the entities that match it. */
  fill(bit: PairBit): void {
    this.#isAsked = true
    this.#forEachMatch(bit, (eid) => this.#put(bit, eid, true))
  }

  /** Calls back, perhaps more than once, for each entity that a wildcard matches. */
  #forEachMatch({ pair }: PairBit, visit: (eid: EntityId) => void): void {
    const graph = this.#graph
    const [relation, target]: unknown[] = [relationOf(pair), targetOf(pair)]
    const visitEntity = (eid: EntityId) => typeof eid === 'number' && visit(eid)
    const isAny = relation === Wildcard && target === Wildcard
    for (const state of graph.states) {
      if (isAny || relation === state.relation) forEachEdge(state.edges.freeze(), visitEntity)
      if (relation !== Wildcard) continue
      if (isAny || target === state.relation)
        for (const eid of state.subjectsByTarget.keys()) visitEntity(eid)
      state.subjectsByTarget.get(target as EntityId)?.forEach(visitEntity)
      if (typeof target !== 'number') continue
      for (const other of state.edges.targetsOf(target)) visitEntity(graph.entityFor(state, other))
    }
  }

  /** Brings up to date the wildcards at both ends of an edge that has come or gone. */
  follow({ relation }: RelationState, subject: EntityId, target: EntityId, announce: Announce): void {
    if (!this.#isAsked) return
    this.#sync(relation, Wildcard, subject, announce)
    this.#sync(Wildcard, Wildcard, subject, announce)
    this.#sync(Wildcard, target, subject, announce)
    if (typeof target !== 'number') return
    this.#sync(Wildcard, subject, target, announce)
    this.#sync(Wildcard, Wildcard, target, announce)
    this.#sync(Wildcard, relation, target, announce)
  }

  /** Undoes an `addComponent` or `removeComponent` of a wildcard itself. Returns whether there was one. */
  mend(bit: PairBit, eid: EntityId, announce: Announce): boolean {
    const matches = this.#matches(bit, eid)
    if (matches === hasBit(bit, eid)) return false
    this.#put(bit, eid, matches)
    announce(bit, eid)
    return true
  }

  #sync(relation: AnyRelation, target: unknown, eid: EntityId, announce: Announce): void {
    const bit = this.#graph.bits.find(relation, target)
    if (bit) this.mend(bit, eid, announce)
  }

  #matches({ pair }: PairBit, eid: EntityId): boolean {
    const [relation, target]: unknown[] = [relationOf(pair), targetOf(pair)]
    const isAny = relation === Wildcard && target === Wildcard
    for (const state of this.#graph.states) {
      if ((isAny || relation === state.relation) && state.edges.targetsOf(eid).length > 0) return true
      if (relation !== Wildcard) continue
      if ((isAny || target === state.relation) && state.subjectsByTarget.has(eid)) return true
      if (state.hasEdge(eid, target as EntityId) || state.hasEdge(target as EntityId, eid)) return true
    }
    return false
  }

  #put(bit: PairBit, eid: EntityId, isOn: boolean): void {
    putBit(bit, eid, isOn)
    const held = this.#byEntity.get(eid) ?? new Set()
    // The game may have flipped the bit by hand, which counted for nothing.
    if (isOn === held.has(bit)) return
    if (isOn) held.add(bit)
    else held.delete(bit)
    if (held.size > 0) this.#byEntity.set(eid, held)
    else this.#byEntity.delete(eid)
    const count = (this.#holderCounts.get(bit) ?? 0) + (isOn ? 1 : -1)
    if (count > 0) this.#holderCounts.set(bit, count)
    else this.#holderCounts.delete(bit)
  }
}
