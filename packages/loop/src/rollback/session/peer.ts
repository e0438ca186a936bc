import { FirstError, reasonOf } from '../../callbacks.js'
import { checkInteger } from '../../checks.js'
import { MAX_GAP, MAX_PREDICTION } from '../limits.js'
import type { NetworkedGame } from '../networked-game.js'
import { malformed } from '../wire/bytes.js'
import { checksumOf } from '../wire/checksum.js'
import { type Chunk, MAX_CHECKSUMS, type Packet, readPacket } from '../wire/packets.js'
import { Download, EVIDENCE, type Evidence, WELCOME, type Welcome } from '../wire/transfer.js'
import { post, type Transport } from '../wire/transport.js'
import { ClockSync } from './clock-sync.js'
import { explainDesync } from './desync.js'
import type { SessionDesync } from './session.js'
import { Timeline } from './timeline.js'

/** Packets beyond this many, as when frames have stopped, count as lost. */
const MAX_INBOX = 512

/** A player's side of the protocol. */
export class Peer {
  readonly clock: ClockSync
  /** Undefined until the state has come. */
  timeline: Timeline | undefined
  /** Why the game is over, once it is. */
  ending: { reason: string; desync?: SessionDesync } | undefined
  /** Milliseconds since the first frame. */
  now = 0
  sentAt = -Infinity
  readonly #game: NetworkedGame
  readonly #transport: Transport
  readonly #onConfirm: (tick: number, hash: string) => void
  readonly #inbox: Uint8Array[] = []
  /** Those of the latest confirmed ticks, which the referee has yet to acknowledge. */
  readonly #checksums: number[] = []
  #download: Download | undefined
  #silence = 0
  /** What the game's own callbacks threw while packets were read. It is no fault of the referee's. */
  readonly #failure = new FirstError()

  constructor(game: NetworkedGame, transport: Transport, onConfirm?: (tick: number, hash: string) => void) {
    this.#game = game
    this.#transport = transport
    this.clock = new ClockSync(game.loop)
    this.#onConfirm = (tick, hash) => {
      if (this.#checksums.push(checksumOf(hash)) > MAX_CHECKSUMS) this.#checksums.shift()
      onConfirm?.(tick, hash)
    }
    transport.onReceive((bytes) => {
      if (this.#inbox.length < MAX_INBOX) this.#inbox.push(bytes)
    })
  }

  /** Reads what has come in the milliseconds since the last call. */
  receive(elapsed: number): void {
    this.now += elapsed
    this.clock.advance(elapsed)
    this.#silence = this.#inbox.length > 0 ? 0 : this.#silence + Math.min(elapsed, MAX_GAP)
    if (this.#silence > this.#game.timeout) this.ending = { reason: 'the referee has gone silent' }
    try {
      for (const bytes of this.#inbox.splice(0)) if (!this.ending) this.#handle(readPacket(bytes))
    } catch (error) {
      this.ending = { reason: `the referee sent what cannot be used (${reasonOf(error)})` }
    }
    this.#failure.rethrow()
  }

  send(position: number): void {
    this.sentAt = this.now
    try {
      post(this.#transport, this.#nextPacket(position))
    } catch (error) {
      this.ending ??= { reason: (error as Error).message }
    }
  }

  #nextPacket(position: number): Packet {
    const { timeline } = this
    const download = this.#download
    if (download) return { type: 'want', transfer: download.transfer, chunks: download.wanted }
    if (!timeline) return { type: 'hello', description: this.#game.description.map(([, value]) => value) }
    const { player, streams, outbox, confirmed } = timeline
    return {
      type: 'report',
      player,
      stamp: this.now,
      position: position + this.clock.oneWay,
      acks: streams.map(({ end }) => end),
      input: outbox?.stream.slice(streams[player].end) ?? { first: 0, runs: [] },
      confirmed,
      checksums: this.#checksums,
    }
  }

  #handle(packet: Packet): void {
    const { timeline } = this
    if (packet.type === 'bye') this.ending = { reason: packet.reason }
    else if (packet.type === 'chunk') this.#addChunk(packet)
    else if (packet.type === 'relay' && timeline) {
      timeline.receive(packet.slices)
      this.clock.hear(packet, this.now)
      this.#checksums.splice(0, this.#checksums.length - (timeline.confirmed - packet.checked))
    } else malformed(`no ${packet.type} is due`)
  }

  #addChunk(chunk: Chunk): void {
    if (chunk.transfer !== (this.timeline ? EVIDENCE : WELCOME)) return
    this.#download ??= new Download(chunk)
    const content = this.#download.add(chunk)
    if (content === undefined) return
    this.#download = undefined
    const { history, input } = this.#game
    if (this.timeline) {
      const desync = explainDesync(history, this.timeline.snapshots, content as Evidence)
      this.ending = { reason: desync.message, desync }
      return
    }
    const welcome = content as Welcome
    checkInteger('the player', welcome.player, 0, input.players - 1)
    checkInteger('maxPrediction', welcome.maxPrediction, 1, MAX_PREDICTION)
    this.#load(welcome.save)
    this.timeline = new Timeline(this.#game, welcome, this.#onConfirm)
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
