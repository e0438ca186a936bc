// Moves the values of components between their columns and a save.
import { refuse } from '../../checks.js'
import type { TypedColumn } from '../../ecs/components.js'
import { own } from '../../state/plain-data.js'
import type { LiveColumn } from '../columns/live-column.js'
import { type Column, type RowBuffer, scratchRows } from '../columns/row-buffer.js'
import type { Simulation, Table } from '../simulation.js'
import type { View } from '../view.js'
import type { SavedComponent, SaveFile } from './save-data.js'

/** `standIn` gives the value to save for a row that holds no number, or throws. */
function gather(column: Column, entities: Uint32Array, standIn: (eid: number) => number): TypedColumn {
  const Type = Array.isArray(column) ? Float64Array : (column.constructor as Float64ArrayConstructor)
  const values = new Type(entities.length)
  for (let i = 0; i < entities.length; i++) {
    const value = column[entities[i]]
    values[i] = typeof value === 'number' ? value : standIn(entities[i])
  }
  return values
}

/** Sets `isWritten` for the rows of a column that are not blank. */
function markWritten(column: LiveColumn, rows: RowBuffer, isWritten: Uint8Array): void {
  const blanks = column.copies.createBuffer(rows.rows)
  if (Array.isArray(blanks.values)) blanks.values.length = rows.values.length
  blanks.values.fill(column.blank)
  const changed = scratchRows(rows.rows)
  for (let i = rows.findChanges(blanks, changed) - 1; i >= 0; i--) isWritten[changed[i]] = 1
}

/**
 * The values of a component's members, and those left in other rows. A tick that reads the row of an entity that is
 * gone gets what was left there, so a game that is to go on alike after a load needs both.
 */
export function saveTable(view: View, { name, fields }: Table, members: Uint32Array) {
  const isStale = new Uint8Array(view.entities.idCount)
  const buffers = fields.map(({ column }) => view.read(column))
  for (let i = 0; i < fields.length; i++) markWritten(fields[i].column, buffers[i], isStale)
  for (let i = 0; i < members.length; i++) isStale[members[i]] = 0
  const staleIds = []
  for (let eid = isStale.indexOf(1); eid >= 0; eid = isStale.indexOf(1, eid + 1)) staleIds.push(eid)

  const collect = (
    entities: Uint32Array,
    standIn: (field: number, eid: number) => number,
  ): SavedComponent => ({
    entities,
    fields: Object.fromEntries(
      fields.map((field, i) => [field.name, gather(buffers[i].values, entities, (eid) => standIn(i, eid))]),
    ),
  })
  return {
    members: collect(members, (field, eid) => {
      const value: unknown = buffers[field].values[eid] ?? NaN
      if (typeof value === 'number') return value
      return refuse(`${name}.${fields[field].name} of entity ${eid}`, 'a number, to be saved', value)
    }),
    stale: collect(Uint32Array.from(staleIds), (field) => fields[field].column.initial),
  }
}

function scatter({ column, initial }: LiveColumn, field: string, saved: SavedComponent | undefined): void {
  if (!saved) return
  const { entities } = saved
  const values = own(saved.fields, field)
  for (let i = 0; i < entities.length; i++) column[entities[i]] = values ? values[i] : initial
}

export function loadColumns({ tables, population }: Simulation, save: SaveFile): void {
  for (const { name, fields } of tables) {
    for (const field of fields) {
      const { column, blank, initial } = field.column
      column.fill(blank, 0, Math.max(population.idCount, save.generations.length))
      // Without `stale`, as in format 1, a recording began with every other row at its default.
      if (save.stale) scatter(field.column, field.name, own(save.stale, name))
      else column.fill(initial, 0, save.generations.length)
      scatter(field.column, field.name, own(save.components, name))
    }
  }
}
