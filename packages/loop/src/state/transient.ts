/**
 * Something of the loop's that is not simulation state, so that a restore forgets or resets it, but that a speculation
 * has to leave as it found it. The marks of an interpolation are an example.
 */
export interface Transient<Kept = unknown> {
  /** A speculation begins. `reuse` is what an earlier call returned, and is no longer needed: fill and return it. */
  keep(reuse: Kept | undefined): Kept
  /** It has ended, and the simulation has been restored. The `onRestore` callbacks come next. */
  putBack(kept: Kept): void
}
