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
export const MAX_RUNS = 256
export const MAX_RUN_TICKS = 127
export const MAX_CHECKSUMS = 256
export const MAX_WANTED = 64
export const CHUNK_SIZE = 1024
export const MAX_CHUNKS = 65_536

export function writePacket(packet: Packet): Uint8Array<ArrayBuffer> {
  const writer = new PacketWriter().varint(TYPES.indexOf(packet.type))
  const text = (value: string) => writer.text(value.slice(0, MAX_TEXT))
  const varint = (value: number) => writer.varint(value)
  const slice = ({ first, runs }: Slice) =>
    varint(first).list(runs, ({ ticks, bytes }) => varint(ticks).bytes(bytes))
  if (packet.type === 'hello') writer.list(packet.description, text)
  else if (packet.type === 'bye') text(packet.reason)
  else if (packet.type === 'want') varint(packet.transfer).list(packet.chunks, varint)
  else if (packet.type === 'chunk') {
    varint(packet.transfer).varint(packet.count).varint(packet.index).bytes(packet.bytes)
  } else {
    writer.short(packet.stamp).varint(Math.round(packet.position * POSITION_STEPS))
    if (packet.type === 'relay') varint(packet.checked).list(packet.slices, slice)
    else {
      varint(packet.player).list(packet.acks, varint)
      slice(packet.input)
      varint(packet.confirmed).list(packet.checksums, (checksum) => writer.short(checksum))
    }
  }
  return writer.finish()
}

/** Throws a `Violation` for anything but one whole packet. */
export function readPacket(bytes: Uint8Array): Packet {
  if (!(bytes instanceof Uint8Array)) malformed('it is not a Uint8Array')
  const reader = new PacketReader(bytes)
  const packet = readFields(reader, TYPES[reader.varint(TYPES.length - 1)])
  reader.finish()
  return packet
}

function readFields(reader: PacketReader, type: Packet['type']): Packet {
  const text = () => reader.text(3 * MAX_TEXT)
  const varint = () => reader.varint()
  if (type === 'hello') return { type, description: reader.list(MAX_DESCRIPTION, text) }
  if (type === 'bye') return { type, reason: text() }
  if (type === 'want') return { type, transfer: varint(), chunks: reader.list(MAX_WANTED, varint) }
  if (type === 'chunk') {
    const transfer = varint()
    const count = reader.varint(MAX_CHUNKS)
    return { type, transfer, count, index: reader.varint(count - 1), bytes: reader.bytes(CHUNK_SIZE) }
  }
  const run = () => ({ ticks: reader.varint(MAX_RUN_TICKS), bytes: reader.bytes() })
  const slice = () => ({ first: varint(), runs: reader.list(MAX_RUNS, run) })
  const stamp = reader.short()
  const position = varint() / POSITION_STEPS
  if (type === 'relay') {
    return { type, stamp, position, checked: varint(), slices: reader.list(MAX_PLAYERS, slice) }
  }
  return {
    type,
    stamp,
    position,
    player: varint(),
    acks: reader.list(MAX_PLAYERS, varint),
    input: slice(),
    confirmed: varint(),
    checksums: reader.list(MAX_CHECKSUMS, () => reader.short()),
  }
}
