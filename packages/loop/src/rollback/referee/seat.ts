import { type Entry, MAX_COMMAND_BYTES } from '../inputs/entry.js'
import type { Stream } from '../inputs/stream.js'
import { MAX_GAP, MAX_PACKET, reachOf } from '../limits.js'
import type { NetworkedGame } from '../networked-game.js'
import { malformed, Violation } from '../wire/bytes.js'
import { type Packet, type Report, readPacket } from '../wire/packets.js'
import { EVIDENCE, type Evidence, Upload, WELCOME } from '../wire/transfer.js'
import { post, type Transport } from '../wire/transport.js'
import { Allowance } from './allowance.js'
import type { Match } from './match.js'

/** A player sends up to 100 packets a second. A link may repeat them, or hold them up and then deliver a burst. */
const PACKETS_PER_SECOND = 250
const PACKET_BURST = 1000
/** The fastest and the slowest that a player's ticks may come for long, as a multiple of the tick rate. */
const MAX_PACE = 1.25
const MIN_PACE = 0.1
/** A transfer may take this many timeouts. */
const TRANSFER_TIMEOUTS = 6
/** The most milliseconds for which a silent player is taken to have gone on. */
const MAX_EXTRAPOLATION = 100

/** The referee's side of the protocol with one player. Its methods throw a `Violation` to have the player dropped. */
export class Seat {
  stage: 'greeting' | 'greeted' | 'joining' | 'playing' | 'desynced' = 'greeting'
  readonly stream: Stream
  /** How far the player has each stream. */
  acks: number[] = []
  /** A desync that has yet to be announced. */
  evidence: Evidence | undefined
  readonly #game: NetworkedGame
  readonly #match: Match
  readonly #packets = new Allowance(PACKET_BURST)
  readonly #ticks: Allowance
  /** Milliseconds for which the others will wait for this player. */
  readonly #patience: Allowance
  #budget = MAX_COMMAND_BYTES
  #upload: Upload | undefined
  #checked = 0
  #latest: Pick<Report, 'stamp' | 'position'> | undefined
  /** In milliseconds: the time since the seat was taken, since the latest report, and the time spent waiting. */
  #now = 0
  #held = 0
  #silence = 0
  #notPlaying = 0

  constructor(
    game: NetworkedGame,
    match: Match,
    readonly player: number,
    readonly transport: Transport,
  ) {
    this.#game = game
    this.#match = match
    this.stream = match.streams[player]
    this.#ticks = new Allowance(2 * reachOf(match.maxPrediction) + 2 * game.loop.hz)
    this.#patience = new Allowance(game.timeout)
  }

