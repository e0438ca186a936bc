import { fail } from '../checks.js'
import type { Entry } from './entry.js'
import type { Stage } from './stages.js'

/**
 * Refuses `replace: true` for a name that the stage has never had, as both versions of the system would run. Until the
 * loop has run, it may be a hot module's first load, so only a name that looks like a mistake is refused.
 */
export function checkUnknownReplacement(
  stage: Stage,
  name: string,
  entries: readonly Entry[],
  hasRun: boolean,
): void {
  const meant = entries.find(
    (other) =>
      (hasRun || !other.isReplacement) &&
      (other.stage === stage ? isMisspelling(name, other.name) : other.name === name),
  )
  if (!meant && !hasRun) return
  const guess = meant ? `Did you mean "${meant.name}" in ${meant.stage}? ` : ''
  fail(`${stage} has no system "${name}" to replace. ${guess}If it may be new, use replace: 'orAdd'`)
}

/** Shorter names are all one slip from each other. */
const MIN_LENGTH = 3

/** Whether two names differ only in case, or by one letter that is added, changed, or swapped with the next. */
function isMisspelling(typed: string, known: string): boolean {
  const [a, b] = [typed.toLowerCase(), known.toLowerCase()]
  if (Math.max(a.length, b.length) < MIN_LENGTH) return a === b
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  const endAlike = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB)
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && endAlike(2, 2)
  return isSwap || endAlike(1, 1) || endAlike(1, 0) || endAlike(0, 1)
}
