// A world's relations, as lists of edges. bitECS still sets a pair's bit and calls its observers. Its follow-up work
// (wildcards, exclusivity, inheritance, depths and removal) is done here, so that all of it follows from the edges.
import {
  type EntityId,
  hasComponent,
  IsA,
  removeComponent,
  Wildcard,
  type World,
  type WorldContext,
} from 'bitecs'
import { FirstError } from '../../callbacks.js'
import { fail } from '../../checks.js'
import type { EntityTracker } from '../entity-tracker.js'
import { takeOverDepths } from './depths.js'
import { type Edges, forEachChange, NO_EDGES, type Targets } from './edge-list.js'
import { inherit } from './inheritance.js'
import { type AnyRelation, isPair, isWildcardPair, relationOf, skipFollowUp, targetOf } from './pair.js'
import { hasBit, type PairBit, PairBits, type PairListener, putBit } from './pair-bits.js'
import { createAnnouncers } from './pair-queries.js'
import { type Registration, RelationState } from './relation-state.js'
import { Removal } from './removal.js'
import { beforeObservers, serveStore } from './stores.js'
import { type Announce, Wildcards } from './wildcards.js'

/** By the id that the game knows a prefab by, the entity that holds it since a load gave that id to another. */
export type MovedPrefabs = ReadonlyMap<EntityId, EntityId>

export const NONE_MOVED: MovedPrefabs = /* @__PURE__ */ new Map()

const { add: addToList, delete: deleteFromList } = Set.prototype

/** Registered relations by name, and then the others. */
function inOrder({ registration: a }: RelationState, { registration: b }: RelationState): number {
  return a && b ? (a.name < b.name ? -1 : 1) : Number(!a) - Number(!b)
}

export class RelationGraph implements PairListener {
  /** In the order of their names. The list is replaced, and never edited. */
  states: readonly RelationState[] = []
  movedPrefabs = NONE_MOVED
  readonly bits: PairBits
  readonly #world: World
  readonly #context: WorldContext
  readonly #tracker: EntityTracker
  readonly #byRelation = new Map<AnyRelation, RelationState>()
  readonly #wildcards: Wildcards = new Wildcards(this)
  readonly #removal: Removal
  readonly #aloud: Announce
  readonly #quietly: Announce

