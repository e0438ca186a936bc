import { CHECKED, reserve, THREADED } from './declare'
import { aligned, enlarge, release, runOutOfMemory } from './heap'
import { clearBytes } from './records'
import { abandonPieces, askForRoom, isWorker } from './workers'

/** How many bytes a list that grows is to leave free. */
@unmanaged
class Headroom {
  /** With less, it takes little more than it needs. */
  wanted!: u64
  /** With less, it fails. */
  required!: u64
}

export const headroom = reserve<Headroom>()

/**
 * Growable storage in linear memory. Growth moves the contents, so records refer to each other by index,
 * and a pointer from `at` is good only until its list next grows.
 */
@unmanaged
export class Bytes {
  data!: usize
  byteLength!: i32
  byteCapacity!: i32

  static leastCapacity(byteLength: i32): usize {
    return aligned(byteLength + (byteLength >> 3) + 256)
  }

  get isEmpty(): bool {
    return this.byteLength === 0
  }

  clear(): void {
    this.byteLength = 0
  }

  /** Gives its memory back, and leaves it empty. */
  free(): void {
    release(this.data, this.byteCapacity)
    this.data = 0
    this.byteLength = 0
    this.byteCapacity = 0
  }

  /** Makes sure that it can reach this length with no more memory. */
  reserveBytes(byteLength: i32): void {
    if (byteLength > this.byteCapacity) this.grow(byteLength)
  }

  /** Bytes that this adds hold whatever was there before. */
  resizeBytes(byteLength: i32): void {
    this.reserveBytes(byteLength)
    this.byteLength = byteLength
  }

  /** Bytes that this adds are zero. Never shrinks. */
  extendBytes(byteLength: i32): void {
    const old = this.byteLength
    if (byteLength <= old) return
    this.resizeBytes(byteLength)
    clearBytes(this.data + old, byteLength - old)
  }

  append(other: Bytes): void {
    const old = this.byteLength
    this.resizeBytes(old + other.byteLength)
    memory.copy(this.data + old, other.data, other.byteLength)
  }

  copyFrom(other: Bytes): void {
    this.clear()
    this.append(other)
  }

  /** If memory runs out, the list is as it was. */
  protected grow(needed: i32): void {
    if (THREADED && isWorker()) {
      askForRoom(changetype<usize>(this), needed)
      return
    }
    const least = Bytes.leastCapacity(needed)
    const wanted = max(headroom.wanted - min(headroom.wanted, least), headroom.required)
    if (this.tryGrow(aligned(needed + (needed >> 1) + 256), wanted)) return
    if (this.tryGrow(least, headroom.required)) return
    if (THREADED) abandonPieces()
    runOutOfMemory()
  }

  private tryGrow(capacity: usize, spared: u64): bool {
    if (capacity > usize(i32.MAX_VALUE)) return false
    const data = enlarge(this.data, this.byteCapacity, capacity, spared)
    if (data === 0) return false
    this.data = data
    this.byteCapacity = i32(capacity)
    return true
  }
}

/** A list of structs. */
@unmanaged
export class List<T> extends Bytes {
  get length(): i32 {
    return u32(this.byteLength) / u32(offsetof<T>())
  }

  at(index: i32): T {
    if (CHECKED) assert(u32(index) < u32(this.length), 'an index is outside its list')
    return changetype<T>(this.data + index * offsetof<T>())
  }

  resize(length: i32): void {
    this.resizeBytes(length * offsetof<T>())
  }

  /** Appends a record, whose fields the caller must all set. */
  // @inline
  add(): T {
    const offset = this.byteLength
    if (offset + i32(offsetof<T>()) > this.byteCapacity) this.grow(offset + offsetof<T>())
    this.byteLength = offset + offsetof<T>()
    return changetype<T>(this.data + offset)
  }

  /** Appends a record with every field zero. */
  addBlank(): T {
    return clearRecord(this.add())
  }
}

/** A list of numbers. */
@unmanaged
export class Values<T> extends Bytes {
  get length(): i32 {
    return this.byteLength >> alignof<T>()
  }

  at(index: i32): T {
    if (CHECKED) assert(u32(index) < u32(this.length), 'an index is outside its list')
    return load<T>(this.data + index * sizeof<T>())
  }

  set(index: i32, value: T): void {
    if (CHECKED) assert(u32(index) < u32(this.length), 'an index is outside its list')
    store<T>(this.data + index * sizeof<T>(), value)
  }

  resize(length: i32): void {
    this.resizeBytes(length * sizeof<T>())
  }

  /** Values that this adds are zero. Never shrinks. */
  extend(length: i32): void {
    if (length > this.length) this.extendBytes(length * sizeof<T>())
  }

  // @inline
  push(value: T): void {
    const offset = this.byteLength
    if (offset + i32(sizeof<T>()) > this.byteCapacity) this.grow(offset + sizeof<T>())
    this.byteLength = offset + sizeof<T>()
    store<T>(this.data + offset, value)
  }

  pop(): T {
    if (CHECKED) assert(!this.isEmpty, 'an empty list is popped')
    this.byteLength -= sizeof<T>()
    return load<T>(this.data + this.byteLength)
  }
}

/** Several lists of numbers. Each begins empty. */
@unmanaged
export class Lists<T> extends Bytes {
  /** Never shrinks, so that each list keeps its memory. */
  extend(length: i32): void {
    this.extendBytes(length * offsetof<Bytes>())
  }

  at(index: i32): Values<T> {
    if (CHECKED) assert(index * i32(offsetof<Bytes>()) < this.byteLength, 'an index is outside its lists')
    return changetype<Values<T>>(this.data + index * offsetof<Bytes>())
  }
}

// `memory.copy` and `memory.fill` call out of wasm, which costs more than a record's worth of stores.
// These two are for records of 16 bytes or more: the last store overlaps the one before.

export function copyRecord<T>(target: T, source: T): void {
  const last = offsetof<T>() - 16
  for (let offset: usize = 0; offset < last + 16; offset += 16) {
    const at = min(offset, last)
    v128.store(changetype<usize>(target) + at, v128.load(changetype<usize>(source) + at))
  }
}

export function clearRecord<T>(record: T): T {
  const last = offsetof<T>() - 16
  for (let offset: usize = 0; offset < last + 16; offset += 16) {
    v128.store(changetype<usize>(record) + min(offset, last), i32x4.splat(0))
  }
  return record
}
