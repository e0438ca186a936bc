import { xOf, yOf } from '../maths/vec2'
import { awakeBodies, bodies, bodySlots } from '../state/body'
import { AxisName, axisOf, jointSlots, joints } from '../state/joint'
import { hulls, shapes } from '../state/shape'
import { grids } from '../state/tile-grid'
import { world } from '../state/world'

/**
 * A hash of what the game has set up: settings, bodies, colliders, joints and who sleeps. Items are summed, so it does not
 * depend on which slots they are in. Poses and velocities are in the game's columns, and are hashed there.
 */
export function digest(): u32 {
  let sum = digestSettings()
  for (let slot = 1; slot < bodies.length; slot++) if (bodySlots.has(slot)) sum += digestBody(slot)
  for (let slot = 1; slot < joints.length; slot++) if (jointSlots.has(slot)) sum += digestJoint(slot)
  return sum
}

function digestSettings(): u32 {
  let hash = mix(u32(world.substeps), u32(world.allowsSleep))
  hash = mixFloat(mixFloat(hash, world.gravityX), world.gravityY)
  return mixFloat(mixFloat(hash, world.restitutionThreshold), world.hitThreshold)
}

function digestBody(slot: i32): u32 {
  const body = bodies.at(slot)
  let hash = mix(mix(1, body.row), body.type)
  hash = mix(hash, bitsOf(body.isEnabled, body.isBullet, body.canSleep, body.hasFixedRotation))
  hash = mix(hash, u32(awakeBodies.has(slot)))
  hash = mixFloat(mixFloat(hash, body.gravityScale), body.massOverride)
  hash = mixFloat(mixFloat(hash, body.linearDamping), body.angularDamping)
  for (let shape = body.firstShape; shape !== 0; shape = shapes.at(shape).next)
    hash = digestShape(hash, shape)
  return hash
}

function digestShape(hash: u32, slot: i32): u32 {
  const shape = shapes.at(slot)
  const hull = hulls.at(slot)
  hash = mix(mix(mix(hash, shape.collider), shape.layer), shape.mask)
  hash = mix(hash, bitsOf(shape.isSensor, shape.isOneWay, shape.isEdge, shape.isGrid))
  hash = mixFloat(mixFloat(hash, shape.friction), shape.restitution)
  hash = mixFloat(mixFloat(hash, shape.density), shape.surfaceSpeed)
  if (shape.isGrid) return mix(hash, grids.at(shape.grid).checksum)
  for (let i = 0; i < hull.count; i++)
    hash = mixFloat(mixFloat(hash, xOf(hull.vertex(i))), yOf(hull.vertex(i)))
  return mixFloat(hash, hull.radius)
}

function digestJoint(slot: i32): u32 {
  const joint = joints.at(slot)
  let hash = mix(mix(mix(2, joint.kind), bodies.at(joint.bodyA).row), bodies.at(joint.bodyB).row)
  hash = mixFloat(
    mixFloat(mixFloat(mixFloat(hash, joint.anchorAX), joint.anchorAY), joint.anchorBX),
    joint.anchorBY,
  )
  hash = mixFloat(mixFloat(mixFloat(hash, joint.breakForce), joint.breakTorque), joint.pinHertz)
  for (let name = 0; name <= AxisName.Turn; name++) {
    const axis = axisOf(slot, name)
    hash = mixFloat(mixFloat(mixFloat(hash, axis.target), axis.hertz), axis.dampingRatio)
    hash = mixFloat(
      mixFloat(mixFloat(mixFloat(hash, axis.lower), axis.upper), axis.motorSpeed),
      axis.motorStrength,
    )
  }
  return hash
}

function bitsOf(a: bool, b: bool, c: bool, d: bool): u32 {
  return u32(a) | (u32(b) << 1) | (u32(c) << 2) | (u32(d) << 3)
}

/** Adding 0 makes −0 and 0 alike. */
function mixFloat(hash: u32, value: f32): u32 {
  return mix(hash, reinterpret<u32>(value + 0))
}

function mix(hash: u32, value: u32): u32 {
  const product = (hash ^ value) * 0x9e3779b1
  return (product ^ (product >> 15)) + 1
}
