/** Numbers, of which the least can be taken in logarithmic time. */
export class MinHeap {
  /** No item is greater than those at twice its index plus 1 and plus 2. */
  readonly #items: number[] = []

  get size(): number {
    return this.#items.length
  }

  add(item: number): void {
    const items = this.#items
    let at = items.length
    for (; at > 0 && items[(at - 1) >> 1] > item; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1]
    items[at] = item
  }

  takeLeast(): number {
    const items = this.#items
    const least = items[0]
    const last = items.pop() as number
    if (items.length === 0) return least
    let at = 0
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1] < items[child]) child++
      if (items[child] >= last) break
      items[at] = items[child]
      at = child
    }
    items[at] = last
    return least
  }
}
