import type { NetworkOptions } from '../networked-game.js'
import type { Transport } from '../wire/transport.js'

export interface RefereeOptions extends NetworkOptions {
  /** The most ticks that a player runs on guesses before it stalls, from 1 to 120. Default: 24. */
  window?: number
  /** Gets each player who leaves, is refused or is dropped. The reason may be the player's own words. Default: none. */
  onLeave?: (player: number, reason: string) => void
  /** Gets the first tick after which a player's game differs, and a replay up to there. Default: none. */
  onDesync?: (desync: { player: number; tick: number; replay: Uint8Array }) => void
}

/** Relays the players' input, decides when each comes and goes, and runs the true game. Its functions need no `this`. */
export interface Referee {
  /** The players who have a seat, in order, whether joining or playing. */
  readonly players: readonly number[]
  /**
   * Seats the player at the other end of a transport, and returns its number. Default: the first free seat. Whoever
   * is in a given seat is dropped, since a player may be back before it is missed. A full room refuses, with -1.
   */
  accept(transport: Transport, player?: number): number
  /** Takes a player out, and tells it why. Nothing happens if the seat is empty. */
  drop(player: number, reason: string): void
  /** Runs the ticks that all input has come for, and sends packets. Call it about once a tick, with milliseconds. */
  update(now: number): void
  /** Drops everyone. Disposing of the loop does too. */
  close(reason?: string): void
}
