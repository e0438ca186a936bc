import type { Transport } from '@tickwise/loop/rollback'

export interface Conditions {
  /** Milliseconds added to the round trip. */
  latency: number
  /** The most milliseconds by which a packet is early or late. */
  jitter: number
  /** The percentage of packets that are lost. */
  loss: number
}

/** Makes a transport as bad as the conditions are at the time, in both directions. */
export function worsen(transport: Transport, conditions: Conditions): Transport {
  function carry(deliver: () => void) {
    const { latency, jitter, loss } = conditions
    if (100 * Math.random() < loss) return
    const delay = latency / 2 + jitter * (2 * Math.random() - 1)
    if (delay > 0) setTimeout(deliver, delay)
    else deliver()
  }
  return {
    send: (bytes) => carry(() => transport.send(bytes)),
    onReceive: (receive) => transport.onReceive((bytes) => carry(() => receive(bytes))),
    // After the last packets have left.
    close: (reason) =>
      setTimeout(() => transport.close?.(reason), conditions.latency / 2 + conditions.jitter),
  }
}
