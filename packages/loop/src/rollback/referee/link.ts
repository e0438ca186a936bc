import { Allowance } from '../allowance.js'
import { MAX_GAP, MAX_PACKET, MIN_MARGIN } from '../limits.js'
import type { NetworkedGame } from '../networked-game.js'
import { malformed } from '../wire/bytes.js'
import { LinkError } from '../wire/ending.js'
import { type Hello, type Packet, type Report, readPacket } from '../wire/packets.js'
import { type Parcel, type Rules, Upload } from '../wire/transfer.js'
import { post, type Transport } from '../wire/transport.js'
import type { Match } from './match.js'
import type { Seat } from './seat.js'

/** A player sends up to 100 packets a second. A link may repeat them, or hold them up and then deliver a burst. */
const PACKETS_PER_SECOND = 250
const PACKET_BURST = 1000
/** A transfer may take this many timeouts. */
const TRANSFER_TIMEOUTS = 6
/** Milliseconds without a report after which a player is quiet, and after which a new state is quicker than catching up. */
const QUIET_AFTER = 1000
const ASLEEP_AFTER = 10_000
/** With no news, a relay goes after this many milliseconds, or this share of `maxPrediction` if that is less. */
const RELAY_GAP = 45
const RELAY_SHARE = 1 / 8
/** Milliseconds between packets to a player who is quiet, or is waiting. */
const SLOW_GAP = 250

/**
 * `'greeting'` lasts until a place has been found for it, `'waiting'` until it may be sent the state, and `'loading'`
 * until it has that. It is `'asleep'` while its page runs no frames, and needs the state again when it wakes.
 */
type Stage = 'greeting' | 'waiting' | 'loading' | 'following' | 'asleep'

/** The referee's side of the protocol with one connection. Its methods throw a `LinkError` to have it ended. */
export class Link {
  stage: Stage = 'greeting'
  hello: Hello | undefined
  /** Undefined for a spectator, and for a link that came when every seat was taken. */
  seat: Seat | undefined
  /** The first tick for which it lacks the true input. */
  ack = 0
  /** Whether it is waiting because the game has jumped, and not through any doing of its own. */
  isOwed = false
  /** A number of ticks after which its state was wrong, which has yet to be dealt with. */
  desync: number | undefined
  /** Counts the desyncs of a spectator, who has no seat to do so. */
  desyncs = 0
  readonly #game: NetworkedGame
  readonly #match: Match
  readonly #rules: Rules
  readonly #packets = new Allowance(PACKET_BURST)
  #upload: Upload | undefined
  #transfer = 0
  /** Whether the transfer has no state in it, and so is the last. */
  #isDismissed = false
  #checked = 0
  /** The first tick that no relay has had yet. */
  #relayed = 0
  /** The stamp of the latest report, brought up to date. */
  #stamp = 0
  /** In milliseconds: its age, and the time since anything came, since a report came, and since a packet went. */
  #now = 0
  #silence = 0
  #sinceReport = Infinity
  #sinceSent = 0
  /** Milliseconds for which it has been loading, or has been sending no hello. */
  #unready = 0

  constructor(
    readonly transport: Transport,
    /** Counts the links in the order in which they were accepted. */
    readonly serial: number,
    /** Whether the server chose its seat. */
    readonly isPlaced: boolean,
    { game, match, rules }: { game: NetworkedGame; match: Match; rules: Rules },
  ) {
    this.#game = game
    this.#match = match
    this.#rules = rules
  }

  get isQuiet(): boolean {
    return this.#sinceReport > QUIET_AFTER
  }

  /** Whether the log has to keep the input from `ack` on. */
  get needsInput(): boolean {
    return (this.stage === 'following' || this.stage === 'loading') && !this.#isDismissed
  }

