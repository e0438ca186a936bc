import { tolerances } from '../../geometry/tolerances'
import { Box, inflate } from '../../maths/box'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { bodies, frames } from '../../state/body'
import { MAX_CONTACTS } from '../../state/contact'
import { areJoinedApart } from '../../state/joint'
import { proxies } from '../../state/proxy'
import { layersMeet, Shape, shapes } from '../../state/shape'
import { grids, noTiles, TileRange } from '../../state/tile-grid'
import { world } from '../../state/world'
import { listPieces } from '../../tiles/tile-pieces'

/** Two shapes of 19 bits each, then 26 bits for a piece if the first is a grid. */
export const newPairs = scratch<Values<u64>>()
const pieces = scratch<Values<i32>>()

export function firstShapeOf(pair: u64): i32 {
  return i32(pair >> 45)
}

export function secondShapeOf(pair: u64): i32 {
  return i32(pair >> 26) & 0x7ffff
}

export function pieceOf(pair: u64): i32 {
  return i32(pair) & 0x3ffffff
}

/** Far above what any pile has, and far below the square that a heap of bodies on one spot would reach. */
export function contactLimit(): i32 {
  return min(65_536 + 32 * world.shapeCount, MAX_CONTACTS)
}

export function hasTooManyPairs(): bool {
  return !newPairs.isEmpty && world.contactCount + newPairs.length > contactLimit()
}

/** Whether two shapes collide, or one senses the other. */
export function interact(a: Shape, b: Shape): bool {
  if (a.body === b.body || !layersMeet(a, b)) return false
  const bodyA = bodies.at(a.body)
  const bodyB = bodies.at(b.body)
  if (a.isSensor || b.isSensor) return !bodyA.isStatic || !bodyB.isStatic
  return (bodyA.isDynamic || bodyB.isDynamic) && !areJoinedApart(a.body, b.body)
}

export function considerPair(a: i32, b: i32, werePaired: bool): void {
  if (hasTooManyPairs() || !interact(shapes.at(a), shapes.at(b))) return
  if (shapes.at(a).isGrid) considerTiles(a, b, werePaired)
  else if (shapes.at(b).isGrid) considerTiles(b, a, werePaired)
  else addPair(min(a, b), max(a, b), 0)
}

/** The tiles that a shape with this box is paired with. */
export function tilesPairedWith(grid: Shape, box: Box): TileRange {
  return grids
    .at(grid.grid)
    .rangeUnderWorldBox(frames.at(grid.body).pose, inflate(box, tolerances.speculativeDistance))
}

function considerTiles(gridShape: i32, other: i32, werePaired: bool): void {
  const grid = shapes.at(gridShape)
  const proxy = proxies.at(other)
  const known = werePaired ? tilesPairedWith(grid, proxy.pairedBox) : noTiles()
  pieces.clear()
  listPieces(
    grids.at(grid.grid),
    tilesPairedWith(grid, proxy.box),
    known,
    grid.isSensor || shapes.at(other).isSensor,
    pieces,
  )
  for (let i = 0; i < pieces.length && !hasTooManyPairs(); i++) addPair(gridShape, other, pieces.at(i))
}

function addPair(first: i32, second: i32, piece: i32): void {
  newPairs.push((u64(first) << 45) | (u64(second) << 26) | u64(piece))
}
