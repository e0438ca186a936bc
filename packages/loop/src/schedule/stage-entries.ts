import { type Ordered, order } from './order.js'

/** Sets of items, by name. */
class Index<Item> {
  readonly #sets = new Map<string, Set<Item>>()

  get(name: string): Iterable<Item> {
    return this.#sets.get(name) ?? []
  }

  has(name: string): boolean {
    return this.#sets.has(name)
  }

  add(name: string, item: Item): void {
    this.#sets.set(name, (this.#sets.get(name) ?? new Set<Item>()).add(item))
  }

  delete(name: string, item: Item): void {
    const set = this.#sets.get(name)
    if (set?.delete(item) && set.size === 0) this.#sets.delete(name)
  }
}

/** The systems of one stage. They are sorted only when the order is wanted, so that adding one does not walk the rest. */
export class StageEntries<Entry extends Ordered & { readonly id: string }> {
  readonly #byId = new Map<string, Entry>()
  readonly #byName = new Index<Entry>()
  /** By each name in their `after`. */
  readonly #followers = new Index<Entry>()
  /** By each name in their `before`. */
  readonly #leaders = new Index<Entry>()
  /** For each id that was wanted twice, a number below which none is free. */
  readonly #nextNumbers = new Map<string, number>()
  #sorted: readonly Entry[] | undefined

  /** The entries in the order in which they run. The array never changes. */
  get sorted(): readonly Entry[] {
    this.#sorted ??= order([...this.#byId.values()])
    return this.#sorted
  }

  /** The first to run of those that have a name. */
  named(name: string): Entry | undefined {
    const [first, second] = this.#byName.get(name)
    return second ? this.sorted.find((entry) => entry.name === name) : first
  }

  /** `wanted`, or if that is taken, the first that is free of `wanted#2`, `wanted#3` and so on. */
  freeId(wanted: string): string {
    if (!this.#byId.has(wanted)) return wanted
    let number = this.#nextNumbers.get(wanted) ?? 2
    while (this.#byId.has(`${wanted}#${number}`)) number++
    this.#nextNumbers.set(wanted, number)
    return `${wanted}#${number}`
  }

  /** Adds an entry, in place of any that has its id. If that would make a cycle, it throws and changes nothing. */
  add(entry: Entry): void {
    const replaced = this.#byId.get(entry.id)
    if (replaced) this.delete(replaced)
    this.#insert(entry)
    if (!this.#comesBeforeItself(entry)) return
    const withCycle = [...this.#byId.values()]
    this.delete(entry)
    if (replaced) this.#insert(replaced)
    // It throws, naming the systems of the cycle.
    order(withCycle)
  }

  /** Removes an entry, unless another has replaced it. */
  delete(entry: Entry): void {
    if (this.#byId.get(entry.id) !== entry) return
    this.#byId.delete(entry.id)
    this.#byName.delete(entry.name, entry)
    for (const name of entry.after) this.#followers.delete(name, entry)
    for (const name of entry.before) this.#leaders.delete(name, entry)
    this.#nextNumbers.clear()
    this.#sorted = undefined
  }

  #insert(entry: Entry): void {
    this.#byId.set(entry.id, entry)
    this.#byName.add(entry.name, entry)
    for (const name of entry.after) this.#followers.add(name, entry)
    for (const name of entry.before) this.#leaders.add(name, entry)
    this.#sorted = undefined
  }

  #comesBeforeItself(start: Entry): boolean {
    // With nothing that must come before it, there is no need to go through all that must come after.
    if (start.after.length === 0 && !this.#leaders.has(start.name)) return false
    const later = new Set<Entry>()
    const addLater = ({ name, before }: Entry) => {
      for (const follower of this.#followers.get(name)) later.add(follower)
      for (const other of before) for (const entry of this.#byName.get(other)) later.add(entry)
    }
    addLater(start)
    // A loop over a set also visits what is added meanwhile.
    for (const entry of later) addLater(entry)
    return later.has(start)
  }
}
