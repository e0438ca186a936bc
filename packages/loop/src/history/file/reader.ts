import type { TypedColumn } from '../../ecs/components.js'
import type { PlainData } from '../../state/plain-data.js'
import * as tags from './tags.js'

/** Reads what `Writer` wrote, and trusts none of it. `reject` is given the cause, and throws. */
export class Reader {
  readonly #bytes: Uint8Array
  readonly #view: DataView
  readonly #reject: (cause: string) => never
  readonly #texts: string[] = []
  #at = 0
  #arrayBytes = 0

  constructor(bytes: Uint8Array, reject: (cause: string) => never) {
    this.#bytes = bytes
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    this.#reject = reject
  }

  /** The one value that the bytes hold. */
  read(): PlainData {
    const value = this.#value(0)
    if (this.#at < this.#bytes.length) this.#reject('more follows its last value')
    return value
  }

  #value(depth: number): PlainData {
    if (depth > tags.MAX_DEPTH) this.#reject(`its values are over ${tags.MAX_DEPTH} deep`)
    const tag = this.#bytes[this.#take(1)]
    switch (tag) {
      case tags.NULL:
        return null
      case tags.FALSE:
      case tags.TRUE:
        return tag === tags.TRUE
      case tags.WHOLE:
        return this.#whole()
      case tags.NEGATIVE_WHOLE:
        return -this.#whole()
      case tags.FLOAT32:
        return this.#view.getFloat32(this.#take(4), true)
      case tags.FLOAT64:
        return this.#view.getFloat64(this.#take(8), true)
      case tags.NEW_TEXT:
        return this.#newText()
      case tags.KNOWN_TEXT:
        return this.#texts[this.#whole()] ?? this.#reject('it refers to text that it does not hold')
      case tags.LIST: {
        const items = []
        for (let left = this.#count(); left > 0; left--) items.push(this.#value(depth + 1))
        return items
      }
      case tags.OBJECT:
        return this.#object(depth)
      default:
        return this.#typedArray(tag)
    }
  }

  /** Moves past some bytes, and returns where they start. */
  #take(size: number): number {
    if (size > this.#bytes.length - this.#at) this.#reject('a value runs past its end')
    this.#at += size
    return this.#at - size
  }

  #whole(): number {
    let value = 0
    for (let scale = 1; scale < 2 ** 53; scale *= 128) {
      const byte = this.#bytes[this.#take(1)]
      value += (byte & 127) * scale
      if (byte < 128) return value
    }
    return this.#reject('a number in it is too long')
  }

  /** A number of things that take at least a byte each. */
  #count(): number {
    const count = this.#whole()
    if (count > this.#bytes.length - this.#at)
      this.#reject(`it claims ${count} items, more than it has bytes`)
    return count
  }

  #newText(): string {
    let text = ''
    for (let left = this.#count(); left > 0; left--) text += String.fromCharCode(this.#whole())
    this.#texts.push(text)
    return text
  }

  #object(depth: number): PlainData {
    const object: Record<string, PlainData> = {}
    for (let left = this.#count(); left > 0; left--) {
      const key = this.#value(depth + 1)
      if (typeof key !== 'string') this.#reject('a key in it is not text')
      if (key === '__proto__') this.#reject('it has the key __proto__')
      object[key] = this.#value(depth + 1)
    }
    return object
  }

  #typedArray(tag: number): TypedColumn {
    const Type =
      tags.ARRAY_TYPES[tag - tags.TYPED_ARRAY] ?? this.#reject(`no value begins with the byte ${tag}`)
    const size = Type.BYTES_PER_ELEMENT
    const length = this.#whole()
    this.#arrayBytes += length * size
    if (this.#arrayBytes > tags.MAX_ARRAY_BYTES) {
      this.#reject(`it claims ${this.#arrayBytes} bytes of arrays, and the limit is ${tags.MAX_ARRAY_BYTES}`)
    }
    const array = new Type(length)
    const bytes = new Uint8Array(array.buffer)
    for (let filled = 0; filled < length; ) {
      const header = this.#whole()
      const isRun = header % 2 === 1
      const count = Math.floor(header / 2)
      if (count === 0 || count > length - filled) this.#reject('the parts of an array do not add up')
      const start = this.#take(isRun ? size : count * size)
      bytes.set(this.#bytes.subarray(start, this.#at), filled * size)
      if (isRun) array.fill(array[filled], filled + 1, filled + count)
      filled += count
    }
    return array
  }
}
