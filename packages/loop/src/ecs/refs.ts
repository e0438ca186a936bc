import { type EntityId, Not } from 'bitecs'
import { checkInteger, fail } from '../checks.js'
import type { Ecs } from './bitecs-internals.js'

/** A ref is `generation * MAX_CAPACITY + eid`, whatever the capacity, so refs in a save outlast a change to it. */
export const MAX_CAPACITY = 1 << 24
/** Beyond this a ref would not fit in an f64, so an id's count starts again from 1. */
export const MAX_GENERATION = 2 ** 29 - 1

/** Nothing has this component, so every new entity matches its `Not`. */
const UNUSED = {}

/** The functions of a loop that refer to entities across id reuse. */
export interface Refs {
  /**
   * A number for this entity that outlives id reuse and survives a restore. It needs an f64. `ref(0)` is 0.
   * A ref to an entity that a restore has undone can come to mean the one made in its place.
   */
  ref(eid: EntityId): number
  /** The entity that a ref was made from, or 0 once it is gone. */
  resolve(ref: number): EntityId
  /** The id that a ref was made from, even if that entity is gone and another has the id now. */
  eidOf(ref: number): EntityId
}

/** Counts in `generations` how often each id has been handed out, and refuses ids beyond its length. */
export function createRefs(ecs: Ecs, generations: Uint32Array): Refs {
  const capacity = generations.length
  const overflow = (eid: EntityId) =>
    fail(`entity ${eid} is beyond the capacity of ${capacity}. Raise it in createLoop`)
  if (ecs.idCount() > capacity) overflow(ecs.idCount() - 1)
  generations.fill(1, 1, ecs.idCount())

  // Counting births, not removals, leaves a ref as it was inside onRemove observers.
  ecs.onGain(Not(UNUSED), (eid) => {
    if (eid >= capacity) {
      ecs.revoke(eid)
      overflow(eid)
    }
    generations[eid] = (generations[eid] % MAX_GENERATION) + 1
  })

  const refOf = (eid: EntityId) => generations[eid] * MAX_CAPACITY + eid
  const eidOf = (ref: number) => ref & (MAX_CAPACITY - 1)
  return {
    ref: (eid) => refOf(checkInteger('an entity', eid, 0, capacity - 1)),
    eidOf,
    resolve(candidate) {
      const eid = eidOf(candidate)
      return refOf(eid) === candidate && ecs.has(eid) ? eid : 0
    },
  }
}
