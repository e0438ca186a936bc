import { checkSaved } from '../state/check-plain.js'
import type { State } from '../state/state.js'
import { Hasher } from './hasher.js'
import { rowsFor } from './rows.js'
import type { Simulation } from './simulation.js'

export function hashState(name: string, state: State): string {
  const hasher = new Hasher()
  hasher.data(checkSaved(name, state.hash ? state.hash() : state.save()))
  return hasher.digest()
}

/** Makes the function that hashes a simulation by names and ids, so that no order of registration matters. */
export function createHash(simulation: Simulation): () => string {
  const { loop, population, internals } = simulation
  let members = new Uint32Array(0)
  // Every kind of column is widened into this, so that one tight loop serves them all.
  let values = new Float64Array(0)
  let words = new Int32Array(0)

  return () => {
    const rows = rowsFor(population.idCount)
    if (members.length !== rows) {
      members = new Uint32Array(rows)
      values = new Float64Array(rows)
      words = new Int32Array(values.buffer)
    }
    const hasher = new Hasher()
    const { epoch } = internals
    hasher.data([loop.tick, epoch.hz, epoch.tick, epoch.elapsed])
    hasher.words(internals.generations, population.idCount)
    hasher.words(population.freeIds())

    for (const { name, component, fields } of simulation.tables) {
      const count = population.membersOf(component, members)
      if (count === 0) continue
      hasher.text(name)
      hasher.words(members, count)
      for (const field of fields) {
        hasher.text(field.name)
        field.rows.widen(values)
        hasher.rows(values, words, members, count)
      }
    }

    for (const [name, state] of [...internals.states].sort(([a], [b]) => (a < b ? -1 : 1))) {
      hasher.text(name)
      hasher.text(hashState(name, state))
    }
    return hasher.digest()
  }
}
