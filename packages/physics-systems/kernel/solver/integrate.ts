import { awakeBodies, bodies, frames, Motion, motions, Twist, twistOf } from '../bodies/body'
import { PI } from '../math/angle'
import { add, mul, splat, sub, within, zero } from '../math/lanes'
import { LIST_SIZE, List, Values } from '../memory/list'
import { world } from '../world/world'

/** What a step keeps for an awake body. */
@unmanaged
class Mover {
  /** What gravity and forces add to the velocity in a substep, and the factor that damping leaves of it. */
  boost!: Twist
  damping!: Twist
  /**
   * What the contacts' accumulated impulses add to the velocity. Adding it again warm-starts every contact of
   * the body at once, with no pass over the contacts.
   */
  support!: Twist
  /** The velocity when the contacts last took over. */
  handedOver!: Twist
}

/** The bodies that were awake when the substeps began, ascending. */
export const steppedBodies = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))
const movers = changetype<List<Mover>>(memory.data(LIST_SIZE, 16))
/** Indices into both lists. */
const jointedMovers = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))

/** Radians. Beyond half a turn a step, even the direction of a spin is lost on screen. */
export const MAX_TURN: f32 = PI * 0.99

export function prepareBodies(): void {
  const count = awakeBodies.listInto(steppedBodies)
  const time = world.substepTime
  movers.resize(count)
  jointedMovers.clear()
  for (let i = 0; i < count; i++) {
    const slot = steppedBodies.at(i)
    const body = bodies.at(slot)
    const frame = frames.at(slot)
    const motion = motions.at(slot)
    const mover = movers.at(i)
    mover.support = motion.displacement
    mover.handedOver = motion.velocity
    motion.displacement = zero()
    if (body.isJointed) jointedMovers.push(i)
    if (!body.isDynamic) {
      mover.boost = zero()
      mover.damping = splat(1)
      continue
    }
    const gravity = mul(twistOf(world.gravityX, world.gravityY, 0), splat(body.gravityScale))
    const response = twistOf(frame.inverseMass, frame.inverseMass, frame.inverseInertia)
    const drag = twistOf(body.linearDamping, body.linearDamping, body.angularDamping)
    mover.boost = mul(
      add(gravity, mul(twistOf(body.forceX, body.forceY, body.torque), response)),
      splat(time),
    )
    mover.damping = f32x4.div(splat(1), add(splat(1), mul(drag, splat(time))))
  }
}

export function integrateVelocities(): void {
  // A loose bound for each axis keeps the substeps finite. The exact cap is applied once, after them.
  const limit = twistOf(world.maxSpeed * 1.001, world.maxSpeed * 1.001, MAX_TURN / world.dt)
  for (let i = 0, count = movers.length; i < count; i++) {
    const mover = movers.at(i)
    const motion = motionOf(i)
    const velocity = motion.velocity
    const support = add(mover.support, sub(velocity, mover.handedOver))
    const next = add(within(add(mul(velocity, mover.damping), mover.boost), limit), support)
    mover.support = support
    mover.handedOver = next
    motion.velocity = next
  }
}

export function integratePositions(): void {
  const time = splat(world.substepTime)
  for (let i = 0, count = movers.length; i < count; i++) {
    const motion = motionOf(i)
    motion.displacement = add(motion.displacement, mul(motion.velocity, time))
  }
}

/** Joints warm-start themselves, as their arms turn. These two keep their impulses out of `support`. */
export function handOverToJoints(): void {
  for (let i = 0; i < jointedMovers.length; i++) {
    const mover = movers.at(jointedMovers.at(i))
    mover.support = add(mover.support, sub(motionOf(jointedMovers.at(i)).velocity, mover.handedOver))
  }
}

export function handOverToContacts(): void {
  for (let i = 0; i < jointedMovers.length; i++) {
    movers.at(jointedMovers.at(i)).handedOver = motionOf(jointedMovers.at(i)).velocity
  }
}

function motionOf(index: i32): Motion {
  return motions.at(steppedBodies.at(index))
}
