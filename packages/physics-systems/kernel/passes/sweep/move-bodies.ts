// Moves each stepped body by what the solver found. It does what `displaceBody` and `isFast` do, for four bodies at once.

import { writeFourRows } from '../../columns/rows'
import { tolerances } from '../../geometry/tolerances'
import { setCosSin, wrapAngles } from '../../maths/angle'
import {
  add,
  choose,
  lane0,
  lane1,
  lane2,
  lane3,
  mul,
  onlyWhere,
  rotatedX,
  rotatedY,
  splat,
  sub,
  wideDot,
  zero,
} from '../../maths/lanes'
import { column0, column1, column2, column3 } from '../../maths/transpose'
import { BATCH } from '../../memory/batch'
import { CHECKED } from '../../memory/declare'
import { List } from '../../memory/list'
import { angularOf, Body, bodies, Motion, motions } from '../../state/body'
import { world } from '../../state/world'
import { BodyBlock } from '../body-block'
import { Context } from '../context'
import { LANES } from '../schedule'
import { slice } from '../slice'
import { pressedBodies } from '../solve/finish-contacts'
import { steppedBodies } from '../solve/integrate'
import { addChange, BodyChange, ChangeKind, renewBoxes } from './body-changes'
import { isFast, travelOf } from './displace'
import { areFarWithinCaps, capMotion, isWithinCaps } from './speed-cap'

/** A task over `steppedBodies`. It finishes those that need no sweep. */
export function moveSteppedBodies(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  for (let first = start; first < end; first += BATCH * LANES) {
    const count = min(BATCH * LANES, end - first)
    moveBatch(context, first, first + count, changes)
    finishOrLeave(first, count, findSwept(context, first, count), changes)
  }
}

// @inline
function moveBatch(context: Context, start: i32, end: i32, changes: List<BodyChange>): void {
  const blocks = context.bodyBlocks
  const blockCount = (end - start + LANES - 1) / LANES
  for (let i = 0; i < blockCount; i++) blocks.at(i).bind(steppedBodies, start + i * LANES, end - 1)
  for (let i = 0; i < blockCount; i++) {
    const first = start + i * LANES
    if (!isUneventful(context, blocks.at(i))) closeMotions(first, min(first + LANES, end), changes)
  }
  if (world.allowsSleep) for (let i = start; i < end; i++) timeRest(steppedBodies.at(i))
  for (let i = 0; i < blockCount; i++) gatherMoves(blocks.at(i))
  for (let i = 0; i < blockCount; i++) if (turns(blocks.at(i))) setCosSin(blocks.at(i), blocks.at(i).angle)
  for (let i = 0; i < blockCount; i++) storePoses(blocks.at(i))
  for (let i = 0; i < blockCount; i++) publish(blocks.at(i))
}

/** A bit for each body of the batch that needs a sweep. Idle lanes may have bits too. */
// @inline
function findSwept(context: Context, first: i32, count: i32): u64 {
  let swept: u64 = 0
  for (let i = 0; i * LANES < count; i++) swept |= u64(context.bodyBlocks.at(i).fastLanes) << (i * LANES)
  for (let i = 0; CHECKED && i < count; i++) {
    const slot = steppedBodies.at(first + i)
    assert(bodies.edited.has(slot), 'a stepped body is not noted as edited')
    assert(
      isFast(bodies.at(slot), motions.at(slot).displacement) === bool((swept >> i) & 1),
      'a body is fast only alone, or only with others',
    )
  }
  if (pressedBodies.isEmpty) return swept
  for (let i = 0; i < count; i++) swept |= u64(pressedBodies.has(steppedBodies.at(first + i))) << i
  return swept
}

/** Whether four bodies have no need of `closeMotions`. */
// @inline
function isUneventful(context: Context, block: BodyBlock): bool {
  const first = v128.or(block.body0.passingRow, block.body1.passingRow)
  if (v128.any_true(v128.or(first, v128.or(block.body2.passingRow, block.body3.passingRow)))) return false
  return areFarWithinCaps(context, block)
}

/** Caps what the solver has given some of `steppedBodies`, and uses up their forces and `dropTime`. */
function closeMotions(start: i32, end: i32, changes: List<BodyChange>): void {
  for (let i = start; i < end; i++) {
    const slot = steppedBodies.at(i)
    const body = bodies.at(slot)
    if (!isWithinCaps(motions.at(slot))) capMotion(slot, changes)
    if (slice.isLast) body.clearForces()
    if (body.dropTime > 0) body.dropTime -= slice.time
  }
}

// @inline
function timeRest(slot: i32): void {
  const body = bodies.at(slot)
  body.restTime = isAtRest(body, motions.at(slot)) && body.canSleep ? body.restTime + slice.time : 0
}

