import { Hull } from '../geometry/hull'
import { add, negate, sub, zero } from '../maths/lanes'
import { cross, dot, normalize, scale, Vec2, vec2, xOf, yOf } from '../maths/vec2'
import { copyRecord, Values } from '../memory/list'
import { hulls, Shape, ShapeKind, shapes } from '../state/shape'
import {
  firstColumn,
  firstRow,
  Grid,
  grids,
  lastColumn,
  lastRow,
  rangeHolds,
  TILE_STEPS,
  TileForm,
  TileRange,
} from '../state/tile-grid'

// A tile has up to six edges that face open space. A neighbour can cover the middle of a side, leaving two.
enum Part {
  Top = 0,
  RightUpper = 1,
  RightLower = 2,
  Bottom = 3,
  LeftLower = 4,
  LeftUpper = 5,
  /** The tile's whole area, for sensors and overlap queries. */
  Area = 6,
}

/** Start x and y, end x and y: in steps from the grid's top left. It has no length if it is hidden. */
type Edge = v128

function pieceId(grid: Grid, column: i32, row: i32, part: i32): i32 {
  return ((row * grid.columns + column) << 3) | part
}

export function isPieceOf(grid: Grid, piece: i32): bool {
  return u32(piece >> 3) < u32(grid.columns * grid.rows) && (piece & 7) <= Part.Area
}

export function columnOfPiece(grid: Grid, piece: i32): i32 {
  return (piece >> 3) % grid.columns
}

export function rowOfPiece(grid: Grid, piece: i32): i32 {
  return (piece >> 3) / grid.columns
}

/** Appends the pieces of the tiles in `range` and not in `except`: their areas, or else their open edges. */
export function listPieces(
  grid: Grid,
  range: TileRange,
  except: TileRange,
  areas: bool,
  out: Values<i32>,
): void {
  for (let row = firstRow(range); row <= lastRow(range); row++) {
    for (let column = firstColumn(range); column <= lastColumn(range); column++) {
      if (grid.formAt(column, row).isEmpty || rangeHolds(except, column, row)) continue
      if (areas) out.push(pieceId(grid, column, row, Part.Area))
      else listOpenEdges(grid, column, row, out)
    }
  }
}

function listOpenEdges(grid: Grid, column: i32, row: i32, out: Values<i32>): void {
  for (let part = Part.Top; part < Part.Area; part++) {
    if (isOpen(edgeOf(grid, column, row, part))) out.push(pieceId(grid, column, row, part))
  }
}

/** Fills `shape` and `hull` with one piece of the grid whose shape is `owner`. */
export function makePiece(owner: i32, piece: i32, shape: Shape, hull: Hull): void {
  const grid = grids.at(shapes.at(owner).grid)
  const column = columnOfPiece(grid, piece)
  const row = rowOfPiece(grid, piece)
  const part = piece & 7
  copyRecord(shape, shapes.at(owner))
  shape.kind = u8(part === Part.Area ? ShapeKind.Convex : ShapeKind.TileEdge)
  shape.next = 0
  shape.grid = owner
  shape.piece = piece
  if (grid.formAt(column, row).isOneWay) {
    shape.isOneWay = true
    shape.upX = 0
    shape.upY = -1
  }
  hull.count = 0
  hull.radius = hulls.at(owner).radius
  if (part === Part.Area) traceArea(grid, column, row, hull)
  else traceEdge(grid, column, row, part, hull)
}

function traceArea(grid: Grid, column: i32, row: i32, hull: Hull): void {
  const form = grid.formAt(column, row)
  const left = column * TILE_STEPS
  const right = left + TILE_STEPS
  const top = row * TILE_STEPS
  hull.push(pointAtSteps(grid, left, top + form.leftTop))
  hull.push(pointAtSteps(grid, right, top + form.rightTop))
  if (form.rightBottom !== form.rightTop) hull.push(pointAtSteps(grid, right, top + form.rightBottom))
  if (form.leftBottom !== form.leftTop) hull.push(pointAtSteps(grid, left, top + form.leftBottom))
  hull.centroid = scale(add(hull.vertex(0), hull.vertex(2)), 0.5)
  hull.close()
}

