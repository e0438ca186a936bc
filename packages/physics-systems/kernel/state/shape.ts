import { Hull } from '../geometry/hull'
import { dot, Vec2, vec2 } from '../maths/vec2'
import { Slots } from '../memory/bit-set'
import { state } from '../memory/declare'
import { Table } from '../memory/table'

export enum ShapeKind {
  Convex = 0,
  /** A segment that knows its neighbours, so that nothing catches on the joins. Solid from both sides. */
  ChainEdge = 1,
  /** The same, solid only from the side that its normal faces. */
  TileEdge = 2,
  /** Its hull is its outline. Contacts are with pieces made for the purpose from the tiles nearby. */
  TileGrid = 3,
}

/** The bits that a pair's key has for each of its shapes' slots. */
export const SHAPE_BITS = 19
export const MAX_SHAPES = 500_000

/** One convex piece of a collider. The pieces of a collider are neighbours in their body's chain of shapes. */
@unmanaged
export class Shape {
  body!: i32
  next!: i32
  kind!: u8
  isSensor!: bool
  /** Passed through from every side but the one that `up` points out of. */
  isOneWay!: bool
  layer!: u32
  mask!: u32
  /** The game's number for the collider, within its body. */
  collider!: i32
  /** The first of the collider's pieces, or 0 if it has only this one. */
  firstPiece!: i32
  /** The collider's number within the world. */
  serial!: u32
  friction!: f32
  restitution!: f32
  /** Units/s at which the surface runs round the shape, from +x toward +y. */
  surfaceSpeed!: f32
  /** In the body's frame. */
  upX!: f32
  upY!: f32
  /** kg/m². */
  density!: f32
  /** m². */
  area!: f32
  /** The mean squared distance of the piece's points from its centroid. */
  gyration!: f32
  /** The radius of the largest circle about the centroid that fits inside. */
  thickness!: f32
  /** Where the game put the collider in the body's frame. The hull has it applied already. */
  offsetX!: f32
  offsetY!: f32
  offsetRotation!: f32
  /** For a grid, its index in `grids`. For a piece made from a tile, the grid's shape. Otherwise 0. */
  grid!: i32
  /** For a piece made from a tile: which, as `pieceId` numbers them. */
  piece!: i32

  get up(): Vec2 {
    return vec2(this.upX, this.upY)
  }

  get isGrid(): bool {
    return this.kind === ShapeKind.TileGrid
  }

  get isEdge(): bool {
    return this.kind === ShapeKind.ChainEdge || this.kind === ShapeKind.TileEdge
  }

  get isTilePiece(): bool {
    return this.grid !== 0 && !this.isGrid
  }
}

export const shapeSlots = state<Slots>()
export const shapes = state<Table<Shape>>()
/** Each shape's hull, in its body's frame. */
export const hulls = state<Table<Hull>>()

export function layersMeet(a: Shape, b: Shape): bool {
  return (a.layer & b.mask) !== 0 && (b.layer & a.mask) !== 0
}

/** A one-way collider holds only what presses on it within 70° of straight down. */
const MIN_ALIGNMENT: f32 = 0.34

/** Whether a normal out of a one-way shape leaves from its solid side. Both are in one frame. */
export function leavesSolidSide(up: Vec2, normal: Vec2): bool {
  return dot(up, normal) > MIN_ALIGNMENT
}
