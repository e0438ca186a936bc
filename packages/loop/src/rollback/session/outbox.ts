import type { PlainData } from '../../state/plain-data.js'
import { Allowance } from '../allowance.js'
import { COMMAND_BYTES_PER_TICK, type Entry, isSame, MAX_COMMAND_BYTES } from '../inputs/entry.js'
import type { Range } from '../inputs/ranges.js'
import { Stream } from '../inputs/stream.js'
import type { NetworkedGame } from '../networked-game.js'
import { malformed } from '../wire/bytes.js'
import { type Change, MAX_REPORTED_CHANGES } from '../wire/packets.js'

/** With this many changes undelivered, the devices keep what they have for later. */
const MAX_UNDELIVERED = 1024

/** This machine's input. It outlasts links and loads, so that each press and command reaches the referee once. */
export class Outbox {
  /** What has been sampled since the last load. It is a guess like any other until the referee has closed its tick. */
  stream: Stream | undefined
  /** How many changes the referee has acknowledged. */
  delivered = 0
  /** How many packets have gone since the latest change. */
  sends = Infinity
  readonly #game: NetworkedGame
  readonly #undelivered: Change[] = []
  /** Commands that wait for the budget to allow them. */
  readonly #waiting: PlainData[] = []
  readonly #budget = new Allowance(MAX_COMMAND_BYTES)
  #ranges: readonly Range[] = []
  #dropped = 0

  constructor(game: NetworkedGame) {
    this.#game = game
  }

  /** How many changes there have been. */
  get made(): number {
    return this.delivered + this.#undelivered.length
  }

  /** For a new state, whose ticks may have other numbers. What is undelivered is then due at once. */
  restart(ranges: readonly Range[]): void {
    this.stream = undefined
    this.#ranges = ranges
    for (const change of this.#undelivered) change.tick = 0
  }

  /** Takes what the devices have as the input for a tick, unless that tick has some. */
  sample(tick: number): void {
    const { codec } = this.#game
    // It starts as absent, so the first sample is a change, which brings the player in.
    this.stream ??= new Stream(codec, tick, codec.absent)
    const { stream } = this
    if (stream.end > tick || this.#undelivered.length >= MAX_UNDELIVERED) return
    this.#budget.earn((tick + 1 - stream.end) * COMMAND_BYTES_PER_TICK)
    stream.holdUntil(tick)
    const entry = codec.clamped(codec.read(this.#encodeSample(), stream.held), this.#ranges)
    if (!isSame(entry.bytes, stream.held.bytes)) {
      this.#undelivered.push({ tick, bytes: entry.bytes })
      this.sends = 0
    }
    stream.push(entry)
  }

  /** The guess for this machine's input in a tick, if it has one. */
  at(tick: number): Entry | undefined {
    const { stream } = this
    return stream && tick >= stream.end ? stream.held : stream?.at(tick)
  }

  /** As many undelivered changes as a packet holds. */
  takeChanges(): Change[] {
    this.sends++
    let size = 0
    return this.#undelivered.slice(0, MAX_REPORTED_CHANGES).filter(({ bytes }, i) => {
      size += bytes.length
      return i === 0 || size <= MAX_COMMAND_BYTES
    })
  }

  acknowledge(delivered: number): void {
    if (delivered > this.made) malformed('it confirms input that was never sent')
    if (delivered > this.delivered)
      this.delivered += this.#undelivered.splice(0, delivered - this.delivered).length
  }

  /** The devices' frame, with as many of the waiting commands as the budget allows. */
  #encodeSample(): Uint8Array {
    const { input, codec } = this.#game
    const frame = input.sample()
    for (const command of frame.commands) this.#queue(command)
    const commands: PlainData[] = []
    let bytes = codec.encode({ ...frame, commands })
    for (const command of this.#waiting) {
      const longer = codec.encode({ ...frame, commands: [...commands, command] })
      if (codec.commandBytesIn(longer) > this.#budget.left) break
      commands.push(command)
      bytes = longer
    }
    this.#waiting.splice(0, commands.length)
    this.#budget.spend(codec.commandBytesIn(bytes))
    return bytes
  }

  #queue(command: PlainData): void {
    const { input, loop } = this.#game
    if (this.#waiting.length < input.maxCommands) this.#waiting.push(command)
    else if (this.#dropped++ === 0) {
      loop.warn('Tickwise: a command was not sent: too many wait. Send fewer, or raise maxCommands.')
    }
  }
}
