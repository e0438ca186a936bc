import type { Container } from 'pixi.js'

/** How many views are fetched together. */
export const FETCHED_VIEWS = 32

/** Written so that the reads cannot be optimised away. */
const sink = /* @__PURE__ */ new Float64Array(1)

/**
 * Reads the next views' poses into the cache. Moving a view mostly waits on memory, as each of its numbers is two or
 * three pointers away, and in a loop this short the processor waits for many at once.
 */
export function fetchAhead(views: readonly Container[], start: number): void {
  const end = Math.min(start + FETCHED_VIEWS, views.length)
  let sum = 0
  for (let index = start; index < end; index++) {
    const { position, rotation } = views[index]
    if (position !== null) sum += position.x + rotation
  }
  sink[0] = sum
}
