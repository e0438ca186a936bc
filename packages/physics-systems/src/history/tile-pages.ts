import type { Kernel } from '../kernel/kernel.js'

const PAGE_BYTES = 16_384

/** A copy of every grid's tiles. It never changes, and shares its unchanged pages with the copy before. */
export interface TileCopy {
  readonly byteLength: number
  readonly pages: readonly Uint8Array[]
}

/** Keeps track of which tiles have been written since the last copy, so that a snapshot costs only those. */
export class TilePages {
  #last: TileCopy = { byteLength: 0, pages: [] }
  readonly #written = new Set<number>()

  /** `start` and `end` are addresses in the kernel's memory. */
  markWritten({ call, bytes }: Kernel, start: number, end: number): void {
    const { data } = bytes(call.tileBytes())
    for (let page = Math.floor((start - data) / PAGE_BYTES); page * PAGE_BYTES < end - data; page++)
      this.#written.add(page)
  }

  copy({ call, bytes, heap }: Kernel): TileCopy {
    const { data, byteLength } = bytes(call.tileBytes())
    if (this.#written.size === 0 && byteLength === this.#last.byteLength) return this.#last
    const pages = Array.from({ length: Math.ceil(byteLength / PAGE_BYTES) }, (_, page) => {
      const start = page * PAGE_BYTES
      const kept = this.#written.has(page) ? undefined : this.#last.pages[page]
      return kept ?? heap().u8.slice(data + start, data + Math.min(start + PAGE_BYTES, byteLength))
    })
    this.#written.clear()
    this.#last = { byteLength, pages }
    return this.#last
  }

  restore({ call, bytes, heap }: Kernel, copy: TileCopy): void {
    call.resizeList(call.tileBytes(), copy.byteLength)
    if (copy === this.#last && this.#written.size === 0) return
    const { data } = bytes(call.tileBytes())
    copy.pages.forEach((contents, page) => {
      if (contents !== this.#last.pages[page] || this.#written.has(page))
        heap().u8.set(contents, data + page * PAGE_BYTES)
    })
    this.#written.clear()
    this.#last = copy
  }
}
