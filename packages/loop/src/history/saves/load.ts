import { reasonOf } from '../../callbacks.js'
import { checkSaved } from '../../state/check-plain.js'
import { own, type PlainData, setOwn } from '../../state/plain-data.js'
import { rememberQueryOrder } from '../entities/query-order.js'
import { shorten } from '../file/validation.js'
import type { Simulation } from '../simulation.js'
import { SimulationCopy } from '../snapshots/simulation-copy.js'
import { finishColumns, loadColumns } from './columns.js'
import { withDefaults } from './defaults.js'
import { loadEntities } from './entities.js'
import type { SaveData, SaveFile } from './save-data.js'

/** The most names that a warning lists. */
const MAX_NAMES = 12

/** Runs one of a state's functions on a save, and names the state if it throws. */
function blame<Result>(name: string, run: () => Result): Result {
  try {
    return run()
  } catch (cause) {
    const reason = reasonOf(cause)
    throw new Error(`Tickwise: state "${name}" refused this save: ${reason.slice(0, 400)}`, { cause })
  }
}

/** Puts the states of a save into the form that `migrate` edits and `diff` compares. */
export function unpackStates({ internals }: Simulation, save: SaveData): SaveData {
  for (const [name, state] of internals.states) {
    const data = own(save.states, name)
    if (data === undefined || !state.unpack) continue
    const unpacked = blame(name, () => state.unpack?.(data) as PlainData)
    setOwn(save.states, name, unpacked)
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

/** Warns of what a save has and the game lacks, and the other way round. */
export function reportMisfits(simulation: Simulation, save: SaveData, warn: (message: string) => void): void {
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
export function applySave(simulation: Simulation, save: SaveFile, keepUnregistered: boolean): void {
  const { loop, internals } = simulation
  const before = new SimulationCopy(simulation).take()
  const restoreQueryOrder = rememberQueryOrder(loop.world)
  try {
    loop.tick = save.tick
    loop.hz = save.hz
    internals.epoch.hz = save.epoch.hz
    internals.epoch.tick = save.epoch.tick
    internals.epoch.elapsed = save.epoch.elapsed
    loadColumns(simulation, save)
    loadEntities(simulation, save, keepUnregistered)
    loadStates(simulation, save)
    finishColumns(simulation, save)
  } catch (error) {
    try {
      before.apply()
    } finally {
      before.applyPrevious()
      restoreQueryOrder()
    }
    throw error
  }
}
