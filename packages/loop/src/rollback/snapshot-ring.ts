import type { Context } from '../history/context.js'
import type { Snapshot } from '../history/snapshot.js'

/** The states of the latest ticks. */
export class SnapshotRing {
  readonly #snapshots: Snapshot[] = []
  readonly #context: Context

  constructor(
    context: Context,
    readonly length: number,
  ) {
    this.#context = context
  }

  /** Keeps the present. */
  take(): void {
    const index = this.#context.simulation.loop.tick % this.length
    this.#snapshots[index] = this.#context.snapshot(this.#snapshots[index])
  }

  at(tick: number): Snapshot | undefined {
    const snapshot = this.#snapshots[tick % this.length]
    return snapshot?.tick === tick ? snapshot : undefined
  }
}
