import Matter from 'matter-js'
import { addTileRuns } from './tiles.js'

const { Bodies, Body, Composite, Constraint, Engine, Vector } = Matter
/** Matter is tuned for pixels, and counts velocity in pixels a tick. */
const PIXELS = 50
const pixels = (x, y) => ({ x: x * PIXELS, y: y * PIXELS })

function partOf({ box, circle, capsule, x = 0, y = 0 }, options) {
  if (circle) return Bodies.circle(x * PIXELS, y * PIXELS, circle * PIXELS, options)
  const [width, height] = box ?? [2 * capsule[0], capsule[1]]
  const chamfer = capsule && { radius: capsule[0] * PIXELS * 0.99 }
  return Bodies.rectangle(x * PIXELS, y * PIXELS, width * PIXELS, height * PIXELS, { ...options, chamfer })
}

/** Matter has no kinematic bodies, joint limits or continuous collision: it turns a static body by hand, and goes without. */
export async function load() {
  return ({ gravity = 10, sleep = false }) => {
    const engine = Engine.create({
      enableSleeping: sleep,
      gravity: { x: 0, y: gravity * PIXELS, scale: 1e-6 },
    })
    const turning = new Map()
    const hinges = new Map()
    return {
      add({ type = 'dynamic', x = 0, y = 0, rotation = 0, vx = 0, vy = 0, angular = 0, shapes, ...more }) {
        const collisionFilter = { category: 1, mask: more.ghost ? 0 : 1, group: 0 }
        const options = {
          friction: more.friction ?? 0.6,
          restitution: more.restitution ?? 0,
          frictionAir: 0,
          collisionFilter,
        }
        const parts = shapes.map((shape) => partOf(shape, options))
        const body = parts.length === 1 ? parts[0] : Body.create({ ...options, parts })
        Body.setPosition(body, pixels(x, y))
        Body.setAngle(body, rotation)
        Body.setVelocity(body, pixels(vx / 60, vy / 60))
        if (more.fixedRotation) Body.setInertia(body, Infinity)
        if (type !== 'dynamic') Body.setStatic(body, true)
        if (type === 'kinematic') turning.set(body, angular / 60)
        Composite.add(engine.world, body)
        return body
      },
      addTiles(rows) {
        addTileRuns(this, rows)
      },
      hinge(bodyA, bodyB, ax, ay, bx, by) {
        const hinge = Constraint.create({
          bodyA,
          bodyB,
          pointA: pixels(ax, ay),
          pointB: pixels(bx, by),
          length: 0,
          stiffness: 0.7,
        })
        hinges.set(bodyB, hinge)
        Composite.add(engine.world, hinge)
      },
      remove: (body) => Composite.remove(engine.world, hinges.has(body) ? [body, hinges.get(body)] : body),
      setVelocity: (body, x, y) => Body.setVelocity(body, pixels(x / 60, y / 60)),
      pointOf: (body, x, y) =>
        Vector.div(Vector.add(body.position, Vector.rotate(pixels(x, y), body.angle)), PIXELS),
      step() {
        for (const [body, turn] of turning) Body.rotate(body, turn, undefined, true)
        Engine.update(engine, 1000 / 60)
      },
      dispose: () => Engine.clear(engine),
    }
  }
}
