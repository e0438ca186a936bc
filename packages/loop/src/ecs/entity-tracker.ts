// Follows the life of a world's entities. Observers would not do: they miss prefabs, they miss an entity that comes back
// into a `Not` query, and they run in the middle of a change.
import {
  type EntityId,
  hasComponent,
  Prefab,
  type Query,
  registerComponent,
  type World,
  type WorldContext,
} from 'bitecs'
import { fail } from '../checks.js'
import { changeProbe, holds, isProbe, removalProbe } from './probes.js'
import { followUp } from './relations/follow-up.js'
import { RelationGraph } from './relations/graph.js'
import { isPair } from './relations/pair.js'

/** What the tracker tells the loop. Only the last two may run the game's code. */
export interface EntityListener {
  /** An entity was made, began to be removed, or became a prefab. */
  cameOrWent(eid: EntityId): void
  /** A restore has changed an entity in any way. `isReplaced` if the id may now be another entity's. */
  restored(eid: EntityId, isReplaced: boolean): void
  /** Some entity has gained or lost a pair of this relation. */
  pairsChanged(relation: object): void
  /** A pair's target is gone, and its bit may soon be another's. */
  pairRetired(pair: object): void
  /** A prefab has gained a component, which may be `Prefab` itself. */
  prefabGained(eid: EntityId, component: object): void
  /** An entity's removal is about to end, and observers may have put it back into queries that it had left. */
  readmitted(eid: EntityId): void
}

/** bitECS's list of an entity's components, with what the tracker adds to it. */
interface ComponentList extends Set<object> {
  eid: EntityId
  /** The tracker's count of them when the entity was made, or -1 once it has gained a component. */
  prefabLookups: number
}

// The stages of an entity's life.
const ABSENT = 0
const ALIVE = 1
/** `removeEntity` is calling observers. */
const LEAVING = 2
/** The same, and one of them has changed its components. */
const CHANGED_WHILE_LEAVING = 3

const TWO_COPIES =
  'there are two copies of bitECS, and they would disagree about prefabs. Load it with import, not require, as Tickwise does, and see that only one is installed'

const trackers = new WeakMap<object, EntityTracker>()

/** A world's tracker. It holds no loop but through `listener`, and lasts until the world is reset. */
export function trackerOf(world: World, context: WorldContext): EntityTracker {
  if (!trackers.has(context.entityComponents))
    trackers.set(context.entityComponents, new EntityTracker(world, context))
  return trackers.get(context.entityComponents) as EntityTracker
}

export class EntityTracker {
  listener: EntityListener | undefined
  /** History sets this while it rewrites entities, and then calls `restored` for each. */
  isRestoring = false
  readonly relations: RelationGraph
  readonly #world: World
  readonly #context: WorldContext
  /** By entity id. */
  readonly #stages: number[] = []
  readonly #prefabMask: readonly number[]
  readonly #prefabBit: number
  /** How often this copy of bitECS has looked its `Prefab` up, as its `addComponent` always does. */
  #prefabLookups = 0

  constructor(world: World, context: WorldContext) {
    this.#world = world
    this.#context = context
    const { generationId, bitflag } = context.componentMap.get(Prefab) ?? registerComponent(world, Prefab)
    this.#prefabMask = context.entityMasks[generationId]
    this.#prefabBit = bitflag
    for (const eid of context.entityComponents.keys()) this.#stages[eid] = ALIVE
    this.#placeProbes()
    this.#hookComponentLists(world)
    this.relations = new RelationGraph(world, context, this)
    this.#hookComponentMap()
    this.relations.adoptAll()
  }

  /** Whether the entity is this world's, which `entityExists` cannot tell if worlds share an index. */
  has(eid: EntityId): boolean {
    return this.#stages[eid] > ABSENT
  }

  isLeaving(eid: EntityId): boolean {
    return this.#stages[eid] >= LEAVING
  }

