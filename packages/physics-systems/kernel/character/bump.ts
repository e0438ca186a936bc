// What a character and the things that it meets do to each other.

import { publishBody } from '../columns/rows'
import { add, negate, sub } from '../maths/lanes'
import { advance, cross, dot, scale, Vec2, vec2, xOf, yOf } from '../maths/vec2'
import { awakeBodies, bodies, frames, motions, twistOf } from '../state/body'
import { world } from '../state/world'
import { wakeBody } from '../structure/waking'
import { character, movement } from './character'
import { closestOn } from './obstacles'
import { hit } from './sweep'

/** A character presses on a body with at most this many times the body's own mass, or a pebble would shoot away. */
const MAX_LOAD: f32 = 10

/** Notes `hit` as a wall that faces along `facing`. The character goes into it no faster than the wall moves away. */
export function meetWall(facing: Vec2): void {
  character.wall = hit.obstacle.body
  character.wallNormalX = xOf(hit.normal)
  character.wallNormalY = yOf(hit.normal)
  press(negate(facing))
}

export function meetCeiling(): void {
  character.ceiling = hit.obstacle.body
  press(movement.up)
}

/** Pushes through the centre of mass, so that crates slide and do not topple, and never past the character's speed. */
function press(direction: Vec2): void {
  const slot = hit.obstacle.body
  const speed = dot(movement.velocity, direction)
  if (speed <= 0) return
  const carried = dot(movement.carry, direction) / world.dt
  let yielding = dot(motions.at(slot).velocity, direction) - carried
  if (hit.obstacle.isDynamic && yielding < speed) {
    const impulse = bodies.at(character.body).mass * character.pushAcceleration * world.dt
    const gain = min(speed - yielding, impulse * frames.at(slot).inverseMass)
    addVelocity(slot, scale(direction, gain), 0)
    yielding += gain
  }
  movement.velocity = advance(movement.velocity, direction, min(max<f32>(yielding, 0), speed) - speed)
}

/** Puts the character's weight on the dynamic body at `hit` for the next step, and the impulse of landing at once. */
export function pressOnGround(fallSpeed: f32): void {
  const slot = hit.obstacle.body
  const body = bodies.edit(slot)
  const frame = frames.at(slot)
  const mass = min(bodies.at(character.body).mass, body.mass * MAX_LOAD)
  const point = closestOn(hit.index, add(movement.position, movement.foot))
  const lever = add(point, sub(vec2(character.x, character.y), frame.worldCenter))
  const down = negate(movement.up)
  const arm = cross(lever, down)
  const closing = fallSpeed - dot(motions.at(slot).velocity, down)
  if (fallSpeed > 0 && closing > 0) {
    const impulse = closing / (f32(1) / mass + frame.inverseMass + arm * arm * frame.inverseInertia)
    addVelocity(slot, scale(down, impulse * frame.inverseMass), impulse * arm * frame.inverseInertia)
  }
  // A body that has gone to sleep under the weight is holding it.
  if (!awakeBodies.has(slot)) return
  const weight = mass * dot(world.gravity, down) * bodies.at(character.body).gravityScale
  body.forceX += xOf(down) * weight
  body.forceY += yOf(down) * weight
  body.torque += arm * weight
}

function addVelocity(slot: i32, linear: Vec2, angular: f32): void {
  if (dot(linear, linear) === 0) return
  const motion = motions.edit(slot)
  motion.velocity = add(motion.velocity, twistOf(xOf(linear), yOf(linear), angular))
  wakeBody(slot)
  publishBody(slot)
}
