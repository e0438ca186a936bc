import { rotatedX, rotatedY, sub, Wide } from '../../maths/lanes'
import { column0, column1, column2, column3 } from '../../maths/transpose'
import { scratch } from '../../memory/declare'
import { frames } from '../../state/body'
import { BodyLanes } from './body-lanes'

/** The frames of four bodies, side by side. */
@unmanaged
export class WideFrame {
  x!: Wide
  y!: Wide
  cos!: Wide
  sin!: Wide
  inverseMass!: Wide
  inverseInertia!: Wide
  /** From the origin to the centre of mass, along the world's axes. */
  centerX!: Wide
  centerY!: Wide

  // @inline
  gather(slots: v128): void {
    const a = frames.at(i32x4.extract_lane(slots, 0))
    const b = frames.at(i32x4.extract_lane(slots, 1))
    const c = frames.at(i32x4.extract_lane(slots, 2))
    const d = frames.at(i32x4.extract_lane(slots, 3))
    this.gatherPoses(a.pose, b.pose, c.pose, d.pose)
    this.gatherMasses(a.massRow, b.massRow, c.massRow, d.massRow)
  }

  turnedX(x: Wide, y: Wide): Wide {
    return rotatedX(this.cos, this.sin, x, y)
  }

  turnedY(x: Wide, y: Wide): Wide {
    return rotatedY(this.cos, this.sin, x, y)
  }

  // @inline
  private gatherPoses(a: v128, b: v128, c: v128, d: v128): void {
    this.x = column0(a, b, c, d)
    this.y = column1(a, b, c, d)
    this.cos = column2(a, b, c, d)
    this.sin = column3(a, b, c, d)
  }

  // @inline
  private gatherMasses(a: v128, b: v128, c: v128, d: v128): void {
    this.inverseMass = column0(a, b, c, d)
    this.inverseInertia = column1(a, b, c, d)
    this.centerX = this.turnedX(column2(a, b, c, d), column3(a, b, c, d))
    this.centerY = this.turnedY(column2(a, b, c, d), column3(a, b, c, d))
  }
}

/** The bodies of the block that is being prepared. B's position is relative to A's, which keeps its precision. */
export const frameA = scratch<WideFrame>()
export const frameB = scratch<WideFrame>()

/** Points a block at its bodies, and fills `frameA` and `frameB`. */
export function seatBodies(block: BodyLanes, slotsA: v128, slotsB: v128): void {
  block.seat(slotsA, slotsB)
  frameA.gather(slotsA)
  frameB.gather(slotsB)
  frameB.x = sub(frameB.x, frameA.x)
  frameB.y = sub(frameB.y, frameA.y)
  block.inverseMassA = frameA.inverseMass
  block.inverseMassB = frameB.inverseMass
  block.inverseInertiaA = frameA.inverseInertia
  block.inverseInertiaB = frameB.inverseInertia
}
