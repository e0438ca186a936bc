import { reasonOf } from '../../callbacks.js'
import { checkFunction } from '../../checks.js'
import { type Ending, LinkError } from './ending.js'
import { type Packet, writePacket } from './packets.js'

const GOODBYES = 3

/** One end of a link between a player and the referee. It may lose, repeat, delay and reorder packets. */
export interface Transport {
  /** Sends one packet. The bytes are the transport's to keep. If it throws, the link ends. */
  send(bytes: Uint8Array<ArrayBuffer>): void
  /** Is called once, with the function to give each arriving packet to. The bytes must not change afterwards. */
  onReceive(receive: (bytes: Uint8Array) => void): void
  /** Is called once, with the function to call when the connection has closed. Default: only silence tells. */
  onClose?(closed: () => void): void
  /** Is called once, when this end has finished with the link. Default: nothing. */
  close?(reason: string): void
  /** Says that packets are seldom if ever lost, as over TCP, so that fewer are sent. Default: false. */
  readonly isLossless?: boolean
}

export const CONNECTION_CLOSED: Ending = { cause: 'lost', reason: 'the connection closed' }

export function checkTransport(transport: Transport): void {
  checkFunction("a transport's send", transport?.send)
  checkFunction("a transport's onReceive", transport.onReceive)
}

export function listen(transport: Transport, receive: (bytes: Uint8Array) => void, closed: () => void): void {
  transport.onReceive(receive)
  transport.onClose?.(closed)
}

/** Throws a `LinkError` if the transport fails. */
export function post(transport: Transport, packet: Packet): void {
  const bytes = writePacket(packet)
  try {
    transport.send(bytes)
  } catch (error) {
    throw new LinkError('lost', `the transport failed: ${reasonOf(error)}`)
  }
}

/** Gives the reason, more than once since nothing will follow it, and closes the transport. */
export function hangUp(transport: Transport, { cause, reason }: Ending): void {
  try {
    for (let i = 0; i < GOODBYES; i++) post(transport, { type: 'bye', cause, reason })
  } catch {
    // The other side will time out.
  }
  transport.close?.(reason)
}
