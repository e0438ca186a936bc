/**
 * Reads a record into the processor's cache. Called for many records in a row before the work on any, it has the
 * processor wait for all of them at once. Wasm has no instruction for this, so the caller must store the result
 * somewhere, or the compiler would drop the reads.
 */
export function prefetch<T>(record: T): i32 {
  const start = changetype<usize>(record)
  return load<i32>(start) | load<i32>(start + offsetof<T>() / 2) | load<i32>(start + offsetof<T>() - 4)
}
