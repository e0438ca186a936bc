// Translates between a tile grid and the kernel's copy of it.
import { TILE_STEPS } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import type { Shape } from '../shapes/shape.js'
import { type TileData, type TileGridOptions, type TileShape, tileGrid } from '../shapes/tile-grid.js'
import type { Placement } from '../vector.js'

const FULL: Required<TileShape> = { left: 1, right: 1, hanging: false, oneWay: false }

/** The kernel keeps a form for every value up to the highest that has a shape. */
function formCountOf({ shapes = {} }: Pick<TileGridOptions, 'shapes'>): number {
  return Object.keys(shapes).reduce((most, value) => Math.max(most, Number(value)), 0) + 1
}

/** What a grid counts for against the world's limit. A form takes the room of three tiles. */
export function tileCostOf(grid: Pick<TileGridOptions, 'tiles' | 'shapes'>): number {
  return grid.tiles.length + 3 * formCountOf(grid)
}

/** A view on a grid's tiles, which lie in the kernel's memory just after its table of tile shapes ("forms"). */
export function tilesOf(kernel: Kernel, slot: number): Uint16Array {
  const { columns, rows, formCount } = kernel.grid(slot)
  const start = kernel.call.tileFormAt(slot, formCount) >>> 1
  return kernel.heap().u16.subarray(start, start + columns * rows)
}

export function writeGrid(kernel: Kernel, shape: number, data: TileData, offset: Placement = {}): void {
  const { tiles, columns, shapes } = data
  const formCount = formCountOf(data)
  const slot = kernel.call.createGrid(shape, columns, tiles.length / columns, formCount)
  for (let value = 0; value < formCount; value++) {
    const { left, right, hanging, oneWay } = shapes[value] ?? FULL
    const form = kernel.tileForm(slot, value)
    form.leftTop = hanging ? 0 : Math.round((1 - left) * TILE_STEPS)
    form.rightTop = hanging ? 0 : Math.round((1 - right) * TILE_STEPS)
    form.leftBottom = Math.round((hanging ? left : 1) * TILE_STEPS)
    form.rightBottom = Math.round((hanging ? right : 1) * TILE_STEPS)
    form.isOneWay = Number(oneWay)
  }
  tilesOf(kernel, slot).set(tiles)
  const grid = kernel.grid(slot)
  grid.tileWidth = data.tileWidth
  grid.tileHeight = data.tileHeight
  grid.originX = offset.x ?? 0
  grid.originY = offset.y ?? 0
}

export function readGrid(kernel: Kernel, shape: number): Shape {
  const slot = kernel.shape(shape).grid
  const { columns, tileWidth, tileHeight, formCount } = kernel.grid(slot)
  const shapes: Record<number, TileShape> = {}
  for (let value = 0; value < formCount; value++) {
    const { leftTop, leftBottom, rightTop, rightBottom, isOneWay } = kernel.tileForm(slot, value)
    const left = (leftBottom - leftTop) / TILE_STEPS
    const right = (rightBottom - rightTop) / TILE_STEPS
    if (left === 1 && right === 1 && !isOneWay && value > 0 && value < formCount - 1) continue
    shapes[value] = {
      left,
      right,
      hanging: Math.min(leftBottom, rightBottom) < TILE_STEPS,
      oneWay: isOneWay !== 0,
    }
  }
  return tileGrid({ tiles: tilesOf(kernel, slot), columns, tileWidth, tileHeight, shapes })
}
