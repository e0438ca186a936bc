import type { FrameTime } from '@tickwise/loop'
import { aFunction, anObject, checkOptions, finite, flag } from '@tickwise/loop/checks'
import type { EntityId } from 'bitecs'
import type { Container } from 'pixi.js'
import { liveContainer } from '../checks.js'

/** Options of `renderer.addView`. */
export interface ViewOptions {
  /** The container that the view is added to, such as one from `addLayer`. Default: `renderer.root`. */
  layer?: Container
  /** Where the view sits in its entity's frame, in world units and radians. Default: 0 for each. */
  offset?: { x?: number; y?: number; rotation?: number }
  /** The view and its offset ignore the entity's rotation and scale, as a name tag should. Default: false. */
  upright?: boolean
}

/** Options of `renderer.defineView`. */
export interface DefineViewOptions<View extends Container> extends ViewOptions {
  /** Runs for each view on every frame, once the view is in place. `time.delta` is the frame's seconds. */
  update?: (view: View, eid: EntityId, time: FrameTime) => void
  /** Turns pooling on: a released view is kept, and given to this in place of a call to the factory. */
  reuse?: (view: View, eid: EntityId) => void
  /** Runs once for each view that is released, before it is destroyed or pooled. `ref` is its entity's, which may be gone. */
  onRelease?: (view: View, ref: number) => void
}

/** A view's place relative to its entity. */
export interface Placement {
  readonly x: number
  readonly y: number
  readonly rotation: number
  readonly upright: boolean
}

export const VIEW_RULES = { layer: liveContainer, offset: anObject, upright: flag }
export const DEFINE_VIEW_RULES = { ...VIEW_RULES, update: aFunction, reuse: aFunction, onRelease: aFunction }

/** Undefined for a view that sits right on its entity. */
export function placementOf(caller: string, { offset, upright = false }: ViewOptions): Placement | undefined {
  if (!offset && !upright) return undefined
  const { x = 0, y = 0, rotation = 0 } = offset ?? {}
  checkOptions(`${caller}: offset`, offset ?? {}, { x: finite, y: finite, rotation: finite })
  return { x, y, rotation, upright }
}
