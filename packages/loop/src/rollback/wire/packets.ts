// A player says `hello` until its state comes, in the `chunk`s that it `want`s. From then on it sends a `report` and
// the referee a `relay` about once a tick. Each repeats all that has not been acknowledged, so none has to arrive.
import { MAX_PLAYERS } from '../limits.js'
import { malformed, PacketReader, PacketWriter } from './bytes.js'

/** The same bytes for several ticks in a row. */
export interface Run {
  ticks: number
  bytes: Uint8Array
}

/** Part of a stream, from the tick `first` on. */
export interface Slice {
  first: number
  runs: Run[]
}

export interface Report {
  type: 'report'
  player: number
  /** The player's clock, in milliseconds modulo 2¹⁶. */
  stamp: number
  /** The tick that the player will be at when this arrives, with its fraction. */
  position: number
  /** How far the player has each stream. */
  acks: number[]
  input: Slice
  /** The checksums of the states up to and including this tick. */
  confirmed: number
  checksums: number[]
}

export interface Relay {
  type: 'relay'
  /** The latest report's stamp, plus the milliseconds since it came. */
  stamp: number
  /** The mean position of the other players, or 0 if there are none. */
  position: number
  /** The last tick whose checksum has come. */
  checked: number
  slices: Slice[]
}

export interface Chunk {
  type: 'chunk'
  transfer: number
  count: number
  index: number
  bytes: Uint8Array
}

export type Packet =
  | { type: 'hello'; description: string[] }
  | { type: 'bye'; reason: string }
  | { type: 'want'; transfer: number; chunks: number[] }
  | Chunk
  | Report
  | Relay

const TYPES = ['hello', 'bye', 'want', 'chunk', 'report', 'relay'] as const
/** Positions travel in sixteenths of a tick. */
const POSITION_STEPS = 16
/** In characters, of up to three bytes each. */
const MAX_TEXT = 300
const MAX_DESCRIPTION = 32
const MAX_STREAMS = MAX_PLAYERS + 1
export const MAX_RUNS = 256
export const MAX_RUN_TICKS = 127
export const MAX_CHECKSUMS = 256
export const MAX_WANTED = 64
export const CHUNK_SIZE = 1024
const MAX_CHUNKS = 65_536

export function writePacket(packet: Packet): Uint8Array<ArrayBuffer> {
  const writer = new PacketWriter().whole(TYPES.indexOf(packet.type))
  const text = (value: string) => writer.text(value.slice(0, MAX_TEXT))
  const whole = (value: number) => writer.whole(value)
  const slice = ({ first, runs }: Slice) =>
    whole(first).list(runs, ({ ticks, bytes }) => whole(ticks).bytes(bytes))
  if (packet.type === 'hello') writer.list(packet.description, text)
  else if (packet.type === 'bye') text(packet.reason)
  else if (packet.type === 'want') whole(packet.transfer).list(packet.chunks, whole)
  else if (packet.type === 'chunk') {
    whole(packet.transfer).whole(packet.count).whole(packet.index).bytes(packet.bytes)
  } else {
    writer.short(packet.stamp).whole(Math.round(packet.position * POSITION_STEPS))
    if (packet.type === 'relay') whole(packet.checked).list(packet.slices, slice)
    else {
      whole(packet.player).list(packet.acks, whole)
      slice(packet.input)
      whole(packet.confirmed).list(packet.checksums, (checksum) => writer.short(checksum))
    }
  }
  return writer.finish()
}

/** Throws a `Violation` for anything but one whole packet. */
export function readPacket(bytes: Uint8Array): Packet {
  if (!(bytes instanceof Uint8Array)) malformed('it is not a Uint8Array')
  const reader = new PacketReader(bytes)
  const packet = readFields(reader, TYPES[reader.whole(TYPES.length - 1)])
  reader.finish()
  return packet
}

function readFields(reader: PacketReader, type: Packet['type']): Packet {
  const text = () => reader.text(3 * MAX_TEXT)
  const whole = () => reader.whole()
  if (type === 'hello') return { type, description: reader.list(MAX_DESCRIPTION, text) }
  if (type === 'bye') return { type, reason: text() }
  if (type === 'want') return { type, transfer: whole(), chunks: reader.list(MAX_WANTED, whole) }
  if (type === 'chunk') {
    const transfer = whole()
    const count = reader.whole(MAX_CHUNKS)
    return { type, transfer, count, index: reader.whole(count - 1), bytes: reader.bytes(CHUNK_SIZE) }
  }
  const run = () => ({ ticks: reader.whole(MAX_RUN_TICKS), bytes: reader.bytes() })
  const slice = () => ({ first: whole(), runs: reader.list(MAX_RUNS, run) })
  const stamp = reader.short()
  const position = whole() / POSITION_STEPS
  if (type === 'relay') {
    return { type, stamp, position, checked: whole(), slices: reader.list(MAX_STREAMS, slice) }
  }
  return {
    type,
    stamp,
    position,
    player: whole(),
    acks: reader.list(MAX_STREAMS, whole),
    input: slice(),
    confirmed: whole(),
    checksums: reader.list(MAX_CHECKSUMS, () => reader.short()),
  }
}
