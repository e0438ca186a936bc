import { IsA } from 'bitecs'
import type { Simulation } from '../simulation.js'

/** By the name of each relation that the game has registered, the names of its store's fields. */
export function describeRelations({ internals, relationCopies }: Simulation): Record<string, string[]> {
  const entries = internals.relations.states.flatMap((state) => {
    if (!state.registration || state.relation === IsA) return []
    const fields = relationCopies.storesOf(state)?.fieldsFor('*') ?? []
    return [[state.registration.name, fields.map(({ name }) => name)]]
  })
  return Object.fromEntries(entries)
}
