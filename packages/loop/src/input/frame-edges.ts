/** Collects the presses and releases of a player's devices, and shows each to one frame. */
export class FrameEdges {
  /** The bits of the buttons that went down, and up, between the last two calls of `advance`. */
  pressed = 0
  released = 0
  #nextPressed = 0
  #nextReleased = 0

  /** The buttons have changed from one set of bits to another. */
  note(before: number, after: number): void {
    this.#nextPressed |= after & ~before
    this.#nextReleased |= before & ~after
  }

  advance(): void {
    this.pressed = this.#nextPressed
    this.released = this.#nextReleased
    this.#nextPressed = 0
    this.#nextReleased = 0
  }
}
