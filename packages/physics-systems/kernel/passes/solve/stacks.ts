// A soft contact gives a little under a tilt, so a column of boxes is a springy rod, and buckles once it is about 14
// high. Stiffer springs would make wide piles shake. But a spring is as stiff as what it holds is massive, and a box
// deep in a column cannot really turn without its load. So for one step such a box gets the inertia of that load, and
// the faces that it lies on get a row of their own, against rocking.

import {
  add,
  greater,
  isPositive,
  lane0,
  lesser,
  Mask,
  mul,
  negate,
  onlyWhere,
  reciprocalOrZero,
  splat,
  sub,
  Wide,
  wideDot,
  withFlag,
  withLane,
  zero,
} from '../../maths/lanes'
import { BitSet } from '../../memory/bit-set'
import { scratch } from '../../memory/declare'
import { itemOf } from '../../memory/graph'
import { List, Values } from '../../memory/list'
import { angularOf, frames, motions, twistOf } from '../../state/body'
import { contactGraph, contacts } from '../../state/contact'
import { world } from '../../state/world'
import { Context, mainContext } from '../context'
import { entryOfContact, LANES, scheduledContact } from '../schedule'
import { VELOCITY } from './body-lanes'
import { blockOf, ContactBlock, contactBlocks, laneOf } from './contact-block'
import { applyContactImpulses } from './solve-contacts'

/** A body is left as it is until it bears this many times its own weight. */
const LEAST_LOAD: f32 = 3
/** Inertia for each further weight of load, in the body's own. It is above 1 since the load is not at its centre. */
const INERTIA_PER_LOAD: f32 = 4
const MAX_INERTIA_FACTOR: f32 = 256
/** The cosine of the greatest slope that a face of a stack has: about 10°. */
const LEVEL: f32 = 0.985
/** Radians a second. To add inertia to a body that turns faster would add energy. */
const MAX_SPIN: f32 = 0.25

@unmanaged
class LoadedBody {
  slot!: i32
  ownInverseInertia!: f32
}

/** The rows against rocking of one block. The mass is 0 in a lane with none. */
@unmanaged
class RockingRows {
  mass!: Wide
  block!: ContactBlock
  protected padding0!: i32
  protected padding1!: i64
}

const loadedBodies = scratch<List<LoadedBody>>()
const isLoaded = scratch<BitSet>()
/** Indices into `contactBlocks`, of those with a loaded body. */
const changedBlocks = scratch<BitSet>()
const listed = scratch<Values<i32>>()
const rockingRows = scratch<List<RockingRows>>()

/** A bit for each lane in which one dynamic body lies squarely on another, under load. Bricks in a wall do not. */
// @inline
export function findStackedLanes(context: Context, block: ContactBlock): i32 {
  const isSquare = v128.or(
    isBetween(block.firstArmA, block.secondArmA),
    isBetween(block.firstArmB, block.secondArmB),
  )
  const speed = mul(
    add(block.firstImpulse, block.secondImpulse),
    greater(block.inverseMassA, block.inverseMassB),
  )
  const isHeavy = f32x4.gt(speed, splat(context.fallSpeed * LEAST_LOAD))
  const pull = f32x4.abs(wideDot(block.normalX, block.normalY, splat(world.gravityX), splat(world.gravityY)))
  const isLevel = f32x4.gt(mul(pull, context.substepTime), splat(context.fallSpeed * LEVEL))
  return i32x4.bitmask(
    v128.and(v128.and(isSquare, isHeavy), v128.and(isLevel, isPositive(block.inverseMassA))),
  )
}

/** Whether a body's centre is well between two points, given their arms. */
// @inline
function isBetween(first: Wide, second: Wide): Mask {
  const span = sub(first, second)
  return f32x4.lt(mul(first, second), mul(mul(span, span), splat(-0.1)))
}

/** Call it once the contacts are prepared, and before the joints and bodies are. */
export function stiffenStacks(): void {
  loadedBodies.clear()
  isLoaded.clear()
  changedBlocks.clear()
  rockingRows.clear()
  if (mainContext.fallSpeed === 0) return
  for (let i = 0; i < contactBlocks.length; i++) {
    for (let lanes = contactBlocks.at(i).stackedLanes; lanes !== 0; lanes &= lanes - 1)
      loadBodies(i * LANES + ctz(lanes))
  }
  for (let i = 0; i < loadedBodies.length; i++) passOnInertia(loadedBodies.at(i))
  for (let i = 0, count = changedBlocks.listInto(listed); i < count; i++) addRockingRows(listed.at(i))
}

/** Gives the bodies their own inertia back. */
export function releaseStacks(): void {
  for (let i = loadedBodies.length - 1; i >= 0; i--)
    frames.at(loadedBodies.at(i).slot).inverseInertia = loadedBodies.at(i).ownInverseInertia
}

