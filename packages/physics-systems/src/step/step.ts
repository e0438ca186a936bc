import type { TickTime } from '@tickwise/loop'
import { callAll } from '@tickwise/loop/callbacks'
import { fail } from '@tickwise/loop/checks'
import { setStepLength } from '../bodies/move-targets.js'
import type { Context } from '../context.js'
import { removeBrokenJoints, unmarkBrokenJoints } from '../joints/breaking.js'
import type { Cadence } from './cadence.js'
import { COLUMN_NAMES, Columns } from './columns.js'

/** Returns a function that reads the game's edits, steps the kernel by one tick, and writes the result back. */
export function createStep(context: Context, cadence: Cadence): (time: TickTime) => void {
  const columns = new Columns(context)

  function explainRefusal(): never {
    const { refusedRow, refusedColumn, refusedValue, crowdedRow, contactLimit } = context.kernel.report
    if (refusedRow !== 0) {
      const problem = `${COLUMN_NAMES[refusedColumn]} was set to ${refusedValue}, and must be finite and within ±1e15`
      fail(
        'physics',
        refusedRow,
        `${problem}. It has its last good value again; find the system that wrote it`,
      )
    }
    const problem = `it is in a heap of overlapping colliders that passes this world's limit of ${contactLimit} contacts`
    fail(
      'physics',
      crowdedRow,
      `${problem}. Spread them out, remove some, or keep them apart with layer and mask`,
    )
  }

  function describeOverflow(): string {
    return (
      `entity ${context.kernel.report.overflowedRow} was stopped, as the forces on it were too great to compute. ` +
      'Look near it for extreme sizes or masses, or for joints that cannot all hold'
    )
  }

  function describeCap(): string {
    const { report, tolerances } = context.kernel
    return (
      `entity ${report.cappedRow} was slowed to the speed cap of 400 m/s, which is ${tolerances.maxSpeed} units/s. ` +
      'If it should go that fast, raise unitsPerMeter in createPhysics'
    )
  }

  /** These call the game's `onWarning` and its observers, which may throw. */
  const afterStep = [
    () => context.kernel.report.cappedRow !== 0 && context.warnOnce('speed', describeCap),
    () => context.kernel.report.overflowedRow !== 0 && context.warnOnce('overflow', describeOverflow),
    () => unmarkBrokenJoints(context),
  ]

  return (time) => {
    if (cadence.isRepeat()) return
    const { call } = context.kernel
    removeBrokenJoints(context)
    context.characters?.check()
    setStepLength(context, time.dt)
    columns.copyIn()
    const hasStepped = call.openStep(time.dt)
    if (hasStepped) {
      context.characters?.hold()
      call.moveBodies()
      context.characters?.move()
      call.closeStep()
    }
    columns.copyOut()
    if (!hasStepped) explainRefusal()
    cadence.noteStep()
    try {
      callAll(afterStep)
    } catch (error) {
      // The step has been taken, and to throw here would have it taken again when the tick resumes.
      context.loop.deferError(error)
    }
  }
}
