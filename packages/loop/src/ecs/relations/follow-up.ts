// What follows an `addComponent` or a `removeComponent` of a pair, once bitECS has set its bit and called its observers.
import { type EntityId, IsA, removeComponent, type World } from 'bitecs'
import { FirstError } from '../../callbacks.js'
import { fail } from '../../checks.js'
import type { RelationGraph } from './graph.js'
import { inherit } from './inheritance.js'
import { isWildcardPair, relationOf, skipFollowUp, targetOf } from './pair.js'
import { hasBit, type PairBit } from './pair-bits.js'
import type { RelationState } from './relation-state.js'
import { resetRow } from './stores.js'

/** An observer may have undone the change, so the bit decides. The work is finished whatever observers throw. */
export function followUp(world: World, graph: RelationGraph, eid: EntityId, pair: object): void {
  const bit = graph.bits.get(pair)
  if (bit && isWildcardPair(pair)) refuseByHand(graph, bit, eid)
  else if (bit) {
    const state = graph.stateOf(relationOf(pair))
    const hasEdge = state.hasEdge(eid, graph.entityFor(state, targetOf(pair)))
    const failure = new FirstError()
    if (hasBit(bit, eid) && !hasEdge) gain(world, graph, state, eid, bit, failure)
    else if (!hasBit(bit, eid) && hasEdge) graph.links.remove(state, eid, targetOf(pair), failure)
    failure.rethrow()
  }
  skipFollowUp(pair)
}

function refuseByHand({ wildcards, links }: RelationGraph, bit: PairBit, eid: EntityId): void {
  if (!wildcards.mend(bit, eid, links.aloud)) return
  fail(
    `a wildcard is for queries, and cannot be added to entity ${eid} or removed from it. ` +
      'Add or remove each pair: getRelationTargets lists them',
  )
}

function problemWith(graph: RelationGraph, state: RelationState, target: EntityId): string | undefined {
  const entity = graph.entityFor(state, target)
  if (typeof target === 'number' && !graph.exists(entity)) {
    return `the target of the pair, entity ${target}, does not exist. It may have been removed`
  }
  const known = graph.targetFor(state, entity)
  if (known === target) return undefined
  return `entity ${target} holds the prefab that the game knows as ${known}. Use IsA(${known})`
}

function gain(
  world: World,
  graph: RelationGraph,
  state: RelationState,
  subject: EntityId,
  bit: PairBit,
  failure: FirstError,
): void {
  const target = targetOf(bit.pair)
  const problem = problemWith(graph, state, target)
  if (problem) {
    removeComponent(world, subject, bit.pair)
    graph.bits.release(bit)
    fail('addComponent', subject, problem)
  }

  const others = state.edges.targetsOf(subject)
  const entity = graph.entityFor(state, target)
  if (graph.isPrefab(subject)) failure.attempt(() => resetRow(state, bit, subject))
  graph.links.add(state, subject, bit, failure)
  if (state.options.exclusiveRelation) {
    for (const other of others) {
      if (state.hasEdge(subject, entity))
        failure.attempt(() => removeComponent(world, subject, state.relation(other)))
    }
  }
  if (state.relation === IsA && state.hasEdge(subject, entity))
    failure.attempt(() => inherit(world, subject, entity))
}
