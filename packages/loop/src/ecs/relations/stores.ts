// Each pair of a relation with a store has columns of its own, indexed by subject.
import type { EntityId } from 'bitecs'
import { changeProbe, isProbe } from '../probes.js'
import { mergeRow } from '../rows.js'
import { keepingFollowUp, targetOf } from './pair.js'
import { hasBit, type PairBit, putBit } from './pair-bits.js'
import type { RelationState } from './relation-state.js'

/** Answers `set()` and `getComponent` for a pair, while its relation is registered. The game's observers come after. */
export function serveStore({ pair, data }: PairBit, state: RelationState | undefined): void {
  const { setObservable, getObservable } = data
  const set = setObservable.notify
  setObservable.notify = (eid, row) =>
    keepingFollowUp(() => {
      state?.registration?.rowsOf?.(pair).write(eid, row)
      set(eid, row)
    })
  if (!state?.options.initStore) return
  const get = getObservable.notify
  getObservable.notify = (eid) => {
    const row = state.registration?.rowsOf?.(pair).read(eid)
    const given = get(eid) as object
    return row === undefined ? given : mergeRow(row, given)
  }
}

export function resetRow(state: RelationState, { pair }: PairBit, subject: EntityId): void {
  state.registration?.rowsOf?.(pair).reset(subject)
}

/** Resets a row when `addComponent` gives its entity the pair, before any observer. It is not told of prefabs. */
export function resetRowsOnAdd(bit: PairBit, state: RelationState): void {
  bit.probe = changeProbe((eid) => {
    if (!hasBit(bit, eid) || state.hasEdge(eid, targetOf(bit.pair))) return
    try {
      resetRow(state, bit, eid)
    } catch (error) {
      // The store has no room for the entity, so it does not get the pair.
      putBit(bit, eid, false)
      for (const query of bit.data.queries) if (isProbe(query)) query.add(eid)
      throw error
    }
  })
  bit.data.queries = new Set([bit.probe, ...bit.data.queries])
}
