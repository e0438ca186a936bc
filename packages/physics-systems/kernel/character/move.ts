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
import { pressOnGround } from './bump'
import { Character, character, movement, skin } from './character'
import { gatherObstacles, hullAt } from './obstacles'
import { findGround, isZero, moveInAir, resolveOverlaps, slide, walk } from './slide'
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

/**
 * Gives a character the velocity that the solver is to see: none, except upward with its ground. With its real one it
 * would shove whatever it walks into, as nothing can resist a kinematic body.
 */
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
  beginMovement()
  const fall = scale(world.gravity, bodies.at(character.body).gravityScale * world.dt)
  const travel = (lengthOf(movement.velocity) + lengthOf(fall)) * world.dt
  const margin = character.stepHeight + character.snapDistance + tolerances.boxMargin * 4
  gatherObstacles(lengthOf(movement.carry) + (travel * 2) / movement.minGroundCos + margin)
  slide(movement.carry, character.ground, false)
  resolveOverlaps()
  if (movement.isTopDown) slide(scale(movement.velocity, world.dt), 0, true)
  else moveUnderGravity(fall)

  commitMove()
}

function commitMove(): void {
  const slot = character.body
  const body = bodies.edit(slot)
  const restTime = body.restTime
  const end = add(vec2(character.x, character.y), movement.position)
  if (!isZero(sub(end, frames.at(slot).pose))) placeBody(slot, xOf(end), yOf(end), body.angle)
  setVelocity(slot, xOf(movement.velocity), yOf(movement.velocity), 0)
  publishBody(slot)
  const speed = max(lengthOf(movement.velocity), lengthOf(movement.position) / world.dt)
  // A character that only follows a settling crate must not keep the crate awake.
  const isSettling = bodies.at(character.ground).isDynamic && speed < tolerances.sleepSpeed
  // Sleep would set its velocity to zero, and stop `dropTime` from running down.
  const isBusy = (speed > 0 && !isSettling) || body.dropTime > 0
  body.restTime = isBusy ? 0 : restTime
  if (isBusy) wakeBody(slot)
}

function beginMovement(): void {
  const velocity = vec2(character.velocityX, character.velocityY)
  movement.velocity = scale(velocity, min<f32>(tolerances.maxSpeed / lengthOf(velocity), 1))
  movement.position = zero()
  movement.shape = firstSolidShape(character.body)
  movement.turn = poseOf(zero(), cosSinOf(bodies.at(character.body).angle))
  movement.up = upFor(character.body)
  movement.minGroundCos = xOf(cosSinOf(character.maxSlope)) - 1e-4
  const hull = hullAt(zero())
  movement.foot = advance(
    hull.centroid,
    movement.up,
    hull.lowestAlong(movement.up) - dot(hull.centroid, movement.up),
  )
  if (movement.isTopDown) character.ground = 0
  movement.carry = character.ground === 0 ? zero() : groundTravel()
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
  const local = toLocal(before, add(vec2(character.x, character.y), movement.foot))
  const travel = add(sub(now, before), sub(rotate(now, local), rotate(before, local)))
  // Ground that has moved faster than the speed cap was teleported, and leaves the character behind.
  return lengthOf(travel) > tolerances.maxSpeed * world.dt ? zero() : travel
}

function moveUnderGravity(fall: Vec2): void {
  const wasGrounded = character.ground !== 0
  let normal = zero()
  let groundVelocity = scale(movement.carry, f32(1) / world.dt)
  const groundNormal = wasGrounded ? findGround(skin()) : zero()
  const belt = isZero(groundNormal) ? f32(0) : hit.obstacle.surfaceSpeed * dot(groundNormal, movement.up)
  groundVelocity = advance(groundVelocity, movement.right, belt)

  if (!isZero(groundNormal) && dot(movement.velocity, movement.up) <= 0) {
    normal = followGround((dot(movement.velocity, movement.right) + belt) * world.dt, groundNormal)
    movement.velocity = scale(movement.right, dot(movement.velocity, movement.right))
  } else {
    // The mean of the velocities before and after, so that a jump has the same arc at any tick rate.
    const motion = scale(advance(movement.velocity, fall, 0.5), world.dt)
    movement.velocity = add(movement.velocity, fall)
    if (moveInAir(motion) || dot(motion, movement.up) <= 0) normal = findGround(skin())
  }

  character.ground = isZero(normal) ? 0 : hit.obstacle.body
  if (character.ground !== 0) {
    standOn(normal, wasGrounded)
  } else if (wasGrounded) {
    // It takes the ground's speed with it, but a sinking lift does not weaken a jump.
    const sinking = min<f32>(dot(groundVelocity, movement.up), 0)
    movement.velocity = add(movement.velocity, advance(groundVelocity, movement.up, -sinking))
  }
}

/** Walks, and then comes down by as much as the slopes on the way account for, and the snap distance. */
function followGround(distance: f32, groundNormal: Vec2): Vec2 {
  const start = movement.position
  walk(distance, groundNormal)
  const walked = movement.position
  const allowance = character.snapDistance + skin() + max<f32>(dot(sub(walked, start), movement.up), 0)
  const normal = findGround(allowance + abs(distance) / movement.minGroundCos)
  if (isZero(normal)) return normal
  const descent = abs((distance * dot(normal, movement.right)) / dot(normal, movement.up))
  if (dot(sub(walked, movement.position), movement.up) <= allowance + descent) return normal
  movement.position = walked
  return zero()
}

function standOn(normal: Vec2, wasGrounded: bool): void {
  character.groundNormalX = xOf(normal)
  character.groundNormalY = yOf(normal)
  let across = dot(movement.velocity, movement.right)
  if (!wasGrounded) {
    const foot = add(vec2(character.x, character.y), add(movement.position, movement.foot))
    across -= dot(velocityAt(character.ground, foot), movement.right) + hit.obstacle.surfaceSpeed
  }
  if (hit.obstacle.isDynamic) pressOnGround(-dot(movement.velocity, movement.up))
  // Adding 0 turns −0 into 0.
  movement.velocity = advance(zero(), movement.right, across)
}
