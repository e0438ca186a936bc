// bitECS's own depths go stale when a parent moves, and end at 64, so they are worked out here from the pairs.
import { type EntityId, entityExists, getRelationTargets, type Relation, type World } from 'bitecs'

/** The depth of an entity that is its own ancestor, or has one that is. It sorts last. */
const IN_CYCLE = Number.MAX_SAFE_INTEGER

/** The result of a query with a `Hierarchy` term: parents before children, and by id at each depth. */
export class HierarchyOrder {
  /** Set when a pair of the relation comes or goes. */
  isStale = true
  readonly relation: Relation<unknown>
  readonly #world: World
  readonly #depth: number | undefined
  #members: readonly EntityId[] = []
  #result: readonly EntityId[] = []

  /** With a `depth`, only the entities at that depth are kept. */
  constructor(world: World, relation: Relation<unknown>, depth: number | undefined) {
    this.#world = world
    this.relation = relation
    this.#depth = depth
  }

  /** `members` are in ascending order. The same array comes back until they or their order change. */
  arrange(members: readonly EntityId[]): readonly EntityId[] {
    if (this.isStale || members !== this.#members) this.#refresh(members)
    return this.#result
  }

  #refresh(members: readonly EntityId[]): void {
    const depthOf = this.#measure(members)
    const result =
      this.#depth === undefined
        ? [...members].sort((a, b) => depthOf(a) - depthOf(b))
        : members.filter((eid) => depthOf(eid) === this.#depth)
    const old = this.#result
    // In a new list of members, an id may be another entity's.
    const isSame =
      members === this.#members && result.length === old.length && result.every((eid, i) => eid === old[i])
    if (!isSame) this.#result = result
    this.#members = members
    this.isStale = false
  }

  /** An entity is one deeper than its deepest parent. The walk keeps a stack of its own, so that any depth will do. */
  #measure(members: readonly EntityId[]): (eid: EntityId) => number {
    const depths = new Map<EntityId, number>()
    const path: { eid: EntityId; parents: EntityId[]; depth: number }[] = []
    const climbTo = (eid: EntityId) => {
      // This is what a descendant finds if it comes upon an entity that is still on the path.
      depths.set(eid, IN_CYCLE)
      path.push({ eid, parents: this.#parentsOf(eid), depth: 0 })
    }

    for (const member of members) {
      if (!depths.has(member)) climbTo(member)
      while (path.length > 0) {
        const step = path[path.length - 1]
        const parent = step.parents.at(-1)
        if (parent === undefined) {
          depths.set(step.eid, Math.min(step.depth, IN_CYCLE))
          path.pop()
        } else if (depths.has(parent)) {
          step.depth = Math.max(step.depth, (depths.get(parent) as number) + 1)
          step.parents.pop()
        } else climbTo(parent)
      }
    }
    return (eid) => depths.get(eid) as number
  }

  /** A prefab keeps its pair when the target is removed. */
  #parentsOf(eid: EntityId): EntityId[] {
    const world = this.#world
    return entityExists(world, eid) ? getRelationTargets(world, eid, this.relation) : []
  }
}
