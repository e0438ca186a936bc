import { fail } from '../checks.js'
import { checkPlain, FILE_LIMITS } from '../state/check-plain.js'
import { type Fields, isBare, showPath } from '../state/plain-data.js'
import { arrayTypeOf, type TypedArray } from '../state/typed-arrays.js'
import { ByteWriter } from './bytes.js'
import { writeElements } from './runs.js'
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
        `${showPath(this.#path)} takes a file's typed arrays past their limit of ${tags.MAX_ARRAY_BYTES / 2 ** 20} MiB`,
      )
    }
    this.byte(tags.TYPED_ARRAY + arrayTypeOf(array)).varint(array.length)
    writeElements(this, array, this.#hasRuns)
  }
}
