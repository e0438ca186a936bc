import { reasonOf } from '../../callbacks.js'
import { checkFunction } from '../../checks.js'
import { Violation } from './bytes.js'
import { type Packet, writePacket } from './packets.js'

const GOODBYES = 3

/** One end of a link between a player and the referee. It may lose, repeat, delay and reorder packets. */
export interface Transport {
  /** Sends one packet. The bytes are the transport's to keep. If it throws, the link ends. */
  send(bytes: Uint8Array<ArrayBuffer>): void
  /** Is called once, with the function to give each arriving packet to. The bytes must not change afterwards. */
  onReceive(receive: (bytes: Uint8Array) => void): void
  /** Is called once, when this end has finished with the link. Default: nothing. */
  close?(reason: string): void
}

export function checkTransport(transport: Transport): void {
  checkFunction("a transport's send", transport?.send)
  checkFunction("a transport's onReceive", transport.onReceive)
}

/** Throws a `Violation` if the transport fails. */
export function post(transport: Transport, packet: Packet): void {
  const bytes = writePacket(packet)
  try {
    transport.send(bytes)
  } catch (error) {
    throw new Violation(`the transport failed: ${reasonOf(error)}`)
  }
}

/** Gives the reason, more than once since nothing will follow it, and closes the transport. */
export function hangUp(transport: Transport, reason: string): void {
  try {
    for (let i = 0; i < GOODBYES; i++) post(transport, { type: 'bye', reason })
  } catch {
    // The other side will time out.
  }
  transport.close?.(reason)
}
