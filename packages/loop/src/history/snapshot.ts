import type { State } from '../state/state.js'
import { Census } from './census.js'
import { type Column, type Rows, rowsFor } from './rows.js'
import type { Simulation } from './simulation.js'

declare const brand: unique symbol

/** An exact copy of a simulation, for the loop that it was taken from. */
export interface Snapshot {
  /** `loop.tick` when it was taken. */
  readonly tick: number
  /** Only in the type, so that nothing else with a `tick` passes for a snapshot. */
  readonly [brand]: true
}

function copyColumns(columns: readonly Rows[], rows: number, copies: Column[]): void {
  for (let i = 0; i < columns.length; i++) copies[i] = columns[i].copy(rows, copies[i])
}

function restoreColumns(columns: readonly Rows[], copies: Column[], idCount: number): void {
  for (let i = 0; i < copies.length; i++) columns[i].restore(copies[i], idCount)
}

/** The inside of a snapshot. Its methods check nothing and call no `onRestore` callback. */
export class Copy implements Snapshot {
  declare readonly [brand]: true
  tick = 0
  readonly #simulation: Simulation
  #moment = 0
  #hz = 0
  readonly #epoch = { hz: 0, tick: 0, elapsed: 0 }
  #census = new Census(0)
  readonly #columns: Column[] = []
  readonly #previous: Column[] = []
  /** The registered states, and what each gave. */
  readonly #states: State[] = []
  readonly #stateCopies: unknown[] = []

  constructor(simulation: Simulation) {
    this.#simulation = simulation
  }

  isOf(simulation: Simulation): boolean {
    return simulation === this.#simulation
  }

  take(): this {
    const simulation = this.#simulation
    const { loop, population, internals } = simulation
    this.tick = loop.tick
    this.#moment = simulation.moment
    this.#hz = loop.hz
    this.#epoch.hz = internals.epoch.hz
    this.#epoch.tick = internals.epoch.tick
    this.#epoch.elapsed = internals.epoch.elapsed

    const rows = rowsFor(population.idCount)
    if (this.#census.rows !== rows) this.#census = new Census(rows)
    population.copyTo(this.#census)
    copyColumns(simulation.columns, rows, this.#columns)
    for (let i = 0; i < internals.interpolators.length; i++) internals.interpolators[i].settle()
    copyColumns(simulation.previousColumns, rows, this.#previous)

    let count = 0
    for (const state of internals.states.values()) {
      const reuse = this.#states[count] === state ? this.#stateCopies[count] : undefined
      this.#stateCopies[count] = state.snapshot(reuse)
      this.#states[count++] = state
    }
    if (this.#states.length !== count) this.#states.length = this.#stateCopies.length = count
    return this
  }

  /** Puts the simulation back. Returns false if some state was registered too late to be in the copy. */
  apply(): boolean {
    const simulation = this.#simulation
    const { loop, population, internals } = simulation
    loop.tick = this.tick
    simulation.moment = this.#moment
    if (loop.hz !== this.#hz) loop.hz = this.#hz
    internals.epoch.hz = this.#epoch.hz
    internals.epoch.tick = this.#epoch.tick
    internals.epoch.elapsed = this.#epoch.elapsed

    restoreColumns(simulation.columns, this.#columns, population.idCount)
    population.restore(this.#census)

    let complete = true
    for (const state of internals.states.values()) {
      const index = this.#states.indexOf(state)
      if (index < 0) complete = false
      else state.restore(this.#stateCopies[index])
    }
    return complete
  }

  /** Puts back where everything was a tick earlier, which the `onRestore` callbacks forget. */
  applyPrevious(): void {
    restoreColumns(this.#simulation.previousColumns, this.#previous, 0)
  }

  has(state: State): boolean {
    return this.#states.includes(state)
  }

  /** Reads the simulation as it is in this copy, and then goes back to the present by way of `spare`. */
  visit<Result>(spare: Copy, read: () => Result): Result {
    spare.take()
    try {
      this.apply()
      return read()
    } finally {
      spare.apply()
    }
  }
}
