import type { World } from 'bitecs'
import { internalsOf } from './internals.js'
import type { Loop } from './loop.js'

/** The loop that was made for a world. */
export function loopOf<W extends World>(world: W): Loop<W> {
  return internalsOf(world).loop as unknown as Loop<W>
}
