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
  for (const item of items) {
    try {
      visit(item, argument as Argument)
    } catch (error) {
      failure ??= new FirstError()
      failure.keep(error)
    }
  }
  failure?.rethrow()
}

const call = (callback: () => unknown) => callback()

/** Calls every callback, even if one throws, and then throws the first error. Only a throw allocates. */
export function callAll(callbacks: Iterable<() => unknown>): void {
  visitAll(callbacks, call)
}
