// Moves the values of components between their columns and a save.
import { reasonOf } from '../../callbacks.js'
import type { Column } from '../../ecs/fields.js'
import { own } from '../../state/plain-data.js'
import type { LiveColumn } from '../columns/live-column.js'
import { type RowBuffer, scratchRows } from '../columns/row-buffer.js'
import { StoredColumn } from '../columns/stored-column.js'
import { placesIn } from '../sharing.js'
import type { Simulation, Table } from '../simulation.js'
import type { View } from '../view.js'
import type { SavedComponent, SaveFile } from './save-data.js'

/** The rows of some entities: a typed array if they are all numbers, and otherwise a list. */
function gather(column: Column, entities: Uint32Array): Column {
  if (!Array.isArray(column)) {
    const values = new (column.constructor as Float64ArrayConstructor)(entities.length)
    for (let i = 0; i < entities.length; i++) values[i] = column[entities[i]]
    return values
  }
  const values = Array.from(entities, (eid) => column[eid])
  const isNumbers = values.length > 0 && values.every((value) => typeof value === 'number')
  return isNumbers ? Float64Array.from(values) : values
}

/** Sets `isWritten` for the rows of a column that are not blank. */
function markWritten(column: LiveColumn, rows: RowBuffer, isWritten: Uint8Array): void {
  const blanks = column.copies.createBuffer(rows.rows)
  if (Array.isArray(blanks.values)) blanks.values.length = rows.values.length
  blanks.values.fill(column.blank as number)
  const changed = scratchRows(rows.rows)
  for (let i = rows.findChanges(blanks, changed) - 1; i >= 0; i--) isWritten[changed[i]] = 1
}

/**
 * The values of a component's members, and those left in other rows. A tick that reads the row of an entity that is
 * gone gets what was left there, so a game that is to go on alike after a load needs both.
 */
export function saveTable(view: View, { fields }: Table, members: Uint32Array) {
  const isStale = new Uint8Array(view.entities.idCount)
  const buffers = fields.map(({ column }) => view.read(column))
  for (let i = 0; i < fields.length; i++) markWritten(fields[i].column, buffers[i], isStale)
  for (let i = 0; i < members.length; i++) isStale[members[i]] = 0
  const staleIds = []
  for (let eid = isStale.indexOf(1); eid >= 0; eid = isStale.indexOf(1, eid + 1)) staleIds.push(eid)

  const collect = (entities: Uint32Array) =>
    ({
      entities,
      fields: Object.fromEntries(fields.map(({ name }, i) => [name, gather(buffers[i].values, entities)])),
    }) as SavedComponent
  return { members: collect(members), stale: collect(Uint32Array.from(staleIds)) }
}

function scatter(column: LiveColumn, field: string, saved: SavedComponent | undefined): void {
  if (!saved) return
  const { entities, fields } = saved
  try {
    column.load(entities, own(fields, field) ?? Array.from(entities, () => column.initial))
  } catch (cause) {
    throw new Error(`Tickwise: this save needs converting in migrate: ${reasonOf(cause)}`, {
      cause,
    })
  }
}

export function loadColumns({ tables, population }: Simulation, save: SaveFile): void {
  for (const { name, fields } of tables) {
    for (const { name: field, column } of fields) {
      column.reset(column.blank, 0, Math.max(population.idCount, save.generations.length))
      // Without `stale`, as in format 1, a recording began with every other row at its default.
      if (save.stale) scatter(column, field, own(save.stale, name))
      else column.reset(column.initial, 0, save.generations.length)
      scatter(column, field, own(save.components, name))
    }
  }
}

/** Ends a load, once the states are in: what was one object is so again, and data is frozen. */
export function finishColumns(simulation: Simulation, save: SaveFile): void {
  placesIn(simulation).rejoinEqual(save.shared ?? [])
  for (const column of simulation.columns)
    if (column instanceof StoredColumn) column.freeze(save.generations.length)
}
