import { fail, refuse } from '../../checks.js'
import type { Simulation } from '../simulation.js'
import type { SimulationCopy } from './simulation-copy.js'

declare const brand: unique symbol

/** An exact copy of a simulation, for the loop that it was taken from. */
export interface Snapshot {
  /** `loop.tick` when it was taken. */
  readonly tick: number
  /** Only in the type, so that nothing else with a `tick` passes for a snapshot. */
  readonly [brand]: true
}

/** What the game holds. It shows nothing of the copy inside. */
export class SnapshotHandle implements Snapshot {
  declare readonly [brand]: true
  tick: number
  readonly #copy: SimulationCopy

  constructor(copy: SimulationCopy) {
    this.tick = copy.tick
    this.#copy = copy
  }

  /** The copy in a snapshot. Refuses anything but a snapshot of this simulation. */
  static open(snapshot: Snapshot, simulation: Simulation): SimulationCopy {
    if (!(snapshot instanceof SnapshotHandle))
      refuse('a snapshot', 'what history.snapshot returned', snapshot)
    const copy = snapshot.#copy
    if (copy.simulation !== simulation)
      fail('this snapshot is of another loop. Move state with save and load')
    return copy
  }
}
