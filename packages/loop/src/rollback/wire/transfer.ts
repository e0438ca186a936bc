import { readValue } from '../../encoding/reader.js'
import { writeValue } from '../../encoding/writer.js'
import { malformed, Violation } from './bytes.js'
import { CHUNK_SIZE, type Chunk, MAX_CHUNKS, MAX_WANTED } from './packets.js'

/** The number of the transfer that lets a player in. */
export const WELCOME = 0
/** The number of the one that shows a player how it has desynced. */
export const EVIDENCE = 1

export interface Welcome {
  player: number
  maxPrediction: number
  save: Uint8Array
}

export interface Evidence {
  /** The tick whose result differs. */
  tick: number
  /** The referee's state after it. */
  save: Uint8Array
  replay: Uint8Array<ArrayBuffer>
}

/** Milliseconds after which a chunk that is still wanted is sent again. */
const RESEND_AFTER = 200
const MAX_BYTES = MAX_CHUNKS * CHUNK_SIZE

/** Sends what is too large for a packet, in the chunks that the other side asks for. Too much is a `Violation`. */
export class Upload {
  /** The first chunk tells the other side how many there are. */
  wanted: readonly number[] = [0]
  readonly #bytes: Uint8Array
  readonly #sentAt: number[]

  constructor(
    readonly transfer: number,
    content: Welcome | Evidence,
  ) {
    // The files in it have runs of their own.
    this.#bytes = writeValue('a transfer', content, { runs: false })
    if (this.#bytes.length > MAX_BYTES) {
      throw new Violation(`the game has ${this.#bytes.length} bytes to send, and the limit is ${MAX_BYTES}`)
    }
    this.#sentAt = Array(Math.ceil(this.#bytes.length / CHUNK_SIZE)).fill(-Infinity)
  }

  *due(now: number): Generator<Chunk> {
    for (const index of this.wanted) {
      if (!(now - this.#sentAt[index] >= RESEND_AFTER)) continue
      this.#sentAt[index] = now
      const bytes = this.#bytes.subarray(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE)
      yield { type: 'chunk', transfer: this.transfer, count: this.#sentAt.length, index, bytes }
    }
  }
}

export class Download {
  readonly transfer: number
  readonly #chunks: (Uint8Array | undefined)[]
  #missing: number

  constructor({ transfer, count }: Chunk) {
    this.transfer = transfer
    this.#chunks = Array(count).fill(undefined)
    this.#missing = count
  }

  get wanted(): number[] {
    const wanted = []
    for (let i = 0; i < this.#chunks.length && wanted.length < MAX_WANTED; i++) {
      if (!this.#chunks[i]) wanted.push(i)
    }
    return wanted
  }

  /** Returns the content once it is whole. Its shape is yet to be checked. */
  add({ count, index, bytes }: Chunk): unknown {
    if (count !== this.#chunks.length) malformed('a transfer has changed its size')
    if (this.#chunks[index]) return undefined
    this.#chunks[index] = new Uint8Array(bytes)
    if (--this.#missing > 0) return undefined
    const chunks = this.#chunks as Uint8Array[]
    const whole = new Uint8Array((count - 1) * CHUNK_SIZE + chunks[count - 1].length)
    for (let i = 0; i < count; i++) whole.set(chunks[i], i * CHUNK_SIZE)
    return readValue(whole, malformed, whole.length) ?? malformed('a transfer is empty')
  }
}
