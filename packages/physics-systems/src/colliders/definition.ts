import { between, fields, flag, type Rule, rule } from '@tickwise/loop/checks'
import { bits, direction, finite, notNegative, placement } from '../checks.js'
import { aShape, type Shape } from '../shapes/shape.js'
import type { Placement, Vector } from '../vector.js'

/** What a collider is made of, and what it meets. */
export interface ColliderSettings {
  /** In kg/m². Default: 1. */
  density: number
  /** 0 or more. Two colliders' frictions mix by their geometric mean. Default: 0.6. */
  friction: number
  /** The share of its speed that an impact gives back, from 0 to 100. Of two colliders, the greater counts. Default: 0. */
  restitution: number
  /** It reports overlaps, and has no mass and no response. Default: false. */
  sensor: boolean
  /** The layers that it is on, as a 32-bit mask. Default: 1. */
  layer: number
  /** The layers that it meets, as a 32-bit mask. Two colliders meet if each is on a layer in the other's mask. Default: all. */
  mask: number
  /** A conveyor: units/s at which the surface runs, clockwise on a screen whose y points down. Default: 0. */
  surfaceSpeed: number
  /**
   * Solid only from one side: the one that this direction, in the body's frame, points out of. True is the side
   * that faces away from gravity at the time. Default: false.
   */
  oneWay: boolean | Vector
}

/** A shape with a material and a filter, as `addBody` and `addCollider` take it. */
export interface ColliderDefinition extends Partial<ColliderSettings> {
  /** From `box`, `circle`, `capsule`, `polygon`, `segment`, `chain` or `tileGrid`. */
  shape: Shape
  /** Where the shape is in the body's frame. Default: 0 for each field. */
  offset?: Placement
}

const eitherWay = rule('true, false or { x, y }', (value) => typeof value === 'boolean')
const oneWay: Rule = (value, name) =>
  (value && typeof value === 'object' ? direction : eitherWay)(value, name)

export const settingRules = {
  density: notNegative,
  friction: notNegative,
  restitution: between(0, 100),
  sensor: flag,
  layer: bits,
  mask: bits,
  surfaceSpeed: finite,
  oneWay,
}

export const colliderRules = { shape: aShape, offset: placement, ...settingRules }
export const COLLIDER_FIELDS: ReadonlySet<string> = new Set(Object.keys(colliderRules))
export const aCollider = fields(colliderRules, ['shape'])

export const DEFAULT_COLLIDER: ColliderSettings = {
  density: 1,
  friction: 0.6,
  restitution: 0,
  sensor: false,
  layer: 1,
  mask: 0xffffffff,
  surfaceSpeed: 0,
  oneWay: false,
}
