import { commitRemovals, type World } from 'bitecs'
import { subscribe } from './callbacks.js'
import { checkFunction, checkInteger, checkKeys, checkNewName, fail } from './checks.js'
import { openEcs } from './ecs/bitecs-internals.js'
import { type Column, type ComponentRecord, createComponents } from './ecs/components.js'
import {
  type BlendMode,
  createInterpolator,
  type InterpolateOptions,
  type Interpolator,
} from './ecs/interpolation.js'
import { createQueries } from './ecs/queries.js'
import { createRefs, MAX_CAPACITY } from './ecs/refs.js'
import { attached, internalsOf } from './internals.js'
import type { Loop, LoopOptions } from './loop.js'
import { createSchedule } from './schedule/schedule.js'
import type { State } from './state.js'
import { createRunner } from './time/runner.js'

/** The built-in system `storePrevious`, first in `preFixed`: copies every interpolated component to its previous copy. */
export function storePrevious(world: World): void {
  const { interpolators } = internalsOf(world)
  for (let i = 0; i < interpolators.length; i++) interpolators[i].store()
}

/** Makes the loop of a bitECS world. A world has one loop at a time. */
export function createLoop<W extends World>(world: W, options: LoopOptions = {}): Loop<W> {
  checkKeys('an option of createLoop', options, [
    'hz',
    'maxFrameTime',
    'smoothing',
    'capacity',
    'maxFps',
    'onError',
  ])
  if (attached.has(world)) fail('this world already has a loop. Use loopOf, or dispose of it')
  const capacity = checkInteger('capacity', options.capacity ?? 65536, 2, MAX_CAPACITY)
  const disposeCallbacks = new Set<() => void>()
  const restoreCallbacks = new Set([() => storePrevious(world)])
  const ecs = openEcs(world, disposeCallbacks)
  const schedule = createSchedule(world)
  const timeline = { tick: 0, hz: 0, baseTick: 0, baseElapsed: 0 }
  const generations = new Uint32Array(capacity)
  const components = new Map<string, ComponentRecord>()
  const interpolators: Interpolator[] = []
  const states = new Map<string, State>()
  let disposed = false

  const runner = createRunner(
    {
      prepare() {
        if (disposed) return
        ecs.checkIntact()
        schedule.prepare()
      },
      run: schedule.run,
      settle() {
        for (let i = 0; i < interpolators.length; i++) interpolators[i].settle()
      },
      checkAlive() {
        if (disposed) fail('this loop is disposed')
      },
    },
    timeline,
    options,
  )

  const loop = Object.assign(
    runner,
    createRefs(world, ecs, generations),
    createComponents(ecs, capacity, components),
    {
      world,
      capacity,
      addSystem: schedule.add,
      wrapSystems: schedule.wrap,
      query: createQueries(ecs, capacity, restoreCallbacks),
      onRestore: (callback: () => void) => subscribe(restoreCallbacks, callback),
      onDispose: (callback: () => void) => subscribe(disposeCallbacks, callback),

      interpolate(
        component: Record<string, Column>,
        modes: Record<string, BlendMode>,
        more?: InterpolateOptions,
      ) {
        const interpolator = createInterpolator(loop, ecs, component, modes, more)
        interpolators.push(interpolator)
        return interpolator
      },

      registerState(name: string, state: State) {
        checkNewName('state', name, states)
        for (const key of ['snapshot', 'restore', 'save', 'load'] as const)
          checkFunction(`${name}.${key}`, state?.[key])
        states.set(name, state)
        return () => void (states.get(name) === state && states.delete(name))
      },

      dispose() {
        if (disposed) return
        disposed = true
        runner.stop()
        schedule.clear()
        // One callback that throws must not keep the others from giving back what they hold.
        const errors = []
        for (const callback of [...disposeCallbacks].reverse()) {
          try {
            if (disposeCallbacks.delete(callback)) callback()
          } catch (error) {
            errors.push(error)
          }
        }
        attached.delete(world)
        if (errors.length) throw errors[0]
      },
    },
  ) as Loop

  attached.set(world, { loop, timeline, generations, components, interpolators, states, restoreCallbacks })
  schedule.add('preFixed', storePrevious, { name: 'storePrevious', at: 'start' })
  schedule.add('postFixed', commitRemovals, { name: 'commitRemovals', at: 'end' })
  return loop as unknown as Loop<W>
}
