import { anObject, between, check, fail, fields, flag, type Rule, rule, whole } from '@tickwise/loop/checks'
import { positive } from '../checks.js'
import { MAX_TILES, TILE_STEPS } from '../kernel/generated/kernel.js'
import { createPiece } from './piece.js'
import { Shape } from './shape.js'

/** The solid part of a tile. `{ left: 0 }` is a slope that rises to the right, and `{ left: 0, right: 0 }` is empty. */
export interface TileShape {
  /** Its height at the tile's left side, from 0 to 1. Default: 1. */
  left?: number
  /** Its height at the tile's right side, from 0 to 1. Default: 1. */
  right?: number
  /** It hangs from the top of the tile. Default: false, for standing on the bottom. */
  hanging?: boolean
  /** Only its top is solid, and only from above. Default: false. */
  oneWay?: boolean
}

/** What `tileGrid` takes. */
export interface TileGridOptions {
  /** Whole numbers from 0 to 65,535, top row first: an array of rows, or one flat array with `columns`. */
  tiles: ArrayLike<number> | readonly ArrayLike<number>[]
  /** The length of a row. Only a flat array needs it. */
  columns?: number
  /** In units. */
  tileWidth: number
  /** In units. Default: `tileWidth`. */
  tileHeight?: number
  /** What each value stands for. Default: 0 is empty, and every other value is a full tile. */
  shapes?: Readonly<Record<number, TileShape>>
}

/** A grid as checked and copied. */
export interface TileData {
  readonly tiles: Uint16Array
  readonly columns: number
  readonly tileWidth: number
  readonly tileHeight: number
  /** By value. It always has an entry for 0. */
  readonly shapes: Readonly<Record<number, Required<TileShape>>>
}

export const tileValue = /* @__PURE__ */ whole(0, 65_535)
const share = /* @__PURE__ */ between(0, 1)
const tileShape = /* @__PURE__ */ fields({ left: share, right: share, hanging: flag, oneWay: flag })
const isList = (value: unknown) => Array.isArray(value) || ArrayBuffer.isView(value)

const shapesByValue: Rule = (value, name) =>
  anObject(value, name) ??
  Object.entries(value as object)
    .map(([key, shape]) => tileValue(Number(key), `a key of ${name}`) ?? tileShape(shape, `${name}[${key}]`))
    .find(Boolean)

const gridOptions = /* @__PURE__ */ fields(
  {
    tiles: /* @__PURE__ */ rule('an array', isList),
    columns: /* @__PURE__ */ whole(1, MAX_TILES),
    tileWidth: positive,
    tileHeight: positive,
    shapes: shapesByValue,
  },
  ['tiles', 'tileWidth'],
)

/** A level of tiles as one seamless collider, with its top left corner at the origin. For static bodies. */
export function tileGrid(options: TileGridOptions): Shape {
  check('tileGrid', undefined, '', options, gridOptions)
  const { tileWidth, tileHeight = tileWidth } = options
  const { tiles, columns } = flatten(options)
  const shapes = Object.fromEntries(
    Object.entries({ 0: { left: 0, right: 0 }, ...options.shapes } as Record<number, TileShape>).map(
      ([value, { left = 1, right = 1, hanging = false, oneWay = false }]) => [
        Number(value),
        { left: snap(left), right: snap(right), hanging, oneWay },
      ],
    ),
  )
  const x = columns * tileWidth
  const y = (tiles.length / columns) * tileHeight
  const outline = createPiece(
    [
      { x: 0, y: 0 },
      { x, y: 0 },
      { x, y },
      { x: 0, y },
    ],
    0,
  )
  return new Shape([outline], { tiles, columns, tileWidth, tileHeight, shapes })
}

const snap = (height: number) => Math.round(height * TILE_STEPS) / TILE_STEPS

function flatten(options: TileGridOptions): { tiles: Uint16Array; columns: number } {
  const isNested = isList(options.tiles[0])
  const lists = (isNested ? options.tiles : [options.tiles]) as readonly ArrayLike<number>[]
  const columns =
    options.columns ??
    (isNested ? lists[0].length : fail('tileGrid', undefined, 'a flat array needs columns'))
  const count = isNested ? lists.length * columns : lists[0].length
  if (count > MAX_TILES) fail('tileGrid', undefined, `it has ${count} tiles, and the limit is ${MAX_TILES}`)
  if (count === 0 || count % columns !== 0)
    fail('tileGrid', undefined, `${count} tiles do not make whole rows of ${columns}`)
  const tiles = new Uint16Array(count)
  lists.forEach((list, row) => {
    if (isNested && list?.length !== columns)
      fail('tileGrid', undefined, `row ${row} has ${list?.length} tiles, not ${columns}`)
    for (let i = 0, at = row * columns; i < list.length; i++, at++) {
      tiles[at] = list[i]
      if (tiles[at] === list[i]) continue
      check(
        'tileGrid',
        undefined,
        `the tile in column ${at % columns}, row ${Math.floor(at / columns)}`,
        list[i],
        tileValue,
      )
    }
  })
  return { tiles, columns }
}
