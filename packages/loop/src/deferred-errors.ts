import { FirstError } from './callbacks.js'
import type { Transient } from './state/transient.js'

interface Kept {
  depth: number
  failure: FirstError | undefined
}

/**
 * Errors that wait until the running `frame` or `step` is over. A callback such as `onWarning` is called in the middle
 * of other work, such as a physics step. Its error must not interrupt that system, which would then run twice.
 */
export class DeferredErrors implements Transient<Kept> {
  /** How many calls of `frame` and `step` are under way. A system of a frame may call `step`. */
  #depth = 0
  #failure: FirstError | undefined

  /** Keeps an error for later, or throws it now if the loop is not at work. */
  readonly defer = (error: unknown): void => {
    if (this.#depth === 0) throw error
    this.#failure ??= new FirstError()
    this.#failure.keep(error)
  }

  /** Does the work, and then throws the first error that was deferred meanwhile. An error of the work's own wins. */
  throwAfter<Argument>(work: (argument: Argument) => void, argument: Argument): void {
    let failure: FirstError | undefined
    this.#depth++
    try {
      work(argument)
    } finally {
      if (--this.#depth === 0) {
        failure = this.#failure
        this.#failure = undefined
      }
    }
    failure?.rethrow()
  }

  /** The errors of a speculation come out of its own calls of `step`, and never halt the real loop. */
  keep(kept: Kept = { depth: 0, failure: undefined }): Kept {
    kept.depth = this.#depth
    kept.failure = this.#failure
    this.#depth = 0
    this.#failure = undefined
    return kept
  }

  putBack({ depth, failure }: Kept): void {
    this.#depth = depth
    this.#failure = failure
  }
}
