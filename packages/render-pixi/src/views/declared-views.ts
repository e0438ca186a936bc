import type { FrameTime, Loop } from '@tickwise/loop'
import { callAll, FirstError, visitAll } from '@tickwise/loop/callbacks'
import { check, fail } from '@tickwise/loop/checks'
import type { EntityId, QueryTerm } from 'bitecs'
import type { Container } from 'pixi.js'
import { liveContainer } from '../checks.js'
import { destroyTree } from '../scene/removal.js'
import { type DefineViewOptions, type Placement, placementOf } from './options.js'
import { ViewList } from './view-list.js'

/** The views of one `defineView` call. */
export interface ViewDefinition<View extends Container = Container> {
  /** The view that this definition made for the entity, if any. */
  viewOf(eid: EntityId): View | undefined
  /** Releases every view, so that the next frame makes them again from the components. */
  rebuild(): void
  /** Destroys the views and the pool, and makes no more. */
  dispose(): void
}

/** Keeps one view for each entity that matches a query. */
export class DeclaredViews<View extends Container> {
  readonly list: ViewList<View>
  readonly #loop: Loop
  readonly #terms: readonly QueryTerm[]
  readonly #factory: (eid: EntityId) => View
  readonly #options: DefineViewOptions<View> & { layer: Container }
  readonly #placement: Placement | undefined
  readonly #pool: View[] = []
  /** The query result that the list matches. */
  #members: readonly EntityId[] | undefined
  readonly #updateError = new FirstError()

  constructor(
    loop: Loop,
    terms: readonly QueryTerm[],
    factory: (eid: EntityId) => View,
    options: DefineViewOptions<View> & { layer: Container },
  ) {
    this.#placement = placementOf('defineView', options)
    this.#loop = loop
    this.#terms = terms
    this.#factory = factory
    this.#options = options
    this.list = new ViewList(loop)
  }

  /**
   * Makes and releases views to match the query. It compares refs and uses no observer, so a restore, or an id that
   * was reused between two frames, needs no special case.
   */
  sync(): void {
    const members = this.#loop.query(this.#terms)
    if (members !== this.#members) this.#match(members)
  }

  #match(members: readonly EntityId[]): void {
    const { list } = this
    const stays = new Uint8Array(list.views.length)
    const newcomers: EntityId[] = []
    for (let i = 0; i < members.length; i++) {
      const index = list.indexOf(members[i])
      if (index < 0) newcomers.push(members[i])
      else stays[index] = 1
    }
    const anyLeft = members.length - newcomers.length < stays.length
    // After a throw the list matches no query result, so the next frame tries again to make what is missing.
    this.#members = undefined
    callAll([
      () => anyLeft && this.#release((index) => stays[index] === 1),
      () => visitAll(newcomers, (eid) => this.#create(eid)),
    ])
    this.#members = members
  }

  update(time: FrameTime): void {
    const { update } = this.#options
    if (!update) return
    const { entities, views } = this.list
    for (let i = 0; i < views.length; i++) {
      try {
        if (!views[i].destroyed) update(views[i], entities[i], time)
      } catch (error) {
        this.#updateError.keep(error)
      }
    }
    this.#updateError.rethrow()
  }

  releaseAll(): void {
    this.#members = undefined
    this.#release(() => false)
  }

  dispose(): void {
    callAll([() => this.releaseAll(), () => visitAll(this.#pool.splice(0), destroyTree)])
  }

  #create(eid: EntityId): void {
    const { layer } = this.#options
    if (layer.destroyed)
      fail(`defineView on entity ${eid}: the layer is destroyed. Dispose of the definition first`)
    const view = this.#takeFromPool(eid) ?? this.#factory(eid)
    check('defineView', eid, 'what the factory returns', view, liveContainer)
    if (view.parent) {
      fail(
        `defineView on entity ${eid}: the factory's container is in the scene already. ` +
          'Return a new one each time, and choose its parent with the layer option',
      )
    }
    try {
      layer.addChild(view)
    } finally {
      // Pixi's listeners may throw, but by then the view is in the scene.
      this.list.add(eid, view, this.#placement)
    }
  }

  #takeFromPool(eid: EntityId): View | undefined {
    let view = this.#pool.pop()
    while (view?.destroyed) view = this.#pool.pop()
    if (!view) return undefined
    try {
      this.#options.reuse?.(view, eid)
    } catch (error) {
      // It may be half set up for this entity, so no other gets it.
      destroyTree(view)
      throw error
    }
    return view
  }

  #release(keeps: (index: number) => boolean): void {
    const { onRelease, reuse } = this.#options
    this.list.release(keeps, (view, ref) => {
      try {
        onRelease?.(view, ref)
      } finally {
        if (reuse) this.#pool.push(view)
        else destroyTree(view)
      }
    })
  }
}
