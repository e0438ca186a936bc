import { FILE_LIMITS, VALUE_LIMITS } from '../state/check-plain.js'
import { type Fields, type PlainData, setOwn } from '../state/plain-data.js'
import { createArray, elementSizeOf, type TypedArray } from '../state/typed-arrays.js'
import { ByteReader } from './bytes.js'
import { readElements, skipElements } from './runs.js'
import * as tags from './tags.js'

/** Text is put together from pieces of this many code units, which any engine takes as arguments. */
const TEXT_PIECE = 4096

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

class ValueReader extends ByteReader {
  readonly #texts: string[] = []
  /** Typed arrays are filled last, so that bytes which are refused never touch the memory that their runs claim. */
  readonly #unfilled: { array: TypedArray; start: number }[] = []
  #arrayBytes = 0
  #maxArrayBytes = 0

  read(maxArrayBytes: number): PlainData {
    this.#maxArrayBytes = maxArrayBytes
    const value = this.#value(this.byte(), 0)
    this.finish()
    for (const { array, start } of this.#unfilled) readElements(this.seek(start), array)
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
    this.#arrayBytes += length * size
    if (this.#arrayBytes > this.#maxArrayBytes) {
      this.reject(`it claims ${this.#arrayBytes} bytes of arrays, and the limit is ${this.#maxArrayBytes}`)
    }
    const start = this.position
    skipElements(this, length, size)
    const array = createArray(type, length)
    this.#unfilled.push({ array, start })
    return array
  }
}