  isPrefab(eid: EntityId): boolean {
    return (this.#prefabMask[eid] & this.#prefabBit) !== 0
  }

  /** Whether the entity can be in a query at all. */
  isQueryable(eid: EntityId): boolean {
    return this.#stages[eid] === ALIVE && !this.isPrefab(eid)
  }

  restored(eid: EntityId, isReplaced: boolean): void {
    this.#stages[eid] = this.#context.entityComponents.has(eid) ? ALIVE : ABSENT
    this.listener?.restored(eid, isReplaced)
    if (!this.has(eid)) this.relations.links.retirePairsTo(eid)
  }

  #placeProbes(): void {
    const context = this.#context
    context.notQueries = new Set([changeProbe((eid) => this.#enter(eid, ALIVE)), ...context.notQueries])

    // One probe comes before every query of the world and one after, so that they enclose a removal's observers.
    const { queries } = context
    const first = removalProbe((eid) => this.#stages[eid] === ALIVE && this.#enter(eid, LEAVING))
    const last = removalProbe((eid) => this.#endRemoval(eid))
    const inOrder = [first, ...queries, last]
    queries.clear()
    for (const query of inOrder) queries.add(query)
    queries.add = (query) => {
      queries.delete(last)
      Set.prototype.add.call(queries, query)
      return Set.prototype.add.call(queries, last)
    }
  }

  #enter(eid: EntityId, stage: number): void {
    this.#stages[eid] = stage
    this.listener?.cameOrWent(eid)
  }

  #endRemoval(eid: EntityId): void {
    this.relations.entityLeft(eid)
    const stage = this.#stages[eid]
    if (stage === ALIVE || stage === CHANGED_WHILE_LEAVING) {
      // It is alive if an observer finished the removal and made an entity, which bitECS is now removing in its place.
      this.#enter(eid, LEAVING)
      this.listener?.readmitted(eid)
      // The game's observers have been told of the removal once, and are not told again.
      this.#dropFrom(this.#context.queries, eid)
    }
    this.#stages[eid] = ABSENT
    this.relations.entityGone(eid)
  }

  /** It calls no observer. */
  #dropFrom(queries: Iterable<Query>, eid: EntityId): void {
    const { dirtyQueries } = this.#context
    for (const query of queries) {
      if (isProbe(query) || !holds(query, eid)) continue
      query.toRemove.add(eid)
      dirtyQueries.add(query)
    }
  }

  /**
   * `addComponent` and `removeComponent` end by editing the entity's list, even for a prefab. An observer may have undone
   * the change by then, and the list is left to agree with the masks.
   */
  #hookComponentLists(world: World): void {
    const { entityComponents } = this.#context
    const tracker = this

    function add(this: ComponentList, component: object) {
      if (isPair(component)) {
        tracker.#checkOneCopy(this)
        tracker.#afterPairChange(this.eid, component)
        return this
      }
      if (!tracker.isRestoring && !hasComponent(world, this.eid, component)) return this
      Set.prototype.add.call(this, component)
      if (!tracker.isRestoring) tracker.#afterAdd(this, component)
      return this
    }

    function remove(this: ComponentList, component: object) {
      if (isPair(component)) {
        tracker.#afterPairChange(this.eid, component)
        return true
      }
      if (!tracker.isRestoring && hasComponent(world, this.eid, component)) return false
      const hadIt = Set.prototype.delete.call(this, component)
      if (!tracker.isRestoring) tracker.#afterChange(this.eid)
      return hadIt
    }

    const hook = (components: Set<object>, eid: EntityId) => {
      const list = components as ComponentList
      list.eid = eid
      // An observer that speculates can bring an entity back in the middle of an `addComponent`, after its look-up.
      list.prefabLookups = this.isRestoring ? -1 : this.#prefabLookups
      list.add = add
      list.delete = remove
      return list
    }
    entityComponents.forEach(hook)
    entityComponents.set = (eid, components) =>
      Map.prototype.set.call(entityComponents, eid, hook(components, eid))
  }

  #afterAdd(list: ComponentList, component: object): void {
    const { eid } = list
    this.#checkOneCopy(list)
    this.#afterChange(eid)
    if (!this.isPrefab(eid)) return
    if (component === Prefab) this.listener?.cameOrWent(eid)
    this.listener?.prefabGained(eid, component)
  }

  #afterPairChange(eid: EntityId, pair: object): void {
    this.#afterChange(eid)
    followUp(this.#world, this.relations, eid, pair)
  }

  #afterChange(eid: EntityId): void {
    if (this.#stages[eid] === LEAVING) this.#stages[eid] = CHANGED_WHILE_LEAVING
    // bitECS leaves a prefab in some of the queries that were asked before it, and in none that is asked later.
    if (this.isPrefab(eid)) this.#dropFrom(this.#context.queriesHashMap.values(), eid)
  }

  #checkOneCopy(list: ComponentList): void {
    const { prefabLookups } = list
    list.prefabLookups = -1
    // `Prefab` is all that two copies of bitECS do not share, so this is the one way to tell them apart.
    if (prefabLookups === this.#prefabLookups) fail(TWO_COPIES)
  }

  /** Counts the look-ups of `Prefab`, and answers for pairs, which are not in the map. */
  #hookComponentMap(): void {
    const { bits } = this.relations
    const { componentMap } = this.#context
    componentMap.get = (component) => {
      // It wraps, to stay a small integer.
      if (component === Prefab) this.#prefabLookups = (this.#prefabLookups + 1) % 2 ** 30
      const data = Map.prototype.get.call(componentMap, component)
      return isPair(component) ? bits.dataOf(component, data) : data
    }
  }
}
