import { scratch } from './declare'

@unmanaged
class Sink {
  word!: i32
}

const sink = scratch<Sink>()

/**
 * Reads both ends of a record into the cache, as wasm has no prefetch. Called for many records in a row before the
 * work on any, it has the processor wait for all of them at once.
 */
export function warm<T>(record: T): void {
  const start = changetype<usize>(record)
  sink.word = load<i32>(start) | load<i32>(start + offsetof<T>() / 2) | load<i32>(start + offsetof<T>() - 4)
}
