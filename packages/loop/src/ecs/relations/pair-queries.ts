// Updates the queries of a pair whose bit was changed by the loop, and not by bitECS.
import type { EntityId, Query, WorldContext } from 'bitecs'
import { visitAll } from '../../callbacks.js'
import type { EntityTracker } from '../entity-tracker.js'
import { matchesQuery, updateMembership } from '../observers.js'
import { holds, isProbe } from '../probes.js'
import type { PairBit } from './pair-bits.js'
import type { Announce } from './wildcards.js'

/** `aloud` calls observers, as `addComponent` does. `quietly` calls none, as a restore does. */
export function createAnnouncers(
  context: WorldContext,
  tracker: EntityTracker,
): Record<'aloud' | 'quietly', Announce> {
  function update(query: Query, eid: EntityId) {
    if (isProbe(query)) query.add(eid)
    // An entity that is being removed can still leave a query, but not enter one.
    else if (tracker.isQueryable(eid) || holds(query, eid)) updateMembership(context, query, eid)
  }

  return {
    aloud: ({ data }: PairBit, eid) => visitAll(data.queries, update, eid),

    quietly({ data, probe }: PairBit, eid) {
      for (const query of data.queries) {
        if (query === probe) continue
        if (isProbe(query)) query.add(eid)
        else if (!tracker.isQueryable(eid)) continue
        else if (matchesQuery(context, query, eid)) {
          query.toRemove.remove(eid)
          query.add(eid)
        } else query.remove(eid)
      }
    },
  }
}
