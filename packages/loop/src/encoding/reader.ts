import { FILE_LIMITS, VALUE_LIMITS } from '../state/check-plain.js'
import { type Fields, type PlainData, setOwn } from '../state/plain-data.js'
import { bytesOf, createArray, elementSizeOf, type TypedArray } from '../state/typed-arrays.js'
import { ByteReader, copyBytes } from './bytes.js'
import * as tags from './tags.js'

/** Text is put together from pieces of this many code units, which any engine takes as arguments. */
const TEXT_PIECE = 4096
/** A run of this many bytes is filled in last, so that bytes which are refused never cost the memory that they claim. */
const LONG_RUN_BYTES = 1024

/**
 * Reads the one value that `writeValue` wrote, and trusts none of it. `reject` is given the cause, and throws. Time and
 * memory follow the number of bytes, but for the typed arrays, which hold at most `maxArrayBytes` together.
 */
export function readValue(
  bytes: Uint8Array,
  reject: (cause: string) => never,
  maxArrayBytes = tags.MAX_ARRAY_BYTES,
): PlainData {
  return new ValueReader(bytes, reject).read(maxArrayBytes)
}

/** Repeats the element of `size` bytes at `start` up to `end`, doubling what is there each time. */
function fillRun(bytes: Uint8Array, size: number, start: number, end: number): void {
  let at = start + size
  for (const stop = Math.min(end, start + 32); at < stop; at++) bytes[at] = bytes[at - size]
  for (; at < end; at += at - start) bytes.copyWithin(at, start, Math.min(at, start + end - at))
}

class ValueReader extends ByteReader {
  readonly #texts: string[] = []
  readonly #longRuns: Parameters<typeof fillRun>[] = []
  #arrayBytes = 0
  #maxArrayBytes = 0

  read(maxArrayBytes: number): PlainData {
    this.#maxArrayBytes = maxArrayBytes
    const value = this.#value(this.byte(), 0)
    this.finish()
    for (const run of this.#longRuns) fillRun(...run)
    return value as PlainData
  }

  /** `depth` counts the containers around the value. */
  #value(tag: number, depth: number): PlainData | undefined {
    switch (tag) {
      case tags.NULL:
        return null
      case tags.UNDEFINED:
        return undefined
      case tags.FALSE:
      case tags.TRUE:
        return tag === tags.TRUE
      case tags.INTEGER:
        return this.varint()
      case tags.NEGATIVE_INTEGER:
        return -this.varint()
      case tags.FLOAT32:
        return this.float32()
      case tags.FLOAT64:
        return this.float64()
      case tags.NEW_TEXT:
        return this.#newText()
      case tags.KNOWN_TEXT:
        return this.#texts[this.varint()] ?? this.reject('it refers to text that it does not hold')
      case tags.LIST:
        return this.#list(this.#inside(depth))
      case tags.OBJECT:
        return this.#record({}, this.#inside(depth))
      case tags.BARE_OBJECT:
        return this.#record(Object.create(null), this.#inside(depth))
      default:
        return this.#typedArray(tag)
    }
  }

  #inside(depth: number): number {
    return depth < FILE_LIMITS.depth
      ? depth + 1
      : this.reject(`a value in it is over ${VALUE_LIMITS.depth} deep`)
  }

  /** A number of things that take at least a byte each. */
  #count(): number {
    const count = this.varint()
    return count <= this.left ? count : this.reject(`it claims ${count} items, more than it has bytes`)
  }

  #newText(): string {
    let text = ''
    for (let left = this.#count(); left > 0; left -= TEXT_PIECE) {
      const units = []
      for (let i = Math.min(left, TEXT_PIECE); i > 0; i--) units.push(this.varint(0xffff))
      text += String.fromCharCode(...units)
    }
    this.#texts.push(text)
    return text
  }

  #list(depth: number): PlainData {
    const items: unknown[] = []
    const count = this.#count()
    for (let i = 0; i < count; i++) {
      const tag = this.byte()
      if (tag !== tags.HOLE) items[i] = this.#value(tag, depth)
    }
    if (items.length < count) items.length = count
    return items as PlainData[]
  }

  #record(record: Fields, depth: number): PlainData {
    for (let left = this.#count(); left > 0; left--) {
      const key = this.#value(this.byte(), depth)
      if (typeof key !== 'string') return this.reject('a key in it is not text')
      setOwn(record, key, this.#value(this.byte(), depth))
    }
    return record
  }

  #typedArray(tag: number): TypedArray {
    const type = tag - tags.TYPED_ARRAY
    const size = elementSizeOf(type) ?? this.reject(`no value begins with the byte ${tag}`)
    const length = this.varint()
    const total = length * size
    this.#arrayBytes += total
    if (this.#arrayBytes > this.#maxArrayBytes) {
      this.reject(`it claims ${this.#arrayBytes} bytes of arrays, and the limit is ${this.#maxArrayBytes}`)
    }
    const array = createArray(type, length)
    const bytes = bytesOf(array)
    for (let start = 0, end = 0; start < total; start = end) {
      const header = this.varint()
      const isRun = header % 2 === 1
      end = start + Math.floor(header / 2) * size
      if (end === start || end > total) this.reject('the parts of an array do not add up')
      const given = isRun ? size : end - start
      const from = this.skip(given)
      copyBytes(bytes, start, this.source, from, from + given)
      if (!isRun || isZero(bytes, start, size)) continue
      if (end - start < LONG_RUN_BYTES) fillRun(bytes, size, start, end)
      else this.#longRuns.push([bytes, size, start, end])
    }
    return array
  }
}

/** A run of zeros needs no filling, as a new array has them already. */
function isZero(bytes: Uint8Array, start: number, size: number): boolean {
  for (let at = start; at < start + size; at++) if (bytes[at] !== 0) return false
  return true
}
