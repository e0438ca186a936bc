/** A screen offset that oscillates and fades out. */
export class Shake {
  #amplitude = 0
  #duration = 0
  #remaining = 0
  #clock = 0

  /** A weaker shake does not cut a stronger one short. */
  start(amplitude: number, duration: number): void {
    if (amplitude < this.#strength) return
    this.#amplitude = amplitude
    this.#duration = this.#remaining = duration
  }

  advance(seconds: number): void {
    this.#remaining = Math.max(0, this.#remaining - seconds)
    this.#clock += seconds
  }

  get x(): number {
    return this.#swing(83, 47)
  }

  get y(): number {
    return this.#swing(71, 59)
  }

  get #strength(): number {
    return this.#remaining === 0 ? 0 : this.#amplitude * (this.#remaining / this.#duration) ** 2
  }

  /** Two sines of unrelated rates (radians a second) look random, and the same at every frame rate. */
  #swing(fast: number, slow: number): number {
    return (this.#strength * (Math.sin(fast * this.#clock) + Math.sin(slow * this.#clock))) / 2
  }
}