// @inline
function isAtRest(body: Body, motion: Motion): bool {
  const speed = travelOf(motion.velocity, body.reach)
  if (speed >= tolerances.sleepSpeed) return false
  // A body that is being pushed out of another moves without velocity, and must not sleep either.
  const drift = (travelOf(motion.displacement, body.reach) * 0.5) / slice.time
  return body.isDynamic
    ? drift < tolerances.sleepSpeed
    : speed + drift === 0 && angularOf(motion.velocity) === 0
}

// @inline
function gatherMoves(block: BodyBlock): void {
  const moveA = block.motion0.displacement
  const moveB = block.motion1.displacement
  const moveC = block.motion2.displacement
  const moveD = block.motion3.displacement
  const a = block.body0.angleRow
  const b = block.body1.angleRow
  const c = block.body2.angleRow
  const d = block.body3.angleRow
  const x = column0(moveA, moveB, moveC, moveD)
  const y = column1(moveA, moveB, moveC, moveD)
  const turn = column2(moveA, moveB, moveC, moveD)
  const oldAngle = column0(a, b, c, d)
  const thickness = column1(a, b, c, d)
  const swing = column3(a, b, c, d)
  const travel = add(f32x4.sqrt(wideDot(x, y, x, y)), mul(f32x4.abs(turn), swing))
  block.fastLanes = i32x4.bitmask(f32x4.gt(travel, mul(thickness, splat(0.5))))
  block.moveX = x
  block.moveY = y
  block.turn = turn
  block.angle = choose(f32x4.ne(turn, zero()), wrapAngles(add(oldAngle, turn)), oldAngle)
}

// @inline
function turns(block: BodyBlock): bool {
  return i32x4.bitmask(f32x4.ne(block.turn, zero())) !== 0
}

/** A body that does not turn must keep every bit, or its pose would depend on which others it was taken with. */
// @inline
function storePoses(block: BodyBlock): void {
  const a = block.frame0
  const b = block.frame1
  const c = block.frame2
  const d = block.frame3
  let x = column0(a.pose, b.pose, c.pose, d.pose)
  let y = column1(a.pose, b.pose, c.pose, d.pose)
  let cos = column2(a.pose, b.pose, c.pose, d.pose)
  let sin = column3(a.pose, b.pose, c.pose, d.pose)
  let moveX = block.moveX
  let moveY = block.moveY
  if (turns(block)) {
    // The body turns about its centre of mass, which moves its origin.
    const isTurned = f32x4.ne(block.turn, zero())
    const centerX = column2(a.massRow, b.massRow, c.massRow, d.massRow)
    const centerY = column3(a.massRow, b.massRow, c.massRow, d.massRow)
    const cosChange = sub(block.z, cos)
    const sinChange = sub(block.w, sin)
    moveX = sub(moveX, onlyWhere(isTurned, rotatedX(cosChange, sinChange, centerX, centerY)))
    moveY = sub(moveY, onlyWhere(isTurned, rotatedY(cosChange, sinChange, centerX, centerY)))
    cos = choose(isTurned, block.z, cos)
    sin = choose(isTurned, block.w, sin)
    const angle = block.angle
    block.body0.angle = lane0(angle)
    block.body1.angle = lane1(angle)
    block.body2.angle = lane2(angle)
    block.body3.angle = lane3(angle)
  }
  x = add(x, moveX)
  y = add(y, moveY)
  a.pose = column0(x, y, cos, sin)
  b.pose = column1(x, y, cos, sin)
  c.pose = column2(x, y, cos, sin)
  d.pose = column3(x, y, cos, sin)
  block.x = x
  block.y = y
}

// @inline
function publish(block: BodyBlock): void {
  const a = block.motion0.velocity
  const b = block.motion1.velocity
  const c = block.motion2.velocity
  const d = block.motion3.velocity
  const rows = i32x4(block.body0.row, block.body1.row, block.body2.row, block.body3.row)
  writeFourRows(
    rows,
    block.x,
    block.y,
    block.angle,
    column0(a, b, c, d),
    column1(a, b, c, d),
    column2(a, b, c, d),
  )
}

/** To go by the bits of `swept` spares a branch that is hard to predict. */
function finishOrLeave(first: i32, count: i32, swept: u64, changes: List<BodyChange>): void {
  const all = u64.MAX_VALUE >> (64 - count)
  for (let bits = all & swept; bits !== 0; bits &= bits - 1)
    addChange(changes, ChangeKind.NeedsSweep, steppedBodies.at(first + i32(ctz(bits))))
  for (let bits = all & ~swept; bits !== 0; bits &= bits - 1)
    renewBoxes(steppedBodies.at(first + i32(ctz(bits))), changes)
}
