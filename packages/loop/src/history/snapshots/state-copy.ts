import { checkSaved } from '../../state/check-plain.js'
import { copyPlain } from '../../state/copy-plain.js'
import type { PlainData } from '../../state/plain-data.js'
import type { State } from '../../state/state.js'
import type { StateView } from '../view.js'

/** What a call returned or threw, kept for whoever asks later. */
class Outcome {
  #value: PlainData | undefined
  #failure: { error: unknown } | undefined

  keep(name: string, state: State, method: 'save' | 'hash'): void {
    this.#failure = undefined
    try {
      this.#value = copyPlain(checkSaved(name, state[method]?.()), this.#value)
    } catch (error) {
      this.#failure = { error }
    }
  }

  get value(): PlainData {
    if (this.#failure) throw this.#failure.error
    return this.#value as PlainData
  }
}

/** One registered state in a snapshot. */
export class StateCopy implements StateView {
  #snapshot: unknown
  /** For a state that cannot read its own snapshots. One that cannot save either can still be rewound. */
  #saved: Outcome | undefined
  #hashed: Outcome | undefined

  constructor(
    readonly name: string,
    readonly state: State,
  ) {}

  take(): void {
    const { name, state } = this
    const reuse = this.#snapshot
    // If this throws, what it was filling is fit for nothing.
    this.#snapshot = undefined
    this.#snapshot = state.snapshot(reuse)
    if (state.read) return
    this.#saved ??= new Outcome()
    this.#saved.keep(name, state, 'save')
    if (!state.hash) return
    this.#hashed ??= new Outcome()
    this.#hashed.keep(name, state, 'hash')
  }

  restore(): void {
    this.state.restore(this.#snapshot)
  }

  save(): PlainData {
    return this.#saved ? this.#saved.value : checkSaved(this.name, this.state.read?.(this.#snapshot))
  }

  digest(): PlainData {
    if (this.#hashed) return this.#hashed.value
    return this.state.hash ? checkSaved(this.name, this.state.hash(this.#snapshot)) : this.save()
  }
}
