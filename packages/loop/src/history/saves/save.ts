import { freeIdsOf, membersOf } from '../entities/entity-table.js'
import { saveShared } from '../sharing.js'
import type { Simulation } from '../simulation.js'
import type { View } from '../view.js'
import { saveTable } from './columns.js'
import { findDeleted } from './defaults.js'
import { saveRelations } from './relations.js'
import type { SaveFile } from './save-data.js'

/** The content of a save. What its states hold may be theirs still, and must not be changed. */
export function saveOf(simulation: Simulation, view: View, version: number): SaveFile {
  const { population, definitions } = simulation
  const states = Object.fromEntries(view.states.map((state) => [state.name, state.save()]))
  const entities = population.read(view.entities)
  const tables = view.tables.map((table) => ({
    name: table.name,
    ...saveTable(view, table, membersOf(entities, population.bitOf(table.component))),
  }))
  return {
    version,
    tick: view.tick,
    hz: view.hz,
    epoch: { ...view.epoch },
    generations: entities.generations.slice(0, entities.idCount),
    free: freeIdsOf(entities).slice(),
    components: Object.fromEntries(tables.map(({ name, members }) => [name, members])),
    stale: Object.fromEntries(
      tables.filter(({ stale }) => stale.entities.length > 0).map(({ name, stale }) => [name, stale]),
    ),
    relations: saveRelations(simulation, view.relations),
    prefabs: definitions.save(view.prefabs, entities),
    movedPrefabs: [...view.relations.movedPrefabs].sort(([a], [b]) => a - b),
    states,
    deleted: findDeleted(view.states, states),
    shared: saveShared(view),
  }
}