function traceEdge(grid: Grid, column: i32, row: i32, part: i32, hull: Hull): void {
  const edge = edgeOf(grid, column, row, part)
  hull.push(startOf(grid, edge))
  hull.push(startOf(grid, reversed(edge)))
  hull.centroid = scale(add(hull.vertex(0), hull.vertex(1)), 0.5)
  hull.close()
  const before = negate(continuation(grid, column, row, edge, true))
  const after = continuation(grid, column, row, edge, false)
  hull.beforeX = xOf(before)
  hull.beforeY = yOf(before)
  hull.afterX = xOf(after)
  hull.afterY = yOf(after)
}

/** The direction in which the outline leaves one end of an edge. Where nothing goes on, it doubles back. */
function continuation(grid: Grid, column: i32, row: i32, edge: Edge, backward: bool): Vec2 {
  const walked = backward ? reversed(edge) : edge
  const heading = directionOf(grid, walked)
  const isOneWay = grid.formAt(column, row).isOneWay
  const x = i32x4.extract_lane(walked, 2)
  const y = i32x4.extract_lane(walked, 3)
  let best = negate(heading)
  for (let nearRow = (y - 1) / TILE_STEPS; nearRow <= y / TILE_STEPS; nearRow++) {
    for (let nearColumn = (x - 1) / TILE_STEPS; nearColumn <= x / TILE_STEPS; nearColumn++) {
      const form = grid.formAt(nearColumn, nearRow)
      // What passes through a one-way tile must still meet the corner of the solid one beside it.
      if (form.isEmpty || (form.isOneWay && !isOneWay)) continue
      for (let part = Part.Top; part < Part.Area; part++) {
        const near = edgeOf(grid, nearColumn, nearRow, part)
        const next = backward ? reversed(near) : near
        if (!isOpen(next) || !startTogether(next, reversed(walked))) continue
        const direction = directionOf(grid, next)
        if (convexity(heading, direction, backward) < convexity(heading, best, backward)) best = direction
      }
    }
  }
  return best
}

/** The direction in which the top of a one-way tile leaves one end of a piece's edge, or zero if none does. */
export function ledgeFrom(shape: Shape, atEnd: bool): Vec2 {
  const grid = grids.at(shapes.at(shape.grid).grid)
  const own = edgeOf(grid, columnOfPiece(grid, shape.piece), rowOfPiece(grid, shape.piece), shape.piece & 7)
  const corner = atEnd ? reversed(own) : own
  const x = i32x4.extract_lane(corner, 0)
  const y = i32x4.extract_lane(corner, 1)
  for (let row = (y - 1) / TILE_STEPS; row <= y / TILE_STEPS; row++) {
    for (let column = (x - 1) / TILE_STEPS; column <= x / TILE_STEPS; column++) {
      if (!grid.formAt(column, row).isOneWay || grid.formAt(column, row).isEmpty) continue
      const top = edgeOf(grid, column, row, Part.Top)
      const ledge = column * TILE_STEPS < x ? reversed(top) : top
      if (isOpen(ledge) && startTogether(ledge, corner)) return directionOf(grid, ledge)
    }
  }
  return zero()
}

/** Rises with the turn from `heading` to `next`: from −2, fully concave, to 2, doubling back. */
function convexity(heading: Vec2, next: Vec2, backward: bool): f32 {
  const turn = backward ? -cross(heading, next) : cross(heading, next)
  const bend: f32 = 1 - dot(heading, next)
  return turn < 0 ? -bend : bend
}

