import { add, isPositive, lesser, mul, sub, Wide, zero } from '../../maths/lanes'
import { column0, column1, column2, column3 } from '../../maths/transpose'
import { frames, Motion, motions } from '../../state/body'
import { RelativeMotion, WideFrame } from '../scratch'

/** Which field of a Motion to read or change. */
export const VELOCITY = offsetof<Motion>('velocity')
export const DISPLACEMENT = offsetof<Motion>('displacement')

/** The slots of a contact's bodies, or a joint's. */
interface BodyPair {
  bodyA: i32
  bodyB: i32
}

/**
 * The two bodies of each of four constraints.
 *
 * A constraint is made of rows. A row is one direction in which it can push, such as a contact's normal. The row's
 * arm on a body is the moment about that body's centre of a unit impulse along it, and its mass is the impulse that
 * changes the speed along it by one.
 */
@unmanaged
export class BodyLanes {
  a0!: Motion
  a1!: Motion
  a2!: Motion
  a3!: Motion
  b0!: Motion
  b1!: Motion
  b2!: Motion
  b3!: Motion
  inverseMassA!: Wide
  inverseMassB!: Wide
  inverseInertiaA!: Wide
  inverseInertiaB!: Wide

  /** Points the lanes at the bodies of four contacts or joints, and fills the two frames. */
  // @inline
  bind<T extends BodyPair>(a: T, b: T, c: T, d: T, frameA: WideFrame, frameB: WideFrame): void {
    const a0 = a.bodyA
    const a1 = b.bodyA
    const a2 = c.bodyA
    const a3 = d.bodyA
    frameA.gather(frames.at(a0), frames.at(a1), frames.at(a2), frames.at(a3))
    this.a0 = motions.at(a0)
    this.a1 = motions.at(a1)
    this.a2 = motions.at(a2)
    this.a3 = motions.at(a3)
    const b0 = a.bodyB
    const b1 = b.bodyB
    const b2 = c.bodyB
    const b3 = d.bodyB
    frameB.gather(frames.at(b0), frames.at(b1), frames.at(b2), frames.at(b3))
    this.b0 = motions.at(b0)
    this.b1 = motions.at(b1)
    this.b2 = motions.at(b2)
    this.b3 = motions.at(b3)
    this.inverseMassA = frameA.inverseMass
    this.inverseMassB = frameB.inverseMass
    this.inverseInertiaA = frameA.inverseInertia
    this.inverseInertiaB = frameB.inverseInertia
  }

  /** Fills `relative` from one field of the bodies' motions. */
  // @inline
  measure(field: usize, relative: RelativeMotion): void {
    relative.set(this.relativeX(field), this.relativeY(field), this.angularA(field), this.angularB(field))
  }

  // The parts of that, for results that are to stay in registers. Called in a row, they read each body only once.

  // @inline
  relativeX(field: usize): Wide {
    return column0(
      apart(this.a0, this.b0, field),
      apart(this.a1, this.b1, field),
      apart(this.a2, this.b2, field),
      apart(this.a3, this.b3, field),
    )
  }

  // @inline
  relativeY(field: usize): Wide {
    return column1(
      apart(this.a0, this.b0, field),
      apart(this.a1, this.b1, field),
      apart(this.a2, this.b2, field),
      apart(this.a3, this.b3, field),
    )
  }

  // @inline
  angularA(field: usize): Wide {
    return column2(read(this.a0, field), read(this.a1, field), read(this.a2, field), read(this.a3, field))
  }

  // @inline
  angularB(field: usize): Wide {
    return column2(read(this.b0, field), read(this.b1, field), read(this.b2, field), read(this.b3, field))
  }

  /**
   * Applies an impulse to B and its opposite to A, each with the given moment about its centre. A body that cannot
   * be pushed is left alone, as blocks on other threads may be reading it.
   */
  // @inline
  applyImpulse(field: usize, x: Wide, y: Wide, momentA: Wide, momentB: Wide): void {
    if (i32x4.bitmask(f32x4.eq(lesser(this.inverseMassA, this.inverseMassB), zero())) !== 0) {
      this.applyToMovable(field, x, y, momentA, momentB)
      return
    }
    const ax = mul(this.inverseMassA, x)
    const ay = mul(this.inverseMassA, y)
    const aTurn = mul(this.inverseInertiaA, momentA)
    decrease(this.a0, field, column0(ax, ay, aTurn, zero()))
    decrease(this.a1, field, column1(ax, ay, aTurn, zero()))
    decrease(this.a2, field, column2(ax, ay, aTurn, zero()))
    decrease(this.a3, field, column3(ax, ay, aTurn, zero()))
    const bx = mul(this.inverseMassB, x)
    const by = mul(this.inverseMassB, y)
    const bTurn = mul(this.inverseInertiaB, momentB)
    increase(this.b0, field, column0(bx, by, bTurn, zero()))
    increase(this.b1, field, column1(bx, by, bTurn, zero()))
    increase(this.b2, field, column2(bx, by, bTurn, zero()))
    increase(this.b3, field, column3(bx, by, bTurn, zero()))
  }

  private applyToMovable(field: usize, x: Wide, y: Wide, momentA: Wide, momentB: Wide): void {
    const ax = mul(this.inverseMassA, x)
    const ay = mul(this.inverseMassA, y)
    const aTurn = mul(this.inverseInertiaA, momentA)
    const movableA = i32x4.bitmask(isPositive(this.inverseMassA))
    if (movableA & 1) decrease(this.a0, field, column0(ax, ay, aTurn, zero()))
    if (movableA & 2) decrease(this.a1, field, column1(ax, ay, aTurn, zero()))
    if (movableA & 4) decrease(this.a2, field, column2(ax, ay, aTurn, zero()))
    if (movableA & 8) decrease(this.a3, field, column3(ax, ay, aTurn, zero()))
    const bx = mul(this.inverseMassB, x)
    const by = mul(this.inverseMassB, y)
    const bTurn = mul(this.inverseInertiaB, momentB)
    const movableB = i32x4.bitmask(isPositive(this.inverseMassB))
    if (movableB & 1) increase(this.b0, field, column0(bx, by, bTurn, zero()))
    if (movableB & 2) increase(this.b1, field, column1(bx, by, bTurn, zero()))
    if (movableB & 4) increase(this.b2, field, column2(bx, by, bTurn, zero()))
    if (movableB & 8) increase(this.b3, field, column3(bx, by, bTurn, zero()))
  }

  /** How much an impulse along one row changes the velocity along another, leaving out the linear part. */
  // @inline
  angularResponse(armA: Wide, armB: Wide, otherArmA: Wide, otherArmB: Wide): Wide {
    return add(
      mul(mul(this.inverseInertiaA, armA), otherArmA),
      mul(mul(this.inverseInertiaB, armB), otherArmB),
    )
  }

  get linearResponse(): Wide {
    return add(this.inverseMassA, this.inverseMassB)
  }
}

function read(motion: Motion, field: usize): v128 {
  return v128.load(changetype<usize>(motion) + field)
}

// @inline
function apart(a: Motion, b: Motion, field: usize): v128 {
  return sub(read(b, field), read(a, field))
}

function increase(motion: Motion, field: usize, change: v128): void {
  v128.store(changetype<usize>(motion) + field, add(read(motion, field), change))
}

function decrease(motion: Motion, field: usize, change: v128): void {
  v128.store(changetype<usize>(motion) + field, sub(read(motion, field), change))
}
