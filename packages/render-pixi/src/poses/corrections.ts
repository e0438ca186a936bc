import type { Loop } from '@tickwise/loop'
import { aFunction, checkOptions, checkValue, fail, positive } from '@tickwise/loop/checks'
import { createPose, type Pose } from '@tickwise/physics-systems/transform'
import type { EntityId, QueryTerm } from 'bitecs'
import { liveContext } from '../context.js'
import type { Renderer } from '../renderer.js'
import type { Offsets, Poses } from './poses.js'

/** Options of `easeCorrections`. */
export interface CorrectionOptions {
  /** Seconds in which the distance still to be corrected halves. Default: 0.05. */
  halfLife?: number
  /** An entity that is corrected by more world units than this jumps there. Default: 200. */
  maxDistance?: number
}

/** What is needed of a session of `@tickwise/loop/rollback`. */
interface Rollbacks {
  /** Calls `before` ahead of each rollback, and `after` once its ticks have run again. Returns a function that ends this. */
  onRollback(before: () => void, after: () => void): () => void
}

// The numbers kept for an entity: its ref, and a pose or an offset.
const REF = 0
const X = 1
const Y = 2
const ROTATION = 3
const STRIDE = 4
/** An offset ends once it is below this share of `maxDistance`, and as many radians. */
const NEGLIGIBLE = 1e-4
const TURN = 2 * Math.PI

/** How far each corrected entity is drawn from where it is. */
class Corrections implements Offsets {
  count = 0
  revision = 0
  /** By entity id. The ref is 0 where there is none. */
  readonly #offsets: Float64Array
  /** The first `count` are the ids that have one. */
  readonly #entities: Uint32Array
  /** Where each entity was drawn before the rollback under way, by id. */
  readonly #before: Float64Array
  #posed: readonly EntityId[] = []
  readonly #terms: QueryTerm[]
  readonly #pose = createPose()

  constructor(
    readonly loop: Loop,
    readonly poses: Poses,
    readonly maxDistance: number,
  ) {
    this.#offsets = new Float64Array(loop.capacity * STRIDE)
    this.#before = new Float64Array(loop.capacity * STRIDE)
    this.#entities = new Uint32Array(loop.capacity)
    this.#terms = [poses.component]
  }

  has(eid: EntityId): boolean {
    const ref = this.#offsets[eid * STRIDE + REF]
    return ref !== 0 && ref === this.loop.ref(eid)
  }

  addTo(eid: EntityId, pose: Pose): void {
    if (!this.has(eid)) return
    pose.x += this.#offsets[eid * STRIDE + X]
    pose.y += this.#offsets[eid * STRIDE + Y]
    pose.rotation += this.#offsets[eid * STRIDE + ROTATION]
  }

  /** Before a rollback: notes where each entity is drawn. */
  remember(): void {
    const { loop, poses } = this
    const before = this.#before
    const pose = this.#pose
    this.#posed = loop.query(this.#terms)
    for (const eid of this.#posed) {
      poses.readLocal(eid, loop.alpha, pose)
      before[eid * STRIDE + REF] = loop.ref(eid)
      before[eid * STRIDE + X] = pose.x
      before[eid * STRIDE + Y] = pose.y
      before[eid * STRIDE + ROTATION] = pose.rotation
    }
  }

  /** After a rollback: gives each entity the offset that leaves it where it was drawn. */
  compare(): void {
    const { loop, poses } = this
    const offsets = this.#offsets
    const before = this.#before
    const pose = this.#pose
    this.scale(0)
    for (const eid of this.#posed) {
      const at = eid * STRIDE
      if (loop.resolve(before[at + REF]) === 0) continue
      poses.readLocal(eid, loop.alpha, pose)
      const turned = before[at + ROTATION] - pose.rotation
      offsets[at + X] = before[at + X] - pose.x
      offsets[at + Y] = before[at + Y] - pose.y
      offsets[at + ROTATION] = turned - TURN * Math.round(turned / TURN)
      if (!this.#isWorthEasing(at)) continue
      offsets[at + REF] = before[at + REF]
      this.#entities[this.count++] = eid
      this.revision++
    }
  }

  /** Multiplies every offset, and drops those that become too small to see. */
  scale(factor: number): void {
    const offsets = this.#offsets
    if (this.count > 0) this.revision++
    for (let i = this.count - 1; i >= 0; i--) {
      const at = this.#entities[i] * STRIDE
      for (let field = X; field <= ROTATION; field++) offsets[at + field] *= factor
      if (this.#isWorthEasing(at)) continue
      offsets[at + REF] = 0
      this.#entities[i] = this.#entities[--this.count]
    }
  }

  #isWorthEasing(at: number): boolean {
    const offsets = this.#offsets
    const share = Math.sqrt(offsets[at + X] ** 2 + offsets[at + Y] ** 2) / this.maxDistance
    return share <= 1 && Math.max(share, Math.abs(offsets[at + ROTATION])) >= NEGLIGIBLE
  }
}

/**
 * Has views, batches and the camera glide to where a session's rollbacks put their entities. The simulation is not
 * touched. Returns a function that ends it.
 */
export function easeCorrections(
  renderer: Renderer,
  session: Rollbacks,
  options: CorrectionOptions = {},
): () => void {
  const { loop, poses, parts } = liveContext('easeCorrections', renderer)
  checkValue("easeCorrections: the session's onRollback", session?.onRollback, aFunction)
  checkOptions('easeCorrections', options, { halfLife: positive, maxDistance: positive })
  if (poses.offsets) fail('easeCorrections: this renderer eases corrections already. End that first')
  const { halfLife = 0.05, maxDistance = 200 } = options
  const corrections = new Corrections(loop, poses, maxDistance)

  function dispose() {
    if (!parts.delete(part)) return
    for (const undo of undos) undo()
    poses.offsets = undefined
  }

  const part = { prepare() {}, dispose }
  const undos = [
    session.onRollback(
      () => corrections.remember(),
      () => corrections.compare(),
    ),
    loop.addSystem('preRender', (_, { delta }) => corrections.scale(0.5 ** (delta / halfLife)), {
      name: 'easeCorrections',
      at: 'start',
      before: 'syncViews',
    }),
  ]
  parts.add(part)
  poses.offsets = corrections
  return dispose
}
