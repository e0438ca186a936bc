import { reasonOf } from '../../callbacks.js'
import { checkSaved } from '../../state/check-plain.js'
import { own, type PlainData, setOwn } from '../../state/plain-data.js'
import type { LoadedPrefabs } from '../../state/state.js'
import { rememberQueryOrder, reorderQueries } from '../entities/query-order.js'
import { shorten } from '../file/validation.js'
import type { LoadOptions } from '../history.js'
import { PrefabPlan } from '../prefabs/plan.js'
import { describeRelations } from '../relations/describe.js'
import type { Simulation } from '../simulation.js'
import { SimulationCopy } from '../snapshots/simulation-copy.js'
import { finishColumns, loadColumns } from './columns.js'
import { withDefaults } from './defaults.js'
import { loadEntities } from './entities.js'
import { IS_A } from './relation-data.js'
import { prepareRelations } from './relations.js'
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

function loadStates({ internals }: Simulation, save: SaveData, prefabs: LoadedPrefabs): void {
  for (const [name, state] of internals.states) {
    const data = own(save.states, name)
    blame(name, () =>
      data === undefined
        ? state.clear?.()
        : state.load(checkSaved(name, withDefaults(save, name, state)), prefabs),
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
  const relations: Record<string, string[]> = { ...describeRelations(simulation), [IS_A]: [] }
  for (const [name, { fields }] of Object.entries(save.relations ?? {})) {
    const known = own(relations, name)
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

/** Makes the simulation that of a checked save, or throws and leaves it as it was. Returns warnings about its prefabs. */
export function applySave(
  simulation: Simulation,
  file: SaveFile,
  options: Required<LoadOptions>,
): Set<string> {
  const { loop, internals } = simulation
  const plan = new PrefabPlan(simulation, file, options.keepSavedPrefabs)
  const { save } = plan
  const loadRelations = prepareRelations(simulation, plan, options.keepUnregistered)
  const before = new SimulationCopy(simulation).take()
  const restoreQueryOrder = rememberQueryOrder(loop.world)
  try {
    loop.tick = save.tick
    loop.hz = save.hz
    internals.epoch.hz = save.epoch.hz
    internals.epoch.tick = save.epoch.tick
    internals.epoch.elapsed = save.epoch.elapsed
    loadColumns(simulation, save)
    loadEntities(simulation, plan, options.keepUnregistered)
    loadRelations()
    plan.install()
    // Nothing of the world before is to show through, not even in the order of bitECS's queries.
    reorderQueries(loop.world, (entities) => entities.sort((a, b) => a - b))
    loadStates(simulation, save, {
      keepsSaved: options.keepSavedPrefabs,
      isReplaced: (eid) => plan.isReplaced(eid),
    })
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
  return plan.warnings
}
