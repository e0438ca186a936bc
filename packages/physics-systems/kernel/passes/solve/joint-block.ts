import { Mask, Wide } from '../../maths/lanes'
import { scratch } from '../../memory/declare'
import { List } from '../../memory/list'
import { BodyLanes } from './body-lanes'

/** Four joints, laid out for the solver. Vectors are along the world's axes. */
@unmanaged
export class JointBlock extends BodyLanes {
  /** From each centre of mass to its anchor, and from A's centre to B's, when the step began. */
  startLeverAX!: Wide
  startLeverAY!: Wide
  startLeverBX!: Wide
  startLeverBY!: Wide
  startOffsetX!: Wide
  startOffsetY!: Wide
  /** The levers as last measured, and the way from A's anchor to B's. */
  leverAX!: Wide
  leverAY!: Wide
  leverBX!: Wide
  leverBY!: Wide
  gapX!: Wide
  gapY!: Wide
  /** The pin's symmetric 2 × 2 mass. */
  pinMassXX!: Wide
  pinMassXY!: Wide
  pinMassYY!: Wide
  pinImpulseX!: Wide
  pinImpulseY!: Wide
  /** The square of the greatest linear impulse in any substep. */
  peakLinear!: Wide
  /** Its index in `elaborations`, or −1 if every lane is a plain pin. */
  elaboration!: i32
  protected padding0!: i32
  protected padding1!: i64
}

/** What a block needs beyond plain pins. */
@unmanaged
export class Elaboration {
  /** The scale is 0 in a lane with no pin. */
  pinRate!: Wide
  pinScale!: Wide
  pinIsRigid!: Mask
  maxPinImpulse!: Wide
  isRadial!: Mask
  startDirectionX!: Wide
  startDirectionY!: Wide
  startAngle!: Wide
  /** The greatest angular impulse in any substep. */
  peakAngular!: Wide
  /** Its rows are `rows[firstRow, endRow)`: one for each axis that some lane uses. */
  firstRow!: i32
  endRow!: i32
  protected padding!: i64
}

/** One axis of four joints. A part that a lane does not use has numbers that keep its impulse at 0. */
@unmanaged
export class Row {
  /** As last measured. A turn has no direction, and arms of 1. */
  directionX!: Wide
  directionY!: Wide
  armA!: Wide
  armB!: Wide
  mass!: Wide
  position!: Wide

  target!: Wide
  holdRate!: Wide
  holdScale!: Wide
  isLocked!: Mask
  motorSpeed!: Wide
  maxMotorImpulse!: Wide
  lower!: Wide
  upper!: Wide

  holdImpulse!: Wide
  motorImpulse!: Wide
  lowerImpulse!: Wide
  upperImpulse!: Wide
  name!: i32
  protected padding0!: i32
  protected padding1!: i64
}

/** The softness of whatever a joint holds rigidly. */
@unmanaged
export class Rigidity {
  rate!: Wide
  scale!: Wide
  substepRate!: Wide
}

export const jointBlocks = scratch<List<JointBlock>>()
export const elaborations = scratch<List<Elaboration>>()
export const rows = scratch<List<Row>>()
export const rigidity = scratch<Rigidity>()
