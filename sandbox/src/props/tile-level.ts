import { type Physics, type TileShape, tileGrid } from '@tickwise/physics-systems'
import { addEntity, type EntityId } from 'bitecs'
import type { Graphics } from 'pixi.js'
import { palette } from './palette.js'
import { type Playground, WIDTH } from './playground.js'

/** By tile value: empty, full, a slope up, a slope down, and a one-way ledge. */
const SYMBOLS = ' #/\\-'
const SHAPES: Record<number, TileShape> = { 2: { left: 0 }, 3: { right: 0 }, 4: { oneWay: true } }

export const EMPTY = 0
export const FULL = 1

export interface TileLevel {
  eid: EntityId
  columns: number
  rows: number
  /** A tile's side, in units. */
  size: number
}

/** Adds a tile grid that spans the playground's width, from a picture of it in text. */
export function addTileLevel({ world, physics }: Playground, picture: string): TileLevel {
  const lines = picture.split('\n').filter(Boolean)
  const tiles = lines.map((line) => [...line].map((symbol) => SYMBOLS.indexOf(symbol)))
  const columns = tiles[0].length
  const size = WIDTH / columns
  const eid = addEntity(world)
  physics.addBody(eid, { type: 'static', shape: tileGrid({ tiles, tileSize: size, shapes: SHAPES }) })
  return { eid, columns, rows: tiles.length, size }
}

/** Draws the tiles as they are now, each a little apart from the next, to show the seams that bodies do not feel. */
export function drawTileLevel(pen: Graphics, physics: Physics, level: TileLevel): Graphics {
  const side = level.size - 2
  for (let row = 0; row < level.rows; row++) {
    for (let column = 0; column < level.columns; column++) {
      const value = physics.getTile(level.eid, column, row)
      if (value === EMPTY) continue
      const { left = 1, right = 1, oneWay } = SHAPES[value] ?? {}
      const [x, top] = [column * level.size + 1, row * level.size + 1]
      const bottom = top + side
      if (oneWay) pen.rect(x, top, side, 6).fill(palette.teal)
      else if (left === 0) pen.poly([x, bottom, x + side, top, x + side, bottom]).fill(palette.slate)
      else if (right === 0) pen.poly([x, top, x + side, bottom, x, bottom]).fill(palette.slate)
      else pen.rect(x, top, side, side).fill({ color: palette.slate, alpha: 0.7 })
    }
  }
  return pen
}
