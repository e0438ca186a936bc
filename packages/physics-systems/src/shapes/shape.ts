import { rule } from '@tickwise/loop/checks'
import type { Piece } from './piece.js'
import type { TileData } from './tile-grid.js'

/** A collider's geometry, from `box`, `circle` and the like. It never changes, so any number of colliders can share it. */
export class Shape {
  /** In square units; 0 for a segment, a chain or a tile grid. */
  readonly area: number
  /** Keeps other objects that have an `area` from passing for a shape. */
  declare private readonly brand: never

  /** @internal */
  constructor(
    /** @internal */
    readonly pieces: readonly Piece[],
    /** @internal Set for a tile grid, whose one piece is its outline. */
    readonly tiles?: TileData,
  ) {
    this.area = tiles ? 0 : pieces.reduce((sum, piece) => sum + piece.area, 0)
  }
}

export const aShape = /* @__PURE__ */ rule(
  'made by box, circle, capsule, polygon, segment, chain or tileGrid',
  (value) => value instanceof Shape,
)
