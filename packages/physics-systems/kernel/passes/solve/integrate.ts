import { add, mul, splat, sub, Wide, within, zero } from '../../maths/lanes'
import { CHECKED, scratch, stepScratch } from '../../memory/declare'
import { List, Values } from '../../memory/list'
import { awakeBodies, Body, bodies, Frame, frames, Motion, motions, Twist, twistOf } from '../../state/body'
import { jointSlots } from '../../state/joint'
import { world } from '../../state/world'
import { Context } from '../context'
import { collect } from '../tasks'

/** An awake body that contacts or joints act on. */
@unmanaged
export class SolverBody {
  /** What gravity and forces add to the velocity in a substep, and the factor that damping leaves of it. */
  velocityGain!: Twist
  damping!: Twist
  motion!: Motion
  /** The two fields after these are used only if it has contacts. */
  hasContacts!: bool
  hasJoints!: bool
  protected padding!: i64
  /**
   * What the impulses of all its contacts add to the velocity in a substep. Adding it again warm-starts them all at
   * once, with no pass over the contacts. It is kept up to date by counting how they change the velocity.
   */
  warmStart!: Twist
  /** The velocity when that count last began. */
  countedFrom!: Twist
}

/** The bodies that were awake when the substeps began, ascending. */
export const steppedBodies = stepScratch<Values<i32>>()
export const solverBodies = scratch<List<SolverBody>>()
/** The solver bodies that have both contacts and joints. */
export const sharedBodies = scratch<Values<SolverBody>>()

export function prepareBodies(): void {
  solverBodies.clear()
  collect<List<SolverBody>>(makeSolverBodies, awakeBodies.listInto(steppedBodies), solverBodies)
  sharedBodies.clear()
  if (hasAnyJoint()) collect<Values<SolverBody>>(findSharedBodies, solverBodies.length, sharedBodies)
}

function hasAnyJoint(): bool {
  return jointSlots.end > 1
}

/** A task over `steppedBodies`. A body with no contact or joint takes all its substeps here. */
function makeSolverBodies(context: Context, start: i32, end: i32, results: List<SolverBody>): void {
  const gravity = twistOf(world.gravityX, world.gravityY, 0)
  const time = context.substepTime
  for (let i = start; i < end; i++) {
    const slot = steppedBodies.at(i)
    const body = bodies.at(slot)
    const motion = motions.at(slot)
    let velocityGain = zero()
    let damping = splat(1)
    if (body.isDynamic) {
      let acceleration = mul(gravity, splat(body.gravityScale))
      if (body.mayHaveLoads) {
        acceleration = withForces(acceleration, body, frames.at(slot))
        damping = dampingOf(body, time)
      }
      velocityGain = mul(acceleration, time)
    }
    if (body.solidContacts === 0 && !body.isJointed) {
      if (CHECKED)
        assert(!v128.any_true(f32x4.abs(motion.displacement)), 'a body with no contact was warm-started')
      integrateFreeBody(context, motion, velocityGain, damping)
      continue
    }
    const result = results.add()
    result.velocityGain = velocityGain
    result.damping = damping
    result.motion = motion
    result.hasContacts = body.solidContacts > 0
    result.hasJoints = body.isJointed
    // `prepareContacts` has summed it there.
    result.warmStart = motion.displacement
    result.countedFrom = motion.velocity
    motion.displacement = zero()
  }
}

/** A task over `solverBodies`. */
function findSharedBodies(_context: Context, start: i32, end: i32, results: Values<SolverBody>): void {
  for (let i = start; i < end; i++) {
    const body = solverBodies.at(i)
    if (body.hasJoints && body.hasContacts) results.push(body)
  }
}

// @inline
function withForces(acceleration: Twist, body: Body, frame: Frame): Twist {
  if (body.forceX === 0 && body.forceY === 0 && body.torque === 0) return acceleration
  const response = twistOf(frame.inverseMass, frame.inverseMass, frame.inverseInertia)
  return add(acceleration, mul(twistOf(body.forceX, body.forceY, body.torque), response))
}

// @inline
function dampingOf(body: Body, time: Wide): Twist {
  const drag = twistOf(body.linearDamping, body.linearDamping, body.angularDamping)
  return f32x4.div(splat(1), add(splat(1), mul(drag, time)))
}

// @inline
function accelerate(velocity: Twist, gain: Twist, damping: Twist, limit: Twist): Twist {
  return within(add(mul(velocity, damping), gain), limit)
}

// @inline
function integrateFreeBody(context: Context, motion: Motion, gain: Twist, damping: Twist): void {
  const limit = context.speedLimit
  const time = context.substepTime
  let velocity = motion.velocity
  let displacement = zero()
  for (let substep = world.substeps; substep > 0; substep--) {
    velocity = accelerate(velocity, gain, damping, limit)
    displacement = add(displacement, mul(velocity, time))
  }
  motion.velocity = velocity
  motion.displacement = displacement
}

/** A task over `solverBodies`. Applies gravity, forces and damping, and warm-starts the contacts. */
export function integrateVelocities(context: Context, start: i32, end: i32): void {
  const limit = context.speedLimit
  for (let i = start; i < end; i++) {
    const body = solverBodies.at(i)
    const motion = body.motion
    const velocity = motion.velocity
    let next = accelerate(velocity, body.velocityGain, body.damping, limit)
    if (body.hasContacts) {
      const warmStart = add(body.warmStart, sub(velocity, body.countedFrom))
      next = add(next, warmStart)
      body.warmStart = warmStart
      body.countedFrom = next
    }
    motion.velocity = next
  }
}

/** A task over `solverBodies`. */
export function integratePositions(context: Context, start: i32, end: i32): void {
  const time = context.substepTime
  for (let i = start; i < end; i++) {
    const motion = solverBodies.at(i).motion
    motion.displacement = add(motion.displacement, mul(motion.velocity, time))
  }
}

/**
 * A task over `sharedBodies`, before joints are solved. Joints warm-start themselves, as their levers turn, so what
 * they do to a velocity must not be counted in `warmStart`.
 */
export function pauseCounting(_context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const body = sharedBodies.at(i)
    body.warmStart = add(body.warmStart, sub(body.motion.velocity, body.countedFrom))
  }
}

/** A task over `sharedBodies`, after joints are solved. */
export function resumeCounting(_context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const body = sharedBodies.at(i)
    body.countedFrom = body.motion.velocity
  }
}

/** For a change of a solver body's velocity that its contacts are not to make again in the next substep. */
export function leaveOutOfWarmStart(motion: Motion, change: Twist): void {
  // The solver bodies are in the order of their motions' addresses.
  let low = 0
  for (let count = solverBodies.length; count > 1; count -= count >> 1) {
    const probe = low + (count >> 1)
    if (changetype<usize>(solverBodies.at(probe).motion) <= changetype<usize>(motion)) low = probe
  }
  const body = solverBodies.at(low)
  if (CHECKED) assert(body.motion === motion, 'a body with constraints is not a solver body')
  body.countedFrom = add(body.countedFrom, change)
}
