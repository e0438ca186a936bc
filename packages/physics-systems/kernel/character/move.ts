// A character's part in a step. It is held while the other bodies move, and then moves among them where they end up.

import { publishBody } from '../columns/rows'
import { placeBody, setVelocity } from '../edits/bodies'
import { tolerances } from '../geometry/tolerances'
import { cosSinOf, wrapAngle } from '../maths/angle'
import { add, negate, sub, zero } from '../maths/lanes'
import { poseOf, rotate, toLocal } from '../maths/pose'
import { advance, dot, lengthOf, normalize, scale, Vec2, vec2, xOf, yOf } from '../maths/vec2'
import { bodies, frames } from '../state/body'
import { velocityAt } from '../state/point-velocity'
import { shapes } from '../state/shape'
import { world } from '../state/world'
import { wakeBody } from '../structure/waking'
import { loadGround } from './bump'
import { Character, character, mover, skin } from './character'
import { gatherObstacles, hullAt } from './obstacles'
import { breakFree, findGround, fly, glide, isZero, walk } from './slide'
import { hit } from './sweep'

export function theCharacter(): Character {
  return character
}

/** The shape that a body would move with as a character, or 0. */
export function firstSolidShape(body: i32): i32 {
  let shape = bodies.at(body).firstShape
  while (shape !== 0 && shapes.at(shape).isSensor) shape = shapes.at(shape).next
  return shape
}

/** To the solver a character only rises with its ground, so it cannot ram what is beside it or under it. */
export function holdCharacter(body: i32, ground: i32): void {
  const up = upFor(body)
  const rise = dot(velocityAt(ground, frames.at(body).pose), up)
  const velocity = scale(up, rise > tolerances.sleepSpeed ? rise : 0)
  setVelocity(body, xOf(velocity), yOf(velocity), 0)
}

function upFor(body: i32): Vec2 {
  if (isZero(world.gravity)) return zero()
  return normalize(bodies.at(body).gravityScale < 0 ? world.gravity : negate(world.gravity))
}

/** Moves the body that `character` describes, and leaves what it met there. */
export function moveCharacter(): void {
  prepareMover()
  const fall = scale(world.gravity, bodies.at(character.body).gravityScale * world.dt)
  const travel = (lengthOf(mover.velocity) + lengthOf(fall)) * world.dt
  const margin = character.stepHeight + character.snapDistance + tolerances.boxMargin * 4
  gatherObstacles(lengthOf(mover.carry) + (travel * 2) / mover.minFlatness + margin)
  glide(mover.carry, character.ground, false)
  breakFree()
  if (mover.isTopDown) glide(scale(mover.velocity, world.dt), 0, true)
  else moveUnderGravity(fall)

  commitMove()
}

function commitMove(): void {
  const slot = character.body
  const body = bodies.edit(slot)
  const restTime = body.restTime
  const end = add(vec2(character.x, character.y), mover.position)
  if (!isZero(sub(end, frames.at(slot).pose))) placeBody(slot, xOf(end), yOf(end), body.angle)
  setVelocity(slot, xOf(mover.velocity), yOf(mover.velocity), 0)
  publishBody(slot)
  const speed = max(lengthOf(mover.velocity), lengthOf(mover.position) / world.dt)
  // Following the last tremors of a crate must not keep the crate awake.
  const isSettling = bodies.at(character.ground).isDynamic && speed < tolerances.sleepSpeed
  // Sleep would take its velocity, and stop the clock of a drop.
  const isBusy = (speed > 0 && !isSettling) || body.dropTime > 0
  body.restTime = isBusy ? 0 : restTime
  if (isBusy) wakeBody(slot)
}

