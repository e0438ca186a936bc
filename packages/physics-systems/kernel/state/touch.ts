import { state } from '../memory/declare'
import { List } from '../memory/list'
import { Table } from '../memory/table'

/** Two colliders that touch, through one pair of pieces or several. */
@unmanaged
export class Touch {
  /** The colliders' serials, of which A's is the lower. Both are 0 in a free entry. */
  serialB!: u32
  serialA!: u32
  /** How many contacts and pending releases hold it. */
  holders!: i32
  /** The last step in which it raised a hit, so that a box landing on two tiles raises one. */
  hitStep!: i32

  /** Both serials as one number, as `keyOf` gives it. */
  get key(): u64 {
    return load<u64>(changetype<usize>(this))
  }

  set key(key: u64) {
    store<u64>(changetype<usize>(this), key)
  }
}

/** Open addressing with linear probing. Its length is 0 or a power of two. */
export const touchTable = state<Table<Touch>>()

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
export const releases = state<List<Release>>()

export function keyOf(serialA: u32, serialB: u32): u64 {
  return (u64(min(serialA, serialB)) << 32) | u64(max(serialA, serialB))
}
