import { refuse } from '../../checks.js'
import type { TypedColumn } from '../../ecs/components.js'
import { checkSaved } from '../../state/check-plain.js'
import { writeFile } from '../file/container.js'
import type { Column } from '../rows.js'
import type { Simulation } from '../simulation.js'
import { findDeleted } from './defaults.js'
import type { SaveData, SavedComponent } from './save-data.js'

function gather(name: string, column: Column, entities: Uint32Array): TypedColumn {
  const Type = Array.isArray(column) ? Float64Array : (column.constructor as Float64ArrayConstructor)
  const values = new Type(entities.length)
  for (let i = 0; i < entities.length; i++) {
    const value = column[entities[i]] ?? NaN
    if (typeof value !== 'number') refuse(`${name} of entity ${entities[i]}`, 'a number, to be saved', value)
    values[i] = value
  }
  return values
}

export function writeSave(simulation: Simulation, version: number): Uint8Array<ArrayBuffer> {
  const { loop, population, internals } = simulation
  const members = new Uint32Array(population.idCount)
  const components = simulation.tables.map(({ name, component, fields }): [string, SavedComponent] => {
    const entities = members.slice(0, population.membersOf(component, members))
    const columns = fields.map((field) => [
      field.name,
      gather(`${name}.${field.name}`, field.rows.column, entities),
    ])
    return [name, { entities, fields: Object.fromEntries(columns) }]
  })
  const states = Object.fromEntries(
    [...internals.states].map(([name, state]) => [name, checkSaved(name, state.save())]),
  )
  return writeFile('save', {
    version,
    tick: loop.tick,
    hz: loop.hz,
    epoch: internals.epoch,
    generations: internals.generations.subarray(0, population.idCount),
    free: Uint32Array.from(population.freeIds()),
    components: Object.fromEntries(components),
    states,
    deleted: findDeleted(internals.states, states),
  } satisfies SaveData)
}
