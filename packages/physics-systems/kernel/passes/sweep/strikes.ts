// A sweep can hold a bullet back, but cannot get it out of the way of a kinematic body, which nothing holds back.
// So such a strike is foreseen, and given to the solver as a contact whose gap will close at the right moment.

import { measureGap } from '../../geometry/distance'
import { moverAt, moverSweep, obstacleSweep } from '../../geometry/time-of-impact'
import { tolerances } from '../../geometry/tolerances'
import { inflate, sweepBox } from '../../maths/box'
import { add, sub, swapHalves } from '../../maths/lanes'
import { Pose, relativePose, rotate, toLocal, toWorld, unrotate } from '../../maths/pose'
import { lowHalves } from '../../maths/transpose'
import { advance, dot, Vec2, xOf, yOf } from '../../maths/vec2'
import { BitSet } from '../../memory/bit-set'
import { scratch } from '../../memory/declare'
import { itemOf } from '../../memory/graph'
import { List, Values } from '../../memory/list'
import { angularOf, awakeBodies, bodies, bullets, frames, kinematicBodies } from '../../state/body'
import { Contact, contactGraph, contacts } from '../../state/contact'
import { closingSpeed } from '../../state/point-velocity'
import { hulls, shapes } from '../../state/shape'
import { world } from '../../state/world'
import { dropPoints } from '../../structure/contacts'
import { moveProxy } from '../../trees/trees'
import { renewManifold } from '../collide/narrow-phase'
import { updatePairs } from '../pairs/update-pairs'
import { isFast, travelOf } from './displace'
import { beginSearch, comingDisplacement, describePath, obstacles, search, sweepObstacles } from './search'

/** A kinematic shape and a bullet's, and their bodies' poses when they meet. */
@unmanaged
class Strike {
  strikerPose!: Pose
  bulletPose!: Pose
  striker!: i32
  bullet!: i32
  seconds!: f32
  protected padding!: i32
}

const strikes = scratch<List<Strike>>()
/** The solid shapes of fast kinematic bodies. */
const strikers = scratch<BitSet>()
const listedBullets = scratch<Values<i32>>()
const listedKinematics = scratch<Values<i32>>()

/** Gives contact points to each bullet that a fast kinematic body is about to hit. */
export function foreseeStrikes(): void {
  if (bullets.listInto(listedBullets) === 0) return
  findStrikers()
  if (strikers.isEmpty) return
  strikes.clear()
  for (let i = 0; i < listedBullets.length; i++) lookAhead(listedBullets.at(i))
  if (strikes.isEmpty) return
  for (let i = 0; i < strikes.length; i++) coverPath(strikes.at(i).bullet)
  if (!updatePairs()) return
  for (let i = 0; i < strikes.length; i++) aimContact(strikes.at(i))
}

function findStrikers(): void {
  strikers.clear()
  for (let i = 0, count = kinematicBodies.listInto(listedKinematics); i < count; i++) {
    const slot = listedKinematics.at(i)
    if (!awakeBodies.has(slot)) continue
    const body = bodies.at(slot)
    const displacement = comingDisplacement(slot)
    if (!isFast(body, displacement) || travelOf(displacement, body.swing) < tolerances.speculativeDistance)
      continue
    for (let shape = body.firstShape; shape !== 0; shape = shapes.at(shape).next) {
      if (shapes.at(shape).isSensor) continue
      strikers.insert(shape)
      coverPath(shape)
    }
  }
}

/** Widens a shape's box to hold all of its way through this step. */
function coverPath(shape: i32): void {
  const slot = shapes.at(shape).body
  const displacement = comingDisplacement(slot)
  const box = sweepBox(hulls.at(shape).boxAt(frames.at(slot).pose), displacement)
  moveProxy(shape, inflate(box, abs(angularOf(displacement)) * bodies.at(slot).swing))
}

/** Notes a strike if the first thing that a bullet will meet is a striker, too far off for an ordinary contact. */
function lookAhead(slot: i32): void {
  if (!beginSearch(slot, true)) return
  let strikerCount = 0
  for (let i = 0; i < obstacles.length; i++) strikerCount += i32(strikers.has(obstacles.at(i)))
  if (strikerCount === 0) return
  // Nothing can keep a slow bullet from where it all but is.
  if (!isFast(bodies.at(slot), search.translation)) keepOnlyStrikers()
  const time = sweepObstacles(false, 1)
  if (time === 1 || !strikers.has(search.obstacle)) return

  describePath(obstacleSweep, shapes.at(search.obstacle).body)
  if (
    measureGap(hulls.at(search.obstacle), moverAt(hulls.at(search.mover), 0)) < tolerances.speculativeDistance
  )
    return
  const strike = strikes.add()
  strike.strikerPose = obstacleSweep.poseAt(time)
  strike.bulletPose = moverSweep.poseAt(time)
  strike.striker = search.obstacle
  strike.bullet = search.mover
  strike.seconds = time * world.dt
}

function keepOnlyStrikers(): void {
  let count = 0
  for (let i = 0; i < obstacles.length; i++) {
    if (strikers.has(obstacles.at(i))) obstacles.set(count++, obstacles.at(i))
  }
  obstacles.resize(count)
}

/** Finds the manifold of the impact, and restates it for the bodies as they are now. The striker is body A. */
function aimContact(strike: Strike): void {
  const slot = contactOf(strike)
  if (slot === 0) return
  const contact = contacts.edit(slot)
  // The pair has parted, so what it had in the last step is no guide.
  dropPoints(contact)
  renewManifold(slot, relativePose(strike.strikerPose, strike.bulletPose))
  contact.expire()
  if (contact.pointCount === 0) return

  const pose = frames.at(contact.bodyA).pose
  const normal = rotate(strike.strikerPose, contact.normal)
  const localNormal = unrotate(pose, normal)
  contact.normalX = xOf(localNormal)
  contact.normalY = yOf(localNormal)
  contact.firstAnchors = restate(contact.firstAnchors, contact, strike, normal)
  contact.secondAnchors = restate(contact.secondAnchors, contact, strike, normal)
  // The narrow phase keeps it for this step, and no longer.
  contact.relativePose = relativePose(pose, frames.at(contact.bodyB).pose)
  contact.slack = 0
  contact.turnSlack = 0
}

function contactOf(strike: Strike): i32 {
  const body = shapes.at(strike.bullet).body
  for (let link = contactGraph.first(body); link !== 0; link = contactGraph.next(link)) {
    const contact = contacts.at(itemOf(link))
    if (contact.shapeA === strike.striker && contact.shapeB === strike.bullet) return itemOf(link)
  }
  return 0
}

/** The bullet's point keeps the lever that it will have, and the striker's stands off by what they will close. */
function restate(anchors: v128, contact: Contact, strike: Strike, normal: Vec2): v128 {
  const bullet = frames.at(contact.bodyB)
  const anchorB = swapHalves(anchors)
  const gapThen = dot(sub(toWorld(strike.bulletPose, anchorB), toWorld(strike.strikerPose, anchors)), normal)
  const onB = add(bullet.worldCenter, rotate(strike.bulletPose, sub(anchorB, bullet.localCenter)))
  const closing = closingSpeed(contact.bodyA, contact.bodyB, onB, normal)
  const onA = advance(onB, normal, -(gapThen + max<f32>(closing, 0) * strike.seconds))
  return lowHalves(toLocal(frames.at(contact.bodyA).pose, onA), toLocal(bullet.pose, onB))
}
