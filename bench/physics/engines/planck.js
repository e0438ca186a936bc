import { Box, Circle, RevoluteJoint, World } from 'planck'
import { addTileRuns } from './tiles.js'

/** planck has no capsule, so one is a box and two circles. */
function shapesOf({ box, circle, capsule, x = 0, y = 0 }) {
  if (box) return [new Box(box[0] / 2, box[1] / 2, { x, y })]
  if (circle) return [new Circle({ x, y }, circle)]
  const [radius, half] = [capsule[0], capsule[1] / 2 - capsule[0]]
  return [
    new Box(radius, half, { x, y }),
    new Circle({ x, y: y - half }, radius),
    new Circle({ x, y: y + half }, radius),
  ]
}

export async function load() {
  return ({ gravity = 10, sleep = false }) => {
    const world = new World({ gravity: { x: 0, y: gravity }, allowSleep: sleep })
    return {
      add({ type = 'dynamic', x = 0, y = 0, rotation = 0, vx = 0, vy = 0, angular = 0, shapes, ...more }) {
        const { friction = 0.6, restitution = 0, bullet = false, fixedRotation = false } = more
        const motion = { linearVelocity: { x: vx, y: vy }, angularVelocity: angular }
        const body = world.createBody({
          type,
          position: { x, y },
          angle: rotation,
          ...motion,
          bullet,
          fixedRotation,
        })
        const material = { density: 1, friction, restitution, filterMaskBits: more.ghost ? 0 : 0xffff }
        for (const shape of shapes.flatMap(shapesOf)) body.createFixture(shape, material)
        return body
      },
      addTiles(rows) {
        addTileRuns(this, rows)
      },
      hinge(bodyA, bodyB, ax, ay, bx, by, limit = 0) {
        const anchors = { localAnchorA: { x: ax, y: ay }, localAnchorB: { x: bx, y: by }, referenceAngle: 0 }
        world.createJoint(
          new RevoluteJoint({
            bodyA,
            bodyB,
            ...anchors,
            enableLimit: limit > 0,
            lowerAngle: -limit,
            upperAngle: limit,
          }),
        )
      },
      remove: (body) => world.destroyBody(body),
      setVelocity: (body, x, y) => body.setLinearVelocity({ x, y }),
      pointOf: (body, x, y) => body.getWorldPoint({ x, y }),
      step: () => world.step(1 / 60, 8, 3),
      dispose() {},
    }
  }
}
