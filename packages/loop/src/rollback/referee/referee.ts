import type { NetworkOptions } from '../networked-game.js'
import type { Transport } from '../wire/transport.js'

/** A player whose game has come to differ from the referee's. */
export interface RefereeDesync {
  /** The player's number. */
  player: number
  /** The first tick, as its systems' `time.tick`, after which the two differ. */
  tick: number
  /** The referee's recording of the game, up to that tick and a little beyond, for `history.play`. */
  replay: Uint8Array<ArrayBuffer>
}

/** The options of `createReferee`. */
export interface RefereeOptions extends NetworkOptions {
  /** The most ticks that a player runs on guesses before it stalls, from 1 to 120. Default: 24. */
  maxPrediction?: number
  /** Gets each player who leaves, is refused or is dropped. The reason may be the player's own words. Default: none. */
  onLeave?: (player: number, reason: string) => void
  /** Gets each desync. That player is taken out, and the others play on. Default: none. */
  onDesync?: (desync: RefereeDesync) => void
}

/** Relays the players' input, decides when each comes and goes, and runs the true game. Its functions need no `this`. */
export interface Referee {
  /** The players who have a seat, in order, whether joining or playing. */
  readonly seated: readonly number[]
  /**
   * Seats the player at the other end of a transport, and returns its number, or undefined if the room is full.
   * Without `player` it gets the first free seat. Whoever is in a given seat is dropped, since a player may be back
   * before it is missed.
   */
  accept(transport: Transport, player?: number): number | undefined
  /** Takes a player out, and tells it why. Nothing happens if the seat is empty. */
  drop(player: number, reason: string): void
  /** Runs the ticks that all input has come for, and sends packets. Call it about once a tick, with milliseconds. */
  update(now: number): void
  /** Drops everyone, with a reason (default: 'the room has closed'). Disposing of the loop does too. */
  close(reason?: string): void
}
