import { reasonOf } from '../../callbacks.js'
import { copyPlain } from '../../state/copy-plain.js'
import type { PlainData } from '../../state/plain-data.js'
import type { Entry } from '../inputs/entry.js'
import { MAX_GAP } from '../limits.js'
import type { Ending } from '../wire/ending.js'
import type { Mishap } from './match.js'
import type { RefereeError } from './referee.js'
import type { Seat } from './seat.js'
import type { Context, Seating } from './seating.js'

/** A tick this close to due counts as due, so that rounding holds none back. */
const TICK_EPSILON = 1e-6
/** A player is dropped once their input has made the game throw this often. */
const MAX_STRIKES = 3

/** Closes each tick by the referee's own clock, on whatever input has come. */
export class Timekeeper {
  readonly #context: Context
  readonly #seating: Seating
  /** Ends the room. */
  readonly #close: (ending: Ending) => void
  readonly #row: Entry[] = []
  /** Ticks that have gone by on the clock, and have yet to be run. */
  #due = 0

  constructor(context: Context, seating: Seating, close: (ending: Ending) => void) {
    this.#context = context
    this.#seating = seating
    this.#close = close
  }

  /** The clock runs while some player has the state. */
  get isRunning(): boolean {
    for (const { link } of this.#seating.seats) if (link?.stage === 'following') return true
    return false
  }

  /** Lets milliseconds pass. */
  wait(elapsed: number): void {
    this.#due += (Math.min(elapsed, MAX_GAP) * this.#context.game.loop.hz) / 1000
  }

  /** Whether the ticks that are due can be run later with no player the worse for it. */
  get canWait(): boolean {
    const { game, match } = this.#context
    const { seats, links } = this.#seating
    const end = game.loop.tick + Math.floor(this.#due + TICK_EPSILON)
    for (const { queue } of seats) if (queue.hasChangeBefore(end)) return false
    for (const link of links) if (!link.canWait) return false
    return links.length > 0 && !match.hasJumped
  }

  /** Runs the ticks that are due. */
  catchUp(): void {
    const { match } = this.#context
    let due = this.#due
    this.#due = Math.max(0, due - Math.floor(due + TICK_EPSILON))
    for (; due >= 1 - TICK_EPSILON && this.isRunning && !match.hasJumped; due--) this.#runTick()
    match.alpha = this.#due
  }

  #runTick(): void {
    const { game, match } = this.#context
    const { tick } = game.loop
    for (const seat of this.#seating.seats) {
      const entry = seat.queue.take(tick, seat.isQuiet)
      this.#row[seat.player] = entry.frame.commands.length > 0 ? this.#vet(seat, entry) : entry
    }
    // The game's `checkCommand` or `onError` may have closed the room.
    if (match.isClosed) return
    const mishap = match.run(this.#row)
    if (mishap) this.#settle(mishap, tick)
  }

  /** Leaves out the commands that the game refuses. */
  #vet(seat: Seat, entry: Entry): Entry {
    const { game, settings } = this.#context
    let thrown: { error: unknown } | undefined
    const isAllowed = (command: PlainData) => {
      try {
        return settings.checkCommand(copyPlain(command), seat.player) === true
      } catch (error) {
        thrown ??= { error }
        return false
      }
    }
    const commands = entry.frame.commands.filter(isAllowed)
    if (thrown) this.#report(thrown.error, game.loop.tick, seat, [])
    return commands.length === entry.frame.commands.length ? entry : game.codec.with(entry, { commands })
  }

  #settle({ error, remedy }: Mishap, tick: number): void {
    const { match, failure } = this.#context
    const { seats } = this.#seating
    const frames = this.#row.map(({ frame }) => copyPlain(frame))
    if (remedy) {
      for (const { player, queue, isOccupied } of seats) {
        if (isOccupied && remedy.row[player] !== this.#row[player]) queue.hold(remedy.row[player])
      }
      const { suspects } = remedy
      // Of a larger group, some may have done nothing wrong.
      if (suspects.length === 0 || suspects.length > 2) this.#report(error, tick, undefined, frames)
      else for (const player of suspects) this.#report(error, tick, seats[player], frames)
      return
    }
    let replay = new Uint8Array(0)
    failure.attempt(() => (replay = match.archive.replayTo(tick)))
    failure.attempt(() => this.#close({ cause: 'failed', reason: `tick ${tick} failed: ${reasonOf(error)}` }))
    failure.attempt(() => this.#context.settings.onError({ error, tick, player: undefined, frames, replay }))
  }

  #report(error: unknown, tick: number, seat: Seat | undefined, frames: RefereeError['frames']): void {
    const { settings, failure } = this.#context
    failure.attempt(() => settings.onError({ error, tick, player: seat?.player, frames, replay: undefined }))
    if (!seat?.isOccupied || ++seat.strikes < MAX_STRIKES) return
    const reason = `input that made the game throw ${MAX_STRIKES} times: ${reasonOf(error)}`
    failure.attempt(() => this.#seating.dismiss(seat, { cause: 'dropped', reason }))
  }
}
