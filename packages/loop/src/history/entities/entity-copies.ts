import type { WorldContext } from 'bitecs'
import { ColumnCopy, CopyStore } from '../columns/copy-store.js'
import { rowsFor } from '../columns/row-buffer.js'
import type { EntityTable } from './entity-table.js'

/** An `EntityTable` as snapshots hold it. It never changes, so all that are taken between two changes share one. */
export interface EntityCopy {
  readonly idCount: number
  readonly aliveCount: number
  readonly ids: ColumnCopy
  readonly generations: ColumnCopy
  readonly masks: readonly ColumnCopy[]
}

/** A compact copy of the first `count` items of one of bitECS's arrays. A hole counts as 0. */
function copyOf(store: CopyStore, rows: number, source: number[] | Uint32Array, count: number): ColumnCopy {
  const copy = new ColumnCopy()
  const values = store.renew(copy, rows).values as Int32Array
  const length = Math.min(count, source.length)
  values.set(length === source.length ? source : source.slice(0, length))
  values.fill(0, length)
  store.compact(copy)
  return copy
}

/** Makes and reads the copies of one world's entities. */
export class EntityCopies {
  readonly #context: WorldContext
  readonly #liveGenerations: Uint32Array
  readonly #ids = new CopyStore(Uint32Array)
  readonly #generations = new CopyStore(Uint32Array)
  readonly #masks: CopyStore[] = []

  constructor(context: WorldContext, generations: Uint32Array) {
    this.#context = context
    this.#liveGenerations = generations
  }

  take(): EntityCopy {
    const { entityIndex, entityMasks } = this.#context
    const idCount = entityIndex.maxId + 1
    const rows = rowsFor(idCount)
    while (this.#masks.length < entityMasks.length) this.#masks.push(new CopyStore(Int32Array))
    return {
      idCount,
      aliveCount: entityIndex.aliveCount,
      ids: copyOf(this.#ids, rows, entityIndex.dense, idCount - 1),
      generations: copyOf(this.#generations, rows, this.#liveGenerations.subarray(0, idCount), idCount),
      masks: entityMasks.map((mask, index) => copyOf(this.#masks[index], rows, mask, idCount)),
    }
  }

  /** The table that a copy holds, good until the next call. */
  read(copy: EntityCopy): EntityTable {
    return {
      idCount: copy.idCount,
      aliveCount: copy.aliveCount,
      ids: this.#ids.read(copy.ids).values as Uint32Array,
      generations: this.#generations.read(copy.generations).values as Uint32Array,
      masks: copy.masks.map((mask, index) => this.#masks[index].read(mask)),
    }
  }
}
