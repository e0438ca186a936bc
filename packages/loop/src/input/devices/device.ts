/** Something that a player works actions with. The strongest of a player's devices counts. */
export interface Device<Action extends string = string> {
  /**
   * Reports an action's new value. It reaches the first tick that falls due at or after `at`, a timestamp in
   * milliseconds on the frames' clock. Default: the next tick.
   */
  set(action: Action, value: number | boolean, at?: number): void
  /** Releases its buttons and axes, and takes it away. */
  disconnect(): void
}
