import type { Operations } from '../../history/operations.js'
import type { SnapshotRing } from '../snapshot-ring.js'
import type { Evidence } from '../wire/transfer.js'
import type { SessionDesync } from './session.js'

export function explainDesync(
  operations: Operations,
  snapshots: SnapshotRing,
  evidence: Evidence,
): SessionDesync {
  const { tick, save, replay } = evidence
  const snapshot = snapshots.at(tick + 1)
  const differences = snapshot ? operations.diff(save, snapshot) : []
  const cause =
    differences[0]?.message ?? (snapshot ? 'in nothing that a save holds' : 'too long ago to compare')
  return { tick, differences, replay, message: `the referee and the player differ at tick ${tick}: ${cause}` }
}
