import type { Relay } from '../wire/packets.js'

/** The share of each new measurement in a running mean. */
const SMOOTHING = 1 / 16
/** A measurement that is off by more ticks than this is no jitter: someone has stalled or jumped. */
const JUMP = 8
/** Ticks of lead that are left alone, so that noise does not shake the clock. */
const DEAD_BAND = 0.25
/** The share of any further lead that is worked off in a second. */
const GAIN = 0.9
/** The most by which the clock runs fast or slow. */
const MAX_SKEW = 0.1

/** Works out where the other players are right now. If all are at the same tick, all roll back alike. */
export class ClockSync {
  /** In milliseconds. */
  roundTrip = 0
  /** Ticks by which this machine is ahead. */
  lead = 0
  #samples = 0
  /** The others' position, as of one way ago, or NaN if there are no others. */
  #heard = NaN
  readonly #loop: { readonly hz: number }

  constructor(loop: { readonly hz: number }) {
    this.#loop = loop
  }

  get isMeasured(): boolean {
    return this.#samples > 0
  }

  /** The ticks that go by while a packet travels one way. */
  get oneWay(): number {
    return (this.roundTrip * this.#loop.hz) / 2000
  }

  /** Whole ticks to run at once, when too far behind for a faster clock to help. */
  get arrears(): number {
    return this.lead < -JUMP ? Math.floor(-this.lead) : 0
  }

  get timeScale(): number {
    const excess = Math.sign(this.lead) * Math.max(0, Math.abs(this.lead) - DEAD_BAND)
    return 1 - Math.max(-MAX_SKEW, Math.min(MAX_SKEW, (GAIN * excess) / this.#loop.hz))
  }

  advance(milliseconds: number): void {
    this.#heard += (milliseconds * this.#loop.hz) / 1000
  }

  hear({ stamp, position }: Relay, now: number): void {
    // The difference of two 16-bit stamps, with its sign.
    const roundTrip = Math.max(0, ((now - stamp) << 16) >> 16)
    const share = Math.max(SMOOTHING, 1 / ++this.#samples)
    this.roundTrip += (roundTrip - this.roundTrip) * share
    const error = position - this.#heard
    this.#heard = Math.abs(error) < JUMP ? this.#heard + error * share : position
    if (position === 0) this.#heard = NaN
  }

  compare(position: number): void {
    this.lead = position - (this.#heard + this.oneWay) || 0
  }
}
