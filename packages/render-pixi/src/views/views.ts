import type { FrameTime, Loop } from '@tickwise/loop'
import { callAll, visitAll } from '@tickwise/loop/callbacks'
import { aFunction, check, checkOptions, checkValue, fail } from '@tickwise/loop/checks'
import type { EntityId, QueryTerm } from 'bitecs'
import type { Container } from 'pixi.js'
import { liveContainer } from '../checks.js'
import type { Poses } from '../poses/poses.js'
import { destroyTree } from '../scene/removal.js'
import type { Scene } from '../scene/scene.js'
import { DeclaredViews, type ViewDefinition } from './declared-views.js'
import {
  DEFINE_VIEW_RULES,
  type DefineViewOptions,
  placementOf,
  VIEW_RULES,
  type ViewOptions,
} from './options.js'
import { ViewList } from './view-list.js'

type Declared = Pick<DeclaredViews<Container>, 'list' | 'sync' | 'update' | 'dispose'>
type SyncStep = (time: FrameTime) => void

// Made once, so that a frame allocates no closures.
const runStep = (step: SyncStep, time: FrameTime) => step(time)
const syncDeclared = (declared: Declared) => declared.sync()
const updateDeclared = (declared: Declared, time: FrameTime) => declared.update(time)

/** All of a renderer's views: those added by hand, and those that follow from definitions. */
export class Views {
  readonly #loop: Loop
  readonly #poses: Poses
  readonly #scene: Scene
  readonly #added: ViewList<Container>
  readonly #declared = new Set<Declared>()
  readonly #posedTerms: QueryTerm[]
  /** The entities with a pose when the added views were last checked. */
  #posed: readonly EntityId[] | undefined
  /** The pixel grid when views were last placed, or undefined if a view has been added since. */
  #placedOnGrid: number | undefined
  /** The views that were added in a speculation. They are never shown, and the next frame destroys them. */
  readonly #speculated: { ref: number; view: Container }[] = []
  readonly #everAdded = new WeakSet<Container>()
  readonly #syncSteps: readonly SyncStep[] = [
    () => this.#dropSpeculated(),
    () => this.#releaseOrphans(),
    () => visitAll(this.#declared, syncDeclared),
    (time) => this.#place(time.alpha),
    (time) => visitAll(this.#declared, updateDeclared, time),
  ]

  constructor(loop: Loop, poses: Poses, scene: Scene) {
    this.#loop = loop
    this.#poses = poses
    this.#scene = scene
    this.#added = new ViewList(loop)
    this.#posedTerms = [poses.component]
  }

  define<View extends Container>(
    terms: readonly QueryTerm[],
    factory: (eid: EntityId) => View,
    options: DefineViewOptions<View>,
  ): ViewDefinition<View> {
    checkValue('defineView: the factory', factory, aFunction)
    checkOptions('defineView', options, DEFINE_VIEW_RULES)
    const declared = new DeclaredViews(this.#loop, this.#poses.narrow('defineView', terms), factory, {
      ...options,
      layer: options.layer ?? this.#scene.root,
    })
    this.#declared.add(declared)
    return {
      viewOf: (eid) => declared.list.viewOf(eid),
      rebuild: () => declared.releaseAll(),
      dispose: () => {
        this.#declared.delete(declared)
        declared.dispose()
      },
    }
  }

  add(eid: EntityId, view: Container, options: ViewOptions): void {
    this.#poses.require('addView', eid)
    check('addView', eid, 'the view', view, liveContainer)
    checkOptions('addView', options, VIEW_RULES)
    const placement = placementOf('addView', options)
    if (this.#loop.speculating) {
      this.#speculated.push({ ref: this.#loop.ref(eid), view })
      return
    }
    if (this.#added.viewOf(eid)) {
      fail(
        `addView on entity ${eid}: it has a view already. Destroy that one first, or put both in one Container`,
      )
    }
    if (this.#everAdded.has(view)) {
      fail(`addView on entity ${eid}: the container belongs to another entity. To pool views, use defineView`)
    }
    try {
      if (options.layer || !view.parent) (options.layer ?? this.#scene.root).addChild(view)
    } finally {
      // Pixi's listeners may throw, but by then the view is in the scene.
      this.#added.add(eid, view, placement)
      this.#everAdded.add(view)
      this.#posed = this.#placedOnGrid = undefined
    }
  }

  viewOf(eid: EntityId): Container | undefined {
    let view = this.#loop.speculating ? this.#speculatedViewOf(eid) : undefined
    view ??= this.#added.viewOf(eid)
    for (const { list } of this.#declared) view ??= list.viewOf(eid)
    return view
  }

  /** Makes and releases views to match the world, and moves them to their poses. A callback that throws stops no other. */
  sync(time: FrameTime): void {
    visitAll(this.#syncSteps, runStep, time)
  }

  /** Places the views again if one was added, or the camera changed the pixel grid, since `sync`. */
  catchUp(alpha: number): void {
    if (this.#scene.grid !== this.#placedOnGrid) this.#place(alpha)
  }

  dispose(): void {
    callAll([
      () => this.#dropSpeculated(),
      () => this.#added.release(() => false, destroyTree),
      () => visitAll(this.#declared, (declared) => declared.dispose()),
      () => this.#declared.clear(),
    ])
  }

  #place(alpha: number): void {
    const { grid } = this.#scene
    this.#placedOnGrid = grid
    this.#added.place(this.#poses, alpha, grid)
    for (const { list } of this.#declared) list.place(this.#poses, alpha, grid)
  }

  #speculatedViewOf(eid: EntityId): Container | undefined {
    return this.#speculated.filter(({ ref }) => this.#loop.resolve(ref) === eid).at(-1)?.view
  }

  #dropSpeculated(): void {
    if (this.#speculated.length === 0) return
    // A view that the game keeps for the purpose may have been added in earnest since.
    visitAll(this.#speculated.splice(0), ({ view }) => this.#everAdded.has(view) || destroyTree(view))
  }

  /** Destroys the added views whose entities have gone, or lost their pose. */
  #releaseOrphans(): void {
    const added = this.#added
    if (added.views.length === 0 || this.#posed === this.#loop.query(this.#posedTerms)) return
    this.#posed = this.#loop.query(this.#posedTerms)
    const { entities } = added
    added.release((i) => added.indexOf(entities[i]) === i && this.#poses.has(entities[i]), destroyTree)
  }
}
