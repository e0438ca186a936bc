import { flag, strength, vector, whole } from './checks.js'
import type { Kernel } from './kernel/kernel.js'
import type { Vector } from './vector.js'

/** What a world's physics can be set to, at creation or at any time later. Saves hold them. */
export interface WorldSettings {
  /** In units/s². A change wakes every body. Default: 9.81 × unitsPerMeter along +y, which is down in Pixi. */
  gravity: Readonly<Vector>
  /** Solver passes in a tick, from 1 to 64. More make stacks and joints stiffer, and cost in proportion. Default: 4. */
  substeps: number
  /** Whether bodies at rest stop being simulated until something disturbs them. A change wakes all. Default: true. */
  sleep: boolean
  /** Slower impacts do not bounce. In units/s. Default: 1 × unitsPerMeter. */
  restitutionThreshold: number
  /** Slower impacts raise no hit event. In units/s. Default: 1 × unitsPerMeter. */
  hitThreshold: number
}

export const worldRules = {
  gravity: vector,
  substeps: /* @__PURE__ */ whole(1, 64),
  sleep: flag,
  restitutionThreshold: strength,
  hitThreshold: strength,
}

export function writeWorld({ world }: Kernel, settings: WorldSettings): void {
  world.gravityX = settings.gravity.x
  world.gravityY = settings.gravity.y
  world.substeps = settings.substeps
  world.allowsSleep = settings.sleep
  world.restitutionThreshold = settings.restitutionThreshold
  world.hitThreshold = settings.hitThreshold
}

export function readWorld({ world }: Kernel): WorldSettings {
  return {
    // Frozen, so that a write to one axis is an error and not lost.
    gravity: Object.freeze({ x: world.gravityX, y: world.gravityY }),
    substeps: world.substeps,
    sleep: world.allowsSleep,
    restitutionThreshold: world.restitutionThreshold,
    hitThreshold: world.hitThreshold,
  }
}
