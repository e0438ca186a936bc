// A world's relations, as lists of edges. bitECS still sets a pair's bit and calls its observers. Its follow-up work
// (wildcards, exclusivity, inheritance, depths and removal) is done in this folder, so that all of it follows from the edges.

import { type EntityId, IsA, type Query, type World, type WorldContext } from 'bitecs'
import { FirstError } from '../../callbacks.js'
import { byName } from '../../lists.js'
import type { EntityTracker } from '../entity-tracker.js'
import { takeOverDepths } from './depths.js'
import { NO_EDGES } from './edge-list.js'
import { Links } from './links.js'
import { type AnyRelation, isPair, isWildcardPair, relationOf, targetOf } from './pair.js'
import { type PairBit, PairBits, type PairListener, putBit } from './pair-bits.js'
import { type Registration, RelationState } from './relation-state.js'
import { Removal } from './removal.js'
import { resetRowsOnAdd, serveStore } from './stores.js'
import { Wildcards } from './wildcards.js'

/** By the id that the game knows a prefab by, the entity that holds it since a load gave that id to another. */
export type MovedPrefabs = ReadonlyMap<EntityId, EntityId>

export const NONE_MOVED: MovedPrefabs = /* @__PURE__ */ new Map()

/** Registered relations by name, and then the others. */
function inOrder({ registration: a }: RelationState, { registration: b }: RelationState): number {
  return a && b ? byName(a, b) : Number(!a) - Number(!b)
}

export class RelationGraph implements PairListener {
  /** In the order of their names. The list is replaced, and never edited. */
  states: readonly RelationState[] = []
  movedPrefabs = NONE_MOVED
  readonly bits: PairBits
  readonly links: Links
  readonly wildcards: Wildcards = new Wildcards(this)
  readonly #context: WorldContext
  readonly #tracker: EntityTracker
  readonly #byRelation = new Map<AnyRelation, RelationState>()
  readonly #removal: Removal

  constructor(world: World, context: WorldContext, tracker: EntityTracker) {
    this.#context = context
    this.#tracker = tracker
    this.bits = new PairBits(world, context, this)
    this.#removal = new Removal(world, context, this)
    this.links = new Links(context, tracker, this)
    takeOverDepths(context, this)
    // `removeEntity` asks this first, and with a no leaves the subjects alone.
    context.entitiesWithRelations.has = (eid) => {
      if (this.#hasSubjects(eid)) this.#removal.begin(eid)
      return false
    }
  }

  stateOf(relation: AnyRelation): RelationState {
    let state = this.#byRelation.get(relation)
    if (!state) {
      state = new RelationState(relation)
      this.#byRelation.set(relation, state)
      this.states = [...this.states, state]
      if (relation === IsA) this.register(IsA, { name: 'bitecs:IsA' })
    }
    return state
  }

  register(relation: AnyRelation, registration: Registration | undefined): void {
    this.stateOf(relation).registration = registration
    this.states = [...this.states].sort(inOrder)
  }

  exists(eid: EntityId): boolean {
    return this.#tracker.has(eid)
  }

  isPrefab(eid: EntityId): boolean {
    return this.#tracker.isPrefab(eid)
  }

  /** The entity that a pair's target means. */
  entityFor({ relation }: RelationState, target: EntityId): EntityId {
    return relation === IsA ? (this.movedPrefabs.get(target) ?? target) : target
  }

  /** The target by which pairs name an entity. */
  targetFor({ relation }: RelationState, eid: EntityId): EntityId {
    if (relation === IsA) for (const [id, home] of this.movedPrefabs) if (home === eid) return id
    return eid
  }

  /** Calls back for each pair and wildcard that an entity has. */
  forEachPairOf(eid: EntityId, visit: (pair: object) => void): void {
    for (const { relation, edges } of this.states)
      for (const target of edges.targetsOf(eid)) visit(relation(target))
    for (const { pair } of this.wildcards.of(eid) ?? []) visit(pair)
  }

  /** Takes in the pairs that entities had before the loop. */
  adoptAll(): void {
    this.bits.adoptAll()
    if (!this.bits.isActive) return
    for (const [eid, list] of this.#context.entityComponents) {
      for (const pair of [...list].filter(isPair)) {
        const target = targetOf(pair)
        // bitECS can leave a pair behind when its target is removed.
        const isStale = typeof target === 'number' && !this.#tracker.has(target)
        if (isWildcardPair(pair) || isStale) this.links.putInList(eid, pair, false)
        else this.links.add(this.stateOf(relationOf(pair)), eid, this.bits.require(pair))
      }
    }
    // Queries have what bitECS's wildcards gave them.
    this.bits.forEach((bit) => {
      for (const query of bit.data.queries) for (const eid of [...query.dense]) this.links.quietly(bit, eid)
    })
  }

  pairOpened(bit: PairBit): void {
    const isWildcard = isWildcardPair(bit.pair)
    const state = isWildcard ? undefined : this.stateOf(relationOf(bit.pair))
    serveStore(bit, state)
    if (isWildcard) this.wildcards.fill(bit)
    if (state?.options.initStore) resetRowsOnAdd(bit, state)
  }

  isInUse(bit: PairBit): boolean {
    if (isWildcardPair(bit.pair)) return this.wildcards.isHeld(bit)
    const state = this.stateOf(relationOf(bit.pair))
    return state.subjectsByTarget.has(this.entityFor(state, targetOf(bit.pair)))
  }

  /** An observer has removed an entity as it was gaining a pair. With no edge yet, the removal missed the bit. */
  clearBits({ allComponents }: Query, eid: EntityId): void {
    for (const component of allComponents) {
      const bit = this.bits.get(component)
      if (bit && !isWildcardPair(component)) putBit(bit, eid, false)
    }
  }

  /** An entity that is being removed has left its queries. Its targets lose it, and their observers hear of that. */
  entityLeft(eid: EntityId): void {
    if (!this.#hasTargets(eid)) return
    this.#removal.finishOnThrow(eid, () => {
      const failure = new FirstError()
      this.links.removeFrom(eid, failure)
      failure.rethrow()
    })
  }

  /** An entity is gone. Edges that observers gave it during its removal go too. */
  entityGone(eid: EntityId): void {
    if (this.#hasTargets(eid)) this.links.removeFrom(eid)
    if (this.#hasSubjects(eid)) this.links.removeTo(eid)
    if (this.movedPrefabs.size > 0) this.#forgetMovedPrefab(eid)
    this.links.retirePairsTo(eid)
  }

  /** Changes where prefabs are. It drops every `IsA` edge, for the caller to restore. */
  restoreMovedPrefabs(moved: MovedPrefabs): void {
    if (moved === this.movedPrefabs) return
    this.links.restore(this.stateOf(IsA), NO_EDGES)
    this.movedPrefabs = moved
  }

  #hasSubjects(eid: EntityId): boolean {
    const { states } = this
    for (let i = 0; i < states.length; i++) if (states[i].subjectsByTarget.has(eid)) return true
    return false
  }

  #hasTargets(eid: EntityId): boolean {
    const { states } = this
    for (let i = 0; i < states.length; i++) if (states[i].edges.targetsOf(eid).length > 0) return true
    return false
  }

  /** A prefab that has moved is being removed, so its id means what it says again. */
  #forgetMovedPrefab(eid: EntityId): void {
    const kept = [...this.movedPrefabs].filter(([, home]) => home !== eid)
    if (kept.length < this.movedPrefabs.size) this.movedPrefabs = new Map(kept)
  }
}
