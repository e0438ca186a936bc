import type { EntityId } from 'bitecs'
import type { PlainData } from '../../state/plain-data.js'
import type { SavedRelation } from '../saves/relation-data.js'

/** One subject's edges in a save. */
export interface SubjectEdges {
  readonly targets: EntityId[]
  /** By target, its row of the store. */
  readonly rows: Map<EntityId, Record<string, PlainData>>
}

export const NO_SUBJECT: SubjectEdges = { targets: [], rows: /* @__PURE__ */ new Map() }

export function edgesBySubject(saved: SavedRelation | undefined): Map<EntityId, SubjectEdges> {
  const bySubject = new Map<EntityId, SubjectEdges>()
  const fields = Object.entries(saved?.fields ?? {})
  saved?.subjects.forEach((subject, i) => {
    const edges: SubjectEdges = bySubject.get(subject) ?? { targets: [], rows: new Map() }
    bySubject.set(subject, edges)
    edges.targets.push(saved.targets[i])
    edges.rows.set(saved.targets[i], Object.fromEntries(fields.map(([name, values]) => [name, values[i]])))
  })
  return bySubject
}
