/** What the other side did wrong. Its message is the reason given for ending the link. */
export class Violation extends Error {}

export function malformed(cause: string): never {
  throw new Violation(`a malformed packet: ${cause}`)
}

export class PacketWriter {
  readonly #bytes: number[] = []

  /** Seven bits a byte, the lowest first. The top bit says that more follow. */
  whole(value: number): this {
    let rest = value
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#bytes.push((rest % 128) + 128)
    this.#bytes.push(rest)
    return this
  }

  /** The low 16 bits. */
  short(value: number): this {
    this.#bytes.push(value & 255, (value >> 8) & 255)
    return this
  }

  bytes(bytes: Uint8Array): this {
    this.whole(bytes.length)
    for (let i = 0; i < bytes.length; i++) this.#bytes.push(bytes[i])
    return this
  }

  text(text: string): this {
    return this.bytes(new TextEncoder().encode(text))
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): this {
    this.whole(items.length)
    for (const item of items) write(item)
    return this
  }

  finish(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#bytes)
  }
}

/** Reads what `PacketWriter` wrote, and trusts none of it. */
export class PacketReader {
  readonly #bytes: Uint8Array
  #at = 0

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes
  }

  whole(max = Infinity): number {
    let value = 0
    for (let scale = 1; scale < 2 ** 49; scale *= 128) {
      const byte = this.#bytes[this.#take(1)]
      value += (byte & 127) * scale
      if (byte < 128) return value <= max ? value : malformed(`it has ${value} where ${max} is the most`)
    }
    return malformed('a number in it is too long')
  }

  short(): number {
    const at = this.#take(2)
    return this.#bytes[at] | (this.#bytes[at + 1] << 8)
  }

  /** A view on the packet, to be copied if it is kept. */
  bytes(max?: number): Uint8Array {
    return this.#bytes.subarray(this.#take(this.whole(max)), this.#at)
  }

  text(max: number): string {
    return new TextDecoder().decode(this.bytes(max))
  }

  list<Item>(max: number, read: () => Item): Item[] {
    const items = []
    for (let left = this.whole(max); left > 0; left--) items.push(read())
    return items
  }

  finish(): void {
    if (this.#at < this.#bytes.length) malformed('more follows its end')
  }

  #take(size: number): number {
    if (size > this.#bytes.length - this.#at) malformed('it ends too soon')
    this.#at += size
    return this.#at - size
  }
}
