/** A copy of which entities exist and which components they have. Its arrays may be longer than it needs. */
export class Census {
  /** One more than the highest id handed out. */
  idCount = 1
  aliveCount = 0
  /** The living ids, and then the free ones in the order of their reuse. */
  readonly ids: Uint32Array
  readonly generations: Uint32Array
  readonly masks: Int32Array[] = []

  constructor(readonly rows: number) {
    this.ids = new Uint32Array(rows)
    this.generations = new Uint32Array(rows)
  }

  mask(index: number): Int32Array {
    while (this.masks.length <= index) this.masks.push(new Int32Array(this.rows))
    return this.masks[index]
  }
}
