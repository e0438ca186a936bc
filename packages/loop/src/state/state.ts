import type { PlainData } from './plain-data.js'

/** Simulation state that lives outside components, in the form that history needs. */
export interface State<Snapshot = unknown> {
  /** An exact copy for memory. `reuse` is an earlier snapshot that is no longer needed: fill and return it. */
  snapshot(reuse: Snapshot | undefined): Snapshot
  /** Goes back to a snapshot, and leaves the snapshot fit to be restored again. */
  restore(snapshot: Snapshot): void
  /** A portable copy for disk, which later builds can read. It is plain data, and `history.save` refuses anything else. */
  save(): PlainData | object
  /** Takes on what `save` returned. It may come from a file, so check it before changing anything. */
  load(data: PlainData): void
  /** A cheap digest for `history.hash`, the same in every engine. Default: all of `save()` is hashed. */
  hash?(): number | string
  /** Changes whenever the code behind this state comes to simulate differently, so that a replay can say so. Default: none. */
  readonly version?: number | string
}
