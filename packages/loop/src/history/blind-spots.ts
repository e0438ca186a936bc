import { fail } from '../checks.js'
import type { Stage } from '../schedule/stages.js'
import type { State } from '../state/state.js'
import { showComponent } from './columns/unregistered.js'
import type { EntityCopy } from './entities/entity-copies.js'
import { membersOf } from './entities/entity-table.js'
import type { Placement } from './prefabs/definitions.js'
import { RelationChecks } from './relations/checks.js'
import type { Simulation } from './simulation.js'
import type { SimulationCopy } from './snapshots/simulation-copy.js'
import type { View } from './view.js'

export const isFrameStage = (stage: Stage): boolean =>
  ['input', 'preRender', 'render', 'draw'].includes(stage)

const CURE = "Give it to loop.registerComponent or, if it is presentation, to createHistory's ignore"

/** Points out state that history cannot see. */
export function watchBlindSpots(
  simulation: Simulation,
  ignore: readonly object[],
  warn: (message: string) => void,
) {
  const { loop, population, internals, unregistered } = simulation
  for (const component of ignore) unregistered.ignored.add(component)
  const relations = new RelationChecks(simulation, warn)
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
    const isUnregistered = unregistered.check(component)
    accountedFor.add(component)
    if (!isUnregistered) return
    const holder = holderOf(component, population.copy())
    warn(`${holder}. Snapshots restore it, but hashes leave it out and saves are refused. ${CURE}`)
  }

  /** Undefined if no entity has the component. */
  function holderOf(component: object, entities: EntityCopy): string | undefined {
    const [eid] = membersOf(population.read(entities), population.bitOf(component))
    return eid ? `entity ${eid} has an unregistered component, ${showComponent(component)}` : undefined
  }

  return {
    checkComponents() {
      unregistered.find()
      if (loop.tentative) return
      relations.warnOfUnregistered()
      const entities = population.copy()
      if (entities !== checked) population.forEachInUse(checkComponent)
      checked = entities
    },

    /** Refuses to save entities that have a component or a relation which no file can name. */
    checkSavable({ entities, relations: copy, tables }: View) {
      relations.checkSavable(copy)
      for (const component of unregistered.leftOutOf(tables)) {
        const holder = holderOf(component, entities)
        if (holder) fail(`cannot save: ${holder}, which would be lost. ${CURE}`)
      }
    },

    /** `placement` is from before the restore. */
    reportLatePrefabs(placement: Placement, copy: SimulationCopy) {
      if (placement === copy.prefabs) return
      for (const definition of placement.keys()) {
        if (copy.prefabs.has(definition)) continue
        warn(
          `prefab ${definition.id} is newer than a snapshot, whose restore removed it. Make it during set-up`,
        )
      }
    },

    reportLateStates(copy: SimulationCopy) {
      for (const name of internals.states.keys()) {
        if (copy.copyOf(internals.states.get(name) as State)) continue
        warn(
          `state "${name}" is newer than a snapshot, whose restore took it back to how it was registered, but ` +
            'cannot take it out of hashes. Register it during set-up',
        )
      }
    },
  }
}
