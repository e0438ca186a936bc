import { angularOf, bodies, Motion, twistOf } from '../bodies/body'
import { Contact } from '../contacts/contact'
import { add, lane0, sub } from '../math/lanes'
import { shiftedToLane } from '../math/transpose'
import { dot, Vec2, vec2, xOf, yOf } from '../math/vec2'
import { world } from '../world/world'
import { ContactBlock, contactBlocks, Impact } from './contact-block'

/** Enough for a box that lands flat to leave without spin. */
const TWO_POINT_ROUNDS = 6
/** Two points are solved in turn, which can leave one parting at up to this share of the speed that it came with. */
const RECOIL: f32 = 0.1

/** Sends the bodies of a contact apart again, after the substeps have stopped them. */
export function bounce(contact: Contact, impact: Impact): void {
  const lane = shiftedToLane(contactBlocks.at(impact.seat >> 2), impact.seat & 3)
  const normal = vec2(lane0(lane.normalX), lane0(lane.normalY))
  const pull = dot(world.gravity, normal) * (weightOf(contact.bodyA) - weightOf(contact.bodyB))
  const firstTarget = leavingSpeed(
    contact,
    impact.firstSpeed,
    pull,
    lane0(lane.firstStartGap),
    lane0(lane.firstGap),
  )
  let secondTarget: f32 = 0
  if (contact.pointCount === 2) {
    secondTarget = leavingSpeed(
      contact,
      impact.secondSpeed,
      pull,
      lane0(lane.secondStartGap),
      lane0(lane.secondGap),
    )
  }
  if (firstTarget === 0 && secondTarget === 0) return

  let first: f32 = 0
  let second: f32 = 0
  for (let round = firstTarget > 0 && secondTarget > 0 ? TWO_POINT_ROUNDS : 1; round > 0; round--) {
    if (firstTarget > 0) {
      first += drive(
        lane,
        normal,
        lane0(lane.firstArmA),
        lane0(lane.firstArmB),
        lane0(lane.firstMass),
        firstTarget,
        first,
      )
    }
    if (secondTarget > 0) {
      second += drive(
        lane,
        normal,
        lane0(lane.secondArmA),
        lane0(lane.secondArmB),
        lane0(lane.secondMass),
        secondTarget,
        second,
      )
    }
  }
  // The bodies are parting, so the impulses that stopped them are no guess for the next step.
  contact.impulseRow = f32x4(0, 0, 0, contact.stepImpulse + first + second)
}

function weightOf(slot: i32): f32 {
  return bodies.at(slot).isDynamic ? bodies.at(slot).gravityScale : 0
}

/**
 * The speed at which a point should leave, or 0. Gravity, which closes the gap at `pull`, does work between the
 * gap at which the step began and the one at which it ended; counting that keeps a ball's energy exact.
 */
function leavingSpeed(contact: Contact, closing: f32, pull: f32, startGap: f32, endGap: f32): f32 {
  if (closing <= world.restitutionThreshold || closing <= abs(pull) * world.dt) return 0
  if (endGap > world.slop + closing * world.dt * RECOIL) return 0
  // The integrator's velocity trails the true one by half a substep.
  const lag = pull * world.substepTime * 0.5
  const arriving = closing + lag
  const atSurfaceSquared = arriving * arriving + pull * 2 * startGap
  const leavingSquared = contact.restitution * contact.restitution * atSurfaceSquared - pull * 2 * endGap
  // Deep overlap would otherwise add more speed than the impact had.
  const most = abs(arriving) * 1.05 * max<f32>(contact.restitution, 1)
  return leavingSquared > 0 ? max<f32>(min(sqrt(leavingSquared), most) + lag, 0) : 0
}

/** Pushes one point toward an opening speed, never pulling in all, and returns the impulse. */
function drive(
  lane: ContactBlock,
  normal: Vec2,
  armA: f32,
  armB: f32,
  mass: f32,
  target: f32,
  soFar: f32,
): f32 {
  const a: Motion = lane.a0
  const b: Motion = lane.b0
  const opening =
    dot(sub(b.velocity, a.velocity), normal) + angularOf(b.velocity) * armB - angularOf(a.velocity) * armA
  const impulse = max(mass * (target - opening), -soFar)
  const onA = impulse * lane0(lane.inverseMassA)
  const onB = impulse * lane0(lane.inverseMassB)
  a.velocity = sub(
    a.velocity,
    twistOf(xOf(normal) * onA, yOf(normal) * onA, impulse * armA * lane0(lane.inverseInertiaA)),
  )
  b.velocity = add(
    b.velocity,
    twistOf(xOf(normal) * onB, yOf(normal) * onB, impulse * armB * lane0(lane.inverseInertiaB)),
  )
  return impulse
}
