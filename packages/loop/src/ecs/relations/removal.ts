// What the removal of a target does to its subjects. bitECS takes them in the order of a query, which depends on what came
// before, and the ids that they free are handed out again in that order.
import { type EntityId, removeComponent, removeEntity, type World, type WorldContext } from 'bitecs'
import { FirstError } from '../../callbacks.js'
import type { RelationGraph } from './graph.js'

/** An entity, told from a later one with its id by bitECS's list of its components. */
interface Doomed {
  readonly eid: EntityId
  readonly list: object | undefined
  hasLostSubjects: boolean
}

export class Removal {
  readonly #world: World
  readonly #context: WorldContext
  readonly #graph: RelationGraph
  /** The lists of the entities whose removal has begun. */
  readonly #begun = new WeakSet<object>()

  constructor(world: World, context: WorldContext, graph: RelationGraph) {
    this.#world = world
    this.#context = context
    this.#graph = graph
  }

  /** Takes an entity's pairs from its subjects, and removes those that go with it, the deepest first. */
  begin(eid: EntityId): void {
    const root = this.#doom(eid)
    if (!root.list || this.#begun.has(root.list)) return
    const failure = new FirstError()
    // A stack of its own, so that a chain of any length will do.
    const stack = [root]
    while (stack.length > 0) {
      const top = stack[stack.length - 1]
      if (!this.#exists(top) || (!top.hasLostSubjects && this.#begun.has(top.list as object))) stack.pop()
      else if (!top.hasLostSubjects)
        for (const next of this.#dropSubjects(top, failure).reverse()) stack.push(next)
      else if (stack.pop() !== root) failure.attempt(() => removeEntity(this.#world, top.eid))
    }
    this.finishOnThrow(eid, () => failure.rethrow())
  }

  /** Runs the game's code in the middle of `removeEntity`, which a throw would cut short. */
  finishOnThrow(eid: EntityId, work: () => void): void {
    const entity = this.#doom(eid)
    try {
      work()
    } catch (error) {
      // If more callbacks throw, the first error is still the one that is reported.
      if (this.#exists(entity)) new FirstError().attempt(() => removeEntity(this.#world, eid))
      throw error
    }
  }

  #doom(eid: EntityId): Doomed {
    return { eid, list: this.#context.entityComponents.get(eid), hasLostSubjects: false }
  }

  #exists({ eid, list }: Doomed): boolean {
    return list !== undefined && this.#context.entityComponents.get(eid) === list
  }

  /** By relation in the order of their names, and then by subject. Returns the subjects that are to be removed. */
  #dropSubjects(target: Doomed, failure: FirstError): Doomed[] {
    const world = this.#world
    const graph = this.#graph
    target.hasLostSubjects = true
    this.#begun.add(target.list as object)
    const doomed: Doomed[] = []
    for (const state of graph.states) {
      const { autoRemoveSubject, onTargetRemoved } = state.options
      for (const subject of state.subjectsOf(target.eid)) {
        // An earlier callback may have seen to it.
        if (!state.hasEdge(subject, target.eid)) continue
        const entity = this.#doom(subject)
        if (autoRemoveSubject) doomed.push(entity)
        const pair = state.relation(graph.targetFor(state, target.eid))
        failure.attempt(() => removeComponent(world, subject, pair))
        if (onTargetRemoved && this.#exists(entity))
          failure.attempt(() => onTargetRemoved(world, subject, target.eid))
      }
    }
    return doomed
  }
}
