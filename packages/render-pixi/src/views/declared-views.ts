import type { FrameTime, Loop } from '@tickwise/loop'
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

const NONE: readonly EntityId[] = []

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
  #members = NONE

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

  /** Compares refs and uses no observer, so a restore, or an id reused between two frames, needs no special case. */
  sync(): void {
    const members = this.#loop.query(this.#terms)
    if (members === this.#members) return
    const { list } = this
    const stays = new Uint8Array(list.views.length)
    const newcomers: EntityId[] = []
    for (let i = 0; i < members.length; i++) {
      const index = list.indexOf(members[i])
      if (index < 0) newcomers.push(members[i])
      else stays[index] = 1
    }
    if (members.length - newcomers.length < stays.length) this.#release((index) => stays[index] === 1)
    for (const eid of newcomers) this.#create(eid)
    this.#members = members
  }

  update(time: FrameTime): void {
    const { update } = this.#options
    if (!update) return
    const { entities, views } = this.list
    for (let i = 0; i < views.length; i++) if (!views[i].destroyed) update(views[i], entities[i], time)
  }

  releaseAll(): void {
    this.#members = NONE
    this.#release(() => false)
  }

  dispose(): void {
    this.releaseAll()
    for (const view of this.#pool.splice(0)) destroyTree(view)
  }

  #create(eid: EntityId): void {
    const { layer, reuse } = this.#options
    if (layer.destroyed)
      fail(`defineView on entity ${eid}: the layer is destroyed. Dispose of the definition first`)
    let view = this.#pool.pop()
    while (view?.destroyed) view = this.#pool.pop()
    if (view) reuse?.(view, eid)
    else view = this.#factory(eid)
    check('defineView', eid, 'what the factory returns', view, liveContainer)
    if (view.parent) {
      fail(
        `defineView on entity ${eid}: the factory's container is in the scene already. ` +
          'Return a new one each time, and choose its parent with the layer option',
      )
    }
    this.list.add(eid, layer.addChild(view), this.#placement)
  }

  #release(keeps: (index: number) => boolean): void {
    const { onRelease, reuse } = this.#options
    for (const [view, ref] of this.list.release(keeps)) {
      onRelease?.(view, ref)
      if (reuse) this.#pool.push(view)
      else destroyTree(view)
    }
  }
}
