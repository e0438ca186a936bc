import { type EntityId, Prefab } from 'bitecs'
import { checkSaved } from '../../state/check-plain.js'
import { own, type PlainData } from '../../state/plain-data.js'
import { Census } from '../census.js'
import { shorten } from '../file/validation.js'
import type { Operations } from '../operations.js'
import type { Simulation } from '../simulation.js'
import { withDefaults } from './defaults.js'
import { livingOf, type SaveData } from './save-data.js'

/** The most names that a warning lists. */
const MAX_NAMES = 12

/** Who has which component after the load. */
function membership(simulation: Simulation, save: SaveData, living: Uint8Array, keepUnregistered: boolean) {
  const { population, internals } = simulation
  const members = new Map<object, EntityId[]>()
  for (const { name, component } of simulation.tables) {
    members.set(component, Array.from(own(save.components, name)?.entities ?? []))
  }
  if (keepUnregistered) {
    const ids = new Uint32Array(population.idCount)
    const stays = (eid: EntityId) => living[eid] && save.generations[eid] === internals.generations[eid]
    population.forEachInUse((component) => {
      if (members.has(component)) return
      members.set(component, [...ids.subarray(0, population.membersOf(component, ids))].filter(stays))
    })
  }
  const prefabs = new Set(members.get(Prefab))
  for (const { current, previous, options } of internals.interpolators) {
    if (!options.previousAsComponent) continue
    members.set(previous, members.get(current)?.filter((eid) => !prefabs.has(eid)) ?? [])
  }
  return members
}

function loadEntities(simulation: Simulation, save: SaveData, keepUnregistered: boolean): void {
  const { population } = simulation
  const living = livingOf(save)
  const census = new Census(living.length)
  census.idCount = living.length
  census.generations.set(save.generations)
  for (let eid = 1; eid < living.length; eid++) if (living[eid]) census.ids[census.aliveCount++] = eid
  census.ids.set(save.free, census.aliveCount)
  for (const [component, entities] of membership(simulation, save, living, keepUnregistered)) {
    population.enrol(census, component, entities)
  }
  population.restore(census)
  // Nothing of the world before is to show through, not even in the order of bitECS's queries.
  population.reorderQueries((entities) => (entities as EntityId[]).sort((a, b) => a - b))
}

function loadColumns(simulation: Simulation, save: SaveData): void {
  const idCount = Math.max(simulation.population.idCount, save.generations.length)
  for (const { name, fields } of simulation.tables) {
    const saved = own(save.components, name)
    for (const field of fields) {
      const { column, initial } = field.rows
      column.fill(initial, 0, idCount)
      if (!saved) continue
      const values = own(saved.fields, field.name)
      for (let i = 0; i < saved.entities.length; i++) column[saved.entities[i]] = values ? values[i] : initial
    }
  }
}

/** Runs one of a state's functions on a save, and names the state if it throws. */
function blame<Result>(name: string, run: () => Result): Result {
  try {
    return run()
  } catch (cause) {
    const reason = String((cause as Error)?.message ?? cause).replace(/^Tickwise: /, '')
    throw new Error(`Tickwise: state "${name}" refused this save: ${reason.slice(0, 400)}`, { cause })
  }
}

/** Puts the states of a save into the form that `migrate` edits and `diff` compares. */
export function unpackStates({ internals }: Simulation, save: SaveData): SaveData {
  for (const [name, state] of internals.states) {
    const data = own(save.states, name)
    if (data !== undefined && state.unpack)
      save.states[name] = blame(name, () => state.unpack?.(data) as PlainData)
  }
  return save
}

function loadStates({ internals }: Simulation, save: SaveData): void {
  for (const [name, state] of internals.states) {
    const data = own(save.states, name)
    blame(name, () =>
      data === undefined ? state.clear?.() : state.load(checkSaved(name, withDefaults(save, name, state))),
    )
  }
  for (const [name, state] of internals.states) blame(name, () => state.check?.())
}

function reportMisfits({ simulation, warn }: Operations, save: SaveData): void {
  const { tables, internals } = simulation
  const dropped = Object.keys(save.states).filter((name) => !internals.states.has(name))
  for (const [name, { entities, fields }] of Object.entries(save.components)) {
    const known = tables.find((table) => table.name === name)?.fields.map((field) => field.name)
    if (entities.length === 0) continue
    if (!known) dropped.push(name)
    else for (const field in fields) if (!known.includes(field)) dropped.push(`${name}.${field}`)
  }
  const list = (names: string[]) =>
    names.slice(0, MAX_NAMES).map(shorten).join(', ') + (names.length > MAX_NAMES ? ' and more' : '')
  if (dropped.length > 0) {
    warn(`a load dropped ${list(dropped)}, which the game does not have. Rename or delete them in migrate`)
  }
  const missing = [...internals.states]
    .filter(([name, state]) => !state.clear && own(save.states, name) === undefined)
    .map(([name]) => name)
  if (missing.length > 0) {
    warn(`a load left ${list(missing)} unchanged, as the save has no such state. Supply it in migrate`)
  }
}

/**
 * Makes the simulation that of a checked save, or throws and leaves it as it was. With `keepUnregistered`, an entity
 * that lives on keeps the components that no save holds.
 */
export function applySave(operations: Operations, save: SaveData, keepUnregistered: boolean): void {
  const { simulation } = operations
  const { loop, internals } = simulation
  const before = operations.spare.take()
  try {
    loop.tick = save.tick
    loop.hz = save.hz
    internals.epoch.hz = save.epoch.hz
    internals.epoch.tick = save.epoch.tick
    internals.epoch.elapsed = save.epoch.elapsed
    loadColumns(simulation, save)
    loadEntities(simulation, save, keepUnregistered)
    loadStates(simulation, save)
  } catch (error) {
    before.apply()
    before.applyPrevious()
    throw error
  }
  simulation.newMoment()
  simulation.announceRestore()
  reportMisfits(operations, save)
}