  receive(bytes: Uint8Array): void {
    if (!this.#packets.spend(1)) {
      throw new LinkError('dropped', `flooding: over ${PACKETS_PER_SECOND} packets a second`)
    }
    if (bytes?.length > MAX_PACKET) {
      throw new LinkError(
        'dropped',
        `an oversized packet: ${bytes.length} bytes, and the limit is ${MAX_PACKET}`,
      )
    }
    const packet = readPacket(bytes)
    this.#silence = 0
    if (packet.type === 'report' && this.#transfer > 0) this.#takeReport(packet)
    else if (packet.type === 'bye') throw new LinkError(packet.cause, packet.reason)
    else if (packet.type === 'want') this.#upload?.hear(packet)
    else if (packet.type === 'hello') {
      const mismatch = this.#game.mismatch(packet.description)
      if (mismatch) throw new LinkError('mismatch', mismatch)
      this.hello ??= packet
    } else if (packet.type !== 'idle') malformed(`no ${packet.type} is due`)
  }

  /** Lets milliseconds pass. */
  wait(elapsed: number): void {
    const { loop, timeout } = this.#game
    const waited = Math.min(elapsed, MAX_GAP)
    this.#now += elapsed
    this.#stamp += elapsed
    this.#sinceSent += elapsed
    this.#silence += waited
    this.#sinceReport += waited
    this.#packets.earn((elapsed * PACKETS_PER_SECOND) / 1000)
    if (this.#silence > timeout) throw new LinkError('lost', `silence for ${timeout / 1000} s`)
    if (this.stage === 'loading' || !this.hello) this.#unready += waited
    if (!this.hello && this.#unready > timeout)
      throw new LinkError('lost', `no hello for ${timeout / 1000} s`)
    const patience = TRANSFER_TIMEOUTS * timeout
    if (this.#unready > patience) throw new LinkError('lost', 'taking too long over a transfer')
    if (this.stage !== 'following') return
    if (this.#sinceReport > ASLEEP_AFTER) this.stage = 'asleep'
    else if (1000 * (this.#match.log.end - this.ack) * loop.dt > patience + 2 * ASLEEP_AFTER) {
      throw new LinkError('lost', 'falling too far behind')
    }
  }

  /** Starts sending a parcel, whose state is that of a tick. */
  load(parcel: Parcel, tick: number): void {
    this.#upload = new Upload(++this.#transfer, parcel)
    this.#isDismissed = !parcel.welcome
    this.stage = 'loading'
    this.isOwed = false
    this.desync = undefined
    this.ack = this.#checked = this.#relayed = tick
    this.#unready = 0
  }

  /** The game has jumped, so what it has or is being sent is of no more use. */
  outdate(): void {
    if (!this.needsInput) return
    this.stage = 'waiting'
    this.isOwed = true
    this.#upload = this.desync = undefined
  }

  /** `seats` are as `packSeats` has them. */
  send(seats: number): void {
    if (this.#upload) for (const chunk of this.#upload.due(this.#now)) this.#post(chunk)
    else if (this.stage === 'following') {
      if (this.#isRelayDue) this.#relay(seats)
    } else if (this.hello && this.#sinceSent >= SLOW_GAP) this.#post({ type: 'idle' })
  }

  /** Whether it can do without a packet for now. One that loses none waits a little past its gap, so that links fall into step. */
  get canWait(): boolean {
    const patience = this.transport.isLossless || this.seat?.queue.margin === MIN_MARGIN ? 4 / 3 : 1
    return (
      this.stage === 'following' && this.desync === undefined && this.#sinceSent < this.#relayGap * patience
    )
  }

  get #relayGap(): number {
    return Math.min(RELAY_GAP, 1000 * this.#game.loop.dt * this.#rules.maxPrediction * RELAY_SHARE)
  }

  /** A player guesses that nothing changes, and knows their own input, so only the others' changes are urgent. */
  get #isRelayDue(): boolean {
    if (this.isQuiet) return this.#sinceSent >= SLOW_GAP
    if (this.#sinceSent >= this.#relayGap) return true
    return this.seat !== undefined && this.#match.log.hasNews(this.#relayed, this.seat.player)
  }

  #relay(seats: number): void {
    const { log, alpha } = this.#match
    const { end, changes } = log.slice(this.ack)
    this.#relayed = log.end
    this.#post({
      type: 'relay',
      transfer: this.#transfer,
      stamp: Math.round(this.#stamp),
      first: this.ack,
      end,
      changes,
      position: log.end + alpha,
      margin: this.seat?.queue.margin ?? MIN_MARGIN,
      seats,
      delivered: this.seat?.queue.delivered ?? 0,
      checked: this.#checked,
    })
  }

  #post(packet: Packet): void {
    this.#sinceSent = 0
    post(this.transport, packet)
  }

  #takeReport(report: Report): void {
    if (this.stage === 'asleep') this.stage = 'waiting'
    if (report.transfer !== this.#transfer || !this.needsInput || this.#match.hasJumped) return
    const { stamp, ack, confirmed, checksums } = report
    const { log, archive } = this.#match
    if (ack > log.end || confirmed > ack) malformed('it confirms ticks that were never sent')
    if (this.stage === 'loading') this.#sinceSent = Infinity
    this.stage = 'following'
    this.#upload = undefined
    this.#stamp = stamp
    this.#sinceReport = this.#unready = 0
    this.ack = Math.max(this.ack, ack)
    this.desync ??= archive.findDesync(this.#checked, confirmed, checksums)
    this.#checked = Math.max(this.#checked, confirmed)
    if (this.seat) this.seat.queue.add(report)
    else if (report.changes.length > 0) throw new LinkError('dropped', 'input from a spectator')
  }
}
