import type { EntityId } from 'bitecs'
import { NONE } from '../../lists.js'

/** One subject's targets, in the order in which it gained them. The list is replaced, and never edited. */
export type Targets = readonly EntityId[]

/** The targets of each of a run of subjects. */
export type Page = readonly Targets[]

/** A relation's edges at one time. Copies share the pages that are unchanged. */
export type Edges = readonly (Page | undefined)[]

const PAGE_BITS = 5
const PAGE_SIZE = 1 << PAGE_BITS

export const NO_EDGES: Edges = NONE

/** Calls back, in ascending order, for each subject whose targets may differ. It skips the pages that are shared. */
export function forEachChange(
  from: Edges,
  to: Edges,
  visit: (subject: EntityId, before: Targets, after: Targets) => void,
): void {
  for (let page = 0, end = Math.max(from.length, to.length); page < end; page++) {
    const a = page < from.length ? from[page] : undefined
    const b = page < to.length ? to[page] : undefined
    if (a === b) continue
    for (let row = 0; row < PAGE_SIZE; row++) {
      const before = a ? a[row] : NONE
      const after = b ? b[row] : NONE
      if (before !== after) visit(page * PAGE_SIZE + row, before, after)
    }
  }
}

type EdgeVisitor = (subject: EntityId, target: EntityId) => void

/** Calls back for each edge: by subject, and then in the order of its targets. */
export function forEachEdge(edges: Edges, visit: EdgeVisitor): void {
  for (const [index, page] of edges.entries()) if (page) forEachEdgeIn(page, index, visit)
}

export function forEachEdgeIn(page: Page, index: number, visit: EdgeVisitor): void {
  for (let row = 0; row < PAGE_SIZE; row++)
    for (const target of page[row]) visit(index * PAGE_SIZE + row, target)
}

/** Edges that can be changed. A page is copied when it is first written after `freeze`. */
export class EdgeList {
  #frozen = NO_EDGES
  #pages = NO_EDGES as (Targets[] | undefined)[]

  targetsOf(subject: EntityId): Targets {
    return this.#pages[subject >> PAGE_BITS]?.[subject & (PAGE_SIZE - 1)] ?? NONE
  }

  setTargets(subject: EntityId, targets: Targets): void {
    if (this.#pages === this.#frozen) this.#pages = this.#pages.slice()
    const pages = this.#pages
    const index = subject >> PAGE_BITS
    while (pages.length <= index) pages.push(undefined)
    let page = pages[index]
    if (!page) page = new Array(PAGE_SIZE).fill(NONE)
    else if (page === this.#frozen[index]) page = page.slice()
    page[subject & (PAGE_SIZE - 1)] = targets.length > 0 ? targets : NONE
    pages[index] = page
  }

  /** The edges as they are now. It is the same object until they change. */
  freeze(): Edges {
    this.#frozen = this.#pages
    return this.#frozen
  }

  reset(edges: Edges): void {
    this.#frozen = edges
    this.#pages = edges as (Targets[] | undefined)[]
  }
}
