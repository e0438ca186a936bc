// Each pair of a relation with a store has columns of its own, indexed by subject.
import type { EntityId } from 'bitecs'
import { changeProbe } from '../probes.js'
import { keepingFollowUp } from './pair.js'
import type { PairBit } from './pair-bits.js'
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
    if (row === undefined) return given
    return Object.keys(given).length > 0 ? { ...row, ...given } : (row as object)
  }
}

/** Calls back when `addComponent` gives an entity the pair, before any observer. It is not told of prefabs. */
export function beforeObservers(bit: PairBit, listener: (eid: EntityId) => void): void {
  bit.probe = changeProbe(listener)
  bit.data.queries = new Set([bit.probe, ...bit.data.queries])
}
