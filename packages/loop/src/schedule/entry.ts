import { checkFunction, checkInteger, checkName, checkOneOf, checkOptions, fail } from '../checks.js'
import type { Ordered } from './order.js'
import type { StageEntries } from './stage-entries.js'
import { isTickStage, STAGES, type Stage } from './stages.js'
import type { System, SystemOptions } from './systems.js'

/** A system in a schedule. */
export interface Entry extends Ordered {
  /**
   * Names it in an interrupted tick, and so in a save: `fixed/move`. Functions can share a name, so a second one in
   * the stage is `fixed/move#2`.
   */
  readonly id: string
  readonly stage: Stage
  readonly system: System
  readonly at: SystemOptions['at']
  readonly runIf: SystemOptions['runIf']
  readonly every: number
  readonly whilePaused: boolean
  /** Whether it was added with `replace`. */
  readonly isReplacement: boolean
  /** The system inside its wrappers. */
  run: System
  /** Whether the system has returned to its wrappers in its present turn. */
  hasReturned: boolean
  isRemoved: boolean
  /** Whether it is in the middle of a call of `history.speculate`, whose ticks it sits out. */
  isSpeculating: boolean
}

/** Further from 0 than any count of systems, so `at: 'start'` ranks below all the others, and `'end'` above. */
const EDGE = 1e9

const OPTIONS = ['name', 'before', 'after', 'at', 'runIf', 'every', 'whilePaused', 'replace']

export function refuseAsync(name: string): never {
  return fail(`system "${name}" must not be async`)
}

/**
 * Checks the arguments of `addSystem`, and makes their entry. `others` are the stage's entries so far, and `serial`
 * counts the systems ever added. An entry that replaces another gets its id, and its options by default.
 */
export function createEntry(
  stage: Stage,
  system: System,
  options: SystemOptions,
  others: StageEntries<Entry>,
  serial: number,
): Entry {
  checkOneOf('addSystem: stage', stage, STAGES)
  checkFunction('addSystem: system', system)
  checkOptions('addSystem', options, OPTIONS)
  const { name = system.name || 'anonymous', at, replace = false } = options
  const replaced = options.name === undefined ? undefined : others.named(options.name)
  const {
    runIf = replaced?.runIf,
    every = replaced?.every ?? 1,
    whilePaused = replaced?.whilePaused ?? false,
  } = options
  // Only async functions and generators have a tag.
  if (Symbol.toStringTag in system) refuseAsync(name)
  if (at) checkOneOf('addSystem: at', at, ['start', 'end'])
  if (runIf !== undefined) checkFunction('addSystem: runIf', runIf)
  checkInteger('addSystem: every', every, 1)
  if (every > 1 && !isTickStage(stage)) fail(`every counts ticks, and ${stage} is not in a tick`)
  checkOneOf('addSystem: whilePaused', whilePaused, [true, false])
  checkOneOf('addSystem: replace', replace, [true, false, 'orAdd'])
  if (replace) checkName('addSystem: replace', options.name as string)
  if (replaced && !replace) fail(`${stage}: the name "${name}" is already in use. Rename it, or use replace`)

  function namesIn(side: 'before' | 'after') {
    const names = [options[side] ?? replaced?.[side] ?? []].flat()
    for (const other of names) checkName(`addSystem: ${side}`, other)
    return names
  }

  return {
    id: replaced?.id ?? others.freeId(`${stage}/${name}`),
    name,
    stage,
    before: namesIn('before'),
    after: namesIn('after'),
    at: at ?? replaced?.at,
    rank: replaced && (!at || at === replaced.at) ? replaced.rank : rankOf(at, serial),
    system,
    runIf,
    every,
    whilePaused,
    isReplacement: replace !== false,
    run: system,
    hasReturned: false,
    isRemoved: false,
    isSpeculating: false,
  }
}

function rankOf(at: SystemOptions['at'], serial: number): number {
  if (at === 'start') return serial - EDGE
  if (at === 'end') return EDGE - serial
  return serial
}
