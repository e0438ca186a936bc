import { Prefab } from 'bitecs'
import { callAll, visitAll } from '../callbacks.js'
import { checkFunction, fail } from '../checks.js'
import type { ComponentRecord } from '../ecs/components.js'
import type { Column } from '../ecs/fields.js'
import { storeAll } from '../ecs/interpolation.js'
import type { Input } from '../input/input.js'
import { attached, type Internals } from '../internals.js'
import { byName } from '../lists.js'
import type { Loop } from '../loop.js'
import type { State } from '../state/state.js'
import type { Writable } from '../time/times.js'
import type { LiveColumn } from './columns/live-column.js'
import { trackColumn } from './columns/track-column.js'
import { Unregistered } from './columns/unregistered.js'
import { Population } from './entities/population.js'
import type { TickWatcher } from './history.js'
import { Definitions } from './prefabs/definitions.js'
import { RelationCopies } from './relations/relation-copies.js'
import { PREFAB } from './saves/relation-data.js'
import { LateStates } from './snapshots/late-states.js'
import type { SimulationCopy } from './snapshots/simulation-copy.js'

/** A registered component, with its fields in the order of their names. */
export interface Table {
  name: string
  component: object
  fields: { name: string; column: LiveColumn }[]
}

/** Gives every state of the simulation a revision number. There is one only while a tool follows the game's changes. */
export interface Revisions {
  /** That of the present. It is 0 in the middle of a tick, and in a speculation. */
  readonly current: number
  /** Looks for an edit that has been made outside a tick. */
  noticeEdit(): void
  beginTick(): void
  /** `error` is what has interrupted it, if anything has. With `isFollowed`, none of the game's code runs before the next. */
  endTick(error: Error | undefined, isFollowed: boolean): void
  /** A restore has brought back a snapshot of this revision. */
  restored(revision: number): void
  loaded(): void
}

const endTick = (watcher: TickWatcher) => watcher.afterTick?.()

function raise(error: unknown): never {
  throw error
}

/** A loop as history sees it. All the histories of a loop share one. */
export class Simulation {
  readonly loop: Writable<Loop>
  readonly population: Population
  /** Names the present state. Every tick and load takes a new number, and a restore brings the old one back. */
  moment = 0
  /** Counts ticks, restores and loads. A system of a frame that calls for one has a right to change the simulation. */
  jumps = 0
  /** Recordings, playbacks and sessions. They see each tick before the game's `afterTick` callbacks can restore. */
  readonly tickWatchers = new Set<TickWatcher>()
  readonly afterTick = new Set<() => void>()
  /** Runs a tick in place of the loop, for the sync test. */
  runTick: ((tick: () => void) => void) | undefined
  revisions: Revisions | undefined
  /** The copies that share nothing yet, the oldest first. */
  readonly flatCopies: SimulationCopy[] = []
  readonly unregistered: Unregistered = new Unregistered(this)
  readonly lateStates: LateStates
  readonly relationCopies: RelationCopies
  readonly definitions: Definitions = new Definitions(this)
  #tables: readonly Table[] = [{ name: PREFAB, component: Prefab, fields: [] }]
  readonly #columns: LiveColumn[] = []
  readonly #previousColumns: LiveColumn[] = []
  readonly #checkedStates = new WeakSet<State>()
  #moments = 0
  #tabled = 0
  #interpolated = 0

  constructor(readonly internals: Internals) {
    this.loop = internals.loop
    this.population = new Population(this.loop.world, internals.generations)
    this.lateStates = new LateStates(internals)
    this.relationCopies = new RelationCopies(internals.relations, this.unregistered.ignored)
    const tickEndings = [() => visitAll(this.tickWatchers, endTick), () => callAll(this.afterTick)]
    internals.gate.run = (tick, isFollowed = false) => {
      this.definitions.close()
      if (this.loop.tentative) {
        this.newMoment()
        return tick()
      }
      for (const watcher of this.tickWatchers) watcher.beforeTick?.()
      this.revisions?.noticeEdit()
      const { moment } = this
      const startTick = this.loop.tick
      this.newMoment()
      this.revisions?.beginTick()
      try {
        if (this.runTick) this.runTick(tick)
        else tick()
      } catch (error) {
        const isWhole = this.loop.tick !== startTick
        // An unfinished tick still belongs to the moment that it started from, so a recording goes on with it.
        if (!isWhole) this.moment = moment
        this.revisions?.endTick(isWhole ? undefined : (error as Error), false)
        // The sync test throws after the tick, which has to be ended like any other.
        if (isWhole) callAll([() => raise(error), ...tickEndings])
        throw error
      }
      this.revisions?.endTick(undefined, isFollowed && this.tickWatchers.size + this.afterTick.size === 0)
      callAll(tickEndings)
    }
  }

