import { fail } from '../checks.js'
import { pathTo, showPath } from './plain-data.js'
import type { TypedArray } from './typed-arrays.js'

/**
 * Refuses two of a value's typed arrays that are views on the same bytes. A copy gives each its own, so after a restore
 * a write to one would no longer show in the other.
 */
export function checkOverlaps(name: string, value: object, arrays: readonly TypedArray[]): void {
  if (arrays.length < 2) return
  const viewsByBuffer = new Map<ArrayBufferLike, TypedArray[]>()
  for (const array of arrays) {
    if (array.length === 0) continue
    if (!viewsByBuffer.has(array.buffer)) viewsByBuffer.set(array.buffer, [])
    viewsByBuffer.get(array.buffer)?.push(array)
  }
  for (const views of viewsByBuffer.values()) {
    if (views.length < 2) continue
    const sorted = [...new Set(views)].sort((a, b) => a.byteOffset - b.byteOffset)
    for (let i = 1; i < sorted.length; i++) {
      if (sorted[i].byteOffset >= sorted[i - 1].byteOffset + sorted[i - 1].byteLength) continue
      const [first, second] = [sorted[i - 1], sorted[i]].map((array) => showPath(pathTo(array, value) ?? []))
      fail(
        `${first} and ${second} in ${name} are views on the same bytes, which a restore would part. ` +
          'Keep one, and make the other where it is used',
      )
    }
  }
}
