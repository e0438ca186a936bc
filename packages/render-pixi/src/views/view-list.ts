import type { Loop } from '@tickwise/loop'
import { composePoses, createPose, type Pose } from '@tickwise/physics-systems/transform'
import type { EntityId } from 'bitecs'
import type { Container } from 'pixi.js'
import { blendAngle, blendLinear } from '../poses/blend.js'
import type { Poses } from '../poses/poses.js'
import { snapToGrid } from '../scene/pixel-grid.js'
import { retireViews } from '../scene/removal.js'
import type { Placement } from './options.js'

// The numbers kept for each view: the pose that it was last given, and the scale that it came with.
const X = 0
const Y = 1
const ROTATION = 2
const SCALE_X = 3
const SCALE_Y = 4
const OWN_SCALE_X = 5
const OWN_SCALE_Y = 6
const STRIDE = 7

/** Views, at most one for each entity, in parallel arrays, so that a view that is still is skipped without reading it. */
export class ViewList<View extends Container> {
  readonly entities: EntityId[] = []
  readonly views: View[] = []
  readonly #refs: number[] = []
  readonly #placements: (Placement | undefined)[] = []
  #numbers = new Float64Array(16 * STRIDE)
  /** One more than each entity's index in the arrays, or 0. */
  readonly #slots: Uint32Array
  readonly #loop: Loop
  readonly #pose = createPose()
  readonly #offset = createPose()

  constructor(loop: Loop) {
    this.#loop = loop
    this.#slots = new Uint32Array(loop.capacity)
  }

  /** The entity's index, or -1. A view that was made for an earlier holder of the id does not count. */
  indexOf(eid: EntityId): number {
    const index = this.#slots[eid] - 1
    return index >= 0 && this.#refs[index] === this.#loop.ref(eid) ? index : -1
  }

  viewOf(eid: EntityId): View | undefined {
    const index = this.indexOf(eid)
    if (index < 0 || this.views[index].destroyed) return undefined
    return this.#loop.resolve(this.#refs[index]) ? this.views[index] : undefined
  }

