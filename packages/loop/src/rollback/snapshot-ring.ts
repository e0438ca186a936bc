import type { Operations } from '../history/operations.js'
import type { Snapshot } from '../history/snapshot.js'

/** The states of the latest ticks. */
export class SnapshotRing {
  readonly #snapshots: Snapshot[] = []
  readonly #operations: Operations

  constructor(
    operations: Operations,
    readonly length: number,
  ) {
    this.#operations = operations
  }

  /** Keeps the present. */
  take(): void {
    const index = this.#operations.simulation.loop.tick % this.length
    this.#snapshots[index] = this.#operations.snapshot(this.#snapshots[index])
  }

  at(tick: number): Snapshot | undefined {
    const snapshot = this.#snapshots[tick % this.length]
    return snapshot?.tick === tick ? snapshot : undefined
  }
}
