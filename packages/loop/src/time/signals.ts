/** Moments of the clock that timers and input act on, though no system runs at them. Their callbacks never throw. */
export class Signals {
  /** `loop.pause` or `loop.stop` has begun to hold the ticks. */
  readonly hold = new Set<() => void>()
  /** `loop.resume` or `loop.start` has let them go on. */
  readonly release = new Set<() => void>()
  /** A tick has ended in which `runIf` skipped the physics step, as a pause of a game's own making does. */
  readonly standstill = new Set<() => void>()
}
