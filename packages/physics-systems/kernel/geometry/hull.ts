import { Box, boxAt, inflate, union } from '../maths/box'
import {
  add,
  greater,
  lane0,
  leastLane,
  lesser,
  negate,
  rotatedX,
  rotatedY,
  sub,
  Wide,
  wideDot,
} from '../maths/lanes'
import { cosOf, Pose, sinOf, toWorld } from '../maths/pose'
import { highHalves, interleaveHigh, interleaveLow, lowHalves } from '../maths/transpose'
import { lerp, normalize, perpendicular, Vec2, vec2, wideX, wideY, xOf, yOf } from '../maths/vec2'
import { CHECKED } from '../memory/declare'

export const MAX_HULL_VERTICES = 8

/** Four vertices, each with the outward normal of the edge that starts at it. */
@unmanaged
export class Quad {
  x!: Wide
  y!: Wide
  normalX!: Wide
  normalY!: Wide
}

/**
 * Every convex shape is a hull: all points within `radius` of a core. A core of one vertex makes a circle, of two a
 * capsule or segment, and of more a polygon, wound from +x toward +y. Spare lanes repeat vertex 0.
 */
@unmanaged
export class Hull {
  count!: i32
  radius!: f32
  centroidX!: f32
  centroidY!: f32
  // Room for two Quads.
  protected x0!: Wide
  protected y0!: Wide
  protected normalX0!: Wide
  protected normalY0!: Wide
  protected x1!: Wide
  protected y1!: Wide
  protected normalX1!: Wide
  protected normalY1!: Wide
  /** For an edge of a chain or of a tile: the directions of the edges before and after it. */
  beforeX!: f32
  beforeY!: f32
  afterX!: f32
  afterY!: f32

  /** The first four fields, as one row to transpose. */
  get headRow(): v128 {
    return v128.load(changetype<usize>(this))
  }

  get centroid(): Vec2 {
    return v128.load64_zero(changetype<usize>(this), offsetof<Hull>('centroidX'))
  }

  set centroid(point: Vec2) {
    this.centroidX = xOf(point)
    this.centroidY = yOf(point)
  }

  get quadCount(): i32 {
    return (this.count + 3) >> 2
  }

  quad(index: i32): Quad {
    return changetype<Quad>(changetype<usize>(this) + offsetof<Hull>('x0') + index * offsetof<Quad>())
  }

  vertex(index: i32): Vec2 {
    const lane = this.laneAddress(index)
    return vec2(load<f32>(lane, offsetof<Quad>('x')), load<f32>(lane, offsetof<Quad>('y')))
  }

  normal(index: i32): Vec2 {
    const lane = this.laneAddress(index)
    return vec2(load<f32>(lane, offsetof<Quad>('normalX')), load<f32>(lane, offsetof<Quad>('normalY')))
  }

  /** The index of the next vertex round the hull. */
  after(index: i32): i32 {
    return select(0, index + 1, index + 1 === this.count)
  }

  /** Appends a vertex. Call `close` after the last. */
  push(point: Vec2): void {
    if (CHECKED) assert(this.count < MAX_HULL_VERTICES, 'a hull has too many vertices')
    this.setVertex(this.count++, point)
  }

  /** Works out the normals, and fills the spare lanes. */
  close(): void {
    for (let i = 0; i < this.count; i++) {
      const direction = normalize(sub(this.vertex(this.after(i)), this.vertex(i)))
      this.setNormal(i, negate(perpendicular(direction)))
    }
    this.fillSpareLanes()
  }

  /** Makes this a segment. Far from the origin, the ends of a short one are too coarse to give its normal. */
  setEdge(start: Vec2, end: Vec2, normal: Vec2): void {
    this.count = 2
    this.centroid = lerp(start, end, 0.5)
    this.setVertex(0, start)
    this.setVertex(1, end)
    this.setNormal(0, normal)
    this.setNormal(1, negate(normal))
    this.fillSpareLanes()
  }

  /** Makes this the hull `source` at `pose`. */
  // @inline
  place(source: Hull, pose: Pose): void {
    this.count = source.count
    this.radius = source.radius
    this.centroid = toWorld(pose, source.centroid)
    const cos = cosOf(pose)
    const sin = sinOf(pose)
    for (let i = 0; i < source.quadCount; i++) {
      const from = source.quad(i)
      const to = this.quad(i)
      to.x = add(rotatedX(cos, sin, from.x, from.y), wideX(pose))
      to.y = add(rotatedY(cos, sin, from.x, from.y), wideY(pose))
      to.normalX = rotatedX(cos, sin, from.normalX, from.normalY)
      to.normalY = rotatedY(cos, sin, from.normalX, from.normalY)
    }
  }

  /** The least that any point of the hull projects to on a unit direction. */
  lowestAlong(direction: Vec2): f32 {
    const first = this.quad(0)
    const last = this.quad(this.quadCount - 1)
    const x = wideX(direction)
    const y = wideY(direction)
    return (
      lane0(leastLane(lesser(wideDot(first.x, first.y, x, y), wideDot(last.x, last.y, x, y)))) - this.radius
    )
  }

  // @inline
  boxAt(pose: Pose): Box {
    if (this.count === 1) return inflate(boxAt(toWorld(pose, this.centroid)), this.radius)
    let box = boxOfQuad(this.quad(0), pose)
    if (this.count > 4) box = union(box, boxOfQuad(this.quad(1), pose))
    return inflate(add(box, boxAt(pose)), this.radius)
  }

  private fillSpareLanes(): void {
    for (let i = this.count; (i & 3) !== 0; i++) {
      this.setVertex(i, this.vertex(0))
      this.setNormal(i, this.normal(0))
    }
  }

  private laneAddress(index: i32): usize {
    return changetype<usize>(this.quad(index >> 2)) + (index & 3) * 4
  }

  private setVertex(index: i32, point: Vec2): void {
    store<f32>(this.laneAddress(index), xOf(point), offsetof<Quad>('x'))
    store<f32>(this.laneAddress(index), yOf(point), offsetof<Quad>('y'))
  }

  private setNormal(index: i32, normal: Vec2): void {
    store<f32>(this.laneAddress(index), xOf(normal), offsetof<Quad>('normalX'))
    store<f32>(this.laneAddress(index), yOf(normal), offsetof<Quad>('normalY'))
  }
}

/** The box of the four vertices, turned by `pose` but not moved. */
function boxOfQuad(quad: Quad, pose: Pose): Box {
  const x = rotatedX(cosOf(pose), sinOf(pose), quad.x, quad.y)
  const y = rotatedY(cosOf(pose), sinOf(pose), quad.x, quad.y)
  // Each of these holds two points.
  const lower = lesser(interleaveLow(x, y), interleaveHigh(x, y))
  const minusUpper = negate(greater(interleaveLow(x, y), interleaveHigh(x, y)))
  return union(lowHalves(lower, minusUpper), highHalves(lower, minusUpper))
}