function loadBodies(entry: i32): void {
  const contact = scheduledContact(entry)
  const impulse = contact.firstImpulse + contact.secondImpulse
  const lane = laneOf(entry)
  if (isSquareOnA(lane)) loadBody(contact.bodyA, impulse, lane0(lane.inverseInertiaA))
  if (isSquareOnB(lane)) loadBody(contact.bodyB, impulse, lane0(lane.inverseInertiaB))
}

function isSquareOnA(lane: ContactBlock): bool {
  return (i32x4.bitmask(isBetween(lane.firstArmA, lane.secondArmA)) & 1) !== 0
}

function isSquareOnB(lane: ContactBlock): bool {
  return (i32x4.bitmask(isBetween(lane.firstArmB, lane.secondArmB)) & 1) !== 0
}

/** The greatest load on a body counts. */
function loadBody(slot: i32, impulse: f32, ownInverseInertia: f32): void {
  const frame = frames.at(slot)
  const load = (impulse * frame.inverseMass) / mainContext.fallSpeed
  const factor = min((load - LEAST_LOAD) * INERTIA_PER_LOAD + 1, MAX_INERTIA_FACTOR)
  if (!(factor > 1) || ownInverseInertia === 0 || abs(angularOf(motions.at(slot).velocity)) > MAX_SPIN) return
  frame.inverseInertia = min(frame.inverseInertia, ownInverseInertia / factor)
  if (isLoaded.has(slot)) return
  isLoaded.insert(slot)
  const loaded = loadedBodies.add()
  loaded.slot = slot
  loaded.ownInverseInertia = ownInverseInertia
}

/** Brings all that `prepareContacts` worked out from a body's inertia up to date. */
function passOnInertia(loaded: LoadedBody): void {
  const slot = loaded.slot
  const inverseInertia = frames.at(slot).inverseInertia
  const motion = motions.at(slot)
  motion.displacement = mul(motion.displacement, twistOf(1, 1, inverseInertia / loaded.ownInverseInertia))
  for (let link = contactGraph.first(slot); link !== 0; link = contactGraph.next(link)) {
    const contact = contacts.at(itemOf(link))
    if (contact.pointCount === 0) continue
    const entry = entryOfContact(itemOf(link))
    const block = blockOf(entry)
    const lane = entry % LANES
    if (contact.bodyA === slot) block.inverseInertiaA = withLane(block.inverseInertiaA, lane, inverseInertia)
    else block.inverseInertiaB = withLane(block.inverseInertiaB, lane, inverseInertia)
    changedBlocks.insert(entry / LANES)
  }
}

function addRockingRows(index: i32): void {
  const block = contactBlocks.at(index)
  block.weigh()
  if (!block.hasSecondPoint) return
  let hasRow = zero()
  for (let lane = 0; lane < LANES; lane++) {
    const contact = scheduledContact(index * LANES + lane)
    const own = laneOf(index * LANES + lane)
    const bearsA = isLoaded.has(contact.bodyA) && isSquareOnA(own)
    hasRow = withFlag(hasRow, lane, bearsA || (isLoaded.has(contact.bodyB) && isSquareOnB(own)))
  }
  if (!v128.any_true(hasRow)) return
  const armA = sub(block.firstArmA, block.secondArmA)
  const armB = sub(block.firstArmB, block.secondArmB)
  const rows = rockingRows.add()
  rows.block = block
  rows.mass = onlyWhere(hasRow, reciprocalOrZero(block.angularResponse(armA, armB, armA, armB)))
}

/** Shifts load between the two points of each face, to stop its bodies turning against each other. Neither may pull. */
export function solveRocking(isSoft: bool): void {
  const relative = mainContext.relative
  for (let i = 0; i < rockingRows.length; i++) {
    const rows = rockingRows.at(i)
    const block = rows.block
    block.measure(VELOCITY, relative)
    let speed = relative.turningAlong(
      sub(block.firstArmA, block.secondArmA),
      sub(block.firstArmB, block.secondArmB),
    )
    if (isSoft) speed = mul(add(speed, mul(block.rate, sub(block.firstGap, block.secondGap))), block.scale)
    const isClosed = f32x4.le(greater(block.firstGap, block.secondGap), zero())
    const wanted = onlyWhere(isClosed, negate(mul(rows.mass, speed)))
    const shift = lesser(greater(wanted, negate(block.firstImpulse)), block.secondImpulse)
    block.firstImpulse = add(block.firstImpulse, shift)
    block.secondImpulse = sub(block.secondImpulse, shift)
    applyContactImpulses(block, VELOCITY, shift, negate(shift), zero(), true)
  }
}
