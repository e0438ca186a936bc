import { Allowance } from '../allowance.js'
import { COMMAND_BYTES_PER_TICK, type Entry, MAX_COMMAND_BYTES } from '../inputs/entry.js'
import { MAX_INPUT_DELAY, MAX_MARGIN, MIN_MARGIN } from '../limits.js'
import type { NetworkedGame } from '../networked-game.js'
import { malformed } from '../wire/bytes.js'
import { LinkError } from '../wire/ending.js'
import type { Hello, Report } from '../wire/packets.js'
import type { Rules } from '../wire/transfer.js'

/** The most changes that wait, and that can come in a burst. The rest are left to be sent again. */
const MAX_WAITING = 512
/** A player earns this many times what an honest one can spend, since their clock may run fast. */
const LEEWAY = 1.25
/** The most late changes that one tick takes. */
const MAX_MERGED = 8
/** In milliseconds: the least time between two rises of the margin, and the time without lateness after which it falls. */
const RISE_AFTER = 250
const FALL_AFTER = 10_000

/** The input that has come for one seat, waiting for its tick. What has come late is used late, in order. */
export class InputQueue {
  /** How many changes have come from the session in the seat. */
  delivered = 0
  /** The ticks by which the player is to have their input arrive early. */
  margin = MIN_MARGIN
  readonly #game: NetworkedGame
  readonly #rules: Rules
  readonly #waiting: { tick: number; entry: Entry }[] = []
  readonly #changes = new Allowance(MAX_WAITING)
  readonly #commandBytes = new Allowance(MAX_COMMAND_BYTES)
  /** What fills a tick for which nothing has come, and the same for a player who has gone quiet. */
  #held: Entry
  #centred: Entry | undefined
  /** Whether a tick has yet to see the seat empty, as one must between two players. */
  #isLeaving = false
  /** Milliseconds since the margin changed. */
  #steady = RISE_AFTER

  constructor(game: NetworkedGame, rules: Rules) {
    this.#game = game
    this.#rules = rules
    this.#held = game.codec.absent
  }

  /** Whether the player is in the game. */
  get isPresent(): boolean {
    return this.#held !== this.#game.codec.absent
  }

  /** Whether a tick before `end` would get a change. */
  hasChangeBefore(end: number): boolean {
    return this.#isLeaving || (this.#waiting.length > 0 && this.#waiting[0].tick < end)
  }

  /** A session that was here before goes on counting, so that no change is lost or taken twice. */
  meet({ made, delivered }: Hello): void {
    if (this.delivered < delivered || this.delivered > made) this.delivered = delivered
  }

  add({ delivered, changes }: Report): void {
    const { codec, loop } = this.#game
    if (delivered > this.delivered) malformed('it leaves out some input')
    const limit = loop.tick + this.#rules.maxPrediction + MAX_INPUT_DELAY
    for (let i = this.delivered - delivered; i < changes.length; i++) {
      const { tick, bytes } = changes[i]
      if (tick > limit)
        throw new LinkError('dropped', `input far ahead: for tick ${tick}, where ${limit} is the limit`)
      if (bytes.length === 0) malformed('it has an empty frame')
      if (this.#waiting.length >= MAX_WAITING || this.#changes.left < 1) return
      if (!this.#commandBytes.spend(codec.commandBytesIn(bytes))) return
      this.#changes.spend(1)
      this.#waiting.push({ tick, entry: codec.clamped(codec.read(bytes), this.#rules.ranges) })
      this.delivered++
      if (tick > 0 && tick < loop.tick) this.#widenMargin(loop.tick - tick)
    }
  }

  /** Lets milliseconds pass. */
  wait(elapsed: number): void {
    const ticks = (LEEWAY * elapsed * this.#game.loop.hz) / 1000
    this.#changes.earn(ticks)
    this.#commandBytes.earn(ticks * COMMAND_BYTES_PER_TICK)
    this.#steady += elapsed
    if (this.#steady < FALL_AFTER || this.margin === MIN_MARGIN) return
    this.margin--
    this.#steady = RISE_AFTER
  }

  /**
   * The input for a tick. A player who `isQuiet` stops moving. Their buttons stay down, since to release them would
   * make a second press of each when they are heard again.
   */
  take(tick: number, isQuiet: boolean): Entry {
    const { codec } = this.#game
    if (this.#isLeaving) {
      this.#isLeaving = false
      return codec.absent
    }
    let entry: Entry | undefined
    for (
      let count = 0;
      count < MAX_MERGED && this.#waiting.length > 0 && this.#waiting[0].tick <= tick;
      count++
    ) {
      const merged: Entry | undefined = entry
        ? this.#merge(entry, this.#waiting[0].entry)
        : this.#waiting[0].entry
      if (!merged) break
      entry = merged
      this.#waiting.shift()
    }
    if (entry) this.hold(entry)
    else if (isQuiet) entry = this.#centred ??= codec.centred(this.#held)
    return entry ?? this.#held
  }

  /** Makes what an entry holds fill the ticks to come. */
  hold(entry: Entry): void {
    this.#held = this.#game.codec.guessAfter(entry)
    this.#centred = undefined
  }

  /** For a player whose connection is lost: after what has come, they let go of everything. */
  letGo(): void {
    const { codec } = this.#game
    const last = this.#waiting.at(-1)?.entry ?? this.#held
    if (last === codec.absent || this.#waiting.length > MAX_WAITING) return
    this.#waiting.push({ tick: 0, entry: codec.with(codec.guessAfter(codec.centred(last)), { buttons: 0 }) })
  }

  /** After a load, ticks have other numbers, and so all that waits is due. */
  hurry(): void {
    for (const change of this.#waiting) change.tick = 0
  }

  clear(): void {
    this.#isLeaving ||= this.isPresent
    this.#waiting.length = this.delivered = 0
    this.margin = MIN_MARGIN
    this.hold(this.#game.codec.absent)
  }

  /** Two changes as one, unless that would lose a press or a release, or part it from the values that it came with. */
  #merge(earlier: Entry, later: Entry): Entry | undefined {
    const { codec, input } = this.#game
    const { buttons, taps, commands } = earlier.frame
    if (taps !== 0 || buttons !== this.#held.frame.buttons) return undefined
    if (commands.length === 0) return later
    const both = [...commands, ...later.frame.commands]
    const fits =
      both.length <= input.maxCommands && earlier.bytes.length + later.bytes.length <= MAX_COMMAND_BYTES
    return fits ? codec.with(later, { commands: both }) : undefined
  }

  #widenMargin(lateness: number): void {
    // No margin would have covered an outage.
    if (lateness > MAX_MARGIN || this.#steady < RISE_AFTER) return
    this.margin = Math.min(MAX_MARGIN, this.margin + Math.min(lateness, 2))
    this.#steady = 0
  }
}