  add(eid: EntityId, view: View, placement: Placement | undefined): void {
    const at = this.views.length * STRIDE
    if (at === this.#numbers.length) {
      const larger = new Float64Array(2 * at)
      larger.set(this.#numbers)
      this.#numbers = larger
    }
    this.#numbers.fill(Number.NaN, at, at + SCALE_X)
    this.#numbers.fill(1, at + SCALE_X, at + OWN_SCALE_X)
    // Reading `scale` would give the container a point of its own in place of Pixi's shared one, which draws faster.
    this.#numbers[at + OWN_SCALE_X] = view._scale.x
    this.#numbers[at + OWN_SCALE_Y] = view._scale.y
    this.#slots[eid] = this.entities.push(eid)
    this.views.push(view)
    this.#refs.push(this.#loop.ref(eid))
    this.#placements.push(placement)
  }

  /**
   * Takes the views that fail the test out of the list and the scene. Hands those not destroyed to `finish`, at their
   * own scale, each with the ref of its entity.
   */
  release(keeps: (index: number) => boolean, finish: (view: View, ref: number) => void): void {
    const released = new Map<View, number>()
    // Backwards, so that the view that fills a gap has been tested already.
    for (let index = this.views.length - 1; index >= 0; index--) {
      if (keeps(index)) continue
      const view = this.views[index]
      if (!view.destroyed) {
        const at = index * STRIDE
        view.scale.set(this.#numbers[at + OWN_SCALE_X], this.#numbers[at + OWN_SCALE_Y])
        released.set(view, this.#refs[index])
      }
      this.#removeAt(index)
    }
    retireViews(released, finish)
  }

  #removeAt(index: number): void {
    const { entities } = this
    const last = entities.length - 1
    if (this.#slots[entities[index]] === index + 1) this.#slots[entities[index]] = 0
    if (this.#slots[entities[last]] === last + 1) this.#slots[entities[last]] = index + 1
    this.#numbers.copyWithin(index * STRIDE, last * STRIDE, (last + 1) * STRIDE)
    swapRemove(entities, index)
    swapRemove(this.views, index)
    swapRemove(this.#refs, index)
    swapRemove(this.#placements, index)
  }

  /** Moves each view to its entity's pose, touching only what has changed. */
  place(poses: Poses, alpha: number, grid: number): void {
    const { entities, views } = this
    const numbers = this.#numbers
    const placements = this.#placements
    const { x: xs, y: ys, rotation: rotations, scaleX: scaleXs, scaleY: scaleYs } = poses.current
    const {
      x: oldXs,
      y: oldYs,
      rotation: oldRotations,
      scaleX: oldScaleXs,
      scaleY: oldScaleYs,
    } = poses.previous
    const lag = poses.interpolate ? 1 - alpha : 0
    const { allPlain } = poses
    for (let index = 0, at = 0; index < entities.length; index++, at += STRIDE) {
      // The common case stays in local variables, which is several times as fast as going through `poses.read`.
      const eid = entities[index]
      let x = blendLinear(oldXs[eid], xs[eid], lag)
      let y = blendLinear(oldYs[eid], ys[eid], lag)
      let rotation = blendAngle(oldRotations[eid], rotations[eid], lag)
      const keepsScaleX = scaleXs[eid] === numbers[at + SCALE_X] && scaleXs[eid] === oldScaleXs[eid]
      const keepsScaleY = scaleYs[eid] === numbers[at + SCALE_Y] && scaleYs[eid] === oldScaleYs[eid]
      if (
        !keepsScaleX ||
        !keepsScaleY ||
        placements[index] !== undefined ||
        !(allPlain || poses.isPlain(eid))
      ) {
        const pose = this.#poseOfView(index, poses, alpha, grid)
        this.#scale(index, pose)
        ;({ x, y, rotation } = pose)
      } else if (grid !== 0) {
        x = snapToGrid(x, grid)
        y = snapToGrid(y, grid)
      }

      if (x === numbers[at + X] && y === numbers[at + Y] && rotation === numbers[at + ROTATION]) continue
      const view = views[index]
      // Null once the view is destroyed. Testing it saves a read of `destroyed`.
      const { position } = view
      if (position === null) continue
      if (x !== numbers[at + X] || y !== numbers[at + Y]) position.set(x, y)
      if (rotation !== numbers[at + ROTATION]) view.rotation = rotation
      numbers[at + X] = x
      numbers[at + Y] = y
      numbers[at + ROTATION] = rotation
    }
  }

  #scale(index: number, { scaleX, scaleY }: Pose): void {
    const numbers = this.#numbers
    const at = index * STRIDE
    if (scaleX === numbers[at + SCALE_X] && scaleY === numbers[at + SCALE_Y]) return
    const view = this.views[index]
    if (view.destroyed) return
    numbers[at + SCALE_X] = scaleX
    numbers[at + SCALE_Y] = scaleY
    view.scale.set(scaleX * numbers[at + OWN_SCALE_X], scaleY * numbers[at + OWN_SCALE_Y])
  }

  #poseOfView(index: number, poses: Poses, alpha: number, grid: number): Pose {
    const pose = poses.read(this.entities[index], alpha, this.#pose)
    pose.x = snapToGrid(pose.x, grid)
    pose.y = snapToGrid(pose.y, grid)
    const placement = this.#placements[index]
    if (placement === undefined) return pose
    if (placement.upright) {
      pose.rotation = 0
      pose.scaleX = pose.scaleY = 1
    }
    const offset = this.#offset
    offset.x = placement.x
    offset.y = placement.y
    offset.rotation = placement.rotation
    return composePoses(pose, offset, pose)
  }
}

function swapRemove<Item>(items: Item[], index: number): void {
  items[index] = items[items.length - 1]
  items.pop()
}
