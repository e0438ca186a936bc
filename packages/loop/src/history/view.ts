import { checkSaved } from '../state/check-plain.js'
import type { PlainData } from '../state/plain-data.js'
import type { Shared } from '../state/sharing.js'
import type { State } from '../state/state.js'
import type { Epoch } from '../time/ticks.js'
import type { LiveColumn } from './columns/live-column.js'
import { type RowBuffer, rowsFor } from './columns/row-buffer.js'
import type { EntityCopy } from './entities/entity-copies.js'
import type { Placement } from './prefabs/definitions.js'
import type { RelationsCopy } from './relations/relation-copies.js'
import { sharedIn } from './sharing.js'
import type { Simulation, Table } from './simulation.js'

/** A registered state, as it is now or as it was in a snapshot. */
export interface StateView {
  readonly name: string
  readonly state: State
  /** What the state saves. It is not to be changed. */
  save(): PlainData
  /** What stands for the state in a hash: its own digest, or else all that it saves. */
  digest(): PlainData
}

/** A simulation to read: the present, or a snapshot. Hashes, saves and diffs are made from one, and change nothing. */
export interface View {
  readonly tick: number
  readonly hz: number
  readonly epoch: Readonly<Epoch>
  readonly entities: EntityCopy
  readonly relations: RelationsCopy
  readonly prefabs: Placement
  readonly tables: readonly Table[]
  readonly states: readonly StateView[]
  /** The rows of a column of one of the tables, good until that column is next used. */
  read(column: LiveColumn): RowBuffer
  /** The objects that are in several places. Read the columns and save the states first, which checks them. */
  shared(): readonly Shared[]
}

export function viewOfState(name: string, state: State): StateView {
  const save = () => checkSaved(name, state.save())
  return { name, state, save, digest: () => (state.hash ? checkSaved(name, state.hash()) : save()) }
}

/** Good until the simulation next changes. */
export function viewOfPresent(simulation: Simulation): View {
  const { loop, internals, population, tables } = simulation
  const rows = rowsFor(population.idCount)
  return {
    tick: loop.tick,
    hz: loop.hz,
    epoch: internals.epoch,
    entities: population.copy(),
    relations: simulation.relationCopies.take(),
    prefabs: simulation.definitions.placement,
    tables,
    states: Array.from(internals.states, ([name, state]) => viewOfState(name, state)),
    read: (column) => column.read(rows),
    shared: () => sharedIn(simulation),
  }
}
