import { type EntityId, Prefab } from 'bitecs'
import { own } from '../../state/plain-data.js'
import { RowBuffer, rowsFor } from '../columns/row-buffer.js'
import { membersOf } from '../entities/entity-table.js'
import type { PrefabPlan } from '../prefabs/plan.js'
import type { Simulation } from '../simulation.js'
import type { SaveData } from './save-data.js'

/** Who has which component after the load. */
function membership(simulation: Simulation, save: SaveData, living: Uint8Array, keepUnregistered: boolean) {
  const { population, internals } = simulation
  const members = new Map<object, Uint32Array | EntityId[]>()
  for (const { name, component } of simulation.tables) {
    members.set(component, own(save.components, name)?.entities ?? [])
  }
  if (keepUnregistered) {
    const present = population.read(population.copy())
    const stays = (eid: EntityId) => living[eid] && save.generations[eid] === internals.generations[eid]
    population.forEachInUse((component) => {
      if (members.has(component)) return
      members.set(component, membersOf(present, population.bitOf(component)).filter(stays))
    })
  }
  const prefabs = new Set(members.get(Prefab))
  for (const { current, previous, options } of internals.interpolators) {
    if (!options.previousAsComponent) continue
    members.set(previous, members.get(current)?.filter((eid) => !prefabs.has(eid)) ?? [])
  }
  return members
}

/** With `keepUnregistered`, an entity that lives on keeps the components that no save holds. */
export function loadEntities(simulation: Simulation, plan: PrefabPlan, keepUnregistered: boolean): void {
  const { population } = simulation
  const { save, living } = plan
  const { generations, free } = save
  const idCount = generations.length
  const ids = new Uint32Array(idCount)
  let aliveCount = 0
  for (let eid = 1; eid < idCount; eid++) if (living[eid]) ids[aliveCount++] = eid
  ids.set(free, aliveCount)

  const masks: RowBuffer[] = []
  function give(component: object, entities: ArrayLike<EntityId>) {
    const { generationId, bitflag } = population.bitOf(component)
    masks[generationId] ??= new RowBuffer(Int32Array, rowsFor(idCount))
    const mask = masks[generationId].values as Int32Array
    for (let i = 0; i < entities.length; i++) mask[entities[i]] |= bitflag
  }
  for (const [component, entities] of membership(simulation, save, living, keepUnregistered))
    give(component, entities)
  for (const eid of plan.cleared) for (const mask of masks) if (mask) mask.values[eid] = 0
  plan.forEachDefinedComponent((eid, { component }) => give(component, [eid]))
  population.replace({ idCount, aliveCount, ids, generations, masks })
}