/** Whether `point`, in the body's frame, is inside the piece's tile and nearer to it than to any other edge. */
export function isWayOut(shape: Shape, point: Vec2): bool {
  const grid = grids.at(shapes.at(shape.grid).grid)
  const column = columnOfPiece(grid, shape.piece)
  const row = rowOfPiece(grid, shape.piece)
  const tiles = f32x4.floor(grid.tilesAt(point))
  if (shape.isOneWay || xOf(tiles) !== f32(column) || yOf(tiles) !== f32(row)) return false
  let nearestPart = -1
  let leastDepth = f32.MAX_VALUE
  for (let part = Part.Top; part < Part.Area; part++) {
    const edge = edgeOf(grid, column, row, part)
    if (!isOpen(edge)) continue
    const depth = cross(directionOf(grid, edge), sub(point, startOf(grid, edge)))
    if (depth >= leastDepth) continue
    leastDepth = depth
    nearestPart = part
  }
  return nearestPart === (shape.piece & 7)
}

function edgeOf(grid: Grid, column: i32, row: i32, part: i32): Edge {
  const left = column * TILE_STEPS
  const top = row * TILE_STEPS
  return i32x4.add(edgeInTile(grid, column, row, part), i32x4(left, top, left, top))
}

function edgeInTile(grid: Grid, column: i32, row: i32, part: i32): Edge {
  const form = grid.formAt(column, row)
  const hidden = i32x4.splat(0)
  if (part === Part.Top) {
    if (isFloorUnder(form, grid.formAt(column, row - 1))) return hidden
    return i32x4(0, form.leftTop, TILE_STEPS, form.rightTop)
  }
  if (form.isOneWay) return hidden
  if (part === Part.Bottom) {
    const below = grid.formAt(column, row + 1)
    if (!below.isOneWay && isFloorUnder(below, form)) return hidden
    return i32x4(TILE_STEPS, form.rightBottom, 0, form.leftBottom)
  }
  if (part < Part.Bottom) {
    const right = grid.formAt(column + 1, row)
    const coverBottom = right.isOneWay ? right.leftTop : right.leftBottom
    return openSide(
      TILE_STEPS,
      form.rightTop,
      form.rightBottom,
      right.leftTop,
      coverBottom,
      part === Part.RightUpper,
    )
  }
  const left = grid.formAt(column - 1, row)
  const coverBottom = left.isOneWay ? left.rightTop : left.rightBottom
  return reversed(
    openSide(0, form.leftTop, form.leftBottom, left.rightTop, coverBottom, part === Part.LeftUpper),
  )
}

/** Whether the top of `lower` lies flush against the bottom of the solid tile `upper`. */
function isFloorUnder(lower: TileForm, upper: TileForm): bool {
  const reachesDown = upper.leftBottom === TILE_STEPS && upper.rightBottom === TILE_STEPS
  return (
    reachesDown &&
    !upper.isEmpty &&
    !upper.isOneWay &&
    !lower.isEmpty &&
    lower.leftTop === 0 &&
    lower.rightTop === 0
  )
}

/** The part of a side, going down, that lies above, or below, the span that the neighbour covers. */
function openSide(x: i32, top: i32, bottom: i32, coverTop: i32, coverBottom: i32, upper: bool): Edge {
  if (coverTop === coverBottom) return i32x4(x, top, x, upper ? bottom : top)
  if (upper) return i32x4(x, top, x, max(top, min(bottom, coverTop)))
  return i32x4(x, min(bottom, max(top, coverBottom)), x, bottom)
}

function isOpen(edge: Edge): bool {
  return !startTogether(edge, reversed(edge))
}

function startTogether(a: Edge, b: Edge): bool {
  return i64x2.extract_lane(a, 0) === i64x2.extract_lane(b, 0)
}

function reversed(edge: Edge): Edge {
  return v128.shuffle<i32>(edge, edge, 2, 3, 0, 1)
}

function startOf(grid: Grid, edge: Edge): Vec2 {
  return pointAtSteps(grid, i32x4.extract_lane(edge, 0), i32x4.extract_lane(edge, 1))
}

function directionOf(grid: Grid, edge: Edge): Vec2 {
  return normalize(f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(reversed(edge), edge)), grid.tileSize))
}

function pointAtSteps(grid: Grid, x: i32, y: i32): Vec2 {
  return grid.pointAt(vec2(f32(x) / f32(TILE_STEPS), f32(y) / f32(TILE_STEPS)))
}
