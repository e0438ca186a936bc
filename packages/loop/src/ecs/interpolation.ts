import { addComponent, type EntityId, hasComponent, removeComponent, type World } from 'bitecs'
import { checkOneOf, checkOptions } from '../checks.js'
import { internalsOf } from '../internals.js'
import type { Ecs } from './bitecs-internals.js'
import { type Columns, checkColumn, type TypedColumn } from './components.js'

/** `'angle'` is in radians and goes the short way round. `'scale'` is linear, but snaps on a change of sign. */
export type BlendMode = 'linear' | 'angle' | 'scale'

/** The options of `loop.interpolate`. */
export interface InterpolateOptions {
  /** Makes `previous` a bitECS component that comes and goes with the interpolated one. Default: false. */
  previousAsComponent?: boolean
}

/** The previous copy of a component's fields, and the blend between it and the component. */
export interface Interpolation<C = Columns, Field extends keyof C = keyof C> {
  /** The component that holds the current values. */
  readonly current: C
  /** The values when the last tick began. A `number[]` column's copy is a `Float64Array`. */
  readonly previous: { readonly [F in Field]: C[F] extends number[] ? Float64Array : C[F] }
  /** The value to draw: the blend at `loop.alpha`. */
  read(eid: EntityId, field: Field): number
  /**
   * Forgets where the entity came from. Inside a tick, later movement in that tick blends from here.
   * Outside one, the entity is drawn at its current values until the next tick begins.
   */
  snap(eid: EntityId): void
}

/** The side of an interpolation that the loop drives. */
export interface Interpolator extends Pick<Interpolation, 'current' | 'previous'> {
  readonly options: InterpolateOptions
  /** Copies every row in use to `previous`. */
  store(): void
  /** Copies the rows of the entities that are drawn at their current values. */
  settle(): void
}

const TURN = 2 * Math.PI
/** Rows are copied in whole blocks of 256, so that the views on them seldom need making again. */
const LAST_IN_BLOCK = 255

// What `marks` says of an entity. Any mark means that it is in the list.
const PINNED = 1
const RELEASED = 2

/** Adds the loop's side of a new interpolation to `interpolators`, and returns the game's. */
export function createInterpolation(
  loop: { world: World; capacity: number; alpha: number; inTick: boolean },
  ecs: Ecs,
  interpolators: Interpolator[],
  current: Columns,
  modes: Record<string, BlendMode>,
  options: InterpolateOptions = {},
): Interpolation {
  const { world, capacity } = loop
  checkOptions('interpolate', options, ['previousAsComponent'])
  const previous: Record<string, TypedColumn> = {}
  const pairs = Object.keys(modes).map((field) => {
    const from = current[field]
    checkColumn(field, from)
    checkOneOf(field, modes[field], ['linear', 'angle', 'scale'])
    const Type = Array.isArray(from) ? Float64Array : (from.constructor as Float64ArrayConstructor)
    previous[field] = new Type(capacity)
    return { from, to: previous[field], view: from }
  })

  // Pinned entities are drawn at their current values until the next tick begins.
  const marks = new Uint8Array(capacity)
  const listed = new Uint32Array(capacity)
  let listedCount = 0
  let rows = 0

  function seed(eid: EntityId) {
    for (let i = 0; i < pairs.length; i++) pairs[i].to[eid] = pairs[i].from[eid]
  }

  function pin(eid: EntityId) {
    if (!marks[eid]) listed[listedCount++] = eid
    marks[eid] = PINNED
    seed(eid)
  }

  function enter(eid: EntityId) {
    pin(eid)
    if (options.previousAsComponent) addComponent(world, eid, previous)
  }

  function leave(eid: EntityId) {
    // During removeEntity the entity still has the component, and is about to lose both.
    if (!hasComponent(world, eid, current)) removeComponent(world, eid, previous)
  }

  ecs.watch([current], enter, leave).dense.forEach(enter)

  interpolators.push({
    current,
    previous,
    options,

    store() {
      while (listedCount) marks[listed[--listedCount]] = 0
      const needed = Math.min(ecs.idCount() | LAST_IN_BLOCK, capacity)
      for (let i = 0; i < pairs.length; i++) {
        const pair = pairs[i]
        const { from, to } = pair
        if (Array.isArray(from)) {
          for (let eid = Math.min(needed, from.length); eid--; ) to[eid] = from[eid]
        } else {
          if (needed !== rows) pair.view = from.subarray(0, needed)
          to.set(pair.view)
        }
      }
      rows = needed
    },

    settle() {
      for (let i = 0; i < listedCount; i++) if (marks[listed[i]] === PINNED) seed(listed[i])
    },
  })

  return {
    current,
    previous,

    read(eid, field) {
      const to = current[field][eid]
      const from = previous[field][eid]
      const mode = modes[field]
      if (marks[eid] === PINNED || (mode === 'scale' && from * to < 0)) return to
      const change = to - from
      return from + (mode === 'angle' ? change - TURN * Math.round(change / TURN) : change) * loop.alpha
    },

    snap(eid) {
      pin(eid)
      if (loop.inTick) marks[eid] = RELEASED
    },
  }
}

/** The built-in system that comes first in `preFixed`: copies every interpolated component to its previous copy. */
export function storePrevious(world: World): void {
  storeAll(internalsOf(world).interpolators)
}

export function storeAll(interpolators: readonly Interpolator[]): void {
  for (let i = 0; i < interpolators.length; i++) interpolators[i].store()
}
