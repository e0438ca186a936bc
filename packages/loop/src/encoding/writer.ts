import { fail } from '../checks.js'
import { checkPlain, FILE_LIMITS } from '../state/check-plain.js'
import { type Fields, isBare } from '../state/plain-data.js'
import { arrayTypeOf, bytesOf, type TypedArray, viewOf } from '../state/typed-arrays.js'
import { ByteWriter } from './bytes.js'
import * as tags from './tags.js'

export interface WriteOptions {
  /** Whether repeats in a typed array are written as runs. Default: true. */
  runs?: boolean
}

/** Plain data as bytes, in a view on a larger buffer. `name` says what the value is, for errors. */
export function writeValue(name: string, value: unknown, { runs = true }: WriteOptions = {}): Uint8Array {
  checkPlain(name, value, FILE_LIMITS)
  const writer = new ValueWriter(runs)
  writer.value(value)
  return writer.written
}

class ValueWriter extends ByteWriter {
  readonly #hasRuns: boolean
  readonly #texts = new Map<string, number>()
  /** The keys that lead to the value being written, for errors. */
  readonly #path: (string | number)[] = []
  #arrayBytes = 0

  constructor(hasRuns: boolean) {
    super()
    this.#hasRuns = hasRuns
  }

  value(value: unknown): void {
    if (typeof value === 'number') this.#number(value)
    else if (typeof value === 'string') this.#text(value)
    else if (typeof value === 'boolean') this.byte(value ? tags.TRUE : tags.FALSE)
    else if (!value) this.byte(value === null ? tags.NULL : tags.UNDEFINED)
    else if (Array.isArray(value)) this.#list(value)
    else if (ArrayBuffer.isView(value)) this.#typedArray(value as TypedArray)
    else this.#record(value as Fields)
  }

  #child(key: string | number, value: unknown): void {
    this.#path.push(key)
    this.value(value)
    this.#path.pop()
  }

  #number(value: number): void {
    if (Number.isSafeInteger(value) && !Object.is(value, -0)) {
      this.byte(value < 0 ? tags.NEGATIVE_INTEGER : tags.INTEGER).varint(Math.abs(value))
    } else if (Object.is(Math.fround(value), value)) this.byte(tags.FLOAT32).float32(value)
    else this.byte(tags.FLOAT64).float64(value)
  }

  /** By code unit, since UTF-8 cannot hold half of a surrogate pair. */
  #text(text: string): void {
    const known = this.#texts.get(text)
    if (known !== undefined) {
      this.byte(tags.KNOWN_TEXT).varint(known)
      return
    }
    this.#texts.set(text, this.#texts.size)
    this.byte(tags.NEW_TEXT).varint(text.length)
    for (let i = 0; i < text.length; i++) this.varint(text.charCodeAt(i))
  }

  #list(list: unknown[]): void {
    this.byte(tags.LIST).varint(list.length)
    for (let i = 0; i < list.length; i++) {
      if (i in list) this.#child(i, list[i])
      else this.byte(tags.HOLE)
    }
  }

  #record(record: Fields): void {
    const keys = Object.keys(record)
    this.byte(isBare(record) ? tags.BARE_OBJECT : tags.OBJECT).varint(keys.length)
    for (const key of keys) {
      this.#text(key)
      this.#child(key, record[key])
    }
  }

  #typedArray(array: TypedArray): void {
    this.#arrayBytes += array.byteLength
    if (this.#arrayBytes > tags.MAX_ARRAY_BYTES) {
      fail(
        `${this.#path.join('.')} takes a file's typed arrays past their limit of ${tags.MAX_ARRAY_BYTES} bytes`,
      )
    }
    this.byte(tags.TYPED_ARRAY + arrayTypeOf(array)).varint(array.length)
    const size = array.BYTES_PER_ELEMENT
    const bytes = bytesOf(array)
    const view = viewOf(array)
    const total = bytes.length
    for (let written = 0; written < total; ) {
      const start = this.#hasRuns ? startOfRun(view, total, size, written) : total
      if (start > written) this.varint((2 * (start - written)) / size).raw(bytes, written, start)
      if (start === total) return
      written = endOfRun(view, total, size, start)
      this.varint((2 * (written - start)) / size + 1).raw(bytes, start, start + size)
    }
  }
}

// In a run, each byte equals the one an element before it. That holds for elements of any size, so both searches go
// four bytes at a time. They count in bytes, of which the view has `total` and an element has `size`.

/** Where the next run starts, or `total`. A run saves at least four bytes, as a shorter one costs more than it saves. */
function startOfRun(view: DataView, total: number, size: number, from: number): number {
  const last = total - size - Math.max(size, 4)
  for (let at = from; at <= last; at += size) {
    if (view.getInt32(at, true) !== view.getInt32(at + size, true)) continue
    if (size < 8 || view.getInt32(at + 4, true) === view.getInt32(at + 12, true)) return at
  }
  return total
}

function endOfRun(view: DataView, total: number, size: number, start: number): number {
  let at = start + size
  while (at + 4 <= total && view.getInt32(at, true) === view.getInt32(at - size, true)) at += 4
  while (at < total && view.getUint8(at) === view.getUint8(at - size)) at++
  return at - (at % size)
}
