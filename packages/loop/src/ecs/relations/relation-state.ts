import type { EntityId } from 'bitecs'
import { NONE } from '../../lists.js'
import type { Rows } from '../rows.js'
import { EdgeList } from './edge-list.js'
import { type AnyRelation, optionsOf, type RelationOptions } from './pair.js'

/** What `loop.registerRelation` notes of a relation. */
export interface Registration {
  readonly name: string
  /** The rows of a pair's store. Undefined for a relation that has none. */
  readonly rowsOf?: (pair: object) => Rows
}

/** One relation in one world. */
export class RelationState {
  readonly options: RelationOptions
  readonly edges = new EdgeList()
  /** The same edges, from the other end. A target is here only while it has a subject. */
  readonly subjectsByTarget = new Map<EntityId, Set<EntityId>>()
  /** Undefined until the relation is registered, and again once that loop is disposed of. */
  registration: Registration | undefined

  constructor(readonly relation: AnyRelation) {
    this.options = optionsOf(relation)
  }

  /** In ascending order, which is the same whatever order they came in. */
  subjectsOf(target: EntityId): readonly EntityId[] {
    const subjects = this.subjectsByTarget.get(target)
    return subjects ? [...subjects].sort((a, b) => a - b) : NONE
  }

  hasEdge(subject: EntityId, target: EntityId): boolean {
    return this.subjectsByTarget.get(target)?.has(subject) ?? false
  }

  addSubject(subject: EntityId, target: EntityId): void {
    const subjects = this.subjectsByTarget.get(target)
    if (subjects) subjects.add(subject)
    else this.subjectsByTarget.set(target, new Set<EntityId>().add(subject))
  }

  removeSubject(subject: EntityId, target: EntityId): void {
    const subjects = this.subjectsByTarget.get(target)
    if (subjects?.delete(subject) && subjects.size === 0) this.subjectsByTarget.delete(target)
  }
}
