import { commitRemovals, type World } from 'bitecs'
import { subscribe } from './callbacks.js'
import { checkInteger, checkKeys, checkName, fail } from './checks.js'
import { openEcs } from './ecs/bitecs-internals.js'
import { type Columns, type ComponentRecord, createComponents } from './ecs/components.js'
import {
  type BlendMode,
  createInterpolator,
  type InterpolateOptions,
  type Interpolator,
  storePrevious,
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
  checkKeys('an option', options, ['hz', 'maxFrameTime', 'smoothing', 'capacity', 'onError'])
  if (attached.has(world)) fail('this world already has a loop. Use loopOf')
  const capacity = checkInteger('capacity', options.capacity ?? 65536, 2, MAX_CAPACITY)
  const disposeCallbacks = new Set<() => void>([() => attached.delete(world)])
  const restoreCallbacks = new Set([() => storePrevious(world)])
  const ecs = openEcs(world, disposeCallbacks)
  const schedule = createSchedule(world, disposeCallbacks)
  const epoch = { hz: 0, tick: 0, elapsed: 0 }
  const gate: TickGate = { run: (tick) => tick() }
  const generations = new Uint32Array(capacity)
  const components = new Map<string, ComponentRecord>()
  const interpolators: Interpolator[] = []
  const states = new Map<string, State>()

  function checkAlive() {
    if (attached.get(world)?.loop !== loop || ecs.wasReset())
      fail('this loop was disposed, or its world reset')
  }

  function settle() {
    for (let i = 0; i < interpolators.length; i++) interpolators[i].settle()
  }

  const loop = Object.assign(createRunner(schedule, epoch, gate, options, checkAlive, settle), {
    ...createRefs(world, ecs, generations),
    ...createComponents(ecs, capacity, components),
    world,
    capacity,
    addSystem: schedule.add,
    wrapSystems: schedule.wrap,
    query: createQueries(ecs, capacity),
    onRestore: (callback: () => void) => subscribe(restoreCallbacks, callback),
    onDispose: (callback: () => void) => subscribe(disposeCallbacks, callback),

    interpolate(component: Columns, modes: Record<string, BlendMode>, more?: InterpolateOptions) {
      const interpolator = createInterpolator(loop, ecs, component, modes, more)
      interpolators.push(interpolator)
      return interpolator
    },

    registerState(name: string, state: State) {
      checkName('state', name, states)
      states.set(name, state)
      return () => states.get(name) === state && states.delete(name)
    },

    dispose() {
      loop.stop()
      // Each is taken off before it runs, so after one that throws, a second dispose runs the rest.
      for (const callback of [...disposeCallbacks].reverse())
        if (disposeCallbacks.delete(callback)) callback()
    },
  }) as Loop

  attached.set(world, { loop, epoch, gate, generations, components, interpolators, states, restoreCallbacks })
  schedule.add('preFixed', storePrevious, { name: 'storePrevious', at: 'start' })
  schedule.add('postFixed', commitRemovals, { name: 'commitRemovals', at: 'end' })
  return loop as unknown as Loop<W>
}
