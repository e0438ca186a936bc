import { reasonOf } from '../../callbacks.js'
import { fail } from '../../checks.js'
import type { InputFrame } from '../../input/frame.js'
import type { Stage } from '../../schedule/stages.js'
import type { Difference } from '../diff.js'
import type { Operations } from '../operations.js'
import type { SimulationCopy } from '../snapshots/simulation-copy.js'
import { type Author, findParting, type Step, UNSAVED } from './steps.js'

/** What it takes to run a tick again, and to tell whether it went as it did. */
export interface PastTick {
  readonly hz: number
  readonly frames: readonly InputFrame[]
  readonly steps: readonly Step[]
  readonly endHash: string
  /** The state before it. Only the first tick of a stretch has one, and those after an edit or a restore. */
  readonly before: SimulationCopy | undefined
  /** The state after it. The last tick of a stretch has one, and the first for a while. */
  after: SimulationCopy | undefined
}

/** Some ticks, in the order in which they ran. */
export type Stretch = PastTick[]

/** A system that did something else when its tick ran again. */
export interface Leak {
  readonly author: Pick<Author, 'system' | 'stage'>
  readonly tick: number
  /** What the system threw, if it did. */
  readonly thrown?: string
  /** Between the first run and this one, when `loop.tick` was `comparedAt`. */
  differences: Difference[]
  comparedAt?: number
}

/** Runs a tick, and returns its steps. */
export type Tracer = (tick: () => void) => readonly Step[]

/** Runs a stretch again, to its end if it can, and returns the first system that differed. */
export function findLeak(operations: Operations, stretch: Stretch, trace: Tracer): Leak | undefined {
  const { loop } = operations.simulation
  let leak: Leak | undefined
  for (const past of stretch) {
    const failure = runAgain(operations, past, () => {
      const { tick } = loop
      const parting = findParting(past.steps, trace(loop.step))
      leak ??= parting && { author: parting.author, tick, differences: [] }
    })
    if (failure) return leak ?? blameThrower(operations, failure)
    if (past.after && leak?.differences.length === 0) {
      leak.differences = operations.diff(past.after)
      leak.comparedAt = past.after.tick
    }
  }
  return leak
}

/** Runs a stretch again, and tells only whether it went as it did. That takes one hash a tick, and not one a system. */
export function repeats(operations: Operations, stretch: Stretch): boolean {
  let isSame = true
  for (const past of stretch) {
    if (runAgain(operations, past, operations.simulation.loop.step)) return false
    isSame &&= operations.hash() === past.endHash
  }
  return isSame
}

/** Sets a tick up as it was, and calls `step`. Returns the error that interrupted the tick, if any. */
function runAgain(
  operations: Operations,
  { before, frames, hz }: PastTick,
  step: () => void,
): Error | undefined {
  const { loop, input } = operations.simulation
  if (before) restoreChecked(operations, before)
  const stopFeeding = input?.useSource((player) => frames[player])
  loop.hz = hz
  try {
    step()
  } catch (error) {
    // A callback's error that leaves the tick whole came out of the real tick too.
    if (loop.interrupted) return error as Error
  } finally {
    stopFeeding?.()
  }
  return undefined
}

/** Without the check, the first system of the tick would get the blame for a state's fault. */
function restoreChecked(operations: Operations, copy: SimulationCopy): void {
  operations.restore(copy)
  if (operations.hash() === operations.hash(copy)) return
  const where = operations.diff(copy)[0]?.message ?? UNSAVED
  fail(`the game is not as it was after a restore to tick ${copy.tick}: ${where}. Mend that state's restore`)
}

function blameThrower({ simulation: { loop, internals } }: Operations, error: Error): Leak {
  const id = internals.interruptions.current?.thrower
  // One that had returned did not throw, but a wrapper around it.
  if (!id) throw error
  const slash = id.indexOf('/')
  const author = { stage: id.slice(0, slash) as Stage, system: id.slice(slash + 1) }
  return { author, tick: loop.tick, thrown: reasonOf(error.cause), differences: [] }
}