  constructor(world: World, context: WorldContext, tracker: EntityTracker) {
    this.#world = world
    this.#context = context
    this.#tracker = tracker
    this.bits = new PairBits(world, context, this)
    this.#removal = new Removal(world, context, this)
    const announcers = createAnnouncers(context, tracker)
    this.#aloud = announcers.aloud
    this.#quietly = announcers.quietly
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
    for (const { pair } of this.#wildcards.of(eid) ?? []) visit(pair)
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
        if (isWildcardPair(pair) || isStale) deleteFromList.call(list, pair)
        else {
          const state = this.stateOf(relationOf(pair))
          state.edges.setTargets(eid, [...state.edges.targetsOf(eid), target])
          this.#link(state, eid, target)
        }
      }
    }
    // Queries have what bitECS's wildcards gave them.
    this.bits.forEach((bit) => {
      for (const query of bit.data.queries) for (const eid of [...query.dense]) this.#quietly(bit, eid)
    })
  }

  pairOpened(bit: PairBit): void {
    const isWildcard = isWildcardPair(bit.pair)
    const state = isWildcard ? undefined : this.stateOf(relationOf(bit.pair))
    serveStore(bit, state)
    if (isWildcard) this.#wildcards.fill(bit)
    if (!state?.options.initStore) return
    const target = targetOf(bit.pair)
    beforeObservers(bit, (eid) => {
      if (hasBit(bit, eid) && !state.hasEdge(eid, target)) this.#resetRow(state, bit, eid)
    })
  }

  isInUse(bit: PairBit): boolean {
    if (isWildcardPair(bit.pair)) return this.#wildcards.isHeld(bit)
    const state = this.stateOf(relationOf(bit.pair))
    return state.subjectsByTarget.has(this.entityFor(state, targetOf(bit.pair)))
  }

  /** Ends an `addComponent` or `removeComponent` of a pair. An observer may have undone it, so the bit decides. */
  pairChanged(eid: EntityId, pair: object): void {
    const bit = this.bits.get(pair)
    if (bit && isWildcardPair(pair)) this.#refuseByHand(bit, eid)
    else if (bit) {
      const state = this.stateOf(relationOf(pair))
      const wasOn = state.edges.targetsOf(eid).includes(targetOf(pair))
      if (hasBit(bit, eid) && !wasOn) this.#add(state, bit, eid)
      else if (!hasBit(bit, eid) && wasOn) this.#remove(state, eid, targetOf(pair), this.#aloud)
    }
    skipFollowUp(pair)
  }

  /** An entity that is being removed has left its queries. Its targets lose it, and their observers hear of that. */
  entityLeft(eid: EntityId): void {
    if (!this.#hasTargets(eid)) return
    this.#removal.finishOnThrow(eid, () => this.#dropTargets(eid, this.#aloud))
  }

  /** An entity is gone. Edges that observers gave it during its removal go too. */
  entityGone(eid: EntityId): void {
    if (this.#hasTargets(eid)) this.#dropTargets(eid, this.#quietly)
    if (this.#hasSubjects(eid)) this.#dropSubjects(eid)
    if (this.movedPrefabs.size > 0) this.#forgetMovedPrefab(eid)
    this.retirePairsTo(eid)
  }

  /** Forgets the pairs whose target is an entity that is gone, and the queries about them. */
  retirePairsTo(eid: EntityId): void {
    if (!this.bits.isActive) return
    this.#retire(this.bits.find(Wildcard, eid))
    for (const { relation } of this.states) this.#retire(this.bits.find(relation, eid))
  }

  /** Gives a relation other edges, unseen by observers. The entities at their ends must exist. */
  restore(state: RelationState, edges: Edges): void {
    const present = state.edges.freeze()
    if (present === edges) return
    state.edges.reset(edges)
    forEachChange(present, edges, (subject, before, after) => this.#retarget(state, subject, before, after))
    this.#tracker.listener?.pairsChanged(state.relation)
  }

  /** Changes where prefabs are. It drops every `IsA` edge, for the caller to restore. */
  restoreMovedPrefabs(moved: MovedPrefabs): void {
    if (moved === this.movedPrefabs) return
    this.restore(this.stateOf(IsA), NO_EDGES)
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

  #retire(bit: PairBit | undefined): void {
    if (!bit || this.isInUse(bit)) return
    this.#tracker.listener?.pairRetired(bit.pair)
    this.bits.retire(bit)
  }

  #refuseByHand(bit: PairBit, eid: EntityId): void {
    if (!this.#wildcards.mend(bit, eid, this.#aloud)) return
    fail(
      `a wildcard is for queries, and cannot be added to entity ${eid} or removed from it. ` +
        'Add or remove each pair: getRelationTargets lists them',
    )
  }

  #resetRow(state: RelationState, { pair }: PairBit, eid: EntityId): void {
    state.registration?.rowsOf?.(pair).reset(eid)
  }

  #add(state: RelationState, bit: PairBit, subject: EntityId): void {
    const world = this.#world
    const target = targetOf(bit.pair)
    const entity = this.entityFor(state, target)
    const problem = this.#problemWith(state, target, entity)
    if (problem) {
      removeComponent(world, subject, bit.pair)
      this.bits.release(bit)
      fail('addComponent', subject, problem)
    }
    const others = state.edges.targetsOf(subject)
    state.edges.setTargets(subject, [...others, target])
    state.addSubject(subject, entity)
    this.#putInList(subject, bit.pair, true)
    this.#tracker.listener?.pairsChanged(state.relation)

    const failure = new FirstError()
    if (this.isPrefab(subject)) failure.attempt(() => this.#resetRow(state, bit, subject))
    this.#followWildcards(state, subject, entity, this.#aloud, failure)
    const stillHas = () => hasComponent(world, subject, bit.pair)
    if (state.options.exclusiveRelation) {
      for (const other of others)
        if (stillHas()) failure.attempt(() => removeComponent(world, subject, state.relation(other)))
    }
    if (state.relation === IsA && stillHas()) failure.attempt(() => inherit(world, subject, entity))
    failure.rethrow()
  }

  #problemWith(state: RelationState, target: EntityId, entity: EntityId): string | undefined {
    if (typeof target === 'number' && !this.#tracker.has(entity)) {
      return `the target of the pair, entity ${target}, does not exist. It may have been removed`
    }
    const known = this.targetFor(state, entity)
    return known === target
      ? undefined
      : `entity ${target} holds the prefab that the game knows as ${known}. Use IsA(${known})`
  }

  #remove(state: RelationState, subject: EntityId, target: EntityId, announce: Announce): void {
    const targets = state.edges.targetsOf(subject)
    if (!targets.includes(target)) return
    state.edges.setTargets(
      subject,
      targets.filter((other) => other !== target),
    )
    this.#tracker.listener?.pairsChanged(state.relation)
    this.#unlink(state, subject, target, announce)
  }

  #dropTargets(eid: EntityId, announce: Announce): void {
    const failure = new FirstError()
    for (const state of this.states) {
      for (const target of state.edges.targetsOf(eid))
        failure.attempt(() => this.#remove(state, eid, target, announce))
    }
    failure.rethrow()
  }

  #dropSubjects(eid: EntityId): void {
    for (const state of this.states) {
      for (const subject of state.subjectsOf(eid))
        this.#remove(state, subject, this.targetFor(state, eid), this.#quietly)
    }
  }

  /** A prefab that has moved is being removed, so its id means what it says again. */
  #forgetMovedPrefab(eid: EntityId): void {
    const kept = [...this.movedPrefabs].filter(([, home]) => home !== eid)
    if (kept.length < this.movedPrefabs.size) this.movedPrefabs = new Map(kept)
  }

  /** The edge list has changed already. This does the same to all that follows from it. */
  #retarget(state: RelationState, subject: EntityId, before: Targets, after: Targets): void {
    const kept = before.length > 0 && after.length > 0 ? new Set(after) : undefined
    for (const target of before) if (!kept?.has(target)) this.#unlink(state, subject, target, this.#quietly)
    for (const target of after) this.#link(state, subject, target)
  }

  /** Quietly. A pair that the subject has already goes to the end of its list, which is the order of its targets. */
  #link(state: RelationState, subject: EntityId, target: EntityId): void {
    const bit = this.bits.find(state.relation, target) ?? this.bits.require(state.relation(target))
    this.#putInList(subject, bit.pair, true)
    if (hasBit(bit, subject)) return
    const entity = this.entityFor(state, target)
    state.addSubject(subject, entity)
    putBit(bit, subject, true)
    this.#quietly(bit, subject)
    this.#wildcards.follow(state, subject, entity, this.#quietly)
  }

  /** `announce` is for the wildcards. */
  #unlink(state: RelationState, subject: EntityId, target: EntityId, announce: Announce): void {
    const bit = this.bits.find(state.relation, target) as PairBit
    const entity = this.entityFor(state, target)
    state.removeSubject(subject, entity)
    this.#putInList(subject, bit.pair, false)
    if (hasBit(bit, subject)) {
      putBit(bit, subject, false)
      this.#quietly(bit, subject)
    }
    this.bits.release(bit)
    if (announce === this.#quietly) {
      this.#wildcards.follow(state, subject, entity, announce)
      if (typeof entity === 'number' && !this.#tracker.has(entity)) this.retirePairsTo(entity)
      if (!this.#tracker.has(subject)) this.retirePairsTo(subject)
    } else {
      const failure = new FirstError()
      this.#followWildcards(state, subject, entity, announce, failure)
      failure.rethrow()
    }
  }

  /** An observer that throws must not leave the other wildcards as they were. */
  #followWildcards(
    state: RelationState,
    subject: EntityId,
    target: EntityId,
    announce: Announce,
    failure: FirstError,
  ) {
    this.#wildcards.follow(state, subject, target, (bit, eid) => failure.attempt(() => announce(bit, eid)))
  }

  /** Edits bitECS's list of an entity's components, past the tracker's hooks. A pair that is put goes to its end. */
  #putInList(eid: EntityId, pair: object, isOn: boolean): void {
    const list = this.#context.entityComponents.get(eid)
    if (!list) return
    deleteFromList.call(list, pair)
    if (isOn) addToList.call(list, pair)
  }
}
