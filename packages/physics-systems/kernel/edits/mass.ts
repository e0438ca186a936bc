import { tolerances } from '../geometry/tolerances'
import { sub, zero } from '../maths/lanes'
import { advance, dot, lengthOf, Vec2, xOf, yOf } from '../maths/vec2'
import { Body, bodies, frames, MAX_MASS, MIN_MASS } from '../state/body'
import { hulls, shapes } from '../state/shape'

/** Finds a body's mass, centre, inertia and extents from its shapes. */
export function weighBody(slot: i32): void {
  const body = bodies.edit(slot)
  const frame = frames.edit(slot)
  let mass: f32 = 0
  let moment: Vec2 = zero()
  for (let shape = body.firstShape; shape !== 0; shape = shapes.at(shape).next) {
    mass += massOf(shape)
    moment = advance(moment, hulls.at(shape).centroid, massOf(shape))
  }
  const center: Vec2 = body.isDynamic && mass > 0 ? f32x4.div(moment, f32x4.splat(mass)) : zero()

  // Per kg, so that it follows an overridden mass.
  let gyration: f32 = 0
  for (let shape = body.firstShape; shape !== 0 && mass > 0; shape = shapes.at(shape).next) {
    const offset = sub(hulls.at(shape).centroid, center)
    gyration += (massOf(shape) / mass) * (shapes.at(shape).gyration + dot(offset, offset))
  }

  body.mass = body.massOverride > 0 ? body.massOverride : mass > 0 ? min(max(mass, MIN_MASS), MAX_MASS) : 1
  const turns = body.isDynamic && !body.hasFixedRotation && gyration > 0
  const leastGyration = tolerances.slop * tolerances.slop * 1e-4
  frame.inverseMass = body.isDynamic ? f32(1) / body.mass : 0
  frame.inverseInertia = turns ? f32(1) / (body.mass * max(gyration, leastGyration)) : 0
  frame.centerX = xOf(center)
  frame.centerY = yOf(center)
  measureExtents(body, center)
}

function massOf(slot: i32): f32 {
  const shape = shapes.at(slot)
  return shape.isSensor ? 0 : min(shape.density * shape.area, MAX_MASS)
}

function measureExtents(body: Body, center: Vec2): void {
  body.thickness = f32.MAX_VALUE
  body.reach = 0
  body.swing = 0
  body.turnRadius = tolerances.slop * 0.01
  body.hasSensor = false
  for (let shape = body.firstShape; shape !== 0; shape = shapes.at(shape).next) {
    const hull = hulls.at(shape)
    body.thickness = min(body.thickness, shapes.at(shape).thickness)
    if (shapes.at(shape).isSensor) body.hasSensor = true
    for (let i = 0; i < hull.count; i++) {
      const distance = lengthOf(sub(hull.vertex(i), center))
      body.swing = max(body.swing, distance)
      body.reach = max(body.reach, distance + hull.radius)
      body.turnRadius = max(body.turnRadius, lengthOf(hull.vertex(i)))
    }
  }
}
