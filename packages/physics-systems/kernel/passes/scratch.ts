// The structs of a context's scratch that only passes use.

import { Box } from '../maths/box'
import { mul, rotatedX, rotatedY, sub, Wide } from '../maths/lanes'
import { column0, column1, column2, column3 } from '../maths/transpose'
import { Vec2 } from '../maths/vec2'
import { Frame } from '../state/body'

/** A search of one body's path for the static shapes that it meets. */
@unmanaged
export class PathSearch {
  /** Round the body where it is now. */
  box!: Box
  /** From there to the path's other end. */
  translation!: Vec2
  body!: i32
  /** The path is the one that velocities predict for this step, and not the one just taken. */
  isAhead!: bool
}

/** How the B bodies of four constraints move against their A bodies. */
@unmanaged
export class RelativeMotion {
  /** B's centre less A's. */
  x!: Wide
  y!: Wide
  angularA!: Wide
  angularB!: Wide

  // @inline
  set(x: Wide, y: Wide, angularA: Wide, angularB: Wide): void {
    this.x = x
    this.y = y
    this.angularA = angularA
    this.angularB = angularB
  }

  /** The part of the motion along a row that comes from the bodies' turning. */
  // @inline
  turningAlong(armA: Wide, armB: Wide): Wide {
    return turningAlong(this.angularA, this.angularB, armA, armB)
  }
}

// @inline
export function turningAlong(angularA: Wide, angularB: Wide, armA: Wide, armB: Wide): Wide {
  return sub(mul(angularB, armB), mul(angularA, armA))
}

/** A value for each row of a block: first its speed, and then the change in its impulse. A pin's rows are x and y. */
@unmanaged
export class RowValues {
  first!: Wide
  second!: Wide
  /** Of friction. */
  tangent!: Wide
  protected padding!: Wide
}

/** How far the bodies of four joints have turned in this step. */
@unmanaged
export class Turns {
  cosA!: Wide
  sinA!: Wide
  cosB!: Wide
  sinB!: Wide

  // @inline
  set(cosA: Wide, sinA: Wide, cosB: Wide, sinB: Wide): void {
    this.cosA = cosA
    this.sinA = sinA
    this.cosB = cosB
    this.sinB = sinB
  }
}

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
  gather(a: Frame, b: Frame, c: Frame, d: Frame): void {
    const cos = column2(a.pose, b.pose, c.pose, d.pose)
    const sin = column3(a.pose, b.pose, c.pose, d.pose)
    const x = column0(a.pose, b.pose, c.pose, d.pose)
    const y = column1(a.pose, b.pose, c.pose, d.pose)
    const centerX = column2(a.massRow, b.massRow, c.massRow, d.massRow)
    const centerY = column3(a.massRow, b.massRow, c.massRow, d.massRow)
    const inverseMass = column0(a.massRow, b.massRow, c.massRow, d.massRow)
    this.inverseInertia = column1(a.massRow, b.massRow, c.massRow, d.massRow)
    this.inverseMass = inverseMass
    this.x = x
    this.y = y
    this.cos = cos
    this.sin = sin
    this.centerX = rotatedX(cos, sin, centerX, centerY)
    this.centerY = rotatedY(cos, sin, centerX, centerY)
  }

  turnedX(x: Wide, y: Wide): Wide {
    return rotatedX(this.cos, this.sin, x, y)
  }

  turnedY(x: Wide, y: Wide): Wide {
    return rotatedY(this.cos, this.sin, x, y)
  }
}
