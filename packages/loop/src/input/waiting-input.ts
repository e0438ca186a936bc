import { internalsOf } from '../internals.js'
import type { Loop } from '../loop.js'
import type { Layout } from './frame.js'
import { LocalPlayer } from './local-player.js'

/**
 * The presses and commands of this machine's players that no tick has taken yet. They were meant for the game that the
 * player saw, so a load drops them all, and a restore drops those given since its snapshot. Taps made while the loop was
 * paused were meant for a menu, so resuming drops them.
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
  /** Set while a network is the source of input. It pauses the loop to wait for a peer, and the player plays on. */
  outlastsPauses = false
  /** What `given` was when the loop was paused or stopped, for as long as that lasts. */
  #heldFrom: number | undefined
  /** The first serial number to drop. */
  #staleFrom: number | undefined

  constructor(layout: Layout, players: number) {
    const nextSerial = () => this.given++
    this.players = Array.from({ length: players }, () => new LocalPlayer<Command>(layout, nextSerial))
  }

  /** History has restored a snapshot that was taken when `given` had this value. */
  noteRestore(given: number): void {
    this.#dropPlanned()
    this.#staleFrom = this.outlastsRestores ? undefined : given
  }

  /** History has loaded a save. */
  noteLoad(): void {
    this.#dropPlanned()
    this.#staleFrom = this.outlastsLoads ? undefined : 0
  }

  /** Acts on the last note, once the restore or the load is certain: a load that is refused drops nothing. */
  dropStale(): void {
    if (this.#staleFrom !== undefined && this.#staleFrom < this.given) this.dropFrom(this.#staleFrom)
    this.#staleFrom = undefined
  }

  /** The loop has been paused or stopped. */
  readonly hold = (): void => {
    this.#heldFrom ??= this.given
  }

  /** The loop goes on. */
  readonly release = (): void => {
    const from = this.#heldFrom
    this.#heldFrom = undefined
    if (from === undefined || this.outlastsPauses) return
    for (const player of this.players) player.dropTapsFrom(from)
  }

  /** Drops what was given from a serial number on. */
  dropFrom(serial: number): void {
    for (const player of this.players) player.dropFrom(serial)
  }

  /** In a speculation, it is the planned taps and commands that go. */
  #dropPlanned(): void {
    for (let i = 0; i < this.players.length; i++) this.players[i].plan?.dropEdges()
  }
}

/** The sources that play replays. Unlike a network, they pause the loop for the viewer's sake. */
export const replaySources: WeakSet<object> = /* @__PURE__ */ new WeakSet()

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
