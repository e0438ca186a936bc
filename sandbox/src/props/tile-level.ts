import { type Physics, type TileShape, tileGrid } from '@tickwise/physics-systems'
import { addEntity, type EntityId } from 'bitecs'
import type { Graphics } from 'pixi.js'
import { palette } from './palette.js'
import { type Playground, WIDTH } from './playground.js'

/** By tile value: empty, full, a slope up and a slope down. */
const SYMBOLS = ' #/\\'
const SHAPES: Record<number, TileShape> = { 2: { left: 0 }, 3: { right: 0 } }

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
  physics.addBody(eid, { type: 'static', shape: tileGrid({ tiles, tileWidth: size, shapes: SHAPES }) })
  return { eid, columns, rows: tiles.length, size }
}

/** Draws the tiles as they are now, each a little apart from the next, to show the seams that bodies do not feel. */
export function drawTileLevel(pen: Graphics, physics: Physics, level: TileLevel): Graphics {
  const side = level.size - 2
  for (let row = 0; row < level.rows; row++) {
    for (let column = 0; column < level.columns; column++) {
      const value = physics.getTile(level.eid, column, row)
      if (value === EMPTY) continue
      const { left = 1, right = 1 } = SHAPES[value] ?? {}
      const [x, top] = [column * level.size + 1, row * level.size + 1]
      const bottom = top + side
      const corners = [x, bottom, x, bottom - left * side, x + side, bottom - right * side, x + side, bottom]
      pen.poly(corners).fill({ color: palette.slate, alpha: 0.7 })
    }
  }
  return pen
}
