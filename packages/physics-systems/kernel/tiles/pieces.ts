import { Hull } from '../geometry/hull'
import { tolerances } from '../geometry/tolerances'
import { Box, boxBetween, boxToLocal, centerOf, halfSizeOf, inflate, sweepBox } from '../maths/box'
import { add, sub } from '../maths/lanes'
import { unrotate } from '../maths/pose'
import { advance, lengthOf, scale, Vec2 } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { Values } from '../memory/list'
import { frames } from '../state/body'
import { hulls, Shape, shapes } from '../state/shape'
import { grids, noTiles } from '../state/tile-grid'
import { listPieces, makePiece } from './tile-pieces'

/** Walks the convex pieces of one shape: the shape itself, or for a grid those near a path. */
@unmanaged
export class Pieces {
  /** The current piece. */
  shape!: Shape
  hull!: Hull
  private owner!: i32
  private remaining!: i32

  /** `box` and `translation` are in the world. A grid gives its tiles' `areas`, or else their open edges. */
  start(slot: i32, box: Box, translation: Vec2, areas: bool): void {
    this.owner = slot
    this.remaining = 1
    if (!shapes.at(slot).isGrid) return
    listAlongPath(shapes.at(slot), box, translation, areas)
    this.remaining = tilePieces.length
  }

  next(): bool {
    if (this.remaining-- === 0) return false
    const isGrid = shapes.at(this.owner).isGrid
    this.shape = isGrid ? tileShape : shapes.at(this.owner)
    this.hull = isGrid ? tileHull : hulls.at(this.owner)
    if (isGrid)
      makePiece(this.owner, tilePieces.at(tilePieces.length - 1 - this.remaining), tileShape, tileHull)
    return true
  }
}

export const pieces = scratch<Pieces>()
const tilePieces = scratch<Values<i32>>()
const tileShape = scratch<Shape>()
const tileHull = scratch<Hull>()

/** Goes in strides of a few tiles, so that a long diagonal path costs its length and not its area. */
function listAlongPath(shape: Shape, worldBox: Box, worldTranslation: Vec2, areas: bool): void {
  const grid = grids.at(shape.grid)
  const pose = frames.at(shape.body).pose
  const box = inflate(boxToLocal(pose, worldBox), tolerances.slop)
  const translation = unrotate(pose, worldTranslation)
  const strideLength = max(min(grid.tileWidth, grid.tileHeight) * 2, lengthOf(halfSizeOf(box)))
  const strides = i32(min<f32>(lengthOf(translation) / strideLength, 16_384)) + 1
  const stride = scale(translation, f32(1) / f32(strides))
  let covered = noTiles()
  tilePieces.clear()
  for (let i = 0; i < strides; i++) {
    const center = advance(centerOf(box), stride, f32(i))
    const range = grid.rangeUnder(
      sweepBox(boxBetween(sub(center, halfSizeOf(box)), add(center, halfSizeOf(box))), stride),
    )
    listPieces(grid, range, covered, areas, tilePieces)
    covered = range
  }
}
