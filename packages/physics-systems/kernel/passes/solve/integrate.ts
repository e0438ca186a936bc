import { tolerances } from '../../geometry/tolerances'
import { PI } from '../../maths/angle'
import { add, mul, splat, sub, within, zero } from '../../maths/lanes'
import { scratch, stepScratch } from '../../memory/declare'
import { List, Values } from '../../memory/list'
import { awakeBodies, Body, bodies, Frame, frames, Motion, motions, Twist, twistOf } from '../../state/body'
import { world } from '../../state/world'

/** An awake body that joints act on. */
@unmanaged
class Mover {
  /** What gravity and forces add to the velocity in a substep, and the factor that damping leaves of it. */
  boost!: Twist
  damping!: Twist
  motion!: Motion
  protected padding0!: i32
  protected padding1!: i64
}

/** One that contacts act on. */
@unmanaged
class Supported extends Mover {
  /**
   * What the contacts' accumulated impulses add to the velocity. Adding it again warm-starts every contact of
   * the body at once, with no pass over the contacts.
   */
  support!: Twist
  /** The velocity when the contacts last took over. */
  handedOver!: Twist
}

/** The bodies that were awake when the substeps began, ascending. */
export const steppedBodies = stepScratch<Values<i32>>()
const onlyJointed = scratch<List<Mover>>()
const supported = scratch<List<Supported>>()
/** Indices into `supported`. */
const alsoJointed = scratch<Values<i32>>()
const loner = scratch<Mover>()

/** Radians. Beyond half a turn a step, even the direction of a spin is lost on screen. */
export const MAX_TURN: f32 = PI * 0.99

/** A body that nothing acts on takes all its substeps here. */
export function prepareBodies(): void {
  const count = awakeBodies.listInto(steppedBodies)
  const limit = speedLimit()
  const time = splat(world.substepTime)
  onlyJointed.clear()
  supported.clear()
  alsoJointed.clear()
  for (let i = 0; i < count; i++) {
    const slot = steppedBodies.at(i)
    const body = bodies.at(slot)
    const motion = motions.at(slot)
    const mover =
      body.solidContacts > 0 ? addSupported(body, motion) : body.isJointed ? onlyJointed.add() : loner
    mover.motion = motion
    findDrive(mover, body, frames.at(slot))
    if (mover !== loner) continue
    let velocity = motion.velocity
    let displacement = zero()
    for (let substep = world.substeps; substep > 0; substep--) {
      velocity = accelerate(loner, velocity, limit)
      displacement = add(displacement, mul(velocity, time))
    }
    motion.velocity = velocity
    motion.displacement = displacement
  }
}

// @inline
function addSupported(body: Body, motion: Motion): Mover {
  if (body.isJointed) alsoJointed.push(supported.length)
  const mover = supported.add()
  mover.support = motion.displacement
  mover.handedOver = motion.velocity
  motion.displacement = zero()
  return mover
}

// @inline
function findDrive(mover: Mover, body: Body, frame: Frame): void {
  mover.boost = zero()
  mover.damping = splat(1)
  if (!body.isDynamic) return
  const time = splat(world.substepTime)
  let acceleration = mul(twistOf(world.gravityX, world.gravityY, 0), splat(body.gravityScale))
  if (body.forceX !== 0 || body.forceY !== 0 || body.torque !== 0) {
    const response = twistOf(frame.inverseMass, frame.inverseMass, frame.inverseInertia)
    acceleration = add(acceleration, mul(twistOf(body.forceX, body.forceY, body.torque), response))
  }
  mover.boost = mul(acceleration, time)
  if (body.linearDamping + body.angularDamping === 0) return
  const drag = twistOf(body.linearDamping, body.linearDamping, body.angularDamping)
  mover.damping = f32x4.div(splat(1), add(splat(1), mul(drag, time)))
}

/** A loose bound for each axis, which keeps the substeps finite. The exact cap is applied once, after them. */
export function speedLimit(): Twist {
  return twistOf(tolerances.maxSpeed * 1.001, tolerances.maxSpeed * 1.001, MAX_TURN / world.dt)
}

function accelerate(mover: Mover, velocity: Twist, limit: Twist): Twist {
  return within(add(mul(velocity, mover.damping), mover.boost), limit)
}

export function integrateVelocities(): void {
  const limit = speedLimit()
  for (let i = 0, count = onlyJointed.length; i < count; i++) {
    const mover = onlyJointed.at(i)
    mover.motion.velocity = accelerate(mover, mover.motion.velocity, limit)
  }
  for (let i = 0, count = supported.length; i < count; i++) {
    const mover = supported.at(i)
    const velocity = mover.motion.velocity
    const support = add(mover.support, sub(velocity, mover.handedOver))
    const next = add(accelerate(mover, velocity, limit), support)
    mover.support = support
    mover.handedOver = next
    mover.motion.velocity = next
  }
}

export function integratePositions(): void {
  const time = splat(world.substepTime)
  for (let i = 0, count = onlyJointed.length; i < count; i++) advance(onlyJointed.at(i).motion, time)
  for (let i = 0, count = supported.length; i < count; i++) advance(supported.at(i).motion, time)
}

function advance(motion: Motion, time: v128): void {
  motion.displacement = add(motion.displacement, mul(motion.velocity, time))
}

/** Joints warm-start themselves, as their arms turn. These two keep their impulses out of `support`. */
export function handOverToJoints(): void {
  for (let i = 0, count = alsoJointed.length; i < count; i++) {
    const mover = supported.at(alsoJointed.at(i))
    mover.support = add(mover.support, sub(mover.motion.velocity, mover.handedOver))
  }
}

export function handOverToContacts(): void {
  for (let i = 0, count = alsoJointed.length; i < count; i++) {
    const mover = supported.at(alsoJointed.at(i))
    mover.handedOver = mover.motion.velocity
  }
}
