import { malformed } from '../wire/bytes.js'
import { MAX_RUN_TICKS, MAX_RUNS, type Run, type Slice } from '../wire/packets.js'
import { type Entry, type EntryCodec, MAX_COMMAND_BYTES } from './entry.js'

/** A slice ends once it has this many bytes of frames. */
const SLICE_BYTES = 4096
/** Entries are forgotten this many at a time. */
const TRIM_STEP = 64

/** One seat's entries, tick after tick. It only grows at its end. */
export class Stream {
  /** The latest entry. */
  last: Entry
  #start: number
  readonly #entries: Entry[] = []
  readonly #codec: EntryCodec

  constructor(codec: EntryCodec, start: number) {
    this.#codec = codec
    this.#start = start
    this.last = codec.absent
  }

  /** The first tick that it has no entry for yet. */
  get end(): number {
    return this.#start + this.#entries.length
  }

  at(tick: number): Entry | undefined {
    return tick >= this.#start ? this.#entries[tick - this.#start] : undefined
  }

  push(entry: Entry): void {
    this.#entries.push(entry)
    this.last = entry
  }

  /** Takes the seat to be empty until a tick. */
  fillTo(end: number): void {
    while (this.end < end) this.push(this.#codec.absent)
  }

  /** Adds what is new in a slice, up to the tick `limit`. `admit` sees each entry first, and may throw. */
  extend({ first, runs }: Slice, admit: (entry: Entry) => void, limit = Infinity): void {
    if (first > this.end) malformed('it leaves out some ticks')
    let runEnd = first
    for (const { ticks, bytes } of runs) {
      runEnd = Math.min(limit, runEnd + ticks)
      while (this.end < runEnd) {
        const entry = this.#codec.read(bytes, this.last)
        admit(entry)
        this.push(entry)
      }
    }
  }

  /** As much as a packet holds, from a tick on. */
  slice(from: number): Slice {
    const first = Math.max(from, this.#start)
    const runs: Run[] = []
    let size = 0
    let run: Run | undefined
    for (let i = first - this.#start; i < this.#entries.length; i++) {
      const { bytes } = this.#entries[i]
      if (run?.bytes === bytes && run.ticks < MAX_RUN_TICKS) run.ticks++
      else if (size >= SLICE_BYTES || runs.length === MAX_RUNS) break
      // The longest commands fit in a packet only by themselves.
      else if (run && size + bytes.length > MAX_COMMAND_BYTES) break
      else {
        run = { ticks: 1, bytes }
        runs.push(run)
        size += bytes.length
      }
    }
    return { first, runs }
  }

  forgetBefore(tick: number): void {
    if (tick - this.#start >= TRIM_STEP) this.#start += this.#entries.splice(0, tick - this.#start).length
  }
}

/** The first tick for which some stream has no entry. */
export function commonEnd(streams: readonly Stream[]): number {
  let end = Infinity
  for (const stream of streams) end = Math.min(end, stream.end)
  return end
}
