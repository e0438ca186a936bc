import { FirstError } from './callbacks.js'

/**
 * Hands warnings to the game's `onWarning`. A warning comes in the middle of other work, such as a physics step, which
 * a throw would cut in two. So while the loop is at work, an error from `onWarning` waits until it has finished.
 */
export class Warnings {
  readonly #onWarning: (message: string) => void
  /** How many calls of `frame` and `step` are under way. A system of a frame may call `step`. */
  #depth = 0
  #failure: FirstError | undefined

  constructor(onWarning: (message: string) => void) {
    this.#onWarning = onWarning
  }

  readonly warn = (message: string): void => {
    const onWarning = this.#onWarning
    try {
      onWarning(message)
    } catch (error) {
      if (this.#depth === 0) throw error
      this.#failure ??= new FirstError()
      this.#failure.keep(error)
    }
  }

  /** Does the work, and then throws what `onWarning` threw meanwhile. An error of the work's own comes first. */
  holdErrorsDuring<Argument>(work: (argument: Argument) => void, argument: Argument): void {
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
}
