import { negate, sub } from '../maths/lanes'
import { advance, dot, lengthOf, scale, Vec2, vec2 } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { tolerances } from './tolerances'

/** Where two hulls touch, in the frame that both were given in. */
@unmanaged
export class Manifold {
  /** From A to B. */
  normal!: Vec2
  /** The points on each surface. The first comes before the second along the normal's perpendicular. */
  firstOnA!: Vec2
  firstOnB!: Vec2
  secondOnA!: Vec2
  secondOnB!: Vec2
  count!: i32
  /** The hulls are at least this far apart; negative if they overlap. */
  gap!: f32

  /** Adds a point on A's surface and its partner, `gap` along the normal, if they are near enough to matter. */
  push(onA: Vec2, gap: f32): void {
    if (gap > tolerances.speculativeDistance) return
    this.secondOnA = onA
    this.secondOnB = advance(onA, this.normal, gap)
    if (this.count++ > 0) return
    this.firstOnA = this.secondOnA
    this.firstOnB = this.secondOnB
  }

  /** The manifold of two circles. */
  // @inline
  joinPoints(a: Vec2, radiusA: f32, b: Vec2, radiusB: f32): void {
    const offset = sub(b, a)
    const distance = lengthOf(offset)
    this.count = 0
    this.gap = distance - radiusA - radiusB
    this.normal = distance > 1e-12 ? scale(offset, f32(1) / distance) : vec2(0, -1)
    this.push(advance(a, this.normal, radiusA), this.gap)
  }

  /** Exchanges the roles of A and B. */
  flip(): void {
    const firstOnA = this.firstOnA
    const firstOnB = this.firstOnB
    this.normal = negate(this.normal)
    this.firstOnA = this.secondOnB
    this.firstOnB = this.secondOnA
    this.secondOnA = firstOnB
    this.secondOnB = firstOnA
  }

  get deepestGap(): f32 {
    const first = dot(sub(this.firstOnB, this.firstOnA), this.normal)
    return min(first, dot(sub(this.secondOnB, this.secondOnA), this.normal))
  }
}

/** The result of the last collision routine. */
export const manifold = scratch<Manifold>()
