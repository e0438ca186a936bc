import { readEdits } from '../edits/read-columns'
import { endErrands } from '../edits/targets'
import { scale } from '../maths/vec2'
import { clearRecord } from '../memory/list'
import { collide } from '../passes/collide/narrow-phase'
import { sense } from '../passes/events/sensors'
import { renumberContacts } from '../passes/pairs/renumber'
import { updatePairs } from '../passes/pairs/update-pairs'
import { report } from '../passes/report'
import { sleepIslands } from '../passes/sleep/islands'
import { breakOverloadedJoints } from '../passes/solve/finish-joints'
import { solve } from '../passes/solve/solve'
import { finishBodies } from '../passes/sweep/finish-bodies'
import { foreseeStrikes } from '../passes/sweep/strikes'
import { contacts } from '../state/contact'
import { clearEvents } from '../state/event'
import { axes, joints } from '../state/joint'
import { world } from '../state/world'
import { applyReleases } from '../structure/touches'
import { shelveSleepers } from '../trees/trees'
import { enterPhase, Phase } from './phases'

// A step is these three calls in turn. Characters are held after the first, and move after the second.

/** Begins a step of `dt` seconds. If it cannot, it returns false with the reason in `report`. */
export function openStep(dt: f32): bool {
  clearRecord(report)
  readEdits()
  if (report.refusedRow !== 0 || !updatePairs()) return false
  beginStep(dt)
  return true
}

export function moveBodies(): void {
  enterPhase(Phase.Collide)
  renumberContacts()
  foreseeStrikes()
  collide()
  enterPhase(Phase.Solve)
  solve()
  enterPhase(Phase.Finish)
  finishBodies()
}

export function closeStep(): void {
  enterPhase(Phase.Pairs)
  // Pairs are brought up to date here too, so that sensors see where the step leaves things. If there are too
  // many, the next step says so, and until then nothing may sleep with pairs outstanding.
  if (updatePairs()) {
    sleepIslands()
    shelveSleepers()
  }
  enterPhase(Phase.Outside)
  sense()
  applyReleases()
  breakOverloadedJoints()
}

function beginStep(dt: f32): void {
  const substepTime = dt / f32(world.substeps)
  if (world.substepTime !== substepTime && world.substepTime > 0)
    scaleImpulses(substepTime / world.substepTime)
  world.dt = dt
  world.substepTime = substepTime
  world.stepCount++
  clearEvents()
  endErrands()
}

/** Stored impulses stand for forces, so they follow a change in the length of a substep. */
function scaleImpulses(factor: f32): void {
  for (let i = 0; i < contacts.length; i++)
    contacts.at(i).impulseRow = scale(contacts.at(i).impulseRow, factor)
  for (let i = 0; i < axes.length; i++) axes.at(i).impulses = scale(axes.at(i).impulses, factor)
  for (let i = 0; i < joints.length; i++) {
    joints.at(i).pinImpulseX *= factor
    joints.at(i).pinImpulseY *= factor
  }
}
