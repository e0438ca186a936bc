import type { InputFrame } from '../../input/frame.js'
import type { Loop } from '../../loop.js'
import type { PlainData } from '../../state/plain-data.js'
import type { NetworkOptions } from '../networked-game.js'
import type { SeatState } from '../wire/seats.js'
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

/** A tick, or a call of `checkCommand`, that threw on the referee. */
export interface RefereeError {
  /** What was thrown. */
  error: unknown
  /** The tick, as its systems' `time.tick`. */
  tick: number
  /** The player without whose input the tick ran, if it could be put down to one. */
  player: number | undefined
  /** Each player's input to the tick that threw. It is empty if `checkCommand` threw. */
  frames: InputFrame[]
  /** Undefined if the game goes on. If the room has ended, its recording up to that tick, for `history.play`. */
  replay: Uint8Array<ArrayBuffer> | undefined
}

/** The options of `createReferee`. */
export interface RefereeOptions extends NetworkOptions {
  /** The most ticks that a player runs on guesses before it stalls, from 1 to 120. Default: 24. */
  maxPrediction?: number
  /** Seconds for which a seat is kept for a player with a token whose connection is lost, up to 3,600. Default: 30. */
  keepSeat?: number
  /** The most spectators, up to 256. Default: 0. */
  spectators?: number
  /** How often a player who desyncs is given the true state. The next time, they are dropped. Default: 3. */
  maxHeals?: number
  /**
   * Lets ticks in which no input changes wait for up to 60 ms, and then runs them together, which costs a server with many
   * rooms less. Changes reach the players as soon as without it. Default: false.
   */
  batchTicks?: boolean
  /** The least and the most that actions of kind `'number'` can be. Others are clamped. Default: ±16,777,216 for each. */
  ranges?: Readonly<Record<string, readonly [min: number, max: number]>>
  /**
   * Is asked about each command just before its tick, and may read the game. Unless it returns true, nobody's game gets
   * the command. Default: all are allowed.
   */
  checkCommand?: (command: PlainData, player: number) => boolean
  /** Gets each player who is given a seat. One who comes back to theirs does not count. Default: none. */
  onJoin?: (player: number) => void
  /** Gets each player who gives up or loses a seat, or is refused. The reason may be the player's own words. Default: none. */
  onLeave?: (player: number, reason: string) => void
  /** Gets each desync of a player. The others notice nothing. Default: none. */
  onDesync?: (desync: RefereeDesync) => void
  /** Gets each tick that threw, once the room has recovered or ended. Default: it goes to `console.error`. */
  onError?: (error: RefereeError) => void
}

/** Keeps the time, decides what input each tick has, and runs the true game. Its functions need no `this`. */
export interface Referee {
  /** The loop of the true game. */
  readonly loop: Loop
  /** The players who have a seat, in order, whether joining, playing or away. */
  readonly seated: readonly number[]
  /** The state of each player's seat. */
  readonly seats: readonly SeatState[]
  /** How many are watching. */
  readonly spectators: number
  /** Why the room has closed, or undefined while it is open. */
  readonly reason: string | undefined
  /**
   * Takes a new connection, and returns the number of the free seat that it reserves, or undefined if there is none. One that
   * turns out to have the token of a seat gets that seat instead, and a spectator gets none. With `player`, it gets that
   * seat, and whoever has it is dropped.
   */
  accept(transport: Transport, player?: number): number | undefined
  /** Takes a player out, frees their seat and tells them why. Nothing happens if the seat is empty. */
  drop(player: number, reason: string): void
  /** Sends everyone the game as it is at the next update. Call it after an edit between ticks. A load needs no call. */
  resync(): void
  /** Runs the ticks that are due, and sends packets. Call it about once a tick, with milliseconds. */
  update(now: number): void
  /** Drops everyone, with a reason (default: 'the room has closed'). Disposing of the loop does too. */
  close(reason?: string): void
}
