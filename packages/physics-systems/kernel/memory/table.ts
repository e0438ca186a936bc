import { BitSet } from './bit-set'
import { CHECKED } from './declare'
import { Bytes, clearRecord } from './list'

/** A list of state that notes which of its records are written, so that a snapshot need copy only those. */
@unmanaged
export class Tracked extends Bytes {
  protected roomForEdited!: v128

  /** The records that may have been written, added or dropped since history last looked. */
  get edited(): BitSet {
    return changetype<BitSet>(changetype<usize>(this) + offsetof<Tracked>('roomForEdited'))
  }

  /** Records that this adds are zero. */
  setRecordCount(count: i32, recordSize: i32): void {
    const old = this.byteLength / recordSize
    this.edited.insertRange(min(old, count), max(old, count))
    this.extendBytes(count * recordSize)
    this.byteLength = count * recordSize
  }
}

/** A tracked list of structs. Read a record through `at`, and write it through `edit`. */
@unmanaged
export class Table<T> extends Tracked {
  get length(): i32 {
    return u32(this.byteLength) / u32(offsetof<T>())
  }

  at(index: i32): T {
    if (CHECKED) assert(u32(index) < u32(this.length), 'an index is outside its table')
    return changetype<T>(this.data + index * offsetof<T>())
  }

  /** What `at` gives, for an index in each lane. */
  // @inline
  addressesOf(indices: v128): v128 {
    if (CHECKED)
      assert(i32x4.all_true(i32x4.lt_u(indices, i32x4.splat(this.length))), 'an index is outside its table')
    return i32x4.add(i32x4.splat(i32(this.data)), i32x4.mul(indices, i32x4.splat(offsetof<T>())))
  }

  edit(index: i32): T {
    this.edited.insert(index)
    return this.at(index)
  }

  /** Makes the record at `index` exist, with every field zero. */
  create(index: i32): T {
    this.extend(index + 1)
    return clearRecord(this.edit(index))
  }

  /** Records that this adds are zero. Never shrinks. */
  extend(length: i32): void {
    if (length > this.length) this.setRecordCount(length, offsetof<T>())
  }

  /** Never grows. */
  truncate(length: i32): void {
    if (length < this.length) this.setRecordCount(length, offsetof<T>())
  }
}

export const PAGE_BYTES = 512

/** Tracked bytes with no structure of their own. A record is a page. */
@unmanaged
export class Pages extends Tracked {
  /** Notes a write to the bytes from `start` up to `end`. */
  editBytes(start: i32, end: i32): void {
    this.edited.insertRange(start / PAGE_BYTES, pagesFor(end))
  }

  /** Grows or shrinks to the fewest pages that hold this many bytes. */
  fit(byteLength: i32): void {
    this.setRecordCount(pagesFor(byteLength), PAGE_BYTES)
  }
}

function pagesFor(byteLength: i32): i32 {
  return (byteLength + PAGE_BYTES - 1) / PAGE_BYTES
}
