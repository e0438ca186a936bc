import {
  add,
  add3,
  lesser,
  maskOfLanes,
  onlyWhere,
  reciprocalOrZero,
  Wide,
  wideDot,
  zero,
} from '../../maths/lanes'
import { column0, column1, column2, shiftedToLane } from '../../maths/transpose'
import { scratch } from '../../memory/declare'
import { List } from '../../memory/list'
import { LANES } from '../schedule'
import { turningAlong } from '../scratch'
import { BodyLanes, DISPLACEMENT } from './body-lanes'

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

  /** A bit for each lane with a second point. If there is none, the fields after these are left out of every pass. */
  twoPointLanes!: i32
  /** A bit for each lane that is not touching yet. */
  untouchedLanes!: i32
  /** A bit for each lane that is part of a stack: see `stacks.ts`. */
  stackedLanes!: i32
  protected padding!: i32

  secondArmA!: Wide
  secondArmB!: Wide
  secondMass!: Wide
  secondImpulse!: Wide
  secondStartGap!: Wide
  secondGap!: Wide
  secondToTangent!: Wide
  firstToSecond!: Wide

  get hasSecondPoint(): bool {
    return this.twoPointLanes !== 0
  }

  /** From the `impulseRow` of each contact. */
  // @inline
  setImpulses(a: v128, b: v128, c: v128, d: v128): void {
    this.firstImpulse = column0(a, b, c, d)
    this.secondImpulse = column1(a, b, c, d)
    this.tangentImpulse = column2(a, b, c, d)
    this.stepImpulse = zero()
  }

  /** Works out the masses and couplings from the arms. Call it again after a change to a lane's arms or inertia. */
  // @inline
  weigh(): void {
    const tangentArmA = this.tangentArmA
    const tangentArmB = this.tangentArmB
    this.firstMass = this.massOfRow(this.firstArmA, this.firstArmB)
    this.tangentMass = this.massOfRow(tangentArmA, tangentArmB)
    this.firstToTangent = this.angularResponse(this.firstArmA, this.firstArmB, tangentArmA, tangentArmB)
    if (!this.hasSecondPoint) return
    const armA = this.secondArmA
    const armB = this.secondArmB
    this.secondMass = onlyWhere(maskOfLanes(this.twoPointLanes), this.massOfRow(armA, armB))
    this.firstToSecond = add(
      this.linearResponse,
      this.angularResponse(armA, armB, this.firstArmA, this.firstArmB),
    )
    this.secondToTangent = this.angularResponse(armA, armB, tangentArmA, tangentArmB)
  }

  /** Brings the gaps up to date with how far the bodies have moved. */
  // @inline
  measureGaps(): void {
    const x = this.relativeX(DISPLACEMENT)
    const y = this.relativeY(DISPLACEMENT)
    const turnA = this.angularA(DISPLACEMENT)
    const turnB = this.angularB(DISPLACEMENT)
    const opened = wideDot(x, y, this.normalX, this.normalY)
    this.firstGap = add3(
      this.firstStartGap,
      opened,
      turningAlong(turnA, turnB, this.firstArmA, this.firstArmB),
    )
    if (!this.hasSecondPoint) return
    this.secondGap = add3(
      this.secondStartGap,
      opened,
      turningAlong(turnA, turnB, this.secondArmA, this.secondArmB),
    )
  }

  get deepestGap(): Wide {
    return this.hasSecondPoint ? lesser(this.firstGap, this.secondGap) : this.firstGap
  }

  // @inline
  private massOfRow(armA: Wide, armB: Wide): Wide {
    return reciprocalOrZero(add(this.linearResponse, this.angularResponse(armA, armB, armA, armB)))
  }
}

/** One for each block of `contactSchedule`. */
export const contactBlocks = scratch<List<ContactBlock>>()

export function blockOf(entry: i32): ContactBlock {
  return contactBlocks.at(entry / LANES)
}

/** The block of an entry of `contactSchedule`, shifted so that the entry is in lane 0. It is only for reading. */
export function laneOf(entry: i32): ContactBlock {
  return shiftedToLane(blockOf(entry), entry % LANES)
}

/** A contact whose bodies come together fast enough for a bounce or a hit event. */
@unmanaged
export class Impact {
  /** Its place in `contactSchedule`. */
  entry!: i32
  speed!: f32
}

export const impacts = scratch<List<Impact>>()

// @inline
export function addImpact(list: List<Impact>, entry: i32, speed: f32): void {
  const impact = list.add()
  impact.entry = entry
  impact.speed = speed
}
