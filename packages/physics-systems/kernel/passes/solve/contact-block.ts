import { Wide } from '../../maths/lanes'
import { scratch } from '../../memory/declare'
import { List } from '../../memory/list'
import { BodyLanes } from './body-lanes'

/**
 * Four contacts, laid out for the solver. Each has a row along the normal for each point, and one along the tangent
 * for friction. Arms are fixed for the step, so a gap is linear in the bodies' displacements.
 */
@unmanaged
export class ContactBlock extends BodyLanes {
  normalX!: Wide
  normalY!: Wide
  /** The softness of the push apart. */
  rate!: Wide
  scale!: Wide
  friction!: Wide
  surfaceSpeed!: Wide
  tangentArmA!: Wide
  tangentArmB!: Wide
  tangentMass!: Wide
  tangentImpulse!: Wide
  stepImpulse!: Wide

  firstArmA!: Wide
  firstArmB!: Wide
  firstMass!: Wide
  firstImpulse!: Wide
  /** At the start of the step, and as last measured. */
  firstStartGap!: Wide
  firstGap!: Wide
  /** How much a unit impulse at the first point changes the sliding speed. */
  firstToTangent!: Wide

  /** If no lane has a second point, the fields after these are left out of every pass. */
  hasSecondPoint!: i32
  /** A bit for each lane that is not touching yet. */
  untouchedLanes!: i32
  protected padding!: i64

  secondArmA!: Wide
  secondArmB!: Wide
  secondMass!: Wide
  secondImpulse!: Wide
  secondStartGap!: Wide
  secondGap!: Wide
  secondToTangent!: Wide
  firstToSecond!: Wide
}

/** One for each block of `contactSchedule`. */
export const contactBlocks = scratch<List<ContactBlock>>()

/** A contact whose bodies came together fast enough for a bounce or a hit event. */
@unmanaged
export class Impact {
  /** Its place in `contactSchedule`. */
  entry!: i32
  /** How fast each point was closing before the step. */
  firstSpeed!: f32
  secondSpeed!: f32
}

export const impacts = scratch<List<Impact>>()
