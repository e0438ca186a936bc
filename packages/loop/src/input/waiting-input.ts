import { internalsOf } from '../internals.js'
import type { Loop } from '../loop.js'
import type { Layout } from './frame.js'
import { LocalPlayer } from './local-player.js'

/**
 * The presses and commands of this machine's players that no tick has taken yet. They were meant for the game that the
 * player saw, so a load drops them all, and a restore drops those given since its snapshot.
 */
export class WaitingInput<Command> {
  readonly players: readonly LocalPlayer<Command>[]
  /** Counts the changes and commands ever given. Each carries the count before it, as its serial number. */
  given = 0
  /**
   * Set while a source of input is in use. A restore is then part of a rollback, for all we know: the game goes on from
   * where the player saw it, and their input is still good.
   */
  outlastsRestores = false
  /** See `keepInputThroughLoads`. */
  outlastsLoads = false
  /** The first serial number to drop. */
  #staleFrom: number | undefined

  constructor(layout: Layout, players: number) {
    const nextSerial = () => this.given++
    this.players = Array.from({ length: players }, () => new LocalPlayer<Command>(layout, nextSerial))
  }

  /** History has restored a snapshot that was taken when `given` had this value. */
  noteRestore(given: number): void {
    this.#staleFrom = this.outlastsRestores ? undefined : given
  }

  /** History has loaded a save. */
  noteLoad(): void {
    this.#staleFrom = this.outlastsLoads ? undefined : 0
  }

  /** Acts on the last note, once the restore or the load is certain: a load that is refused drops nothing. */
  dropStale(): void {
    if (this.#staleFrom !== undefined && this.#staleFrom < this.given) this.dropFrom(this.#staleFrom)
    this.#staleFrom = undefined
  }

  /** Drops what was given from a serial number on. */
  dropFrom(serial: number): void {
    for (const player of this.players) player.dropFrom(serial)
  }
}

/** For a session, whose load brings a player to the very game that their input is for. Returns a function that undoes it. */
export function keepInputThroughLoads(loop: Loop): () => void {
  const { waitingInput } = internalsOf(loop.world)
  if (!waitingInput) return () => {}
  const before = waitingInput.outlastsLoads
  waitingInput.outlastsLoads = true
  return () => {
    waitingInput.outlastsLoads = before
  }
}
