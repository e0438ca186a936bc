/** Subtracting a floating-point `dt` loses whole ticks, so a tick this close to due counts as due. */
const TICK_EPSILON = 1e-6
/** Seconds by which a frame may miss the mean period and still be noise. Beyond it is a hitch or a new rate. */
const NOISE_LIMIT = 0.004
/** Seconds of debt left unpaid, so that rounded timestamps do not shake the step at all. */
const DEAD_BAND = 0.0015
/** The share of any further debt that is paid each frame. */
const PAYBACK = 0.05
/** The mean period is trusted after the first number of frames, and remembers about the second. */
const MIN_SAMPLES = 4
const MAX_SAMPLES = 64
/** A period within this fraction of a whole number of ticks is taken to be exactly that. */
const LOCK_RANGE = 0.002

/** Time that has gone by and has not been handed out yet. */
class Debt {
  owed = 0
  /** Seconds handed out this frame. */
  paid = 0

  /** Takes in this frame's seconds times `scale`, and hands out a steady share. */
  settle({ seconds, period }: Clock, scale: number): void {
    const steady = period * scale
    const band = DEAD_BAND * scale
    this.owed += seconds * scale
    const error = this.owed - steady
    const share = period ? steady + (error - Math.max(-band, Math.min(band, error))) * PAYBACK : this.owed
    this.paid = seconds && scale ? Math.max(0, share) : 0
    this.owed -= this.paid
  }
}

/** Turns timestamps into ticks. Its numbers are fields, which change in place, where a closure's would be garbage. */
export class Clock {
  /** The latest timestamp in milliseconds, or NaN when the next one is to be the origin. */
  now = Number.NaN
  /** This frame's wall seconds, after the clamp. */
  seconds = 0
  /** The steady length of this frame in seconds, or 0 if it bypasses smoothing. */
  period = 0
  /** The accumulator, in ticks. */
  pending = 0
  /** Game seconds given up so far. */
  dropped = 0
  hz = 0
  timeScale = 1
  readonly wall = new Debt()
  readonly game = new Debt()
  #clamped = 0
  #mean = 0
  #samples = 0

  constructor(
    readonly maxFrameTime: number,
    readonly smoothing: boolean,
  ) {}

  /** Reads a frame's timestamp. */
  measure(now: number): void {
    const gap = Number.isFinite(now) ? (now - this.now) / 1000 : 0
    // A small step back is noise, to be waited out. A large one is a clock that has been reset.
    if (gap > 0 || !(gap >= -this.maxFrameTime)) this.now = now
    this.seconds = gap > 0 ? Math.min(gap, this.maxFrameTime) : 0
    this.#clamped = gap > 0 ? gap - this.seconds : 0
    this.period = 0
    if (this.smoothing && this.seconds) this.#findPeriod()
    this.wall.settle(this, 1)
  }

  #findPeriod(): void {
    if (this.#samples && Math.abs(this.wall.owed + this.seconds - this.#mean) > NOISE_LIMIT) {
      // One hitch hardly shakes our trust in the mean. A few in a row and it is measured anew.
      this.#samples >>= 2
      return
    }
    if (this.#samples < MAX_SAMPLES) this.#samples++
    this.#mean += (this.seconds - this.#mean) / this.#samples
    if (this.#samples < MIN_SAMPLES) return
    const locked = Math.round(this.#mean * this.hz) / this.hz
    this.period = Math.abs(locked / this.#mean - 1) < LOCK_RANGE ? locked : this.#mean
  }

  /** Adds the measured frame to the accumulator, and takes out the ticks that are now due. */
  takeTicks(paused: boolean): number {
    const scale = paused ? 0 : this.timeScale
    this.game.settle(this, scale)
    if (scale) this.dropped += this.#clamped * scale
    this.pending += this.game.paid * this.hz
    const due = Math.max(0, Math.floor(this.pending + TICK_EPSILON))
    this.pending -= due
    return due
  }
}
