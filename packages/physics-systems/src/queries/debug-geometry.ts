import { check, fields, flag } from '@tickwise/loop/checks'
import type { Context } from '../context.js'
import { MAX_MAGNITUDE } from '../kernel/generated/kernel.js'
import { contentOf } from '../kernel/lists.js'
import { boundsRule, type WorldBounds } from './queries.js'

/** What `debugGeometry` includes. */
export interface DebugGeometryOptions {
  /** The outlines of colliders. Default: true. */
  colliders?: boolean
  /** Contact points. Default: true. */
  contacts?: boolean
  /** Joints. Default: true. */
  joints?: boolean
  /** Leaves out what is well outside. Default: everything is drawn. */
  bounds?: WorldBounds
}

/** Lines for any renderer to draw. The object and its arrays are used again by the next call. */
export interface DebugGeometry {
  /** The number of lines. The arrays may be longer. */
  readonly count: number
  /** x1, y1, x2, y2 for each line, in the world, at the last step's poses. */
  readonly lines: Float32Array
  /** For each line: 0 static, 1 kinematic, 2 awake, 3 sleeping, 4 sensor, 5 contact, 6 joint. More kinds may come. */
  readonly kinds: Uint8Array
  /** For each line, the entity of its collider, or 0. */
  readonly entities: Uint32Array
}

const debugOptions = /* @__PURE__ */ fields({
  colliders: flag,
  contacts: flag,
  joints: flag,
  bounds: boundsRule,
})
const EVERYWHERE: WorldBounds = {
  minX: -MAX_MAGNITUDE,
  minY: -MAX_MAGNITUDE,
  maxX: MAX_MAGNITUDE,
  maxY: MAX_MAGNITUDE,
}

const geometryFor = (capacity: number) => ({
  count: 0,
  lines: new Float32Array(4 * capacity),
  kinds: new Uint8Array(capacity),
  entities: new Uint32Array(capacity),
})

export function createDebugGeometry(context: Context): (options?: DebugGeometryOptions) => DebugGeometry {
  let geometry = geometryFor(0)
  return (options = {}) => {
    check('debugGeometry', undefined, '', options, debugOptions)
    const { kernel } = context
    const { call } = kernel
    const { colliders = true, contacts = true, joints = true, bounds = EVERYWHERE } = options
    const count = call.traceWorld(
      bounds.minX,
      bounds.minY,
      bounds.maxX,
      bounds.maxY,
      colliders,
      contacts,
      joints,
    )
    if (count > geometry.kinds.length) geometry = geometryFor(2 * count)
    geometry.count = count
    new Uint8Array(geometry.lines.buffer).set(contentOf(kernel, call.theDebugLines()))
    new Uint8Array(geometry.kinds.buffer).set(contentOf(kernel, call.theDebugKinds()))
    new Uint8Array(geometry.entities.buffer).set(contentOf(kernel, call.theDebugRows()))
    return geometry
  }
}
