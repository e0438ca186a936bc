import { MAX_INPUT_DELAY, MIN_MARGIN } from '../limits.js'
import type { Relay } from '../wire/packets.js'

/** The share of each new measurement in a running mean. */
const SMOOTHING = 1 / 16
/** A measurement that is off by this many ticks more than jitter explains is left out, unless several in a row are. */
const JUMP = 8
const JUMPS_IN_A_ROW = 3
/** Ticks of lead that are left alone, so that noise does not shake the clock. */
const DEAD_BAND = 0.25
/** The share of any further lead that is worked off in a second. */
const GAIN = 0.9
/** The most by which the clock runs fast or slow. */
const MAX_SKEW = 0.1
/** The share of `maxPrediction` that a round trip may take up. The rest is for lost relays, and input delay covers any more. */
const PREDICTION_SHARE = 2 / 3
/** Seconds by which a spectator stays behind, so as to have ticks to run between relays. */
const SPECTATOR_LAG = 0.15

/**
 * Works out which tick this machine should be at, and how long to hold its input back, for that input to reach the
 * referee just before its tick is closed.
 */
export class ClockSync {
  /** In milliseconds. */
  roundTrip = 0
  /** Ticks by which this machine is ahead of where it should be. */
  lead = 0
  /** In ticks. */
  inputDelay: number
  readonly #loop: { readonly hz: number }
  readonly #minDelay: number
  #samples = 0
  #jumps = 0
  /** The referee's position when a packet that is sent now will reach it, and the mean error in that, in ticks. */
  #arrival = 0
  #jitter = 0
  #margin = MIN_MARGIN

  constructor(loop: { readonly hz: number }, minDelay: number) {
    this.#loop = loop
    this.inputDelay = this.#minDelay = minDelay
  }

  get isMeasured(): boolean {
    return this.#samples > 0
  }

  /** In how many packets in a row a change is to go. Once the referee has had input come late, that is all that can be in time. */
  get timelySends(): number {
    return this.#margin > MIN_MARGIN ? this.#margin + 1 : 1
  }

  /** Whether it is too far behind for a faster clock to help. */
  get isFarBehind(): boolean {
    return this.lead < -JUMP
  }

  get timeScale(): number {
    const excess = Math.sign(this.lead) * Math.max(0, Math.abs(this.lead) - DEAD_BAND)
    return 1 - Math.max(-MAX_SKEW, Math.min(MAX_SKEW, (GAIN * excess) / this.#loop.hz))
  }

  /** For a new state, whose ticks may have other numbers. */
  reset(): void {
    this.#samples = this.lead = 0
  }

  advance(milliseconds: number): void {
    this.#arrival += this.#ticksIn(milliseconds)
  }

  hear({ stamp, position, margin }: Relay, now: number): void {
    this.#margin = margin
    // The difference of two 16-bit stamps, with its sign.
    const roundTrip = Math.max(0, ((now - stamp) << 16) >> 16)
    const error = position + this.#ticksIn(roundTrip) - this.#arrival
    const surprise = Math.max(Math.abs(error), Math.abs(this.#ticksIn(roundTrip - this.roundTrip)))
    if (this.isMeasured && surprise > JUMP + 4 * this.#jitter) {
      if (++this.#jumps < JUMPS_IN_A_ROW) return
      this.#samples = 0
    }
    this.#jumps = 0
    if (this.isMeasured) this.#jitter += (Math.abs(error) - this.#jitter) * SMOOTHING
    const share = Math.max(SMOOTHING, 1 / ++this.#samples)
    this.roundTrip += (roundTrip - this.roundTrip) * share
    this.#arrival += error * share
  }

  /** Sets `inputDelay` and `lead`, for a machine that is at a position and may guess some ticks. A spectator may guess none. */
  compare(position: number, maxPrediction: number): void {
    const roundTrip = this.#ticksIn(this.roundTrip)
    const heard = this.#arrival - roundTrip
    if (maxPrediction === 0) {
      this.lead = position - (heard - SPECTATOR_LAG * this.#loop.hz - 2 * this.#jitter)
      return
    }
    // How far input has to be ahead of what has been heard. A tick's is sent as that tick ends, which is one more.
    const reach = roundTrip + 1 + this.#margin + 2 * this.#jitter
    const needed = Math.min(MAX_INPUT_DELAY, reach - Math.floor(maxPrediction * PREDICTION_SHARE))
    // It falls only once it is well above the need, since each change is felt.
    if (needed > this.inputDelay || needed < this.inputDelay - 2) {
      this.inputDelay = Math.max(this.#minDelay, Math.ceil(needed))
    }
    this.lead = position - (heard + Math.max(0, reach - this.inputDelay))
  }

  #ticksIn(milliseconds: number): number {
    return (milliseconds * this.#loop.hz) / 1000
  }
}
