// One run of bytes written as its differences from another. docs/formats.md describes the form.
import { ByteReader, ByteWriter, copyBytes } from '../../encoding/bytes.js'
import { viewOf } from '../../state/typed-arrays.js'

/** The base is indexed in blocks of this many bytes, so a match twice as long is found wherever it has moved. */
const BLOCK = 32
/** A shorter copy would save nothing. */
const MIN_COPY = 12

function hashBlock(view: DataView, start: number): number {
  let hash = 0
  for (let at = start; at < start + BLOCK; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1)
    hash ^= hash >>> 15
  }
  return hash
}

/** For each hash, where a block with it may start. The length is a power of two. */
function indexBlocks(view: DataView): Int32Array {
  const size = view.byteLength
  const starts = new Int32Array(2 ** (33 - Math.clz32(size / BLOCK)))
  for (let at = size - BLOCK; at >= 0; at -= BLOCK) starts[hashBlock(view, at) & (starts.length - 1)] = at
  return starts
}

/** How many bytes are the same from two places on, up to `most`. */
function matchLength(a: DataView, atA: number, b: DataView, atB: number, most: number): number {
  let length = 0
  while (length + 4 <= most && a.getInt32(atA + length, true) === b.getInt32(atB + length, true)) length += 4
  while (length < most && a.getUint8(atA + length) === b.getUint8(atB + length)) length++
  return length
}

export function writeDelta(base: Uint8Array, target: Uint8Array): Uint8Array {
  const [from, to] = [viewOf(base), viewOf(target)]
  const starts = indexBlocks(from)
  const writer = new ByteWriter()
  /** The bytes that may still be copied. */
  let allowance = base.length
  /** Where the last copy lay in the base, less where it lay in the target. Most changes move nothing. */
  let shift = 0
  let written = 0
  const lengthAt = (source: number, at: number) =>
    matchLength(from, source, to, at, Math.min(base.length - source, target.length - at, allowance))

  for (let at = 0; at + BLOCK <= target.length; ) {
    let length = lengthAt(at + shift, at)
    if (length < MIN_COPY) {
      const source = starts[hashBlock(to, at) & (starts.length - 1)]
      length = lengthAt(source, at)
      if (length < BLOCK) {
        at++
        continue
      }
      shift = source - at
      for (; at > written && length < allowance && base[at + shift - 1] === target[at - 1]; at--) length++
    }
    writer.varint(at - written).raw(target, written, at)
    writer.varint(length).varint(at + shift)
    allowance -= length
    written = at += length
  }
  writer.varint(target.length - written).raw(target, written)
  return writer.written.slice()
}

/**
 * `reject` is given the cause, and throws. No more is copied than the base has, so however many deltas follow one
 * another, the result is no longer than they and the first base are together.
 */
export function applyDelta(
  base: Uint8Array,
  delta: Uint8Array,
  reject: (cause: string) => never,
): Uint8Array {
  const reader = new ByteReader(delta, reject)
  const target = new Uint8Array(base.length + delta.length)
  let allowance = base.length
  let size = 0
  function append(source: Uint8Array, start: number, length: number) {
    copyBytes(target, size, source, start, start + length)
    size += length
  }

  for (;;) {
    const fresh = reader.varint()
    append(delta, reader.skip(fresh), fresh)
    if (reader.left === 0) return target.subarray(0, size)
    const length = reader.varint(allowance)
    append(base, reader.varint(base.length - length), length)
    allowance -= length
  }
}
