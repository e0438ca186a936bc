// Keeps all that follows from an edge in step with it: the pair's bit, the subject's list of components, the index by
// target, the wildcards and the queries.
import { type EntityId, Wildcard, type WorldContext } from 'bitecs'
import type { FirstError } from '../../callbacks.js'
import { NONE } from '../../lists.js'
import type { EntityTracker } from '../entity-tracker.js'
import { type Edges, forEachChange } from './edge-list.js'
import type { RelationGraph } from './graph.js'
import { targetOf } from './pair.js'
import { hasBit, type PairBit, putBit } from './pair-bits.js'
import { createAnnouncers } from './pair-queries.js'
import type { RelationState } from './relation-state.js'
import type { Announce } from './wildcards.js'

const { add: addToList, delete: deleteFromList } = Set.prototype

/** With a `failure` to keep what they throw, a method calls the observers of wildcards. Without, it calls none. */
export class Links {
  readonly aloud: Announce
  readonly quietly: Announce
  readonly #context: WorldContext
  readonly #tracker: EntityTracker
  readonly #graph: RelationGraph

  constructor(context: WorldContext, tracker: EntityTracker, graph: RelationGraph) {
    this.#context = context
    this.#tracker = tracker
    this.#graph = graph
    const { aloud, quietly } = createAnnouncers(context, tracker)
    this.aloud = aloud
    this.quietly = quietly
  }

  add(state: RelationState, subject: EntityId, bit: PairBit, failure?: FirstError): void {
    state.edges.setTargets(subject, [...state.edges.targetsOf(subject), targetOf(bit.pair)])
    this.#tracker.listener?.pairsChanged(state.relation)
    this.#link(state, subject, bit, failure)
  }

  remove(state: RelationState, subject: EntityId, target: EntityId, failure?: FirstError): void {
    const others = state.edges.targetsOf(subject).filter((other) => other !== target)
    state.edges.setTargets(subject, others)
    this.#tracker.listener?.pairsChanged(state.relation)
    this.#unlink(state, subject, target, failure)
  }

  /** Removes every edge from an entity. */
  removeFrom(subject: EntityId, failure?: FirstError): void {
    for (const state of this.#graph.states) {
      const targets = state.edges.targetsOf(subject)
      if (targets.length === 0) continue
      state.edges.setTargets(subject, NONE)
      this.#tracker.listener?.pairsChanged(state.relation)
      for (const target of targets) this.#unlink(state, subject, target, failure)
    }
  }

  /** Removes every edge to an entity. */
  removeTo(eid: EntityId): void {
    const graph = this.#graph
    for (const state of graph.states) {
      for (const subject of state.subjectsOf(eid)) this.remove(state, subject, graph.targetFor(state, eid))
    }
  }

  /** Gives a relation other edges. The entities at their ends must exist. */
  restore(state: RelationState, edges: Edges): void {
    const present = state.edges.freeze()
    if (present === edges) return
    const { bits } = this.#graph
    state.edges.reset(edges)
    forEachChange(present, edges, (subject, before, after) => {
      const kept = before.length > 1 ? new Set(after) : undefined
      for (const target of before) {
        if (!(kept ? kept.has(target) : after.includes(target))) this.#unlink(state, subject, target)
      }
      for (const target of after) {
        this.#link(state, subject, bits.find(state.relation, target) ?? bits.require(state.relation(target)))
      }
    })
    this.#tracker.listener?.pairsChanged(state.relation)
  }

  /** Forgets the pairs whose target is an entity that is gone, and the queries about them. */
  retirePairsTo(eid: EntityId): void {
    const { bits, states } = this.#graph
    if (!bits.isActive) return
    this.#retire(bits.find(Wildcard, eid))
    for (const { relation } of states) this.#retire(bits.find(relation, eid))
  }

  /** Edits bitECS's list of an entity's components, past the tracker's hooks. A pair that is put goes to its end. */
  putInList(eid: EntityId, pair: object, isOn: boolean): void {
    const list = this.#context.entityComponents.get(eid)
    if (!list) return
    deleteFromList.call(list, pair)
    if (isOn) addToList.call(list, pair)
  }

  /** The order of the subject's list is that of `getRelationTargets`, so even a pair that it has is listed again. */
  #link(state: RelationState, subject: EntityId, bit: PairBit, failure?: FirstError): void {
    const entity = this.#graph.entityFor(state, targetOf(bit.pair))
    this.putInList(subject, bit.pair, true)
    if (state.hasEdge(subject, entity)) return
    state.addSubject(subject, entity)
    this.#putBit(bit, subject, true)
    this.#followWildcards(state, subject, entity, failure)
  }

  #unlink(state: RelationState, subject: EntityId, target: EntityId, failure?: FirstError): void {
    const { bits } = this.#graph
    const entity = this.#graph.entityFor(state, target)
    // An observer of an earlier edge may have seen to it.
    if (!state.hasEdge(subject, entity)) return
    const bit = bits.find(state.relation, target) as PairBit
    state.removeSubject(subject, entity)
    this.putInList(subject, bit.pair, false)
    this.#putBit(bit, subject, false)
    bits.release(bit)
    this.#followWildcards(state, subject, entity, failure)
    if (typeof entity === 'number' && !this.#tracker.has(entity)) this.retirePairsTo(entity)
    if (!this.#tracker.has(subject)) this.retirePairsTo(subject)
  }

  /** After `addComponent` or `removeComponent`, the bit and its queries are right already. */
  #putBit(bit: PairBit, eid: EntityId, isOn: boolean): void {
    if (hasBit(bit, eid) === isOn) return
    putBit(bit, eid, isOn)
    this.quietly(bit, eid)
  }

  #followWildcards(state: RelationState, subject: EntityId, target: EntityId, failure?: FirstError): void {
    const announce: Announce = failure
      ? (bit, eid) => failure.attempt(() => this.aloud(bit, eid))
      : this.quietly
    this.#graph.wildcards.follow(state, subject, target, announce)
  }

  #retire(bit: PairBit | undefined): void {
    if (!bit || this.#graph.isInUse(bit)) return
    this.#tracker.listener?.pairRetired(bit.pair)
    this.#graph.bits.retire(bit)
  }
}
