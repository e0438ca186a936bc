import type { ArrayCopier } from './copy-plain.js'
import { copyArray, haveSameBits, isAlike, type TypedArray } from './typed-arrays.js'

/** A smaller array is copied, which costs less than keeping track of it. */
const MIN_SHARED_BYTES = 4096

/** For each live array, the copy that it was last copied to or from. Either may have changed since. */
const lastCopies = /* @__PURE__ */ new WeakMap<TypedArray, TypedArray>()
/** The copies that more than one snapshot has held. They are never written to again. */
const shared = /* @__PURE__ */ new WeakSet<TypedArray>()

/** Copies a live array for a snapshot. A large one that has not changed is shared with the snapshot before. */
export const snapshotArray: ArrayCopier = (live, reuse) => {
  if (live.byteLength < MIN_SHARED_BYTES) return copyArray(live, reuse)
  const last = lastCopies.get(live)
  if (isAlike(live, last) && haveSameBits(live, last)) {
    if (last !== reuse) shared.add(last)
    return last
  }
  const copy = copyArray(live, shared.has(reuse as TypedArray) ? undefined : reuse)
  lastCopies.set(live, copy)
  return copy
}

/** Makes a live array from a snapshot's, so that the next snapshot can share that one. */
export const restoreArray: ArrayCopier = (copy) => {
  const live = copyArray(copy)
  if (live.byteLength >= MIN_SHARED_BYTES) lastCopies.set(live, copy)
  return live
}
