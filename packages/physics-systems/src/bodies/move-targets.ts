import type { Context } from '../context.js'
import { MoveTarget } from '../kernel/generated/kernel.js'

/**
 * `moveTo` gives a body the velocity that gets it there in a step of the kernel's `world.dt`. This changes that length,
 * and the velocities with it, so that a change of `loop.hz` leaves the targets where they were.
 */
export function setStepLength(context: Context, seconds: number): void {
  const { kernel, Velocity } = context
  const factor = kernel.world.dt / Math.fround(seconds)
  if (factor === 1) return
  kernel.world.dt = seconds
  for (let eid = kernel.rowRange.start, end = kernel.rowRange.end; eid < end; eid++) {
    const slot = kernel.call.bodyInRow(eid)
    if (slot === 0 || kernel.body(slot).moveTarget !== MoveTarget.Set) continue
    Velocity.x[eid] *= factor
    Velocity.y[eid] *= factor
    Velocity.angular[eid] *= factor
  }
}
