import { reasonOf } from '../../callbacks.js'
import { fail } from '../../checks.js'
import type { Internals } from '../../internals.js'
import type { State } from '../../state/state.js'
import { StateCopy } from './state-copy.js'

/** How each state began that is newer than some snapshot. A restore of that snapshot takes it back to there. */
export class LateStates {
  readonly #internals: Internals
  readonly #beginnings = new WeakMap<State, Pick<StateCopy, 'restore'>>()

  constructor(internals: Internals) {
    this.#internals = internals
  }

  /** To be called with each snapshot. States that are registered before the first cost nothing. */
  watch(): void {
    this.#internals.onState ??= this.#keep
  }

  restore(state: State): void {
    this.#beginnings.get(state)?.restore()
  }

  readonly #keep = (name: string, state: State): void => {
    try {
      const copy = new StateCopy(name, state)
      copy.take()
      this.#beginnings.set(state, copy)
    } catch (error) {
      // It may not be ready yet, which matters only if an older snapshot is restored.
      const problem = `state "${name}" is newer than this snapshot, and could not be copied when it was registered`
      this.#beginnings.set(state, {
        restore: () => fail(`${problem}. Register it during set-up. It threw: ${reasonOf(error)}`),
      })
    }
  }
}
