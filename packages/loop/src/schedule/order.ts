import { fail } from '../checks.js'
import { MinHeap } from './min-heap.js'

export interface Ordered {
  name: string
  before: readonly string[]
  after: readonly string[]
  /** The place that it takes when nothing else decides. */
  rank: number
}

interface Node<Entry> {
  readonly entry: Entry
  /** Its place by rank. */
  readonly index: number
  /** Those that have to come before it. */
  readonly earlier: Node<Entry>[]
  /** Those whose `after` names it. */
  readonly followers: Node<Entry>[]
  /** How many of those that its own `after` names have yet to be placed. */
  awaited: number
  stage: 'waiting' | 'placing' | 'placed'
}

function linkNodes<Entry extends Ordered>(entries: readonly Entry[]): Node<Entry>[] {
  const nodes = [...entries]
    .sort((a, b) => a.rank - b.rank)
    .map(
      (entry, index): Node<Entry> => ({
        entry,
        index,
        earlier: [],
        followers: [],
        awaited: 0,
        stage: 'waiting',
      }),
    )
  const byName = new Map<string, Node<Entry>[]>()
  for (const node of nodes) {
    if (!byName.has(node.entry.name)) byName.set(node.entry.name, [])
    byName.get(node.entry.name)?.push(node)
  }
  const named = (names: readonly string[]) => names.flatMap((name) => byName.get(name) ?? [])
  for (const node of nodes) {
    for (const other of named(node.entry.before)) other.earlier.push(node)
    for (const other of named(node.entry.after)) {
      node.earlier.push(other)
      other.followers.push(node)
      node.awaited++
    }
  }
  // The lowest rank last, as they are taken from the end.
  for (const { earlier } of nodes) earlier.sort((a, b) => b.index - a.index)
  return nodes
}

/** Sorts by rank, except that a system with `before` or `after` moves as far as it must. Throws on a cycle. */
export function order<Entry extends Ordered>(entries: readonly Entry[]): Entry[] {
  const nodes = linkNodes(entries)
  const sorted: Entry[] = []
  /** A system with `after` waits for its turn, and does not pull the other forward. */
  const isReady = (node: Node<Entry>) => node.awaited === 0 && node.stage === 'waiting'
  /** The nodes are gone through once, by rank. These became ready after they were passed over. */
  const overdue = new MinHeap()
  let passed = 0

  /** Places what has to come before a node, and then the node. Each in `path` is waiting for the next. */
  function place(start: Node<Entry>) {
    const path = [start]
    while (path.length > 0) {
      const node = path[path.length - 1]
      node.stage = 'placing'
      const other = node.earlier.pop()
      if (other?.stage === 'placing') refuseCycle([other, ...path.slice(path.indexOf(other)).reverse()])
      if (other?.stage === 'waiting') path.push(other)
      if (other) continue
      path.pop()
      node.stage = 'placed'
      sorted.push(node.entry)
      for (const follower of node.followers) {
        if (--follower.awaited === 0 && follower.index < passed) overdue.add(follower.index)
      }
    }
  }

  while (overdue.size > 0 || passed < nodes.length) {
    const node = nodes[overdue.size > 0 ? overdue.takeLeast() : passed++]
    if (isReady(node)) place(node)
  }
  // Any that are left are waiting for each other, and placing one finds the cycle.
  for (const node of nodes) if (node.stage === 'waiting') place(node)
  return sorted
}

function refuseCycle(cycle: readonly Node<Ordered>[]): never {
  return fail(`systems form a cycle: ${cycle.map(({ entry }) => entry.name).join(' before ')}`)
}
