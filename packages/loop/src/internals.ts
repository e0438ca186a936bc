import type { World } from 'bitecs'
import { fail } from './checks.js'
import type { ComponentRecord } from './ecs/components.js'
import type { Interpolator } from './ecs/interpolation.js'
import type { Input } from './input/input.js'
import type { Loop } from './loop.js'
import type { State } from './state/state.js'
import type { Epoch, TickGate } from './time/runner.js'

/** What history needs of a loop beyond its public face. */
export interface Internals {
  loop: Loop
  /** With `loop.tick`, which history may set, it fixes `elapsed`. */
  epoch: Epoch
  gate: TickGate
  /** How often each entity id has been handed out. Refs are made from it. */
  generations: Uint32Array
  components: Map<string, ComponentRecord>
  interpolators: Interpolator[]
  states: Map<string, State>
  /** To be called, in order, after a restore or a load. */
  restoreCallbacks: Set<() => void>
  /** What `createInput` made, which replays and the sync test feed. */
  input?: Input
}

export const attached: WeakMap<World, Internals> = /* @__PURE__ */ new WeakMap()

export function internalsOf(world: World): Internals {
  return attached.get(world) ?? fail('this world has no loop. Call createLoop first')
}
