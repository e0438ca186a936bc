import { fail, refuse } from '../../checks.js'
import type { TypedColumn } from '../../ecs/components.js'
import { isRecord } from '../../state/plain-data.js'
import * as tags from './tags.js'

/** Shorter runs cost more than they save. */
const MIN_RUN_BYTES = 4

/** Writes plain data as bytes. */
export class Writer {
  #bytes = new Uint8Array(4096)
  #view = new DataView(this.#bytes.buffer)
  #length = 0
  #arrayBytes = 0
  readonly #texts = new Map<string, number>()
  /** The keys that lead to the value being written, for errors. */
  readonly #path: (string | number)[] = []

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#length)
  }

  value(value: unknown): void {
    if (value === null || value === undefined) this.#whole(tags.NULL)
    else if (typeof value === 'boolean') this.#whole(value ? tags.TRUE : tags.FALSE)
    else if (typeof value === 'number') this.#number(value)
    else if (typeof value === 'string') this.#text(value)
    else if (Array.isArray(value)) {
      this.#tagged(tags.LIST, value.length)
      for (let i = 0; i < value.length; i++) this.#child(i, value[i])
    } else if (isRecord(value)) {
      const keys = Object.keys(value).filter((key) => value[key] !== undefined)
      this.#tagged(tags.OBJECT, keys.length)
      for (const key of keys) {
        if (key === '__proto__') fail(`${this.#path.join('.')} has the key __proto__, which no file may hold`)
        this.#text(key)
        this.#child(key, value[key])
      }
    } else {
      const type = tags.ARRAY_TYPES.findIndex((Type) => value instanceof Type)
      if (type < 0) refuse(this.#path.join('.'), 'plain data', value)
      this.#typedArray(type, value as TypedColumn)
    }
  }

  #child(key: string | number, value: unknown): void {
    if (this.#path.push(key) > tags.MAX_DEPTH) {
      fail(`${this.#path.slice(0, 4).join('.')} holds a cycle, or is over ${tags.MAX_DEPTH} deep`)
    }
    this.value(value)
    this.#path.pop()
  }

  /** Makes room, and returns where it starts. */
  #claim(size: number): number {
    const start = this.#length
    this.#length += size
    if (this.#length > this.#bytes.length) {
      const old = this.#bytes
      this.#bytes = new Uint8Array(2 * this.#length)
      this.#bytes.set(old)
      this.#view = new DataView(this.#bytes.buffer)
    }
    return start
  }

  /** Seven bits a byte, the lowest first. The top bit says that more follow. */
  #whole(value: number): void {
    let rest = value
    do {
      const at = this.#claim(1)
      this.#bytes[at] = (rest % 128) + (rest >= 128 ? 128 : 0)
      rest = Math.floor(rest / 128)
    } while (rest > 0)
  }

  #tagged(tag: number, value: number): void {
    this.#whole(tag)
    this.#whole(value)
  }

  #number(value: number): void {
    if (Number.isSafeInteger(value) && !Object.is(value, -0)) {
      this.#tagged(value < 0 ? tags.NEGATIVE_WHOLE : tags.WHOLE, Math.abs(value))
      return
    }
    const isShort = Object.is(Math.fround(value), value)
    this.#whole(isShort ? tags.FLOAT32 : tags.FLOAT64)
    const at = this.#claim(isShort ? 4 : 8)
    if (isShort) this.#view.setFloat32(at, value, true)
    else this.#view.setFloat64(at, value, true)
  }

  #text(text: string): void {
    const known = this.#texts.get(text)
    if (known !== undefined) {
      this.#tagged(tags.KNOWN_TEXT, known)
      return
    }
    this.#texts.set(text, this.#texts.size)
    this.#tagged(tags.NEW_TEXT, text.length)
    for (let i = 0; i < text.length; i++) this.#whole(text.charCodeAt(i))
  }

  #typedArray(type: number, array: TypedColumn): void {
    this.#arrayBytes += array.byteLength
    if (this.#arrayBytes > tags.MAX_ARRAY_BYTES) {
      fail(
        `${this.#path.join('.')} takes a file's typed arrays past their limit of ${tags.MAX_ARRAY_BYTES} bytes`,
      )
    }
    const size = array.BYTES_PER_ELEMENT
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength)
    const packet = (start: number, end: number, isRun: boolean) => {
      if (start === end) return
      this.#whole((2 * (end - start)) / size + +isRun)
      const part = bytes.subarray(start, isRun ? start + size : end)
      const at = this.#claim(part.length)
      this.#bytes.set(part, at)
    }

    this.#tagged(tags.TYPED_ARRAY + type, array.length)
    let written = 0
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = start + size
      while (end < bytes.length && bytes[end] === bytes[end - size]) end++
      end -= end % size
      if (end - start - size < MIN_RUN_BYTES) continue
      packet(written, start, false)
      packet(start, end, true)
      written = end
    }
    packet(written, bytes.length, false)
  }
}
