import { addComponent, type EntityId, hasComponent, removeComponent, type World } from 'bitecs'
import { visitAll } from '../callbacks.js'
import { checkOneOf, checkOptions } from '../checks.js'
import { internalsOf } from '../internals.js'
import type { Transient } from '../state/transient.js'
import type { Ecs } from './bitecs-internals.js'
import { type Columns, checkNumberColumn, type TypedColumn } from './components.js'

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
  /** Copies every row in use to `previous`, unless a tick is interrupted: the rest of it may read them. */
  store(): void
  /** Copies the rows of the entities that are drawn at their current values. Only between whole ticks, for the same reason. */
  settle(): void
}

const TURN = 2 * Math.PI
/** Rows are copied in whole blocks of 256, so that the subarray of the rows in use seldom needs making again. */
const LAST_IN_BLOCK = 255

// An entity's mark, which lasts until the next tick begins.
const UNMARKED = 0
/** It is new, or was snapped outside a tick, and is drawn at its current values. */
const PINNED = 1
/** It was snapped in a tick, and blends from the values that it had then. */
const SNAPPED = 2

/** Adds the loop's side of a new interpolation to `interpolators`, and returns the game's. */
export function createInterpolation(
  loop: { world: World; capacity: number; alpha: number; inTick: boolean; interrupted: boolean },
  ecs: Ecs,
  interpolators: Interpolator[],
  transients: Set<Transient>,
  current: Columns,
  modes: Record<string, BlendMode>,
  options: InterpolateOptions = {},
): Interpolation {
  const { world, capacity } = loop
  checkOptions('interpolate', options, ['previousAsComponent'])
  const previous: Record<string, TypedColumn> = {}
  const pairs = Object.keys(modes).map((field) => {
    const from = current[field]
    checkNumberColumn(field, from)
    checkOneOf(field, modes[field], ['linear', 'angle', 'scale'])
    const Type = Array.isArray(from) ? Float64Array : (from.constructor as Float64ArrayConstructor)
    previous[field] = new Type(capacity)
    return { from, to: previous[field], view: from }
  })

  const marks = new Uint8Array(capacity)
  /** The entities that have a mark. */
  const listed = new Uint32Array(capacity)
  let listedCount = 0
  /** The length of each pair's `view`, the part of a typed column that is in use. */
  let rows = 0

  function seed(eid: EntityId) {
    for (let i = 0; i < pairs.length; i++) pairs[i].to[eid] = pairs[i].from[eid]
  }

  function mark(eid: EntityId, kind: number) {
    if (marks[eid] === UNMARKED) listed[listedCount++] = eid
    marks[eid] = kind
  }

  function clearMarks() {
    for (let i = 0; i < listedCount; i++) marks[listed[i]] = UNMARKED
    listedCount = 0
  }

  function pin(eid: EntityId) {
    mark(eid, PINNED)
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

  const members = ecs.watch([current])
  members.addObservable.subscribe(enter)
  members.removeObservable.subscribe(leave)
  const twins = interpolators.filter((other) => other.current === current).length
  if (options.previousAsComponent) ecs.own(`previous:${ecs.idOf(current)}:${twins}`, previous)
  interpolators.push({
    current,
    previous,
    options,

    store() {
      if (loop.interrupted) return
      clearMarks()
      const needed = Math.min(ecs.idCount() | LAST_IN_BLOCK, capacity)
      for (let i = 0; i < pairs.length; i++) {
        const pair = pairs[i]
        const { from, to } = pair
        if (Array.isArray(from)) {
          const end = Math.min(needed, from.length)
          for (let eid = 0; eid < end; eid++) to[eid] = from[eid]
        } else {
          if (needed !== rows) pair.view = from.subarray(0, needed)
          to.set(pair.view)
        }
      }
      rows = needed
    },

    settle() {
      if (loop.inTick || loop.interrupted) return
      for (let i = 0; i < listedCount; i++) if (marks[listed[i]] === PINNED) seed(listed[i])
    },
  })
  transients.add({
    /** Each marked entity, followed by its mark. */
    keep(kept: number[] = []) {
      for (let i = 0; i < listedCount; i++) {
        kept[2 * i] = listed[i]
        kept[2 * i + 1] = marks[listed[i]]
      }
      kept.length = 2 * listedCount
      return kept
    },
    putBack(kept: number[]) {
      clearMarks()
      for (let at = 0; at < kept.length; at += 2) mark(kept[at], kept[at + 1])
    },
  })
  // Last, since the game's observers of `previous` may throw.
  visitAll([...members.dense], enter)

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
      if (loop.inTick) marks[eid] = SNAPPED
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

export function settleAll(interpolators: readonly Interpolator[]): void {
  for (let i = 0; i < interpolators.length; i++) interpolators[i].settle()
}
