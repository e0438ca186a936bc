import type { TypedColumn } from '../ecs/components.js'

export type Column = TypedColumn | number[]

/** Rounds a number of ids up, by an eighth at most, so that buffers seldom need making again as a world grows. */
export function rowsFor(idCount: number): number {
  const block = Math.max(64, 1 << Math.max(0, 28 - Math.clz32(idCount)))
  return Math.ceil(idCount / block) * block
}

/** Copies the first rows of a column out and back, making no garbage while their number stays the same. */
export class Rows {
  #view: TypedColumn | undefined

  constructor(
    readonly column: Column,
    /** What a row holds before its id is first used. */
    readonly initial = 0,
  ) {}

  /** Fills and returns `reuse`, if it is of the right size. */
  copy(rows: number, reuse?: Column): Column {
    const { column } = this
    const length = Math.min(rows, column.length)
    if (Array.isArray(column)) {
      const copy = (reuse as number[] | undefined) ?? []
      for (let eid = 0; eid < length; eid++) copy[eid] = column[eid]
      if (copy.length !== length) copy.length = length
      return copy
    }
    if (reuse?.length !== length) return column.slice(0, length)
    ;(reuse as TypedColumn).set(this.#head(column, length))
    return reuse
  }

  /** Writes a copy back. Rows that have come into use since, up to `idCount`, are as new again. */
  restore(copy: Column, idCount: number): void {
    const { column } = this
    if (Array.isArray(column)) for (let eid = 0; eid < copy.length; eid++) column[eid] = copy[eid]
    else column.set(copy)
    if (idCount > copy.length) column.fill(this.initial, copy.length, idCount)
  }

  /** Converts all the rows that `out` has room for. */
  widen(out: Float64Array): void {
    const { column } = this
    if (Array.isArray(column)) for (let eid = 0; eid < out.length; eid++) out[eid] = column[eid]
    else out.set(this.#head(column, Math.min(out.length, column.length)))
  }

  #head(column: TypedColumn, length: number): TypedColumn {
    if (this.#view?.length !== length) this.#view = column.subarray(0, length)
    return this.#view
  }
}
