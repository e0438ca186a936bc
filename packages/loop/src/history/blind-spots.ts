import type { Stage } from '../schedule/stages.js'
import type { State } from '../state/state.js'
import type { EntityCopy } from './entities/entity-copies.js'
import { membersOf } from './entities/entity-table.js'
import { IS_PAIR } from './entities/population.js'
import type { Simulation } from './simulation.js'
import type { SimulationCopy } from './snapshots/simulation-copy.js'

export const isFrameStage = (stage: Stage): boolean =>
  ['input', 'preRender', 'render', 'draw'].includes(stage)

/** Points out state that history cannot see. */
export function watchBlindSpots(
  simulation: Simulation,
  ignore: readonly object[],
  warn: (message: string) => void,
) {
  const { loop, population, internals } = simulation
  const accountedFor = new Set<object>(ignore)
  let checked: EntityCopy | undefined

  loop.wrapSystems((system, name, stage) => {
    if (!isFrameStage(stage)) return system
    return (world, time) => {
      const { jumps } = simulation
      const { aliveCount, idCount } = population
      const result = system(world, time)
      if (
        jumps === simulation.jumps &&
        (aliveCount !== population.aliveCount || idCount !== population.idCount)
      ) {
        warn(
          `system "${name}" added or removed an entity in ${stage}, outside the ticks, where no replay or rollback ` +
            'repeats it. Send a command to a tick',
        )
      }
      return result
    }
  })

  function checkComponent(component: object) {
    if (accountedFor.has(component)) return
    accountedFor.add(component)
    if (simulation.tables.some((table) => table.component === component)) return
    if (internals.interpolators.some(({ previous }) => previous === component)) return
    if (IS_PAIR in component) {
      warn("hashes and saves leave out bitECS's relations, and snapshots their stores. Use an 'entity' field")
      return
    }
    const members = membersOf(population.read(population.copy()), population.bitOf(component))
    const fields = Array.isArray(component) ? '[...]' : `{ ${Object.keys(component).slice(0, 8).join(', ')} }`
    warn(
      `entity ${members[0]} has an unregistered component, ${fields}. Hashes and saves leave it out, and snapshots ` +
        "its values. Give it to loop.registerComponent, or to createHistory's ignore",
    )
  }

  return {
    checkComponents() {
      if (loop.tentative) return
      const entities = population.copy()
      if (entities !== checked) population.forEachInUse(checkComponent)
      checked = entities
    },

    reportLateStates(copy: SimulationCopy) {
      for (const name of internals.states.keys()) {
        if (copy.copyOf(internals.states.get(name) as State)) continue
        warn(
          `state "${name}" is newer than a snapshot, whose restore left it alone. Register it during set-up`,
        )
      }
    },
  }
}
