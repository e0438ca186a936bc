import { fail } from '../checks.js'

export interface Ordered {
  name: string
  before: readonly string[]
  after: readonly string[]
  /** The place that it takes when nothing else decides. */
  rank: number
}

/** Sorts by rank, except that a system with `before` or `after` moves as far as it must. Throws on a cycle. */
export function order<Entry extends Ordered>(entries: readonly Entry[]): Entry[] {
  const waiting = new Set([...entries].sort((a, b) => a.rank - b.rank))
  const sorted: Entry[] = []

  /** Places what has to come before an entry, and then the entry. `path` holds those that are waiting for it. */
  function place(entry: Entry, path: Entry[]) {
    if (path.includes(entry)) {
      const cycle = [entry, ...path.slice(0, path.indexOf(entry) + 1)]
      fail(`systems form a cycle: ${cycle.map(({ name }) => name).join(' before ')}`)
    }
    for (const other of waiting) {
      if (entry.after.includes(other.name) || other.before.includes(entry.name))
        place(other, [entry, ...path])
    }
    waiting.delete(entry)
    sorted.push(entry)
  }

  while (waiting.size > 0) {
    const rest = [...waiting]
    // A system with `after` waits for its turn, and does not pull the other forward.
    const isReady = ({ after }: Entry) => !rest.some(({ name }) => after.includes(name))
    place(rest.find(isReady) ?? rest[0], [])
  }
  return sorted
}