  /** The tick that the player is at now, with its fraction. */
  get position(): number {
    const reported = Math.min(this.#latest?.position ?? 0, this.stream.end + this.#match.maxPrediction)
    return reported + (Math.min(this.#held, MAX_EXTRAPOLATION) * this.#game.loop.hz) / 1000
  }

  receive(bytes: Uint8Array): void {
    if (!this.#packets.spend(1)) throw new Violation(`flooding: over ${PACKETS_PER_SECOND} packets a second`)
    if (bytes?.length > MAX_PACKET) {
      throw new Violation(`an oversized packet: ${bytes.length} bytes, and the limit is ${MAX_PACKET}`)
    }
    const packet = readPacket(bytes)
    this.#silence = 0
    if (packet.type === 'bye') throw new Violation(packet.reason)
    if (packet.type === 'hello') {
      const mismatch = this.#game.mismatch(packet.description)
      if (mismatch) throw new Violation(mismatch)
      if (this.stage === 'greeting') this.stage = 'greeted'
    } else if (packet.type === 'want') {
      if (this.#upload?.transfer === packet.transfer) this.#upload.wanted = packet.chunks
    } else if (packet.type === 'report' && this.acks.length > 0) {
      if (this.stage !== 'desynced') this.#takeReport(packet)
    } else malformed(`no ${packet.type} is due`)
  }

  /** Lets milliseconds pass. */
  wait(elapsed: number): void {
    const { loop, timeout } = this.#game
    const waited = Math.min(elapsed, MAX_GAP)
    this.#now += elapsed
    this.#held += elapsed
    this.#silence += waited
    this.#packets.earn((elapsed * PACKETS_PER_SECOND) / 1000)
    this.#ticks.earn((elapsed * MAX_PACE * loop.hz) / 1000)
    if (this.#silence > timeout) throw new Violation(`silence for ${timeout / 1000} s`)
    if (this.stage !== 'playing') this.#notPlaying += waited
    else if (this.stream.end === loop.tick && !this.#patience.spend(waited)) {
      throw new Violation(`holding up the game for ${timeout / 1000} s`)
    }
    if (this.#notPlaying > TRANSFER_TIMEOUTS * timeout) throw new Violation('taking too long over a transfer')
  }

  welcome(): void {
    const { maxPrediction, streams } = this.#match
    this.#upload = new Upload(WELCOME, {
      player: this.player,
      maxPrediction,
      save: this.#game.history.save(),
    })
    this.#checked = this.#game.loop.tick
    this.acks = streams.map(() => this.#checked)
    this.stage = 'joining'
  }

  /** `position` is that of the other players. */
  send(position: number): void {
    const send = (packet: Packet) => post(this.transport, packet)
    if (this.#upload) for (const chunk of this.#upload.due(this.#now)) send(chunk)
    else if (this.#latest) {
      const slices = this.#match.streams.map((stream, index) => stream.slice(this.acks[index]))
      send({
        type: 'relay',
        stamp: this.#latest.stamp + this.#held,
        position,
        checked: this.#checked,
        slices,
      })
    }
  }

  #takeReport({ player, stamp, position, acks, input, confirmed, checksums }: Report): void {
    const { streams, maxPrediction } = this.#match
    if (player !== this.player) throw new Violation(`input for player ${player} from player ${this.player}`)
    if (acks.length !== streams.length) malformed('it has the wrong number of players')
    if (acks.some((ack, index) => ack > streams[index].end) || confirmed > Math.min(...acks)) {
      malformed('it confirms ticks that were never sent')
    }
    this.#upload = undefined
    this.#latest = { stamp, position }
    this.#held = 0
    this.acks = acks.map((ack, index) => Math.max(ack, this.acks[index]))
    this.#check(confirmed, checksums)
    if (input.runs.length === 0 || this.stage === 'desynced') return

    const end = input.runs.reduce((sum, { ticks }) => sum + ticks, input.first)
    const limit = Math.min(...this.acks) + reachOf(maxPrediction)
    if (end > limit) throw new Violation(`input far ahead: up to tick ${end}, where ${limit} is the limit`)
    if (this.stage === 'joining') this.stream.fillTo(input.first)
    this.stage = 'playing'
    // Input that outruns the clock is left to be sent again. It is no fault: another player may be setting the pace.
    this.stream.extend(input, this.#admit, this.stream.end + Math.floor(this.#ticks.left))
  }

  readonly #admit = (entry: Entry): void => {
    const { codec, loop } = this.#game
    if (entry === codec.absent) malformed('it has an empty frame')
    this.#budget = codec.budgetAfter(this.#budget, entry.bytes)
    if (this.#budget < 0) throw new Violation('flooding: too many bytes of commands')
    this.#ticks.spend(1)
    this.#patience.earn((1000 * loop.dt) / MIN_PACE)
  }

  #check(confirmed: number, checksums: readonly number[]): void {
    const first = confirmed - checksums.length + 1
    for (let tick = Math.max(first, this.#checked + 1); tick <= confirmed && !this.evidence; tick++) {
      this.evidence = this.#match.dispute(tick, checksums[tick - first])
    }
    this.#checked = Math.max(this.#checked, confirmed)
    if (!this.evidence) return
    this.#upload = new Upload(EVIDENCE, this.evidence)
    this.#notPlaying = 0
    this.stage = 'desynced'
  }
}
