import { FirstError, reasonOf } from '../../callbacks.js'
import { NONE } from '../../lists.js'
import type { NetworkedGame } from '../networked-game.js'
import { malformed } from '../wire/bytes.js'
import { CHECK_EVERY, checksumOf } from '../wire/checksum.js'
import {
  type Chunk,
  MAX_CHECKSUMS,
  type Packet,
  type Relay,
  type Report,
  readPacket,
} from '../wire/packets.js'
import { Download, type Parcel, type Welcome } from '../wire/transfer.js'
import { ClockSync } from './clock-sync.js'
import type { Connection } from './connection.js'
import { explainDesync } from './desync.js'
import { Outbox } from './outbox.js'
import type { SessionDesync } from './session.js'
import { Timeline } from './timeline.js'
import { checkWelcome } from './welcome.js'

/** Milliseconds between packets: at least, while joining, while input is undelivered, and at most. */
const MIN_GAP = 10
const JOINING_GAP = 30
const REPEAT_GAP = 60
const MAX_GAP = 95

/** What a peer needs of a session's options. */
export interface PeerSettings {
  token: string
  spectate: boolean
  inputDelay: number
  onConfirm: (tick: number, hash: string) => void
  onDesync: (desync: SessionDesync) => void
}

/** A player's side of the protocol. */
export class Peer {
  readonly clock: ClockSync
  readonly outbox: Outbox
  /** The latest one, which is undefined until the state has come. */
  timeline: Timeline | undefined
  download: Download | undefined
  /** As `packSeats` has them. */
  seats = 0
  readonly #game: NetworkedGame
  readonly #connection: Connection
  readonly #settings: PeerSettings
  /** The number of the transfer that the timeline began from, or 0 if that was on another link. */
  #transfer = 0
  /** Those of the latest confirmed ticks, which the referee has yet to acknowledge. */
  readonly #checksums: number[] = []
  /** The newest relay that this frame has read. */
  #newest: Relay | undefined
  #position = 0
  /** In milliseconds since the first frame. */
  #now = 0
  #sentAt = -Infinity
  /** What the game's own callbacks threw while packets were read. It is no fault of the referee's. */
  readonly #failure = new FirstError()

