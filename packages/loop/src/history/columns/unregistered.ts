import { getWorldComponents } from 'bitecs'
import { reasonOf } from '../../callbacks.js'
import { contextOf } from '../../ecs/bitecs-internals.js'
import { fieldsOf } from '../../ecs/fields.js'
import { isPair } from '../../ecs/relations/pair.js'
import type { Simulation, Table } from '../simulation.js'
import type { LiveColumn } from './live-column.js'
import { rowsFor } from './row-buffer.js'
import { trackColumn } from './track-column.js'

/** How a message shows a component that has no name. */
export const showComponent = (component: object): string =>
  Symbol.iterator in component
    ? '[...]'
    : `{ ${Object.keys(component).slice(0, 8).join(', ')} }`.replace('  ', '')

/** Throws for an unregistered component whose values no snapshot can copy. */
export function refuseUnregistered(cause: unknown): never {
  throw new Error(
    `Tickwise: history cannot copy an unregistered component: ${reasonOf(cause)} ` +
      "If it is presentation, list it in createHistory's ignore.",
    { cause },
  )
}

/** The components that bitECS knows and the loop does not. Snapshots copy their columns, but no file can name them. */
export class Unregistered {
  /** A column keeps its place in the list as more are found. */
  readonly columns: LiveColumn[] = []
  /** What the histories of the loop were told is not simulation. */
  readonly ignored = new Set<object>()
  readonly #simulation: Simulation
  /** Each component that was found, with the reason if it cannot be copied. */
  readonly #found = new Map<object, { fault: unknown } | undefined>()
  #componentCount = 0

  constructor(simulation: Simulation) {
    this.#simulation = simulation
  }

  /** Those that were found, and that a save of these tables would leave out without having been told to. */
  leftOutOf(tables: readonly Table[]): object[] {
    const { componentMap } = contextOf(this.#simulation.loop.world)
    return [...this.#found.keys()].filter(
      (one) => componentMap.has(one) && !this.#isAccountedFor(one, tables),
    )
  }

  /** Takes on the components that bitECS has come to know since the last call. */
  find(): void {
    const { world } = this.#simulation.loop
    const { componentCount } = contextOf(world)
    if (componentCount === this.#componentCount) return
    this.#componentCount = componentCount
    for (const component of getWorldComponents(world)) {
      if (isPair(component) || this.#found.has(component) || this.#isAccountedFor(component)) continue
      this.#found.set(component, this.#track(component))
    }
  }

  /** Whether a component is one of these. Refuses it if snapshots cannot copy it. */
  check(component: object): boolean {
    if (!this.#found.has(component) || this.#isAccountedFor(component)) return false
    const failure = this.#found.get(component)
    return failure ? refuseUnregistered(failure.fault) : true
  }

  #isAccountedFor(component: object, tables = this.#simulation.tables): boolean {
    const { internals } = this.#simulation
    return (
      this.ignored.has(component) ||
      tables.some((table) => table.component === component) ||
      internals.interpolators.some(({ previous }) => previous === component)
    )
  }

  #track(component: object): { fault: unknown } | undefined {
    const { idCount } = this.#simulation.population
    const shown = showComponent(component)
    try {
      const columns = fieldsOf(shown, component).map(({ name, column }, i) =>
        trackColumn(`${shown}.${name}`, column, this.columns.length + i, undefined, idCount),
      )
      // So that no restore writes to an array of sprites.
      for (const column of columns) column.read(rowsFor(idCount))
      this.columns.push(...columns)
      return undefined
    } catch (fault) {
      return { fault }
    }
  }
}
