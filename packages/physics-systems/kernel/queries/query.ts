import { Vec2, xOf, yOf } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { List } from '../memory/list'
import { bodies } from '../state/body'
import { Shape } from '../state/shape'

/** What a query looks for. */
@unmanaged
export class QueryFilter {
  /** It finds shapes on these layers, whatever their own masks. */
  mask!: u32
  ignoredBody!: i32
  findsSensors!: bool
}

export const queryFilter = scratch<QueryFilter>()

export function isSought(shape: Shape): bool {
  if ((shape.layer & queryFilter.mask) === 0 || shape.body === queryFilter.ignoredBody) return false
  return queryFilter.findsSensors || !shape.isSensor
}

/** One piece that a query found. */
@unmanaged
export class Find {
  row!: i32
  collider!: i32
  /** Along a cast. For an overlap, the gap, which is negative. */
  distance!: f32
  pointX!: f32
  pointY!: f32
  /** Out of the piece. */
  normalX!: f32
  normalY!: f32
}

/** The last query's results. Their order depends on the trees, so the game's side sorts them. */
export const finds = scratch<List<Find>>()

export function addFind(shape: Shape, distance: f32, point: Vec2, normal: Vec2): void {
  const find = finds.add()
  find.row = bodies.at(shape.body).row
  find.collider = shape.collider
  find.distance = distance
  find.pointX = xOf(point)
  find.pointY = yOf(point)
  find.normalX = xOf(normal)
  find.normalY = yOf(normal)
}
