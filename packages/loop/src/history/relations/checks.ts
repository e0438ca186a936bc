import type { EntityId } from 'bitecs'
import { describeValue, fail } from '../../checks.js'
import { forEachEdge } from '../../ecs/relations/edge-list.js'
import type { RelationState } from '../../ecs/relations/relation-state.js'
import type { Simulation } from '../simulation.js'
import type { RelationsCopy } from './relation-copies.js'

const CURE = "Give it to loop.registerRelation or, if it is presentation, to createHistory's ignore"

/** Points out the relations that no file can hold. */
export class RelationChecks {
  readonly #simulation: Simulation
  readonly #warn: (message: string) => void
  readonly #warned = new Set<RelationState>()

  constructor(simulation: Simulation, warn: (message: string) => void) {
    this.#simulation = simulation
    this.#warn = warn
  }

  /** Warns of each unregistered relation that is in use, once. */
  warnOfUnregistered(): void {
    const { internals, relationCopies } = this.#simulation
    const { states } = internals.relations
    for (let i = 0; i < states.length; i++) {
      const state = states[i]
      if (state.registration || state.subjectsByTarget.size === 0) continue
      if (relationCopies.isIgnored(state) || this.#warned.has(state)) continue
      this.#warned.add(state)
      const [[target, [subject]]] = state.subjectsByTarget
      this.#warn(`${describe(subject, target)}. Snapshots and hashes have it, but saves are refused. ${CURE}`)
    }
  }

  /** Refuses to save what would be lost. */
  checkSavable({ relations }: RelationsCopy): void {
    for (const { state, edges } of relations) {
      if (this.#simulation.relationCopies.isIgnored(state)) continue
      forEachEdge(edges, (subject, target) => {
        if (!state.registration)
          fail(`cannot save: ${describe(subject, target)}, which would be lost. ${CURE}`)
        if (typeof target === 'number') return
        fail(
          `cannot save: ${state.registration.name} of entity ${subject} has the target ${describeValue(target)}, ` +
            'which is no entity. Make an entity to stand for it',
        )
      })
    }
  }
}

const describe = (subject: EntityId, target: EntityId) =>
  `entity ${subject} has an unregistered relation to ${describeValue(target)}`
