import { between, checkOptions } from '../../checks.js'
import { checkTransport, type Transport } from '../wire/transport.js'

/** How bad a link is, in each direction. It is read for every packet, so it can be changed at any time. */
export interface Conditions {
  /** Milliseconds that a packet takes one way. Default: 0. */
  latency?: number
  /** The most milliseconds by which a packet is early or late, which also reorders them. Default: 0. */
  jitter?: number
  /** The share of packets that are lost, from 0 to 1. At 1, not even a close gets through. Default: 0. */
  loss?: number
  /** The share of packets that come twice, from 0 to 1. Default: 0. */
  repeats?: number
}

/** In milliseconds. */
const MAX_DELAY = 3_600_000

export function checkConditions(caller: string, conditions: Conditions): void {
  const [time, share] = [between(0, MAX_DELAY), between(0, 1)]
  checkOptions(caller, conditions, { latency: time, jitter: time, loss: share, repeats: share })
}

/** The milliseconds after which each copy of a packet arrives. `random` gives numbers from 0 up to 1. */
export function delaysOf(conditions: Conditions, random: () => number): number[] {
  const { latency = 0, jitter = 0, loss = 0, repeats = 0 } = conditions
  const delays = []
  for (let copies = random() < repeats ? 2 : 1; copies > 0; copies--) {
    const delay = Math.max(0, latency + jitter * (2 * random() - 1))
    if (random() >= loss) delays.push(delay)
  }
  return delays
}

/** The same for a close, which comes after the last packet. */
export const closeDelaysOf = ({ latency = 0, jitter = 0, loss = 0 }: Conditions): number[] =>
  loss < 1 ? [latency + jitter] : []

/** Makes a real transport as bad as the conditions are at the time, in both directions, by the real clock. */
export function worsen(transport: Transport, conditions: Conditions): Transport {
  checkTransport(transport)
  checkConditions('worsen', conditions)
  let lose = () => {}

  function after(delays: number[], deliver: () => void) {
    for (const delay of delays) {
      if (delay > 0) setTimeout(deliver, delay)
      else deliver()
    }
  }

  /** A throw in a timer would reach nobody. */
  function send(bytes: Uint8Array<ArrayBuffer>) {
    try {
      transport.send(bytes)
    } catch {
      lose()
    }
  }

  const carry = (deliver: () => void) => after(delaysOf(conditions, Math.random), deliver)
  return {
    send: (bytes) => carry(() => send(bytes)),
    onReceive: (receive) => transport.onReceive((bytes) => carry(() => receive(bytes))),
    onClose(closed) {
      lose = closed
      transport.onClose?.(() => after(closeDelaysOf(conditions), closed))
    },
    // The real connection is closed whatever the loss.
    close: (reason) => after(closeDelaysOf({ ...conditions, loss: 0 }), () => transport.close?.(reason)),
    get isLossless() {
      return transport.isLossless === true && !conditions.loss
    },
  }
}
