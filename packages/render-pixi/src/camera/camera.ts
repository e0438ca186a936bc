import type { EntityId } from 'bitecs'
import type { PointData } from 'pixi.js'
import { check, finite, flag, hasFinite, notNegative, point, positive, rule } from '../checks.js'

/** A rectangle in world units. */
export interface WorldBounds {
  minX: number
  minY: number
  maxX: number
  maxY: number
}

/** What a camera can be set to, at creation or at any time later. */
export interface CameraSettings {
  /** The world x in the middle of the screen. Default: 0. */
  x: number
  /** The world y in the middle of the screen. Default: 0. */
  y: number
  /** CSS pixels for each world unit. Default: 1. */
  zoom: number
  /** In radians. The world appears turned the other way. Default: 0. */
  rotation: number
  /** From the followed entity to the point that the camera aims at, in world units. Default: `{ x: 0, y: 0 }`. */
  offset: PointData
  /** A box around the middle in which that point moves freely, in world units. Default: 0 by 0. */
  deadZone: { width: number; height: number }
  /** Seconds in which the camera covers 63% of the way to its target. Default: 0, which is locked on. */
  damping: number
  /** The view stays inside this, or is centred on it if it does not fit. Default: null. */
  bounds: WorldBounds | null
  /** Puts the camera, views, batches and parallax layers on whole device pixels. Default: false. */
  pixelSnap: boolean
}

/** Moves `renderer.root` so that the screen shows a part of the world. Its functions need no `this`. */
export interface Camera extends CameraSettings {
  /** Follows the entity's blended pose, or nothing if given 0. The first target is cut to, later ones eased to. */
  follow(eid: EntityId): void
  /** Goes straight to the target in the next frame, as after a respawn. */
  snap(): void
  /** Shakes the picture by up to `amplitude` CSS pixels, dying away over `duration` seconds (default: 0.3). */
  shake(amplitude: number, duration?: number): void
  /** From CSS pixels on the canvas, as in a Pixi event's `global`, to the world. Fills and returns `out`, if given. */
  screenToWorld(screen: PointData, out?: PointData): PointData
  /** The same for a DOM pointer event, wherever the canvas is on the page and however CSS stretches it. */
  pointerToWorld(event: { clientX: number; clientY: number }, out?: PointData): PointData
  /** The inverse of `screenToWorld`. */
  worldToScreen(world: PointData, out?: PointData): PointData
  /** The smallest upright rectangle that holds all that is on screen. Fills and returns `out`, if given. */
  visibleBounds(out?: WorldBounds): WorldBounds
  /** Puts the world's origin back in the top left corner. Disposing of the renderer does this too. */
  dispose(): void
}

export const createSettings = (): CameraSettings => ({
  x: 0,
  y: 0,
  zoom: 1,
  rotation: 0,
  offset: { x: 0, y: 0 },
  deadZone: { width: 0, height: 0 },
  damping: 0,
  bounds: null,
  pixelSnap: false,
})

export const SETTING_RULES = {
  x: finite,
  y: finite,
  zoom: positive,
  rotation: finite,
  offset: point,
  deadZone: rule('{ width, height }, each 0 or more', (value) => {
    const zone = value as CameraSettings['deadZone']
    return hasFinite(zone, 'width', 'height') && zone.width >= 0 && zone.height >= 0
  }),
  damping: notNegative,
  bounds: rule('null, or { minX, minY, maxX, maxY } with each minimum below its maximum', (value) => {
    const box = value as WorldBounds
    return value === null || (box?.minX < box?.maxX && box.minY < box.maxY)
  }),
  pixelSnap: flag,
}

/** Gives the target a property for each setting, which refuses a bad value when it is written. */
export function exposeSettings<Target>(target: Target, settings: CameraSettings): Target & CameraSettings {
  for (const [name, valid] of Object.entries(SETTING_RULES)) {
    Object.defineProperty(target, name, {
      enumerable: true,
      get: () => Reflect.get(settings, name),
      set(value) {
        check(`camera.${name}`, value, valid)
        Reflect.set(settings, name, value)
      },
    })
  }
  return target as Target & CameraSettings
}
