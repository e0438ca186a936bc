import type { Difference } from '../../history/diff.js'
import type { NetworkOptions } from '../networked-game.js'

/** How this machine's game came to differ from the referee's. */
export interface SessionDesync {
  /** The first tick, as its systems' `time.tick`, after which the two differ. */
  tick: number
  /** What differs then: `a` is as the referee has it, and `b` as this machine does. */
  differences: Difference[]
  /** The tick and the first difference, in a line. */
  message: string
  /** The referee's recording of the game, up to that tick and a little beyond, for `history.play`. */
  replay: Uint8Array<ArrayBuffer>
}

/** The options of `createSession`. */
export interface SessionOptions extends NetworkOptions {
  /** Ticks by which this player's input is held back, from 0 to 10. Each saves the others one of rollback. Default: 2. */
  inputDelay?: number
  /** Gets each tick count, and the hash there, once no input can change it. Default: none. */
  onConfirm?: (tick: number, hash: string) => void
  /** Gets a desync once the session has closed, before `onClose`. Default: its message goes to `console.error`. */
  onDesync?: (desync: SessionDesync) => void
  /** Gets the reason when the session closes, from either side. Default: none. */
  onClose?: (reason: string) => void
}

/** One player's part in a networked game. Its functions need no `this`. */
export interface Session {
  /** It is `'joining'` until it has the state and has caught up with the others. */
  readonly status: 'joining' | 'playing' | 'closed'
  /** This machine's player, or undefined until the referee has said. */
  readonly player: number | undefined
  /** Why it closed, or undefined while it is open. */
  readonly reason: string | undefined
  /** The number of ticks that no input can change any more. */
  readonly confirmedTick: number
  /** Whether ticks are held because it has guessed the referee's `maxPrediction` ticks ahead. */
  readonly stalled: boolean
  /** The round trip to the referee, in seconds. */
  readonly roundTrip: number
  /** Ticks by which this machine is ahead of the other players. The clock works it off. */
  readonly lead: number
  /**
   * Calls `before` ahead of each rollback, and `after`, if given, once its ticks have run again. Both get the number
   * of those ticks. Returns a function that removes them.
   */
  onRollback(before: (depth: number) => void, after?: (depth: number) => void): () => void
  /** Leaves the game with a reason (default: 'the player left'), and pauses the loop. Disposing of the loop does too. */
  close(reason?: string): void
}
