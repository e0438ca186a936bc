import { Mask, Wide } from '../../maths/lanes'
import { CHECKED, scratch } from '../../memory/declare'
import { List } from '../../memory/list'
import { BodyLanes } from './body-lanes'

/**
 * Four joints, laid out for the solver. A pin holds a point of one body to a point of the other, as a hinge does.
 * Vectors are along the world's axes.
 */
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
  /** Null if every lane is a plain pin. */
  general!: GeneralBlock | null
  protected padding0!: i32
  protected padding1!: i64
}

/** What a block needs beyond plain pins: springs, axes, and the loads that can break a joint. */
@unmanaged
export class GeneralBlock {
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
  /** It has a row for each axis that some lane uses. */
  rowCount!: i32
  protected row0!: AxisRow
  protected row1!: AxisRow
  protected row2!: AxisRow

  /** Whether any lane has. */
  get hasPin(): bool {
    return v128.any_true(this.pinScale)
  }

  row(index: i32): AxisRow {
    if (CHECKED) assert(u32(index) < u32(this.rowCount), 'a block has no such row')
    return load<AxisRow>(changetype<usize>(this) + index * sizeof<AxisRow>(), offsetof<GeneralBlock>('row0'))
  }

  addRow(row: AxisRow): void {
    store<AxisRow>(
      changetype<usize>(this) + this.rowCount * sizeof<AxisRow>(),
      row,
      offsetof<GeneralBlock>('row0'),
    )
    this.rowCount++
  }
}

/** One axis of four joints. A part that a lane does not use has numbers that keep its impulse at 0. */
@unmanaged
export class AxisRow {
  /** As last measured. A turn has no direction, and arms of 1, unless a motor drives it. */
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

/** Each block of `jointSchedule` has its own place in these, used or not, so that blocks can be filled in any order. */
export const jointBlocks = scratch<List<JointBlock>>()
export const generalBlocks = scratch<List<GeneralBlock>>()
/** Every block's first row, then every second and every third, so that the rows in use lie close together. */
export const axisRows = scratch<List<AxisRow>>()
export const ROWS_PER_BLOCK = 3
