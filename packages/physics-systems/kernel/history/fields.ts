// Moves one field of every record in `image` to or from a column, which is how a save holds it.

import { scratch } from '../memory/declare'
import { Bytes } from '../memory/list'
import { image } from './restore'

/** The game's side copies it in and out. */
export const fieldColumn = scratch<Bytes>()

/** Fills `fieldColumn` with the `width` bytes at `offset` in each record. */
export function gatherField(recordSize: i32, offset: i32, width: i32): void {
  const count = image.byteLength / recordSize
  fieldColumn.resizeBytes(count * width)
  copyStrided(fieldColumn.data, width, image.data + offset, recordSize, width, count)
}

export function scatterField(recordSize: i32, offset: i32, width: i32): void {
  copyStrided(image.data + offset, recordSize, fieldColumn.data, width, width, image.byteLength / recordSize)
}

function copyStrided(
  target: usize,
  targetStride: i32,
  source: usize,
  sourceStride: i32,
  width: i32,
  count: i32,
): void {
  for (let i = 0; i < count; i++, target += targetStride, source += sourceStride) {
    if (width === 4) store<u32>(target, load<u32>(source))
    else for (let byte = 0; byte < width; byte++) store<u8>(target + byte, load<u8>(source + byte))
  }
}
