import { Prefab } from 'bitecs'
import { checkFunction, fail } from '../checks.js'
import type { ComponentRecord } from '../ecs/components.js'
import { storeAll } from '../ecs/interpolation.js'
import type { Input } from '../input/input.js'
import { attached, type Internals } from '../internals.js'
import type { Loop } from '../loop.js'
import type { State } from '../state/state.js'
import type { Writable } from '../time/times.js'
import { Population } from './population.js'
import { Rows } from './rows.js'

/** A registered component, with its fields in the order of their names. */
export interface Table {
  name: string
  component: object
  fields: { name: string; rows: Rows }[]
}

export interface Witness {
  beforeTick(): void
  afterTick(): void
}

/** By code unit, which is the same in every engine and locale. */
const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1)

/** A loop as history sees it. All the histories of a loop share one. */
export class Simulation {
  readonly loop: Writable<Loop>
  readonly population: Population
  /** Names the present state. Every tick and load takes a new number, and a restore brings the old one back. */
  moment = 0
  /** Counts ticks, restores and loads. A system of a frame that calls for one has a right to change the simulation. */
  jumps = 0
  /** Recordings and playbacks. They see each tick before the game's `afterTick` callbacks can restore. */
  readonly witnesses = new Set<Witness>()
  readonly afterTick = new Set<() => void>()
  /** Runs a tick in place of the loop, for the sync test. */
  runTick: ((tick: () => void) => void) | undefined
  readonly #tables: Table[] = [{ name: 'bitecs:Prefab', component: Prefab, fields: [] }]
  readonly #columns: Rows[] = []
  readonly #previousColumns: Rows[] = []
  readonly #checkedStates = new WeakSet<State>()
  #tabled = 0
  #interpolated = 0

  constructor(readonly internals: Internals) {
    this.loop = internals.loop
    this.population = new Population(this.loop.world, internals.generations)
    internals.gate.run = (tick) => {
      for (const witness of this.witnesses) witness.beforeTick()
      const { moment } = this
      this.newMoment()
      try {
        if (this.runTick) this.runTick(tick)
        else tick()
      } finally {
        // An interrupted tick still belongs to the moment that it started from, so a recording goes on with it.
        if (this.loop.interrupted) this.moment = moment
      }
      for (const witness of this.witnesses) witness.afterTick()
      for (const callback of this.afterTick) callback()
    }
  }

  /** The registered components, in the order of their names. */
  get tables(): readonly Table[] {
    this.#refresh()
    return this.#tables
  }

  /** Their columns. A column keeps its place in the list as more are registered. */
  get columns(): readonly Rows[] {
    this.#refresh()
    return this.#columns
  }

  /** The same for the previous copies of interpolated fields. */
  get previousColumns(): readonly Rows[] {
    const { interpolators } = this.internals
    while (this.#interpolated < interpolators.length) {
      const { previous } = interpolators[this.#interpolated++]
      for (const field in previous) this.#previousColumns.push(new Rows(previous[field]))
    }
    return this.#previousColumns
  }

  get input(): Input | undefined {
    return this.internals.input
  }

  newMoment(): void {
    this.moment = ++this.jumps
  }

  checkBetweenTicks(action: string): void {
    if (attached.get(this.loop.world) !== this.internals) fail(`cannot ${action}, as the loop was disposed`)
    if (this.loop.inTick) fail(`cannot ${action} in the middle of a tick. Do it in history.afterTick`)
    for (const state of this.internals.states.values())
      if (!this.#checkedStates.has(state)) this.#checkStates()
    if (this.population.sharesIds) {
      fail(`cannot ${action}: another world has entities in this one's index. Give each its own`)
    }
  }

  announceRestore(): void {
    this.jumps++
    storeAll(this.internals.interpolators)
    for (const callback of this.internals.restoreCallbacks) callback()
  }

  /** Only history calls these functions, so games without it do not pay for the check. */
  #checkStates(): void {
    for (const [name, state] of this.internals.states) {
      for (const key of ['snapshot', 'restore', 'save', 'load'] as const) {
        checkFunction(`${key} of state "${name}"`, state?.[key])
      }
      for (const key of ['read', 'hash', 'unpack', 'clear', 'check'] as const) {
        if (state[key] !== undefined) checkFunction(`${key} of state "${name}"`, state[key])
      }
      this.#checkedStates.add(state)
    }
  }

  #refresh(): void {
    const { components } = this.internals
    if (this.#tabled === components.size) return
    for (const [name, record] of [...components].slice(this.#tabled)) this.#addTable(name, record)
    this.#tables.sort(byName)
  }

  #addTable(name: string, { component, defaults }: ComponentRecord): void {
    const twin = this.#tables.find((table) => table.component === component)
    if (twin) fail(`one component is registered as both ${twin.name} and ${name}. Register it once`)
    const { capacity, warn } = this.loop
    for (const [field, column] of Object.entries(component)) {
      if (Array.isArray(column) || column.length >= capacity) continue
      warn(
        `Tickwise: ${name}.${field} has ${column.length} rows, and writes to ids from there up to the capacity of ${capacity} are lost. Lengthen it, or lower capacity.`,
      )
    }
    this.#tabled++
    const fields = Object.keys(component)
      .map((field) => ({ name: field, rows: new Rows(component[field], defaults[field]) }))
      .sort(byName)
    this.#tables.push({ name, component, fields })
    for (const field of fields) this.#columns.push(field.rows)
  }
}

const simulations = /* @__PURE__ */ new WeakMap<Internals, Simulation>()

export function simulationOf(internals: Internals): Simulation {
  if (!simulations.has(internals)) simulations.set(internals, new Simulation(internals))
  return simulations.get(internals) as Simulation
}
