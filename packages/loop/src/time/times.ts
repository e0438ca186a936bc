/** What a system gets in a tick. It is the same object every time, so copy what you keep. */
export interface TickTime {
  /** The length of a tick, in seconds. */
  readonly dt: number
  /** The number of ticks completed, so 0 in the first tick. */
  readonly tick: number
  /** The length of those ticks together, in seconds. Those in which the game was paused do not count. */
  readonly elapsed: number
}

/** What a system gets in the `input` stage, before the frame's ticks. */
export interface InputTime extends TickTime {
  /** The frame's timestamp, in milliseconds. */
  readonly now: number
  /** Wall seconds since the stage last ran, smoothed and clamped. Pause and `timeScale` leave it alone. */
  readonly delta: number
}

/** What a system gets in `preRender`, `render` and `draw`. Amounts are since the last rendered frame. */
export interface FrameTime extends InputTime {
  /**
   * How far the picture is from the previous tick to the last one: at least 0, and below 1. It rests just below 1 while
   * the game is paused.
   */
  readonly alpha: number
  /** Game seconds that went by: `delta` times `timeScale`, and 0 while the loop or the game is paused. */
  readonly gameDelta: number
  /** How many ticks the clock ran. */
  readonly ticksRun: number
}

export type Writable<T> = { -readonly [Key in keyof T]: T[Key] }
