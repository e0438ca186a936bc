import { checkFunction } from '../../checks.js'

/** One end of a link between a player and the referee. It may lose, repeat, delay and reorder packets. */
export interface Transport {
  /** Sends one packet. The bytes are the transport's to keep. */
  send(bytes: Uint8Array<ArrayBuffer>): void
  /** Is called once, with the function to give each arriving packet to. */
  onReceive(receive: (bytes: Uint8Array) => void): void
  /** Is called once, when this end has finished with the link. Default: nothing. */
  close?(reason: string): void
}

export function checkTransport(transport: Transport): void {
  checkFunction("a transport's send", transport?.send)
  checkFunction("a transport's onReceive", transport.onReceive)
}
