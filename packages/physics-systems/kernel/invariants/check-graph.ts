import { Slots } from '../memory/bit-set'
import { Graph, itemOf } from '../memory/graph'
import { demand, isIn } from './demand'

/** Checks that each body's chain is whole, and that the chains hold both links of every item and nothing else. */
export function checkGraph(graph: Graph, items: Slots): void {
  demand(items.end === 1 || graph.links.length >= items.end * 2, 'has links that are missing')
  let linkCount = 0
  for (let body = 0; body < graph.heads.length; body++) {
    let previous = 0
    // A link has one `previous`, so a chain that came back to it would be refused.
    for (let id = graph.first(body); id !== 0; id = graph.next(id)) {
      const isWhole =
        isIn(items, itemOf(id)) &&
        graph.links.at(id).body === body &&
        graph.links.at(id).previous === previous
      demand(isWhole, 'has a broken chain of links')
      previous = id
      linkCount++
    }
  }
  demand(linkCount === items.count * 2, 'has links that are in no chain')
}

export function demandEnds(graph: Graph, item: i32, bodyA: i32, bodyB: i32): void {
  const areLinked = graph.across(item * 2 + 1) === bodyA && graph.across(item * 2) === bodyB
  demand(areLinked && bodyA !== bodyB, 'is not linked to two bodies')
}
