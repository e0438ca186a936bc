import type { EntityId } from 'bitecs'
import type { RowBuffer } from '../columns/row-buffer.js'

/** Where bitECS keeps membership of a component: the index of a mask, and the bit in it. */
export interface ComponentBit {
  readonly generationId: number
  readonly bitflag: number
}

/** Which entities exist, and which components they have. Its arrays may be longer than it needs. */
export interface EntityTable {
  /** One more than the highest id handed out. */
  readonly idCount: number
  readonly aliveCount: number
  /** The living ids, and then the free ones in the order of their reuse. */
  readonly ids: Uint32Array
  /** How often each id has been handed out. */
  readonly generations: Uint32Array
  /** By id, as bitECS has them. One that is missing is all zeros. */
  readonly masks: readonly (RowBuffer | undefined)[]
}

/** The free ids, the next to be handed out first. */
export const freeIdsOf = ({ ids, aliveCount, idCount }: EntityTable): Uint32Array =>
  ids.subarray(aliveCount, idCount - 1)

/** A component's entities in ascending order, prefabs included. */
export function membersOf(
  { masks, idCount }: EntityTable,
  { generationId, bitflag }: ComponentBit,
): Uint32Array {
  const mask = masks[generationId]?.values as Int32Array | undefined
  const members = new Uint32Array(idCount)
  let count = 0
  if (mask) for (let eid: EntityId = 1; eid < idCount; eid++) if (mask[eid] & bitflag) members[count++] = eid
  return members.subarray(0, count)
}
