import type { Context } from '../context.js'
import type { TileCopy } from './tile-pages.js'

/** The kernel's state lists, end to end. It is exact, and means nothing to another build. */
export interface KernelSnapshot {
  bytes: Uint8Array
  readonly lengths: Int32Array
  tiles: TileCopy
}

export function takeSnapshot(
  { kernel, tilePages }: Context,
  reuse: KernelSnapshot | undefined,
): KernelSnapshot {
  const { call, bytes, heap } = kernel
  call.trimState()
  const tiles = tilePages.copy(kernel)
  const snapshot = reuse ?? {
    bytes: new Uint8Array(0),
    lengths: new Int32Array(call.stateListCount()),
    tiles,
  }
  const { lengths } = snapshot
  let total = 0
  for (let i = 0; i < lengths.length; i++) {
    lengths[i] = bytes(call.stateList(i)).byteLength
    total += lengths[i]
  }
  // The room to spare keeps a pile that is still gaining contacts from outgrowing the buffer each tick.
  if (total > snapshot.bytes.length) snapshot.bytes = new Uint8Array(reuse ? total + (total >>> 2) : total)
  for (let i = 0, offset = 0; i < lengths.length; offset += lengths[i++]) {
    const { data } = bytes(call.stateList(i))
    if (lengths[i] > 0) snapshot.bytes.set(heap().u8.subarray(data, data + lengths[i]), offset)
  }
  snapshot.tiles = tiles
  return snapshot
}

export function restoreSnapshot({ kernel, tilePages }: Context, snapshot: KernelSnapshot): void {
  const { call, bytes, heap } = kernel
  const { lengths } = snapshot
  for (let i = 0, offset = 0; i < lengths.length; offset += lengths[i++]) {
    call.resizeList(call.stateList(i), lengths[i])
    if (lengths[i] > 0)
      heap().u8.set(snapshot.bytes.subarray(offset, offset + lengths[i]), bytes(call.stateList(i)).data)
  }
  tilePages.restore(kernel, snapshot.tiles)
  call.rebuildCaches()
}