function prepareMover(): void {
  const velocity = vec2(character.velocityX, character.velocityY)
  mover.velocity = scale(velocity, min<f32>(tolerances.maxSpeed / lengthOf(velocity), 1))
  mover.position = zero()
  mover.shape = firstSolidShape(character.body)
  mover.turn = poseOf(zero(), cosSinOf(bodies.at(character.body).angle))
  mover.up = upFor(character.body)
  mover.minFlatness = xOf(cosSinOf(character.maxSlope)) - 1e-4
  const hull = hullAt(zero())
  mover.foot = advance(hull.centroid, mover.up, hull.lowestAlong(mover.up) - dot(hull.centroid, mover.up))
  if (mover.isTopDown) character.ground = 0
  mover.carry = character.ground === 0 ? zero() : groundTravel()
  character.wall = 0
  character.wallNormalX = 0
  character.wallNormalY = 0
  character.ceiling = 0
  character.groundNormalX = 0
  character.groundNormalY = 0
}

/** How far the point of the ground under the character's foot has gone in this tick. */
function groundTravel(): Vec2 {
  const now = frames.at(character.ground).pose
  const before = poseOf(
    vec2(character.groundX, character.groundY),
    cosSinOf(wrapAngle(character.groundAngle)),
  )
  const local = toLocal(before, add(vec2(character.x, character.y), mover.foot))
  const travel = add(sub(now, before), sub(rotate(now, local), rotate(before, local)))
  // Ground that outruns the speed cap has been put somewhere else.
  return lengthOf(travel) > tolerances.maxSpeed * world.dt ? zero() : travel
}

function moveUnderGravity(fall: Vec2): void {
  const wasGrounded = character.ground !== 0
  let normal = zero()
  let groundVelocity = scale(mover.carry, f32(1) / world.dt)
  const footing = wasGrounded ? findGround(skin()) : zero()
  const belt = isZero(footing) ? f32(0) : hit.obstacle.surfaceSpeed * dot(footing, mover.up)
  groundVelocity = advance(groundVelocity, mover.right, belt)

  if (!isZero(footing) && dot(mover.velocity, mover.up) <= 0) {
    normal = followGround((dot(mover.velocity, mover.right) + belt) * world.dt, footing)
    mover.velocity = scale(mover.right, dot(mover.velocity, mover.right))
  } else {
    // The mean of the velocities before and after, so that a jump has the same arc at any tick rate.
    const motion = scale(advance(mover.velocity, fall, 0.5), world.dt)
    mover.velocity = add(mover.velocity, fall)
    if (fly(motion) || dot(motion, mover.up) <= 0) normal = findGround(skin())
  }

  character.ground = isZero(normal) ? 0 : hit.obstacle.body
  if (character.ground !== 0) {
    standOn(normal, wasGrounded)
  } else if (wasGrounded) {
    // It takes the ground's speed with it, but a sinking lift does not weaken a jump.
    const sinking = min<f32>(dot(groundVelocity, mover.up), 0)
    mover.velocity = add(mover.velocity, advance(groundVelocity, mover.up, -sinking))
  }
}

/** Walks, and then comes down by as much as the slopes on the way account for, and the snap distance. */
function followGround(distance: f32, footing: Vec2): Vec2 {
  const start = mover.position
  walk(distance, footing)
  const walked = mover.position
  const allowance = character.snapDistance + skin() + max<f32>(dot(sub(walked, start), mover.up), 0)
  const normal = findGround(allowance + abs(distance) / mover.minFlatness)
  if (isZero(normal)) return normal
  const descent = abs((distance * dot(normal, mover.right)) / dot(normal, mover.up))
  if (dot(sub(walked, mover.position), mover.up) <= allowance + descent) return normal
  mover.position = walked
  return zero()
}

function standOn(normal: Vec2, wasGrounded: bool): void {
  character.groundNormalX = xOf(normal)
  character.groundNormalY = yOf(normal)
  let across = dot(mover.velocity, mover.right)
  if (!wasGrounded) {
    const foot = add(vec2(character.x, character.y), add(mover.position, mover.foot))
    across -= dot(velocityAt(character.ground, foot), mover.right) + hit.obstacle.surfaceSpeed
  }
  if (hit.obstacle.isDynamic) loadGround(-dot(mover.velocity, mover.up))
  // Adding 0 turns −0 into 0.
  mover.velocity = advance(zero(), mover.right, across)
}
