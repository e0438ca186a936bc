import { NONE } from '../lists.js'
import type { InputFrame, Layout, Slot } from './frame.js'

/** What one player is going to do in speculated ticks. It takes the place of their queue, which stays as it is. */
export class PlannedInput<Command> {
  readonly #layout: Layout
  readonly #levels: InputFrame<Command>
  #pressed = 0
  #released = 0
  #commands: readonly Command[] = NONE
  readonly #sample: InputFrame<Command>

  constructor(layout: Layout) {
    this.#layout = layout
    this.#levels = layout.emptyFrame()
    this.#sample = layout.emptyFrame()
  }

  /** Starts again from a frame's buttons and values, and the bits of the buttons that have gone down and up so far. */
  reset(levels: InputFrame<Command>, pressed = 0, released = 0): void {
    this.#layout.copy(this.#levels, levels)
    this.#pressed = pressed
    this.#released = released
    this.#commands = NONE
  }

  /** Makes another plan the same as this one. */
  copyTo(plan: PlannedInput<Command>): void {
    plan.reset(this.#levels, this.#pressed, this.#released)
    plan.#commands = this.#commands
  }

  set(slot: Slot, value: number): void {
    const before = this.#levels.buttons
    this.#layout.write(this.#levels, slot, value)
    this.#pressed |= this.#levels.buttons & ~before
    this.#released |= before & ~this.#levels.buttons
  }

  /** Adds a command, unless the next tick has no room for it. */
  send(command: Command): boolean {
    const fits = this.#commands.length < this.#layout.maxCommands
    if (fits) this.#commands = [...this.#commands, command]
    return fits
  }

  /** Takes out the next tick's frame, which the next call reuses. */
  sample(): InputFrame<Command> {
    const frame = this.#layout.copy(this.#sample, this.#levels)
    frame.taps = this.#pressed & this.#released & ~this.#layout.presence
    frame.commands = this.#commands
    this.dropEdges()
    return frame
  }

  /** Drops the taps and the commands. */
  dropEdges(): void {
    this.reset(this.#levels)
  }
}
