import type { ComponentData, WorldContext } from 'bitecs'

/** Stands in for bitECS's record of a component. Only `addComponent` and `removeComponent` read `queries` often. */
class WatchedComponent {
  readonly #watcher: ChangeWatcher
  #queries: ComponentData['queries']

  constructor({ queries, ...rest }: ComponentData, watcher: ChangeWatcher) {
    Object.assign(this, rest)
    this.#queries = queries
    this.#watcher = watcher
  }

  /** Both read this just before they write a mask, with no observer in between that could look or throw. */
  get queries(): ComponentData['queries'] {
    this.#watcher.noteChange()
    return this.#queries
  }

  set queries(queries: ComponentData['queries']) {
    this.#queries = queries
  }
}

/**
 * Tells whether any entity or component may have come or gone, without a walk over the world. Observers would not do:
 * they miss prefabs and unregistered components, and one that throws silences the rest.
 */
export class ChangeWatcher {
  readonly #context: WorldContext
  #isChanged = true
  #aliveCount = 0
  #componentCount = 0

  constructor(context: WorldContext) {
    this.#context = context
    const { entityComponents } = context
    // `removeEntity` ends with this. With no removal, a new entity shows in the count of the living.
    entityComponents.delete = (eid) => {
      this.noteChange()
      return Map.prototype.delete.call(entityComponents, eid)
    }
  }

  /** Whether there may have been a change since `reset`. */
  get isChanged(): boolean {
    const { entityIndex, componentMap } = this.#context
    return (
      this.#isChanged ||
      entityIndex.aliveCount !== this.#aliveCount ||
      componentMap.size !== this.#componentCount
    )
  }

  noteChange(): void {
    this.#isChanged = true
  }

  reset(): void {
    const { entityIndex, componentMap } = this.#context
    if (componentMap.size !== this.#componentCount) {
      for (const [component, data] of componentMap) {
        if (data.id < this.#componentCount) continue
        componentMap.set(component, new WatchedComponent(data, this) as unknown as ComponentData)
      }
    }
    this.#isChanged = false
    this.#aliveCount = entityIndex.aliveCount
    this.#componentCount = componentMap.size
  }
}
