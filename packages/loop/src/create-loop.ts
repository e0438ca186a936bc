import { commitRemovals, type World } from 'bitecs'
import { callAll, subscribe, visitAll } from './callbacks.js'
import { checkFunction, checkInteger, checkName, checkOptions, fail } from './checks.js'
import { DeferredErrors } from './deferred-errors.js'
import { openEcs } from './ecs/bitecs-internals.js'
import { type Columns, type ComponentRecord, createComponents } from './ecs/components.js'
import {
  type BlendMode,
  createInterpolation,
  type InterpolateOptions,
  type Interpolator,
  storeAll,
} from './ecs/interpolation.js'
import { createObserve } from './ecs/observe.js'
import { createPrefabs, PrefabRegistry } from './ecs/prefabs.js'
import { createPreviousValues } from './ecs/previous-values.js'
import { createQueries } from './ecs/queries.js'
import { createRefs, MAX_CAPACITY } from './ecs/refs.js'
import { createRelations } from './ecs/relations/register.js'
import { attached } from './internals.js'
import type { Loop, LoopOptions } from './loop.js'
import { Schedule } from './schedule/schedule.js'
import type { Stage } from './schedule/stages.js'
import type { System, SystemOptions, SystemWrapper } from './schedule/systems.js'
import type { State } from './state/state.js'
import type { Transient } from './state/transient.js'
import { Interruptions } from './time/interruptions.js'
import { createRunner } from './time/runner.js'
import { Signals } from './time/signals.js'
import { Status } from './time/status.js'
import type { TickGate } from './time/ticks.js'

/** Makes the loop of a bitECS world. A world has one loop at a time. */
export function createLoop<W extends World>(world: W, options: LoopOptions = {}): Loop<W> {
  checkOptions('createLoop', options, ['hz', 'maxFrameTime', 'smoothing', 'capacity', 'onError', 'onWarning'])
  const { hz = 60, capacity = 65536, onWarning = (message) => console.warn(message) } = options
  if (attached.has(world)) fail('this world already has a loop. Use loopOf')
  checkInteger('createLoop: capacity', capacity, 2, MAX_CAPACITY)
  checkFunction('createLoop: onWarning', onWarning)

  const ecs = openEcs(world)
  const generations = new Uint32Array(capacity)
  const components = new Map<string, ComponentRecord>()
  const prefabs = new PrefabRegistry()
  const interpolators: Interpolator[] = []
  const restoreCallbacks = new Set<() => void>()
  const disposeCallbacks = new Set<() => void>()

  const status = new Status(hz)
  const schedule = new Schedule(world, status)
  const epoch = { hz, tick: 0, elapsed: 0 }
  const gate: TickGate = { run: (tick) => tick() }
  const pauseSwitch = { isOn: false }
  const signals = new Signals()
  const interruptions = new Interruptions(status, createPreviousValues(world, ecs, components, interpolators))
  const deferredErrors = new DeferredErrors()
  const machinery = {
    status,
    schedule,
    epoch,
    gate,
    pauseSwitch,
    signals,
    interruptions,
    interpolators,
    deferredErrors,
    warn,
  }
  const states = new Map<string, State>([['loop:interruption', interruptions]])
  const transients = new Set<Transient>([deferredErrors])

  function warn(message: string) {
    if (status.tentative) return
    try {
      onWarning(message)
    } catch (error) {
      deferredErrors.defer(error)
    }
  }

  function runDisposeCallbacks() {
    // Each is taken off before it runs, as one may remove another, or call `dispose` itself.
    visitAll([...disposeCallbacks].reverse(), (callback) => {
      if (disposeCallbacks.delete(callback)) callback()
    })
  }

  function releaseWorld() {
    schedule.close()
    ecs.close()
    // By a second `dispose`, the world may have a new loop.
    if (attached.get(world)?.loop === loop) attached.delete(world)
  }

  const runner = createRunner(machinery, options, (): Loop => loop, ecs.checkAlive)
  const refs = createRefs(ecs, generations)
  // The functions go onto `status` itself, so that reading `loop.tick` is reading a plain field.
  const loop = Object.assign(status, {
    ...runner,
    ...refs,
    ...createPrefabs(ecs, prefabs, refs.ref, () => status.inTick || status.tentative),
    ...createComponents(ecs, capacity, components),
    ...createRelations(ecs),
    world,
    capacity,
    warn,
    deferError: deferredErrors.defer,
    query: createQueries(ecs, transients),
    observe: createObserve(ecs),
    wrapSystems: (wrapper: SystemWrapper) => schedule.wrap(wrapper),
    onRestore: (callback: () => void) => subscribe(restoreCallbacks, callback),

    addSystem(stage: Stage, system: System, systemOptions?: SystemOptions) {
      ecs.checkAlive()
      return schedule.add(stage, system, systemOptions)
    },

    onDispose(callback: () => void) {
      ecs.checkAlive()
      return subscribe(disposeCallbacks, callback)
    },

    interpolate(component: Columns, modes: Record<string, BlendMode>, more?: InterpolateOptions) {
      return createInterpolation(loop, ecs, interpolators, transients, component, modes, more)
    },

    registerState(name: string, state: State) {
      checkName('registerState', name, states.has(name))
      states.set(name, state)
      attached.get(world)?.onState?.(name, state)
      return () => {
        if (states.get(name) === state) states.delete(name)
      }
    },

    dispose() {
      if (status.tentative) fail('cannot dispose of the loop in a speculation. Check loop.speculating first')
      callAll([loop.stop, runDisposeCallbacks, releaseWorld])
    },
  }) as Loop

  attached.set(world, {
    loop,
    epoch,
    gate,
    schedule,
    pauseSwitch,
    signals,
    interruptions,
    generations,
    components,
    relations: ecs.relations,
    prefabs,
    interpolators,
    states,
    transients,
    restoreCallbacks,
  })
  schedule.add('preFixed', () => storeAll(interpolators), {
    name: 'storePrevious',
    at: 'start',
    whilePaused: true,
  })
  schedule.add('postFixed', commitRemovals, { name: 'commitRemovals', at: 'end', whilePaused: true })
  return loop as unknown as Loop<W>
}
