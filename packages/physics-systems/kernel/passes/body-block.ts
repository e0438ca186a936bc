import { Wide } from '../maths/lanes'
import { Columns } from '../maths/transpose'
import { Values } from '../memory/list'
import { Body, bodies, Frame, frames, Motion, motions } from '../state/body'

/** Four bodies that are being moved to the end of a step. Its columns are their new poses. */
@unmanaged
export class BodyBlock extends Columns {
  body0!: Body
  body1!: Body
  body2!: Body
  body3!: Body
  frame0!: Frame
  frame1!: Frame
  frame2!: Frame
  frame3!: Frame
  motion0!: Motion
  motion1!: Motion
  motion2!: Motion
  motion3!: Motion
  /** The three parts of their displacements. */
  moveX!: Wide
  moveY!: Wide
  turn!: Wide
  /** What their angles become. */
  angle!: Wide
  /** A bit for each that `isFast`. */
  fastLanes!: i32
  protected padding0!: i32
  protected padding1!: i64

  /** Points the lanes at four of `slots`, from `first` on. Idle lanes repeat the one at `last`. */
  // @inline
  bind(slots: Values<i32>, first: i32, last: i32): void {
    const four: v128 =
      first + 3 <= last
        ? v128.load(slots.data + first * 4)
        : i32x4(
            slots.at(first),
            slots.at(min(first + 1, last)),
            slots.at(min(first + 2, last)),
            slots.at(last),
          )
    v128.store(changetype<usize>(this), bodies.addressesOf(four), offsetof<BodyBlock>('body0'))
    v128.store(changetype<usize>(this), frames.addressesOf(four), offsetof<BodyBlock>('frame0'))
    v128.store(changetype<usize>(this), motions.addressesOf(four), offsetof<BodyBlock>('motion0'))
  }
}
