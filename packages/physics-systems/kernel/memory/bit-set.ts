import { Values } from './list'

/** A set of indices. It is walked in ascending order, so its history leaves no trace. */
@unmanaged
export class BitSet extends Values<u64> {
  has(index: i32): bool {
    return index >> 6 < this.length && (this.at(index >> 6) & bitOf(index)) !== 0
  }

  // @inline
  insert(index: i32): void {
    if (index >> 6 >= this.length) this.extend((index >> 6) + 1)
    this.set(index >> 6, this.at(index >> 6) | bitOf(index))
  }

  remove(index: i32): void {
    if (index >> 6 < this.length) this.set(index >> 6, this.at(index >> 6) & ~bitOf(index))
  }

  include(index: i32, isMember: bool): void {
    if (isMember) this.insert(index)
    else this.remove(index)
  }

  /** Inserts the indices from `start` up to `end`. */
  insertRange(start: i32, end: i32): void {
    for (let index = start; index < end; index++) this.insert(index)
  }

  insertAll(other: BitSet): void {
    this.extend(other.length)
    const target = this.data
    const source = other.data
    for (let offset = 0, end = other.byteLength; offset < end; offset += 8)
      store<u64>(target + offset, load<u64>(target + offset) | load<u64>(source + offset))
  }

  get count(): i32 {
    let count = 0
    for (let word = 0, end = this.length; word < end; word++) count += i32(popcnt(this.at(word)))
    return count
  }

  /** Replaces the contents of `target` with the members, and returns their number. */
  listInto(target: Values<i32>): i32 {
    target.resize(this.length * 64)
    let count = 0
    const words = this.data
    const members = target.data
    for (let word = 0, end = this.length; word < end; word++) {
      let bits = load<u64>(words + word * 8)
      if (bits === u64.MAX_VALUE) {
        storeRun(members + count * 4, word * 64)
        count += 64
      } else
        for (; bits !== 0; bits &= bits - 1) store<i32>(members + count++ * 4, word * 64 + i32(ctz(bits)))
    }
    target.resize(count)
    return count
  }
}

/** The indices in use in a list of records. The lowest free one is taken first, and 0, "none", never is. */
@unmanaged
export class Slots extends BitSet {
  /** No word before this one has a free slot. It is a hint and not state: 0 is always right. */
  firstOpenWord!: i32

  /** One more than the highest slot in use. */
  get end(): i32 {
    let word = this.length - 1
    while (word >= 0 && this.at(word) === 0) word--
    return word < 0 ? 1 : word * 64 + 64 - i32(clz(this.at(word)))
  }

  /** The slot that `take` would give. */
  get nextFree(): i32 {
    let word = this.firstOpenWord
    while (this.freeBits(word) === 0) word++
    this.firstOpenWord = word
    return word * 64 + i32(ctz(this.freeBits(word)))
  }

  take(): i32 {
    const slot = this.nextFree
    this.insert(slot)
    return slot
  }

  release(slot: i32): void {
    this.remove(slot)
    this.firstOpenWord = min(this.firstOpenWord, slot >> 6)
  }

  private freeBits(word: i32): u64 {
    const used: u64 = word < this.length ? this.at(word) : 0
    return ~(word === 0 ? used | 1 : used)
  }
}

/** Writes the 64 integers from `first` on. */
// @inline
function storeRun(address: usize, first: i32): void {
  let four = i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3))
  for (let offset = 0; offset < 256; offset += 16, four = i32x4.add(four, i32x4.splat(4)))
    v128.store(address + offset, four)
}

function bitOf(index: i32): u64 {
  return u64(1) << u64(index)
}