  /** The registered components, in the order of their names. A later registration makes a new list. */
  get tables(): readonly Table[] {
    this.#refresh()
    return this.#tables
  }

  /** Their columns. A column keeps its place in the list as more are registered. */
  get columns(): readonly LiveColumn[] {
    this.#refresh()
    return this.#columns
  }

  /** The same for the previous copies of interpolated fields. */
  get previousColumns(): readonly LiveColumn[] {
    const { interpolators } = this.internals
    while (this.#interpolated < interpolators.length) {
      const { previous } = interpolators[this.#interpolated++]
      for (const field in previous) this.#addColumn(this.#previousColumns, field, previous[field])
    }
    return this.#previousColumns
  }

  get input(): Input | undefined {
    return this.internals.input
  }

  newMoment(): void {
    this.moment = ++this.#moments
    this.jumps++
  }

  checkAlive(action: string): void {
    if (attached.get(this.loop.world) !== this.internals) fail(`cannot ${action}, as the loop was disposed`)
  }

  checkBetweenTicks(action: string): void {
    this.checkAlive(action)
    if (this.loop.inTick) fail(`cannot ${action} in the middle of a tick. Do it in history.afterTick`)
    for (const state of this.internals.states.values())
      if (!this.#checkedStates.has(state)) this.#checkStates()
    if (this.population.sharesIds) {
      fail(`cannot ${action}: another world has entities in this one's index. Give each its own`)
    }
  }

  /** For what would outlast a speculation, and could not be taken back with it. */
  checkNotSpeculating(action: string): void {
    if (this.loop.tentative) fail(`cannot ${action} in a speculation. Check loop.speculating first`)
  }

  announceRestore(): void {
    this.jumps++
    storeAll(this.internals.interpolators)
    callAll(this.internals.restoreCallbacks)
  }

  /** Only history calls these functions, so games without it do not pay for the check. */
  #checkStates(): void {
    for (const [name, state] of this.internals.states) {
      for (const key of ['snapshot', 'restore', 'save', 'load'] as const) {
        checkFunction(`${key} of state "${name}"`, state?.[key])
      }
      for (const key of ['read', 'hash', 'revision', 'unpack', 'clear', 'check'] as const) {
        if (state[key] !== undefined) checkFunction(`${key} of state "${name}"`, state[key])
      }
      this.#checkedStates.add(state)
    }
  }

  #refresh(): void {
    const { components } = this.internals
    if (this.#tabled === components.size) return
    for (const [name, record] of [...components].slice(this.#tabled)) this.#addTable(name, record)
  }

  #addTable(name: string, { component, fields: declared }: ComponentRecord): void {
    const twin = this.#tables.find((table) => table.component === component)
    if (twin) fail(`one component is registered as both ${twin.name} and ${name}. Register it once`)
    const fields = declared.map((field) => ({
      name: field.name,
      column: this.#addColumn(this.#columns, `${name}.${field.name}`, field.column, field.initial),
    }))
    this.#tables = [...this.#tables, { name, component, fields: fields.sort(byName) }].sort(byName)
    this.#tabled++

    const { capacity, warn } = this.loop
    for (const { name: field, column } of declared) {
      if (Array.isArray(column) || column.length >= capacity) continue
      warn(
        `Tickwise: ${name}.${field} has ${column.length} rows, so no entity from there up to the capacity of ${capacity} can have it. Lengthen it, or lower capacity.`,
      )
    }
  }

  #addColumn(list: LiveColumn[], name: string, values: Column, initial?: unknown): LiveColumn {
    const column = trackColumn(name, values, list.length, initial, this.population.idCount)
    list.push(column)
    return column
  }
}

const simulations = /* @__PURE__ */ new WeakMap<Internals, Simulation>()

export function simulationOf(internals: Internals): Simulation {
  if (!simulations.has(internals)) simulations.set(internals, new Simulation(internals))
  return simulations.get(internals) as Simulation
}
