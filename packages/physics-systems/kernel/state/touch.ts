import { LIST_SIZE, List } from '../memory/list'

/** Two colliders that touch, through one pair of pieces or several. */
@unmanaged
export class Touch {
  /** The colliders' serials, the lower in the high half. 0 marks a free entry. */
  key!: u64
  /** How many contacts and pending releases hold it. */
  holders!: i32
  /** The last step in which it raised a hit, so that a box landing on two tiles raises one. */
  hitStep!: i32
}

/** Open addressing with linear probing. Its length is 0 or a power of two. */
export const touchTable = changetype<List<Touch>>(memory.data(LIST_SIZE, 16))

/** A hold on a touch that has been let go. It names the colliders itself, as they may be gone by the time. */
@unmanaged
export class Release {
  refA!: f64
  refB!: f64
  serialA!: u32
  serialB!: u32
  colliderA!: i32
  colliderB!: i32
  aSenses!: i32
  bSenses!: i32
}

/**
 * Releases wait for the end of the step, so that a touch which passes from one pair of pieces to another, or
 * survives an edit, does not end and begin again.
 */
export const releases = changetype<List<Release>>(memory.data(LIST_SIZE, 16))

export function keyOf(serialA: u32, serialB: u32): u64 {
  return (u64(min(serialA, serialB)) << 32) | u64(max(serialA, serialB))
}
