import { Box } from '../maths/box'
import { BitSet } from '../memory/bit-set'
import { LIST_SIZE, List } from '../memory/list'

/** A shape as the broad phase sees it. Two shapes have a contact exactly while their paired boxes overlap. */
@unmanaged
export class ShapeProxy {
  /** Holds the shape, with a margin. Empty if the shape is not in the broad phase. */
  box!: Box
  /** `box` when pairs were last updated. Empty if the shape has no contacts because it is new or was refreshed. */
  pairedBox!: Box
}

export const proxies = changetype<List<ShapeProxy>>(memory.data(LIST_SIZE, 16))
/** The shapes whose two boxes differ. */
export const movedShapes = changetype<BitSet>(memory.data(LIST_SIZE, 16))
