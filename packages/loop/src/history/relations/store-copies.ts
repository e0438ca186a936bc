// Each pair has columns of its own, with no write barrier, so a copy reads one value for each field of each edge.
import type { EntityId } from 'bitecs'
import { type Field, fieldsOf } from '../../ecs/fields.js'
import { type Edges, forEachEdgeIn, type Page } from '../../ecs/relations/edge-list.js'
import type { RelationState } from '../../ecs/relations/relation-state.js'
import { byName, NONE } from '../../lists.js'
import { checkPlain } from '../../state/check-plain.js'
import { isSamePlain } from '../../state/compare-plain.js'
import { copyPlain } from '../../state/copy-plain.js'

/** For each page of edges, its values: by edge, and then by field in the order of their names. Copies share pages. */
export type StoreValues = readonly (readonly unknown[])[]

/** Where the values of a page of edges are. */
interface Cells {
  readonly columns: unknown[][]
  readonly subjects: EntityId[]
  /** What they held when they were last read or written. */
  latest: readonly unknown[]
}

const nameOf = (state: RelationState): string => state.registration?.name ?? 'an unregistered relation'

/** Copies the stores of one relation out and back. */
export class StoreCopies {
  readonly #state: RelationState
  readonly #fieldsByPair = new WeakMap<object, readonly Field[]>()
  readonly #cellsByPage = new WeakMap<Page, Cells>()
  #latest: StoreValues = NONE

  constructor(state: RelationState) {
    this.#state = state
  }

  /** The columns of a target's pair, in the order of their names. */
  fieldsFor(target: EntityId | '*'): readonly Field[] {
    const pair = this.#state.relation(target)
    let fields = this.#fieldsByPair.get(pair)
    if (!fields) {
      fields = fieldsOf(`the store of ${nameOf(this.#state)}`, pair).sort(byName)
      this.#fieldsByPair.set(pair, fields)
    }
    return fields
  }

  /** The values of these edges as they are now. It is the same object for as long as none changes. */
  take(edges: Edges): StoreValues {
    const latest = this.#latest
    let taken = edges.length === latest.length ? undefined : latest.slice(0, edges.length)
    for (let index = 0; index < edges.length; index++) {
      const page = edges[index]
      const values = page ? this.#read(this.#cellsOf(page, index)) : NONE
      if (values === latest[index]) continue
      taken ??= latest.slice()
      taken[index] = values
    }
    this.#latest = taken ?? latest
    return this.#latest
  }

  restore(edges: Edges, values: StoreValues): void {
    for (let index = 0; index < values.length; index++) {
      const page = edges[index]
      if (!page) continue
      const cells = this.#cellsOf(page, index)
      const { columns, subjects } = cells
      const wanted = values[index]
      for (let i = 0; i < columns.length; i++) {
        const value = wanted[i]
        if (typeof value === 'object') columns[i][subjects[i]] = copyPlain(value)
        // A store's array is sparse, which makes a write several times as slow as a read.
        else if (!Object.is(columns[i][subjects[i]], value)) columns[i][subjects[i]] = value
      }
      cells.latest = wanted
    }
    this.#latest = values
  }

  #cellsOf(page: Page, index: number): Cells {
    return this.#cellsByPage.get(page) ?? this.#findCells(page, index)
  }

  #findCells(page: Page, index: number): Cells {
    const cells: Cells = { columns: [], subjects: [], latest: NONE }
    forEachEdgeIn(page, index, (subject, target) => {
      for (const { column } of this.fieldsFor(target)) {
        cells.columns.push(column as unknown[])
        cells.subjects.push(subject)
      }
    })
    this.#cellsByPage.set(page, cells)
    return cells
  }

  #read(cells: Cells): readonly unknown[] {
    const { columns, subjects, latest } = cells
    let same = 0
    while (same < latest.length && isSamePlain(columns[same][subjects[same]], latest[same])) same++
    if (same === columns.length) return latest
    const values = latest.slice(0, same)
    for (let i = same; i < columns.length; i++) {
      const value = columns[i][subjects[i]]
      values.push(typeof value === 'number' ? value : this.#copy(value, subjects[i]))
    }
    cells.latest = values
    return values
  }

  #copy(value: unknown, subject: EntityId): unknown {
    checkPlain(`entity ${subject}'s value in the store of ${nameOf(this.#state)}`, value)
    return copyPlain(value)
  }
}
