import { viewOf } from '../state/typed-arrays.js'

const POLYNOMIAL = 0xedb88320

let cachedTable: Int32Array | undefined

/** Entry `256 * n + byte` is what a byte adds to the checksum when `n` more bytes follow it. */
function createTable(): Int32Array {
  const table = new Int32Array(8 * 256)
  for (let byte = 0; byte < 256; byte++) {
    let crc = byte
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0)
    table[byte] = crc
  }
  for (let i = 256; i < table.length; i++) table[i] = (table[i - 256] >>> 8) ^ table[table[i - 256] & 255]
  return table
}

/** What four bytes add, when `following` more come after them. */
function termOf(table: Int32Array, word: number, following: number): number {
  const base = 256 * following
  return (
    table[base + 768 + (word & 255)] ^
    table[base + 512 + ((word >>> 8) & 255)] ^
    table[base + 256 + ((word >>> 16) & 255)] ^
    table[base + (word >>> 24)]
  )
}

/** The CRC-32 of zip and PNG, eight bytes at a time ("slicing by 8"). */
export function crc32(bytes: Uint8Array): number {
  cachedTable ??= createTable()
  const table = cachedTable
  const view = viewOf(bytes)
  const size = bytes.length
  let crc = -1
  let at = 0
  for (; at + 8 <= size; at += 8) {
    crc = termOf(table, crc ^ view.getInt32(at, true), 4) ^ termOf(table, view.getInt32(at + 4, true), 0)
  }
  for (; at < size; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255]
  return ~crc >>> 0
}
