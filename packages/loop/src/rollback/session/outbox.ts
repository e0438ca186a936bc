import type { PlainData } from '../../state/plain-data.js'
import { MAX_COMMAND_BYTES } from '../inputs/entry.js'
import { Stream } from '../inputs/stream.js'
import type { NetworkedGame } from '../networked-game.js'

/** This machine's input. It is a guess like any other until the referee has sent it back. */
export class Outbox {
  readonly stream: Stream
  readonly #game: NetworkedGame
  /** Commands that wait for the budget to allow them. */
  readonly #waiting: PlainData[] = []
  #budget = MAX_COMMAND_BYTES
  #dropped = 0

  constructor(game: NetworkedGame, start: number) {
    this.#game = game
    this.stream = new Stream(game.codec, start)
  }

  /** Adds what the devices have for one more tick. */
  sample(): void {
    const { input, codec } = this.#game
    const frame = input.sample()
    for (const command of frame.commands) this.#queue(command)
    const commands: PlainData[] = []
    const encode = () => codec.encode({ ...frame, commands })
    let bytes = encode()
    for (const command of this.#waiting) {
      commands.push(command)
      const longer = encode()
      if (codec.budgetAfter(this.#budget, longer) < 0) {
        commands.pop()
        break
      }
      bytes = longer
    }
    this.#waiting.splice(0, commands.length)
    this.#budget = codec.budgetAfter(this.#budget, bytes)
    this.stream.push(codec.read(bytes, this.stream.last))
  }

  #queue(command: PlainData): void {
    const { input, loop } = this.#game
    if (this.#waiting.length < input.maxCommands) this.#waiting.push(command)
    else if (this.#dropped++ === 0) {
      loop.warn('Tickwise: a command was not sent: too many wait. Send fewer, or raise maxCommands.')
    }
  }
}
