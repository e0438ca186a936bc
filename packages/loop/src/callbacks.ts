import { checkFunction, describeValue } from './checks.js'

/** Adds a callback to a set, and returns a function that removes it. */
export function subscribe<Callback>(callbacks: Set<Callback>, callback: Callback): () => void {
  checkFunction('a callback', callback)
  callbacks.add(callback)
  return () => void callbacks.delete(callback)
}

/** What a callback threw, in words that can follow a colon. Anything can be thrown, not only an error. */
export function reasonOf(thrown: unknown): string {
  const message = typeof thrown === 'string' ? thrown : (thrown as Error | undefined)?.message
  return typeof message === 'string' ? message.replace(/^Tickwise: /, '') : describeValue(thrown)
}

/** Keeps the first error of some work that has to be finished first. One can be used again and again. */
export class FirstError {
  // Anything can be thrown, even undefined.
  #caught = false
  #error: unknown

  /** Keeps an error, unless there is an earlier one. */
  keep(error: unknown): void {
    if (!this.#caught) this.#error = error
    this.#caught = true
  }

  /** Does some work, and keeps what it throws. */
  attempt(work: () => unknown): void {
    try {
      work()
    } catch (error) {
      this.keep(error)
    }
  }

  /** Throws the error that was kept, if any, and forgets it. */
  rethrow(): void {
    if (!this.#caught) return
    const error = this.#error
    this.#caught = false
    this.#error = undefined
    throw error
  }
}

/** Visits every item, even if a visit throws, and then throws the first error. Only a throw allocates. */
export function visitAll<Item, Argument = undefined>(
  items: Iterable<Item>,
  visit: (item: Item, argument: Argument) => unknown,
  argument?: Argument,
): void {
  let failure: FirstError | undefined
  // A loop that meets both arrays and sets makes garbage of its iterators, so each has its own.
  if (items instanceof Set) for (const item of items) failure = tryVisit(visit, item, argument, failure)
  else if (!Array.isArray(items)) for (const item of items) failure = tryVisit(visit, item, argument, failure)
  else for (let i = 0; i < items.length; i++) failure = tryVisit(visit, items[i], argument, failure)
  failure?.rethrow()
}

/** Returns `failure`, or a new one if this visit is the first to throw. */
function tryVisit<Item, Argument>(
  visit: (item: Item, argument: Argument) => unknown,
  item: Item,
  argument: Argument | undefined,
  failure: FirstError | undefined,
): FirstError | undefined {
  try {
    visit(item, argument as Argument)
    return failure
  } catch (error) {
    const kept = failure ?? new FirstError()
    kept.keep(error)
    return kept
  }
}

const call = (callback: () => unknown) => callback()

/** Calls every callback, even if one throws, and then throws the first error. Only a throw allocates. */
export function callAll(callbacks: Iterable<() => unknown>): void {
  visitAll(callbacks, call)
}
