import type { Snapshot } from './snapshot.js'

export interface HistoryOptions {
  /** Unregistered components that are not simulation, so that no warning names them. Default: none. */
  ignore?: readonly object[]
  /** Gets each warning, once. Default: `console.warn`. */
  onWarning?: (message: string) => void
}

export interface RestoreOptions {
  /**
   * Sets `loop.alpha`, from 0 up to but not including 1, and draws that far into the tick that led to the snapshot.
   * Default: `alpha` stays, and everything is drawn where the snapshot has it until the next tick.
   */
  alpha?: number
}

/** The past of one loop. Its functions need no `this`. All but `hash` refuse to run inside a tick. */
export interface History {
  /** Copies the whole simulation. `reuse` is a snapshot that is no longer needed: it is filled and returned. */
  snapshot(reuse?: Snapshot): Snapshot
  /** Goes back, or forward, to a snapshot, which stays fit to be restored again. */
  restore(snapshot: Snapshot, options?: RestoreOptions): void
  /** Sixteen hexadecimal digits that stand for the simulation: as it is now, or in a snapshot. */
  hash(snapshot?: Snapshot): string
  /** Calls back after every tick, also between the ticks of one frame. Returns a function that removes it. */
  afterTick(callback: () => void): () => void
}
