/** Makes `to` hold what `from` holds, without making a new array. */
export function copyInto<T>(to: T[], from: readonly T[]): T[] {
  for (let i = 0; i < from.length; i++) to[i] = from[i]
  if (to.length !== from.length) to.length = from.length
  return to
}

/** What stands for an empty list, so that an idle tick allocates nothing. */
export const NONE: readonly never[] = /* @__PURE__ */ Object.freeze([])

/** By code unit, which is the same in every engine and locale. */
export const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1)
