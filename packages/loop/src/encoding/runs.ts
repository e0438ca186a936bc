// The elements of a typed array, as a row of parts. A part begins with a varint: 2n is followed by n elements, and
// 2n + 1 by one element that stands n times, which is a run.

import { bytesOf, type TypedArray, viewOf } from '../state/typed-arrays.js'
import { type ByteReader, type ByteWriter, copyBytes } from './bytes.js'

/** A run of more elements than this is quicker to fill by one call than by a loop. */
const MAX_LOOPED_RUN = 32

/** Writes an array's elements. Without `findRuns` they are all one part. */
export function writeElements(writer: ByteWriter, array: TypedArray, findRuns: boolean): void {
  const size = array.BYTES_PER_ELEMENT
  const bytes = bytesOf(array)
  const view = viewOf(array)
  const total = bytes.length
  for (let written = 0; written < total; ) {
    const start = findRuns ? startOfRun(view, total, size, written) : total
    if (start > written) writer.varint((2 * (start - written)) / size).raw(bytes, written, start)
    if (start === total) return
    written = endOfRun(view, total, size, start)
    writer.varint((2 * (written - start)) / size + 1).raw(bytes, start, start + size)
  }
}

// In a run, each byte equals the one an element before it. That holds for elements of any size, so both searches go
// four bytes at a time. They count in bytes, of which the view has `total` and an element has `size`.

/** Where the next run starts, or `total`. A run saves at least four bytes, as a shorter one costs more than it saves. */
function startOfRun(view: DataView, total: number, size: number, from: number): number {
  const last = total - size - Math.max(size, 4)
  for (let at = from; at <= last; at += size) {
    if (view.getInt32(at, true) !== view.getInt32(at + size, true)) continue
    if (size < 8 || view.getInt32(at + 4, true) === view.getInt32(at + 12, true)) return at
  }
  return total
}

function endOfRun(view: DataView, total: number, size: number, start: number): number {
  let at = start + size
  while (at + 4 <= total && view.getInt32(at, true) === view.getInt32(at - size, true)) at += 4
  while (at < total && view.getUint8(at) === view.getUint8(at - size)) at++
  return at - (at % size)
}

/** Moves past `length` elements of `size` bytes, and refuses parts that do not make exactly that many. */
export function skipElements(reader: ByteReader, length: number, size: number): void {
  for (let left = length; left > 0; ) {
    const header = reader.varint()
    const count = Math.floor(header / 2)
    if (count === 0 || count > left) reader.reject('the parts of an array do not add up')
    reader.skip(header & 1 ? size : count * size)
    left -= count
  }
}

/** Fills a new array from elements that `skipElements` has accepted. */
export function readElements(reader: ByteReader, array: TypedArray): void {
  const size = array.BYTES_PER_ELEMENT
  const bytes = bytesOf(array)
  const bits = bitsOf(array)
  for (let start = 0, end = 0; start < bits.length; start = end) {
    const header = reader.varint()
    const isRun = header & 1
    end = start + (header >>> 1)
    const given = isRun ? size : (end - start) * size
    const from = reader.skip(given)
    copyBytes(bytes, start * size, reader.source, from, from + given)
    // The array has zeros already, and pages that are left alone take no memory.
    if (isRun && bits[start]) repeat(bits, start, end)
  }
}

type Bits = { length: number; [index: number]: unknown; fill(value: never, start: number, end: number): void }

/** The same elements as integers, since a NaN that is read as a float may lose its bits. */
function bitsOf(array: TypedArray): Bits {
  const size = array.BYTES_PER_ELEMENT
  const Type = size === 1 ? Uint8Array : size === 2 ? Uint16Array : size === 4 ? Int32Array : BigInt64Array
  return new Type(array.buffer as ArrayBuffer, array.byteOffset, array.length)
}

/** Repeats the element at `start` up to `end`. */
function repeat(bits: Bits, start: number, end: number): void {
  const element = bits[start]
  if (end - start > MAX_LOOPED_RUN) bits.fill(element as never, start, end)
  else for (let i = start + 1; i < end; i++) bits[i] = element
}
