import { tolerances } from '../../geometry/tolerances'
import { add, lane0, sub } from '../../maths/lanes'
import { shiftedToLane } from '../../maths/transpose'
import { dot, vec2 } from '../../maths/vec2'
import { scratch } from '../../memory/declare'
import { List } from '../../memory/list'
import { angularOf, bodies, twistOf } from '../../state/body'
import { Contact } from '../../state/contact'
import { world } from '../../state/world'
import { LANES, scheduledContact } from '../schedule'
import { ContactBlock, contactBlocks, Impact, impacts } from './contact-block'

/** Enough for a box that lands flat, even across tiles, to leave without spin. */
const MAX_ROUNDS = 16
/** A point is left alone once it is within this share of its speed. */
const PRECISION: f32 = 1e-4
/** Points are solved in turn, which can leave one parting at up to this share of the speed that it came with. */
const RECOIL: f32 = 0.25

/** A point of a contact whose bodies are to part there. */
@unmanaged
class Bounce {
  contact!: Contact
  /** The contact's block, shifted so that the contact is in lane 0. */
  lane!: ContactBlock
  armA!: f32
  armB!: f32
  mass!: f32
  speed!: f32
  impulse!: f32
}

const bounces = scratch<List<Bounce>>()

/**
 * The substeps bring every impact to a stop. This then makes the bouncy ones part, at a share of the speed that they
 * came with. Impacts are few and may share bodies, so it is not a task.
 */
export function applyRestitution(): void {
  bounces.clear()
  for (let i = 0; i < impacts.length; i++) {
    const impact = impacts.at(i)
    const contact = scheduledContact(impact.entry)
    // With no impulse, the bodies were still apart when the step ended.
    if (contact.stepImpulse > 0 && contact.restitution > 0) planBounce(contact, impact)
  }
  solveBounces()
}

/** Notes how fast each point of a contact should open, now that the substeps have stopped it. */
function planBounce(contact: Contact, impact: Impact): void {
  const lane = shiftedToLane(contactBlocks.at(impact.entry / LANES), impact.entry % LANES)
  const normal = vec2(lane0(lane.normalX), lane0(lane.normalY))
  const pull = dot(world.gravity, normal) * (gravityScaleOf(contact.bodyA) - gravityScaleOf(contact.bodyB))
  const first = leavingSpeed(
    contact,
    impact.firstSpeed,
    pull,
    lane0(lane.firstStartGap),
    lane0(lane.firstGap),
  )
  addPoint(contact, lane, lane0(lane.firstArmA), lane0(lane.firstArmB), lane0(lane.firstMass), first)
  if (contact.pointCount < 2) return
  const second = leavingSpeed(
    contact,
    impact.secondSpeed,
    pull,
    lane0(lane.secondStartGap),
    lane0(lane.secondGap),
  )
  addPoint(contact, lane, lane0(lane.secondArmA), lane0(lane.secondArmB), lane0(lane.secondMass), second)
}

/** Solves the planned points together. One after another, a body that lands on several would gain speed and spin. */
function solveBounces(): void {
  for (let round = 0, isChanging = true; round < MAX_ROUNDS && isChanging; round++) {
    isChanging = false
    for (let i = 0; i < bounces.length; i++) if (solveBounce(bounces.at(i))) isChanging = true
  }
  for (let i = 0; i < bounces.length; i++) {
    const contact = bounces.at(i).contact
    // The bodies are parting, so the impulses that stopped them are no guess for the next step.
    contact.impulseRow = f32x4(0, 0, 0, contact.stepImpulse + bounces.at(i).impulse)
  }
}

function addPoint(contact: Contact, lane: ContactBlock, armA: f32, armB: f32, mass: f32, speed: f32): void {
  if (!(speed > 0)) return
  const bounce = bounces.add()
  bounce.contact = contact
  bounce.lane = lane
  bounce.armA = armA
  bounce.armB = armB
  bounce.mass = mass
  bounce.speed = speed
  bounce.impulse = 0
}

function gravityScaleOf(slot: i32): f32 {
  return bodies.at(slot).isDynamic ? bodies.at(slot).gravityScale : 0
}

/**
 * The speed at which a point should leave, or 0. Gravity, which closes the gap at `pull`, does work between the
 * gap at which the step began and the one at which it ended; counting that keeps a ball's energy exact.
 */
function leavingSpeed(contact: Contact, closing: f32, pull: f32, startGap: f32, endGap: f32): f32 {
  if (closing <= world.restitutionThreshold || closing <= abs(pull) * world.dt) return 0
  if (endGap > tolerances.slop + closing * world.dt * RECOIL) return 0
  // The integrator's velocity trails the true one by half a substep.
  const lag = pull * world.substepTime * 0.5
  const arriving = closing + lag
  const atSurfaceSquared = arriving * arriving + pull * 2 * startGap
  const leavingSquared = contact.restitution * contact.restitution * atSurfaceSquared - pull * 2 * endGap
  // Deep overlap would otherwise add more speed than the impact had.
  const most = abs(arriving) * 1.05 * max<f32>(contact.restitution, 1)
  return leavingSquared > 0 ? max<f32>(min(sqrt(leavingSquared), most) + lag, 0) : 0
}

/** Pushes one point toward its speed. Its total impulse never pulls. Returns whether that changed anything. */
function solveBounce(bounce: Bounce): bool {
  const lane = bounce.lane
  const normalX = lane0(lane.normalX)
  const normalY = lane0(lane.normalY)
  const a = lane.a0
  const b = lane.b0
  const opening =
    dot(sub(b.velocity, a.velocity), vec2(normalX, normalY)) +
    angularOf(b.velocity) * bounce.armB -
    angularOf(a.velocity) * bounce.armA
  // What stopped the point can be taken back too, or one that other impacts have opened would add energy.
  const given = bounce.contact.stepImpulse / f32(bounce.contact.pointCount) + bounce.impulse
  const impulse = max(bounce.mass * (bounce.speed - opening), -given)
  if (abs(impulse) <= bounce.mass * bounce.speed * PRECISION) return false
  bounce.impulse += impulse
  const onA = impulse * lane0(lane.inverseMassA)
  const onB = impulse * lane0(lane.inverseMassB)
  const turnA = impulse * bounce.armA * lane0(lane.inverseInertiaA)
  const turnB = impulse * bounce.armB * lane0(lane.inverseInertiaB)
  a.velocity = sub(a.velocity, twistOf(normalX * onA, normalY * onA, turnA))
  b.velocity = add(b.velocity, twistOf(normalX * onB, normalY * onB, turnB))
  return true
}