  constructor(game: NetworkedGame, connection: Connection, settings: PeerSettings) {
    this.#game = game
    this.#connection = connection
    this.#settings = settings
    this.clock = new ClockSync(game.loop, settings.inputDelay)
    this.outbox = new Outbox(game)
    connection.onLoss = () => {
      this.#transfer = 0
      this.download = undefined
    }
    // The first frame may be long in coming, and the referee has only reserved a seat until it hears this.
    connection.send(this.#nextPacket())
  }

  /** Whether the timeline is that of the game which the referee is relaying. */
  get isFollowing(): boolean {
    return this.#transfer > 0 && !this.download
  }

  /** Reads what has come in the milliseconds since the last call. */
  receive(elapsed: number): void {
    const connection = this.#connection
    this.#now += elapsed
    this.clock.advance(elapsed)
    try {
      for (const bytes of connection.receive(elapsed)) {
        const packet = readPacket(bytes)
        if (packet.type === 'bye') this.#failure.attempt(() => connection.lose(packet))
        else this.#handle(packet)
        if (packet.type === 'bye' || connection.ending) break
      }
    } catch (error) {
      connection.lose({
        cause: 'failed',
        reason: `the referee sent what cannot be used (${reasonOf(error)})`,
      })
    }
    // The others have waited for this frame, so they tell less of the link.
    if (this.#newest) this.clock.hear(this.#newest, this.#now)
    this.#newest = undefined
    this.#failure.attempt(() => connection.maintain())
    this.#failure.rethrow()
  }

  /** Sends a packet if one is due. The referee takes input to stay as it is, so only a change is urgent. */
  send(): void {
    if (this.#now - this.#sentAt < this.#gap) return
    this.#sentAt = this.#now
    this.#connection.send(this.#nextPacket())
  }

  get #gap(): number {
    const { outbox, clock } = this
    if (!this.isFollowing || !clock.isMeasured) return JOINING_GAP
    if (outbox.made === outbox.delivered) return MAX_GAP
    if (this.#connection.isLossless) return outbox.sends === 0 ? MIN_GAP : MAX_GAP
    return outbox.sends < clock.timelySends ? MIN_GAP : REPEAT_GAP
  }

  #nextPacket(): Packet {
    if (this.download) return this.download.want
    if (this.timeline && this.isFollowing) return this.#report(this.timeline)
    const { made, delivered } = this.outbox
    const { token, spectate } = this.#settings
    const description = this.#game.description.map(([, value]) => value)
    return { type: 'hello', description, token, spectates: spectate, made, delivered }
  }

  #report({ known, confirmed }: Timeline): Report {
    const beyond = confirmed % CHECK_EVERY
    const count = this.#checksums.length - beyond
    return {
      type: 'report',
      transfer: this.#transfer,
      stamp: this.#now,
      ack: known,
      delivered: this.outbox.delivered,
      changes: this.outbox.takeChanges(),
      confirmed: count > 0 ? confirmed - beyond : 0,
      checksums: count > 0 ? this.#checksums.slice(0, count) : NONE,
    }
  }

  #handle(packet: Packet): void {
    if (packet.type === 'chunk') this.#addChunk(packet)
    else if (packet.type === 'relay') {
      if (this.timeline && this.isFollowing && packet.transfer === this.#transfer)
        this.#follow(this.timeline, packet)
    } else if (packet.type !== 'idle') malformed(`no ${packet.type} is due`)
  }

  #follow(timeline: Timeline, relay: Relay): void {
    timeline.receive(relay)
    this.outbox.acknowledge(relay.delivered)
    this.#checksums.splice(0, this.#checksums.length - (timeline.confirmed - relay.checked))
    if (relay.position < this.#position) return
    this.#position = relay.position
    this.#newest = relay
    this.seats = relay.seats
  }

  #addChunk(chunk: Chunk): void {
    if (chunk.transfer > (this.download?.transfer ?? this.#transfer)) this.download = new Download(chunk)
    if (chunk.transfer !== this.download?.transfer) return
    const parcel = this.download.add(chunk) as Parcel | undefined
    if (parcel === undefined) return
    const { welcome, evidence } = parcel
    const desync = evidence && explainDesync(this.#game.history, this.timeline?.snapshots, evidence)
    if (desync) this.#failure.attempt(() => this.#settings.onDesync(desync))
    // `onDesync` may have closed the session, and the loop is then the game's again.
    if (this.#connection.ending) return
    if (welcome) this.#begin(welcome, chunk.transfer)
    else
      this.#connection.lose({ cause: 'desync', reason: desync?.message ?? malformed('a transfer is empty') })
  }

  #begin(welcome: Welcome, transfer: number): void {
    checkWelcome(this.#game, welcome, this.#settings.spectate)
    this.#load(welcome.save)
    this.timeline = new Timeline(this.#game, welcome, this.outbox, this.#confirm)
    this.download = this.#newest = undefined
    this.#transfer = transfer
    this.#checksums.length = this.#position = 0
    this.#sentAt = -Infinity
    this.#connection.grace = welcome.keepSeat
    this.outbox.restart(welcome.ranges)
    this.clock.reset()
  }

  readonly #confirm = (tick: number, hash: string): void => {
    if (this.#checksums.push(checksumOf(hash)) > MAX_CHECKSUMS) this.#checksums.shift()
    this.#settings.onConfirm(tick, hash)
  }

  /** Throws only if the save is refused. */
  #load(save: Uint8Array): void {
    const { history, loop } = this.#game
    let isLoaded = false
    const stopListening = loop.onRestore(() => (isLoaded = true))
    try {
      history.load(save, { keepUnregistered: true, keepSavedPrefabs: true })
    } catch (error) {
      if (!isLoaded) throw error
      this.#failure.keep(error)
    } finally {
      stopListening()
    }
  }
}
