import { checkFunction, checkInteger, checkOptions } from '../../checks.js'
import { MAX_BUFFERED } from '../limits.js'
import type { Transport } from '../wire/transport.js'

/** What is needed of an `RTCDataChannel`. */
export interface DataChannel {
  /** It is set to `'arraybuffer'`. */
  binaryType: string
  /** Whether it is open: 1 for a socket, and `'open'` for a data channel. */
  readonly readyState: number | string
  /** The bytes that have yet to leave. */
  readonly bufferedAmount: number
  /** Sends one message. */
  send(bytes: Uint8Array<ArrayBuffer>): void
  /** Closes it, once what was sent has left. */
  close(): void
  /** Listens for messages, whose events have `data`, and for its end. */
  addEventListener(type: 'message' | 'close' | 'error', listener: (event: object) => void): void
}

/** What is needed of a `WebSocket`: a page's, Node's own, or one of the package `ws`. */
export type Socket = DataChannel

/** What is needed of an `RTCPeerConnection`. */
export interface PeerConnection {
  /** Makes a channel. */
  createDataChannel(
    label: string,
    options: { negotiated: boolean; id: number; ordered: boolean; maxRetransmits: number },
  ): DataChannel
}

const MAX_CHANNEL_ID = 65_534

function transportOver(channel: DataChannel, open: number | string): Transport {
  channel.binaryType = 'arraybuffer'
  // In Node, an error that nobody listens for ends the process. A close follows it.
  channel.addEventListener('error', () => {})
  return {
    send(bytes) {
      if (channel.readyState === open && channel.bufferedAmount < MAX_BUFFERED) channel.send(bytes)
    },
    onReceive(receive) {
      channel.addEventListener('message', (event) => {
        const { data } = event as { data: ArrayBuffer | string }
        // Text is no packet. Given to `Uint8Array`, digits would be taken for a length.
        receive(typeof data === 'string' ? new Uint8Array(0) : new Uint8Array(data))
      })
    },
    onClose: (closed) => channel.addEventListener('close', () => closed()),
    close: () => channel.close(),
  }
}

/** Makes a transport of a WebSocket, at either end. It need not be open yet. */
export function webSocketTransport(socket: Socket): Transport {
  checkFunction("webSocketTransport: the socket's addEventListener", socket?.addEventListener)
  return { ...transportOver(socket, 1), isLossless: true }
}

/**
 * Makes a transport of a new data channel, which is unordered and never retransmits. Call it at both ends before the offer
 * is made, with the same `id` (default: 0), which no other channel of the connection may have.
 */
export function webRtcTransport(connection: PeerConnection, options: { id?: number } = {}): Transport {
  checkFunction("webRtcTransport: the connection's createDataChannel", connection?.createDataChannel)
  checkOptions('webRtcTransport', options, ['id'])
  const id = checkInteger('webRtcTransport: id', options.id ?? 0, 0, MAX_CHANNEL_ID)
  const settings = { negotiated: true, id, ordered: false, maxRetransmits: 0 }
  return transportOver(connection.createDataChannel('tickwise', settings), 'open')
}
