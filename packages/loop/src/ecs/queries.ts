import type { EntityId, QueryTerm } from 'bitecs'
import { checkFunction, checkInteger, fail, refuse } from '../checks.js'
import type { Transient } from '../state/transient.js'
import type { Ecs } from './bitecs-internals.js'
import type { EntitySet } from './entity-set.js'
import type { HierarchyOrder } from './hierarchy-order.js'
import { checkTerm, HIERARCHY_DEPTH, HIERARCHY_RELATION, isHierarchy, OPERANDS, OPERATOR } from './terms.js'

/** Queries are found by walking a tree of their terms, which needs no key to be built. */
interface Node extends Map<unknown, Node> {
  members?: EntitySet
  /** Its index among the sets of members. */
  place?: number
  order?: HierarchyOrder
}

/** Tells `[Not(A, B)]` from `[Not(A), B]`. */
const END_OF_OPERANDS = /* @__PURE__ */ Symbol()

function childOf(node: Node, key: unknown): Node {
  let child = node.get(key)
  if (!child) {
    child = new Map()
    node.set(key, child)
  }
  return child
}

/** The node for some terms. `[A, Not(B)]` takes the path A, 'Not', B, and then `END_OF_OPERANDS`. */
function walk(from: Node, terms: readonly QueryTerm[]): Node {
  let node = from
  for (let i = 0; i < terms.length; i++) {
    const term = terms[i]
    checkTerm(term)
    if (term[OPERATOR]) {
      node = childOf(walk(childOf(node, term[OPERATOR]), term[OPERANDS]), END_OF_OPERANDS)
    } else if (term[HIERARCHY_RELATION]) {
      node = childOf(childOf(childOf(node, 'Hierarchy'), term[HIERARCHY_RELATION]), term[HIERARCHY_DEPTH])
    } else node = childOf(node, term)
  }
  return node
}

/** After a speculation each query gives the very array that it gave before, so that views have nothing to compare. */
function sameLists(sets: readonly EntitySet[]): Transient<EntitySet['cachedList'][]> {
  return {
    keep(lists = []) {
      for (let i = 0; i < sets.length; i++) lists[i] = sets[i].isAbandoned ? undefined : sets[i].cachedList
      return lists
    },
    putBack(lists) {
      for (let i = 0; i < lists.length; i++) sets[i].cachedList = lists[i]
    },
  }
}

/** Makes `loop.query`. */
export function createQueries(ecs: Ecs, transients: Set<Transient>) {
  const root: Node = new Map()
  const sets: EntitySet[] = []
  transients.add(sameLists(sets))

  function open(node: Node, terms: readonly QueryTerm[]): EntitySet {
    ecs.checkAlive()
    const [hierarchy, another] = terms.filter(isHierarchy)
    if (another) fail('a query has one order, so it takes one Hierarchy or Cascade')
    const { [HIERARCHY_RELATION]: relation, [HIERARCHY_DEPTH]: depth } = hierarchy ?? {}
    if (hierarchy) checkFunction('the relation of a Hierarchy', relation)
    if (depth !== undefined) checkInteger('the depth of a Hierarchy', depth, 0)
    node.members = ecs.follow(terms.filter((term) => term !== hierarchy))
    node.place ??= sets.length
    sets[node.place] = node.members
    if (hierarchy) node.order ??= ecs.followHierarchy(relation, depth)
    return node.members
  }

  return (terms: readonly QueryTerm[]): readonly EntityId[] => {
    if (!Array.isArray(terms)) refuse('a query', 'an array of terms', terms)
    const node = walk(root, terms)
    const { list } = node.members && !node.members.isAbandoned ? node.members : open(node, terms)
    return node.order ? node.order.arrange(list) : list
  }
}
