import type { EntityId, QueryTerm } from 'bitecs'
import { refuse } from '../checks.js'
import { type Ecs, HIERARCHY, type Members, OPERANDS, OPERATOR } from './bitecs-internals.js'

/** Queries are found by walking a tree of their terms, which needs no key to be built. */
interface Node extends Map<unknown, Node> {
  members?: Members
  /** Never changed once handed out, so that a loop over it is safe. Dropped when membership changes. */
  result?: EntityId[]
}

/** Tells `[Not(A, B)]` from `[Not(A), B]`. */
const END_OF_OPERANDS = /* @__PURE__ */ Symbol()

function childOf(node: Node, key: unknown): Node {
  if (!node.has(key)) node.set(key, new Map())
  return node.get(key) as Node
}

/** The node for some terms. `[A, Not(B)]` takes the path A, 'Not', B, and then `END_OF_OPERANDS`. */
function walk(from: Node, terms: readonly QueryTerm[]): Node {
  let node = from
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i]
    if (!term || term[HIERARCHY]) refuse('a term', 'a component, Not, Or or And', term ? 'Hierarchy' : term)
    if (term[OPERATOR]) {
      node = walk(childOf(node, term[OPERATOR]), term[OPERANDS])
      node = childOf(node, END_OF_OPERANDS)
    } else node = childOf(node, term)
  }
  return node
}

/** The index of the lowest bit that is set. */
const lowestBit = (word: number) => 31 - Math.clz32(word & -word)

/** Makes `loop.query`. */
export function createQueries(ecs: Ecs, capacity: number) {
  const root: Node = new Map()
  /** A bit for each entity id, 32 to a word. All are clear between calls. */
  const bits = new Int32Array((capacity >> 5) + 1)

  function watch(node: Node, terms: readonly QueryTerm[]): Members {
    const forget = () => {
      node.result = undefined
    }
    return Object.assign(ecs.watch(terms, forget, forget), { onRestored: forget })
  }

  /** Sorts by setting a bit for each id and reading the bits back, which takes linear time. */
  function ascending({ dense, toRemove }: Members): EntityId[] {
    for (const eid of dense) bits[eid >> 5] |= 1 << (eid & 31)
    for (const eid of toRemove.dense) bits[eid >> 5] &= ~(1 << (eid & 31))
    const result = []
    for (let word = 0, last = ecs.idCount() >> 5; word <= last; word++) {
      // Each pass clears the lowest bit.
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1) result.push(word * 32 + lowestBit(rest))
      bits[word] = 0
    }
    return result
  }

  return (terms: readonly QueryTerm[]): readonly EntityId[] => {
    if (!Array.isArray(terms) || terms.length === 0) refuse('a query', 'an array of terms', terms)
    const node = walk(root, terms)
    node.members ??= watch(node, terms)
    const { members } = node
    // With a `Not` term, bitECS can let an entity back in and call no listener, so the count is compared too.
    if (node.result?.length !== members.dense.length - members.toRemove.dense.length) {
      node.result = ascending(members)
    }
    return node.result
  }
}
