import type { Stage } from '../../schedule/stages.js'

/** Where two states differ, if their hashes do and a diff finds nothing. */
export const UNSAVED = 'in a part of some state that saves leave out'

/** A system. `rank` follows the schedule. */
export interface Author {
  system: string
  stage: Stage
  rank: number
}

/** A state that a run of a tick went through, and the system that led to it. One that changes nothing leaves no step. */
export interface Step {
  author: Author
  hash: string
}

export const isSameSystem = (a: Author | undefined, b: Author): boolean =>
  a?.system === b.system && a.stage === b.stage

/** Where two runs of a tick part: the index of the first step that differs, and the system that is at fault. */
export function findParting(
  first: readonly Step[],
  second: readonly Step[],
): { index: number; author: Author } | undefined {
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    const [a, b] = [first.at(index), second.at(index)]
    if (a?.hash === b?.hash) continue
    // The earlier of the two is at fault. In the other run it changed nothing, or did not run.
    const [author] = [a?.author, b?.author].filter((one) => one !== undefined).sort((x, y) => x.rank - y.rank)
    return { index, author }
  }
  return undefined
}
