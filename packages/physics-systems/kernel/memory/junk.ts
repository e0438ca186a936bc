// What the checked build overwrites scratch and caches with. `step/junk.ts` says when.

import { reserve } from './declare'
import { Bytes } from './list'

@unmanaged
class Junk {
  round!: u32
}

const junk = reserve<Junk>()

/** Moves on to another kind of junk. */
export function varyJunk(): void {
  junk.round++
}

export function junkBytes(start: usize, size: i32): void {
  // As floats, these are NaN, a huge number and an ordinary one.
  const kind = junk.round % 3
  memory.fill(start, kind === 0 ? 0xff : kind === 1 ? 0x7f : 0x42, size)
}

/** Fills what was in use and some way past it, and leaves a wrong length. */
export function junkList(list: Bytes): void {
  junkBytes(list.data, min(list.byteLength + 1024, list.byteCapacity))
  list.byteLength = min(48, list.byteCapacity)
}
