// A processor works on several turns of a loop at once, but only if each is short. In a long turn it mostly waits for one
// result after another. So the hottest tasks take their items a batch at a time, and go over each batch in several short loops.

import { allocateScratchBytes } from './allocate'

/** Few enough that their records stay in the processor's nearest cache from one loop to the next. `moveSteppedBodies` allows no more. */
export const BATCH = 16

/** Scratch in which one loop over a batch leaves a struct for each item, for the next loop to read. */
@unmanaged
export class Batch<T> {
  /** `item` is the item's index in its task. */
  at(item: i32): T {
    return changetype<T>(changetype<usize>(this) + (u32(item) % BATCH) * offsetof<T>())
  }
}

export function allocateBatch<T>(): Batch<T> {
  return changetype<Batch<T>>(allocateScratchBytes(BATCH * offsetof<T>()))
}
