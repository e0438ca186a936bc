import { Box, boxToLocal, lowerOf, upperOf } from '../maths/box'
import { add, greater, lesser, mul, splat, sub, zero } from '../maths/lanes'
import { Pose } from '../maths/pose'
import { lowHalves } from '../maths/transpose'
import { Vec2, vec2 } from '../maths/vec2'
import { Slots } from '../memory/bit-set'
import { scratch, state } from '../memory/declare'
import { List, Values } from '../memory/list'
import { sortKeys } from '../memory/sort'
import { Pages } from '../memory/table'

/** Heights within a tile are whole numbers of these, so that the corners of neighbours compare exactly. */
export const TILE_STEPS = 240

/** A tile's piece ids must fit the 26 bits that a pair's key has for them. */
export const MAX_TILES = 8_388_608
/** In all the grids of a world. At two bytes each, they fill 128 MiB. */
export const MAX_WORLD_TILES = 67_108_864

/** The solid part of a tile: the span from top to bottom on each side, in steps down from the tile's top. */
@unmanaged
export class TileForm {
  leftTop!: u8
  leftBottom!: u8
  rightTop!: u8
  rightBottom!: u8
  isOneWay!: u16

  get isEmpty(): bool {
    return this.leftTop === this.leftBottom && this.rightTop === this.rightBottom
  }
}

const EMPTY = changetype<TileForm>(memory.data<u8>([0, 0, 0, 0, 0, 0]))
const SOLID = changetype<TileForm>(memory.data<u8>([0, 240, 0, 240, 0, 0]))

/** The first and last column and row of a block of tiles. */
export type TileRange = v128

@unmanaged
export class Grid {
  columns!: i32
  rows!: i32
  tileWidth!: f32
  tileHeight!: f32
  /** The top left corner, in the body's frame. */
  originX!: f32
  originY!: f32
  /** Where its bytes start in `tileStore`: `formCount` forms, then a u16 for each tile, row by row. */
  offset!: i32
  /** A tile's value picks its form; values from this one up are solid. */
  formCount!: i32

  get origin(): Vec2 {
    return vec2(this.originX, this.originY)
  }

  get tileSize(): Vec2 {
    return vec2(this.tileWidth, this.tileHeight)
  }

  /** Where its bytes end in `tileStore`. */
  get end(): i32 {
    return this.offset + gridByteLength(this.columns, this.rows, this.formCount)
  }

  formAddress(value: i32): usize {
    return tileStore.data + this.offset + value * offsetof<TileForm>()
  }

  tileAddress(column: i32, row: i32): usize {
    return this.formAddress(this.formCount) + (row * this.columns + column) * 2
  }

  formAt(column: i32, row: i32): TileForm {
    if (u32(column) >= u32(this.columns) || u32(row) >= u32(this.rows)) return EMPTY
    const value = i32(load<u16>(this.tileAddress(column, row)))
    return value < this.formCount ? changetype<TileForm>(this.formAddress(value)) : SOLID
  }

  /** From tiles to the body's frame. */
  pointAt(tiles: Vec2): Vec2 {
    return add(this.origin, mul(tiles, this.tileSize))
  }

  /** From the body's frame to tiles. */
  tilesAt(point: Vec2): Vec2 {
    return f32x4.div(sub(point, this.origin), this.tileSize)
  }

  /** The tiles under a box in the body's frame. Where there are none, a first index is above its last. */
  rangeUnder(box: Box): TileRange {
    const size = vec2(f32(this.columns), f32(this.rows))
    const first = lesser(greater(this.tilesAt(lowerOf(box)), zero()), size)
    const last = greater(lesser(this.tilesAt(upperOf(box)), sub(size, splat(1))), splat(-1))
    return i32x4.trunc_sat_f32x4_s(f32x4.floor(lowHalves(first, last)))
  }

  rangeUnderWorldBox(pose: Pose, box: Box): TileRange {
    return this.rangeUnder(boxToLocal(pose, box))
  }
}

export function firstColumn(range: TileRange): i32 {
  return i32x4.extract_lane(range, 0)
}

export function firstRow(range: TileRange): i32 {
  return i32x4.extract_lane(range, 1)
}

export function lastColumn(range: TileRange): i32 {
  return i32x4.extract_lane(range, 2)
}

export function lastRow(range: TileRange): i32 {
  return i32x4.extract_lane(range, 3)
}

export function noTiles(): TileRange {
  return i32x4(0, 0, -1, -1)
}

export function rangeHolds(range: TileRange, column: i32, row: i32): bool {
  const holdsColumn = column >= firstColumn(range) && column <= lastColumn(range)
  return holdsColumn && row >= firstRow(range) && row <= lastRow(range)
}

export const gridSlots = state<Slots>()
export const grids = state<List<Grid>>()
/** Every grid's forms and tiles. Bytes that belong to no grid are zero. */
export const tileStore = state<Pages>()

export function gridByteLength(columns: i32, rows: i32, formCount: i32): i32 {
  return formCount * offsetof<TileForm>() + columns * rows * 2
}

/** A grid's offset in the high half, and its end in the low. */
const extents = scratch<Values<u64>>()

/** The lowest offset at which `byteLength` bytes overlap no grid. */
export function findTileRoom(byteLength: i32): i32 {
  extents.clear()
  for (let slot = 1; slot < grids.length; slot++) {
    if (gridSlots.has(slot)) extents.push((u64(grids.at(slot).offset) << 32) | u64(grids.at(slot).end))
  }
  sortKeys(extents, 0, extents.length, 32)
  let offset = 0
  for (let i = 0; i < extents.length && offset + byteLength > i32(extents.at(i) >> 32); i++)
    offset = i32(extents.at(i))
  return offset
}
