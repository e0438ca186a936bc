import { commitRemovals, type World } from 'bitecs'
import { subscribe } from './callbacks.js'
import { checkFunction, checkInteger, checkName, checkOptions, fail } from './checks.js'
import { openEcs } from './ecs/bitecs-internals.js'
import { type Columns, type ComponentRecord, createComponents } from './ecs/components.js'
import {
  type BlendMode,
  createInterpolation,
  type InterpolateOptions,
  type Interpolator,
  storeAll,
} from './ecs/interpolation.js'
import { createQueries } from './ecs/queries.js'
import { createRefs, MAX_CAPACITY } from './ecs/refs.js'
import { attached } from './internals.js'
import type { Loop, LoopOptions } from './loop.js'
import { createSchedule } from './schedule/schedule.js'
import type { State } from './state/state.js'
import { createRunner, type TickGate } from './time/runner.js'

/** Makes the loop of a bitECS world. A world has one loop at a time. */
export function createLoop<W extends World>(world: W, options: LoopOptions = {}): Loop<W> {
  checkOptions('createLoop', options, ['hz', 'maxFrameTime', 'smoothing', 'capacity', 'onError', 'onWarning'])
  const { capacity = 65536, onWarning = (message) => console.warn(message) } = options
  if (attached.has(world)) fail('this world already has a loop. Use loopOf')
  checkInteger('createLoop: capacity', capacity, 2, MAX_CAPACITY)
  checkFunction('createLoop: onWarning', onWarning)
  const disposeCallbacks = new Set<() => void>([() => attached.delete(world)])
  const restoreCallbacks = new Set<() => void>()
  const ecs = openEcs(world, disposeCallbacks)
  const { checkAlive } = ecs
  const schedule = createSchedule(world, disposeCallbacks, checkAlive)
  const epoch = { hz: 0, tick: 0, elapsed: 0 }
  const gate: TickGate = { run: (tick) => tick() }
  const generations = new Uint32Array(capacity)
  const components = new Map<string, ComponentRecord>()
  const interpolators: Interpolator[] = []
  const states = new Map<string, State>()

  function settle() {
    for (let i = 0; i < interpolators.length; i++) interpolators[i].settle()
  }

  const loop = Object.assign(createRunner(schedule, epoch, gate, options, checkAlive, settle), {
    ...createRefs(world, ecs, generations),
    ...createComponents(ecs, capacity, components),
    world,
    capacity,
    warn: onWarning,
    addSystem: schedule.add,
    wrapSystems: schedule.wrap,
    query: createQueries(ecs, capacity),
    onRestore: (callback: () => void) => subscribe(restoreCallbacks, callback),
    onDispose(callback: () => void) {
      checkAlive()
      return subscribe(disposeCallbacks, callback)
    },

    interpolate(component: Columns, modes: Record<string, BlendMode>, more?: InterpolateOptions) {
      return createInterpolation(loop, ecs, interpolators, component, modes, more)
    },

    registerState(name: string, state: State) {
      checkName('registerState', name, states.has(name))
      states.set(name, state)
      return () => void (states.get(name) === state && states.delete(name))
    },

    dispose() {
      loop.stop()
      // Each is taken off before it runs, so after one that throws, a second dispose runs the rest.
      for (const callback of [...disposeCallbacks].reverse())
        if (disposeCallbacks.delete(callback)) callback()
    },
  }) as Loop

  attached.set(world, { loop, epoch, gate, generations, components, interpolators, states, restoreCallbacks })
  schedule.add('preFixed', () => storeAll(interpolators), { name: 'storePrevious', at: 'start' })
  schedule.add('postFixed', commitRemovals, { name: 'commitRemovals', at: 'end' })
  return loop as unknown as Loop<W>
}
