import type { EntityId, QueryTerm } from 'bitecs'
import { refuse } from '../checks.js'
import { type Ecs, HIERARCHY, type Members, OPERANDS, OPERATOR } from './bitecs-internals.js'

/** Queries are found by walking a tree of their terms, which needs no key to be built. */
interface Node extends Map<unknown, Node> {
  members?: Members
  /** Never changed once handed out, so that a loop over it is safe. Dropped when membership changes. */
  result?: EntityId[]
}

function childOf(node: Node, key: unknown): Node {
  if (!node.has(key)) node.set(key, new Map())
  return node.get(key) as Node
}

function walk(from: Node, terms: readonly QueryTerm[]): Node {
  let node = from
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i]
    if (!term || term[HIERARCHY]) refuse('a term', 'a component, Not, Or or And', term && 'Hierarchy')
    node = term[OPERATOR]
      ? childOf(walk(childOf(node, term[OPERATOR]), term[OPERANDS]), OPERANDS)
      : childOf(node, term)
  }
  return node
}

export function createQueries(ecs: Ecs, capacity: number) {
  const root: Node = new Map()
  const bits = new Int32Array((capacity >> 5) + 1)

  function watch(node: Node, terms: readonly QueryTerm[]): Members {
    const forget = () => {
      node.result = undefined
    }
    return Object.assign(ecs.watch(terms, forget, forget), { onRestored: forget })
  }

  /** Sorts by setting a bit for each id and reading the bits back, which takes linear time. */
  function ascending({ dense, toRemove }: Members): EntityId[] {
    for (const eid of dense) bits[eid >> 5] |= 1 << eid
    for (const eid of toRemove.dense) bits[eid >> 5] &= ~(1 << eid)
    const result = []
    for (let word = 0, last = ecs.idCount() >> 5; word <= last; word++) {
      for (let rest = bits[word]; rest; rest &= rest - 1)
        result.push(word * 32 + 31 - Math.clz32(rest & -rest))
      bits[word] = 0
    }
    return result
  }

  return (terms: readonly QueryTerm[]): readonly EntityId[] => {
    if (!Array.isArray(terms) || !terms.length) refuse('a query', 'an array of terms', terms)
    const node = walk(root, terms)
    node.members ??= watch(node, terms)
    const { members } = node
    // The count also gives away an entity that bitECS has let back in without notice.
    if (node.result?.length !== members.dense.length - members.toRemove.dense.length) {
      node.result = ascending(members)
    }
    return node.result
  }
}
