import { Vec2, xOf, yOf } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { List } from '../memory/list'
import { bodies } from '../state/body'
import { Shape } from '../state/shape'
import { PieceIterator } from '../tiles/pieces'

/** What a query looks for. */
@unmanaged
export class QueryFilter {
  /** It finds shapes on these layers, whatever their own masks. */
  mask!: u32
  ignoredBody!: i32
  findsSensors!: bool
}

export const queryFilter = scratch<QueryFilter>()

/** Queries run one at a time, so they share this. */
export const queryPieces = PieceIterator.create()

export function passesFilter(shape: Shape): bool {
  if ((shape.layer & queryFilter.mask) === 0 || shape.body === queryFilter.ignoredBody) return false
  return queryFilter.findsSensors || !shape.isSensor
}

/** One piece that a query found. */
@unmanaged
export class QueryHit {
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
export const queryHits = scratch<List<QueryHit>>()

export function addHit(shape: Shape, distance: f32, point: Vec2, normal: Vec2): void {
  const hit = queryHits.add()
  hit.row = bodies.at(shape.body).row
  hit.collider = shape.collider
  hit.distance = distance
  hit.pointX = xOf(point)
  hit.pointY = yOf(point)
  hit.normalX = xOf(normal)
  hit.normalY = yOf(normal)
}
