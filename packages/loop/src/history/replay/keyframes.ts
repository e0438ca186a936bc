import { corrupt } from '../file/container.js'
import { applyDelta, writeDelta } from './delta.js'

/** The state after `at` ticks of a replay. Format 1 has each as a whole `save`, and later ones as a `delta`. */
export interface Keyframe {
  at: number
  hash: string
  delta?: Uint8Array
  save?: Uint8Array
}

/** Every so many keyframes, a delta is from the start again, so that none takes more steps than this to work out. */
const CHAIN_LENGTH = 64

/** The keyframes of a replay, each written as a delta from the save before it. */
export class KeyframeChain {
  readonly #start: Uint8Array
  /** The save that was worked out last. The next is usually the one after it. */
  #latest: { index: number; save: Uint8Array } | undefined

  constructor(
    start: Uint8Array,
    readonly list: Keyframe[] = [],
  ) {
    this.#start = start
  }

  /** The bytes in all the deltas. */
  get size(): number {
    return this.list.reduce((sum, { delta }) => sum + (delta?.length ?? 0), 0)
  }

  add(at: number, hash: string, save: Uint8Array): void {
    const index = this.list.length
    const base = index % CHAIN_LENGTH === 0 ? this.#start : this.saveAt(index - 1)
    this.list.push({ at, hash, delta: writeDelta(base, save) })
    this.#latest = { index, save }
  }

  saveAt(index: number): Uint8Array {
    const first = index - (index % CHAIN_LENGTH)
    const latest = this.#latest
    let known =
      latest && latest.index >= first && latest.index <= index
        ? latest
        : { index: first - 1, save: this.#start }
    while (known.index < index) {
      const { save, delta } = this.list[known.index + 1]
      known = { index: known.index + 1, save: save ?? applyDelta(known.save, delta as Uint8Array, reject) }
    }
    this.#latest = known
    return known.save
  }

  /** A chain of the keyframes up to a number of ticks. */
  upTo(ticks: number): KeyframeChain {
    const chain = new KeyframeChain(
      this.#start,
      this.list.filter(({ at }) => at <= ticks),
    )
    if (this.#latest && this.#latest.index < chain.list.length) chain.#latest = this.#latest
    return chain
  }

  /** A chain of every other keyframe, the last included unless it is the only one. */
  thinned(): KeyframeChain {
    const chain = new KeyframeChain(this.#start)
    const count = this.list.length
    for (let index = (count + 1) % 2; count > 1 && index < count; index += 2) {
      chain.add(this.list[index].at, this.list[index].hash, this.saveAt(index))
    }
    return chain
  }
}

const reject = (cause: string) => corrupt('replay', `a keyframe's delta is faulty: ${cause}`)
