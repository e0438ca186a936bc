import { Nearest } from '../geometry/distance'
import { Hull } from '../geometry/hull'
import { Manifold } from '../geometry/manifold'
import { SweepPair } from '../geometry/time-of-impact'
import { tolerances } from '../geometry/tolerances'
import { WidePairs } from '../geometry/wide/wide-pairs'
import { PI } from '../maths/angle'
import { mul, splat, Wide } from '../maths/lanes'
import { Columns } from '../maths/transpose'
import { lengthOf, scale } from '../maths/vec2'
import { allocate, allocateScratch, allocateScratchList } from '../memory/allocate'
import { allocateBatch, Batch } from '../memory/batch'
import { List, Lists, Values } from '../memory/list'
import { Twist, twistOf } from '../state/body'
import { Contact } from '../state/contact'
import { world } from '../state/world'
import { PieceIterator } from '../tiles/pieces'
import { BodyBlock } from './body-block'
import { Renewal } from './renewal'
import { PathSearch, RelativeMotion, RowValues, Turns, WideFrame } from './scratch'
import { slice, sliceCountOf } from './slice'
import { hertzOf, rateOf, scaleOf } from './softness'

/** Radians in a step. Beyond half a turn, even the direction of a spin is lost on screen. */
export const MAX_TURN: f32 = PI * 0.99

/**
 * Contacts and joints are as stiff as the substeps can bear, so shorter substeps stiffen them. A period is in substeps.
 * At 60 ticks a second and four substeps, these give Box2D's 30 Hz and 60 Hz.
 */
const CONTACT_PERIOD: f32 = 8
const CONTACT_DAMPING: f32 = 10
const JOINT_PERIOD: f32 = 4
const JOINT_DAMPING: f32 = 2

/** What a task works with, apart from the state: the constants of this step, and scratch that no other worker shares. */
@unmanaged
export class Context {
  /** Seconds, and its inverse. */
  substepTime!: Wide
  substepRate!: Wide
  /** A loose bound on each part of a velocity, which keeps the substeps finite. The exact cap is applied after them. */
  speedLimit!: Twist
  /** Bounds on the square of each part of a velocity and of a displacement, within which no cap can apply. */
  safeVelocity!: Twist
  safeDisplacement!: Twist
  /** The speed that gravity adds in a substep. */
  fallSpeed!: f32
  /** Minus the greatest speed at which an overlap is pushed open. */
  leastBias!: Wide
  /** The softness of a contact between two dynamic bodies. `softness.ts` explains rate and scale. */
  contactRate!: Wide
  contactScale!: Wide
  /** The same against a body that cannot be pushed, where the spring is twice as fast. */
  anchoredRate!: Wide
  anchoredScale!: Wide
  /** The same for whatever a joint holds rigidly. */
  jointRate!: Wide
  jointScale!: Wide

  // Scratch for finding shapes.
  foundShapes!: Values<i32>
  foundPieces!: Values<i32>
  pieces!: PieceIterator

  // Scratch for geometry. `placed` is for one hull in the frame of another.
  placed!: Hull
  manifold!: Manifold
  nearest!: Nearest
  sweeps!: SweepPair
  search!: PathSearch

  // Scratch for working on four contacts or bodies at once.
  renewals!: List<Renewal>
  stale!: Values<Renewal>
  renewalsByKind!: Lists<Renewal>
  pairs!: WidePairs
  poses!: Columns
  bodyBlocks!: Batch<BodyBlock>
  spareContact!: Contact

  // Scratch for the solver.
  relative!: RelativeMotion
  relatives!: Batch<RelativeMotion>
  rows!: Batch<RowValues>
  turns!: Batch<Turns>
  framesA!: Batch<WideFrame>
  framesB!: Batch<WideFrame>
  columns!: Columns
  /** Where the results of `prefetch` go. Nothing reads it. */
  prefetched!: i32

  static create(): Context {
    const context = allocate<Context>()
    context.foundShapes = allocateScratchList<Values<i32>>()
    context.foundPieces = allocateScratchList<Values<i32>>()
    context.pieces = PieceIterator.create()
    context.placed = allocateScratch<Hull>()
    context.manifold = allocateScratch<Manifold>()
    context.nearest = allocateScratch<Nearest>()
    context.sweeps = SweepPair.create()
    context.search = allocateScratch<PathSearch>()
    context.renewals = allocateScratchList<List<Renewal>>()
    context.stale = allocateScratchList<Values<Renewal>>()
    context.renewalsByKind = allocate<Lists<Renewal>>()
    context.pairs = WidePairs.create()
    context.poses = allocateScratch<Columns>()
    context.bodyBlocks = allocateBatch<BodyBlock>()
    context.spareContact = allocateScratch<Contact>()
    context.relative = allocateScratch<RelativeMotion>()
    context.relatives = allocateBatch<RelativeMotion>()
    context.rows = allocateBatch<RowValues>()
    context.turns = allocateBatch<Turns>()
    context.framesA = allocateBatch<WideFrame>()
    context.framesB = allocateBatch<WideFrame>()
    context.columns = allocateScratch<Columns>()
    return context
  }

  /** Works the constants out from `world`, which must have this step's times. */
  setConstants(): void {
    this.substepTime = splat(world.substepTime)
    this.substepRate = splat(f32(1) / world.substepTime)
    this.speedLimit = twistOf(tolerances.maxSpeed * 1.001, tolerances.maxSpeed * 1.001, MAX_TURN / slice.time)
    this.safeVelocity = scale(mul(this.speedLimit, this.speedLimit), 0.49)
    this.safeDisplacement = scale(this.safeVelocity, slice.time * slice.time)
    this.fallSpeed = lengthOf(world.gravity) * world.substepTime
    this.leastBias = splat(-tolerances.maxPushSpeed)
    const contactHertz = hertzOf(CONTACT_PERIOD)
    this.contactRate = splat(rateOf(contactHertz, CONTACT_DAMPING))
    this.contactScale = splat(scaleOf(contactHertz, CONTACT_DAMPING))
    this.anchoredRate = splat(rateOf(contactHertz * 2, CONTACT_DAMPING))
    this.anchoredScale = splat(scaleOf(contactHertz * 2, CONTACT_DAMPING))
    const jointHertz = hertzOf(JOINT_PERIOD)
    this.jointRate = splat(rateOf(jointHertz, JOINT_DAMPING))
    this.jointScale = splat(scaleOf(jointHertz, JOINT_DAMPING))
  }
}

/** The context of the thread that calls the kernel. Commits use it too. */
export const mainContext = Context.create()

/** Sets the length of a step, in seconds, and all that follows from it. */
export function setTimeStep(dt: f32): void {
  world.dt = dt
  slice.time = dt / f32(sliceCountOf(dt))
  world.substepTime = slice.time / f32(world.substeps)
  mainContext.setConstants()
}
