import { NONE } from '../lists.js'
import type { InputFrame, Layout } from './frame.js'
import type { InputSource } from './input.js'

/** What every player does in the running tick, or did in the last one. */
export class TickInput<Command> {
  readonly frames: InputFrame<Command>[]
  /** Each player's buttons in the tick before. */
  readonly before: Int32Array
  /** In an interrupted tick, how many players have their frames ahead of `read`. They are not asked for again. */
  playersRead = 0
  readonly #layout: Layout

  constructor(layout: Layout, players: number) {
    this.#layout = layout
    this.frames = Array.from({ length: players }, () => layout.emptyFrame())
    this.before = new Int32Array(players)
  }

  /** Moves on to a tick's frames. */
  read(source: InputSource<Command>, tick: number): void {
    for (; this.playersRead < this.frames.length; this.playersRead++) {
      const player = this.playersRead
      const next = source(player, tick)
      if (next) this.#layout.check(next)
      const frame = this.frames[player]
      this.before[player] = frame.buttons
      if (next) this.#layout.copy(frame, next)
      else {
        frame.taps = 0
        frame.commands = NONE
      }
    }
    this.playersRead = 0
  }

  /** Takes the frames of an interrupted tick that has yet to call `read`, which then asks for none. */
  readAhead(source: InputSource<Command>, tick: number): void {
    this.read(source, tick)
    this.playersRead = this.frames.length
  }

  /** The bits of a player's buttons that went down in this tick. */
  pressed(player: number): number {
    const { buttons, taps } = this.frames[player]
    return taps | (buttons & ~this.before[player])
  }

  /** The bits of a player's buttons that went up in this tick. */
  released(player: number): number {
    const { buttons, taps } = this.frames[player]
    return taps | (this.before[player] & ~buttons)
  }
}
