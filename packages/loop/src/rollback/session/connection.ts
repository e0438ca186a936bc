import { reasonOf } from '../../callbacks.js'
import { MAX_GAP } from '../limits.js'
import type { Ending, LinkError } from '../wire/ending.js'
import type { Packet } from '../wire/packets.js'
import { CONNECTION_CLOSED, checkTransport, hangUp, listen, post, type Transport } from '../wire/transport.js'
import type { Connect } from './session.js'

/** Beyond this many packets, as when frames have stopped, the oldest count as lost. */
const MAX_INBOX = 512
/** Once this many packets have come with no frame to read them, every so many is answered, to keep the seat. */
const UNREAD = 16
const ANSWER_EVERY = 4
/** With a way to connect again: the milliseconds of silence after which a link is given up, and an attempt at one. */
const LINK_PATIENCE = 3000
const ATTEMPT_PATIENCE = 6000
/** Milliseconds before the next attempt. They double with each that fails. */
const MIN_RETRY = 125
const MAX_RETRY = 2000

const SILENT: Ending = { cause: 'lost', reason: 'the referee has gone silent' }

/** One transport, or one attempt at getting one. */
interface Line {
  transport?: Transport
  isHeard: boolean
  /** Why it is over, once the packets that came before have been read. */
  ending?: Ending
}

/** A session's way to the referee: one transport, or one after another for as long as there is hope. */
export class Connection {
  /** Why it is over for good, once it is. */
  ending: Ending | undefined
  /** Milliseconds beyond the timeout for which a lost connection is worth trying for. */
  grace = 0
  /** Called when a line is lost and another will be tried. */
  onLoss: () => void = () => {}
  readonly #connect: Connect | undefined
  readonly #timeout: number
  #line: Line | undefined
  #inbox: Uint8Array[] = []
  #unread = 0
  /** In milliseconds: the time since anything came on this line, or it began or ended, and since anything came at all. */
  #silence = 0
  #outage = 0
  #retryAfter = MIN_RETRY

  constructor(source: Transport | Connect, timeout: number) {
    this.#timeout = timeout
    if (typeof source === 'function') {
      this.#connect = source
      this.#dial(source)
    } else {
      this.#line = { isHeard: false }
      this.#attach(this.#line, source)
    }
  }

  /** Returns what has come in the milliseconds since the last call. */
  receive(elapsed: number): Uint8Array[] {
    const packets = this.#inbox
    this.#unread = 0
    if (packets.length > 0) {
      this.#inbox = []
      this.#silence = this.#outage = 0
      this.#retryAfter = MIN_RETRY
    } else {
      this.#silence += Math.min(elapsed, MAX_GAP)
      this.#outage += Math.min(elapsed, MAX_GAP)
    }
    return packets
  }

  /** Gives up a line that is over or silent, and starts another when it is time. */
  maintain(): void {
    const line = this.#line
    if (this.ending) return
    if (line?.ending) this.lose(line.ending)
    else if (line && this.#silence > this.#patienceWith(line)) this.lose(SILENT)
    else if (!line && this.#connect && this.#silence >= this.#retryAfter) this.#dial(this.#connect)
  }

  get isLossless(): boolean {
    return this.#line?.transport?.isLossless === true
  }

  send(packet: Packet): void {
    const line = this.#line
    try {
      if (line?.transport && !line.ending) post(line.transport, packet)
    } catch (error) {
      if (line) line.ending = error as LinkError
    }
  }

  /** Ends the line. Another is tried if the cause is `'lost'`, and the seat may still be there. */
  lose(ending: Ending): void {
    if (ending.cause !== 'lost' || !this.#connect || this.#outage > this.#timeout + this.grace) {
      this.ending ??= ending
      return
    }
    this.#silence = 0
    this.#retryAfter = Math.min(MAX_RETRY, 2 * this.#retryAfter)
    this.onLoss()
    this.hangUp(ending)
  }

  hangUp(ending: Ending): void {
    const transport = this.#line?.transport
    this.#line = undefined
    this.#inbox = []
    if (transport) hangUp(transport, ending)
  }

  #patienceWith({ isHeard }: Line): number {
    return Math.min(this.#timeout, this.#connect ? (isHeard ? LINK_PATIENCE : ATTEMPT_PATIENCE) : Infinity)
  }

  #dial(connect: Connect): void {
    const line: Line = { isHeard: false }
    this.#line = line
    this.#silence = 0
    const attach = (transport: Transport) => {
      checkTransport(transport)
      if (this.#line === line) this.#attach(line, transport)
      else transport.close?.('the session has given up this attempt')
    }
    const refuse = (error: unknown) => {
      line.ending = { cause: isFinal(error) ? 'ended' : 'lost', reason: reasonOf(error) }
    }
    try {
      const made = connect()
      if (made instanceof Promise) made.then(attach).catch(refuse)
      else attach(made)
    } catch (error) {
      refuse(error)
    }
  }

  #attach(line: Line, transport: Transport): void {
    line.transport = transport
    listen(
      transport,
      (bytes) => this.#line === line && this.#keep(line, bytes),
      () => (line.ending ??= CONNECTION_CLOSED),
    )
  }

  #keep(line: Line, bytes: Uint8Array): void {
    line.isHeard = true
    if (this.#inbox.push(bytes) > MAX_INBOX) this.#inbox.shift()
    if (++this.#unread >= UNREAD && this.#unread % ANSWER_EVERY === 0) this.send({ type: 'idle' })
  }
}

const isFinal = (error: unknown) => (error as { final?: unknown } | undefined)?.final === true
