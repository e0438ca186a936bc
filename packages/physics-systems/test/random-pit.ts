import { createRandom } from '@tickwise/loop'
import { chain, tileGrid } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, removeEntity } from 'bitecs'
import { randomFigure } from './geometry.js'
import { createScene, points } from './scene.js'

const TYPES = ['static', 'kinematic', 'dynamic', 'dynamic', 'dynamic', 'dynamic']
const JOINTS = ['revolute', 'distance', 'prismatic', 'weld', 'wheel']
const TILE_SHAPES = { 2: { left: 0 }, 3: { oneWay: true }, 4: { right: 0.5, hanging: true } }

/** A pit of tiles, and a list of random edits to it and to the bodies in it. */
export function createPit(seed) {
  const scene = createScene()
  const { world, loop, physics, body, joint, Transform, Velocity } = scene
  const random = createRandom(loop, { seed })
  const tiles = Array.from({ length: 60 }, () => random.pick([0, 1, 1, 1, 2, 3, 4]))
  const level = body({
    type: 'static',
    x: -10,
    shape: tileGrid({ tiles, columns: 20, tileWidth: 1, shapes: TILE_SHAPES }),
  })
  const walls = body({
    type: 'static',
    shape: chain(points(-10, -30, -10, 3, 10, 3, 10, -30), { loop: true }),
  })
  const bodies = () => loop.query([physics.Body]).filter((eid) => eid !== level && eid !== walls)
  const place = () => ({ x: random.range(-8, 8), y: random.range(-6, -1), rotation: random.range(-3, 3) })
  const collider = () => ({
    shape: randomFigure(random).shape,
    sensor: random.chance(0.15),
    restitution: random.pick([0, 0, 0.5]),
  })
  const spawn = () =>
    body({ type: random.pick(TYPES), ...place(), ...collider(), bullet: random.chance(0.1) })
  const withCollider = (edit) => (eid) => {
    const { colliders } = physics.getBody(eid)
    if (colliders.length > 0) edit(eid, random.pick(colliders))
  }
  const changeCollider = (changes) => withCollider((eid, id) => physics.setCollider(eid, id, changes()))
  const withJoint = (edit) => () => {
    const joints = loop.query([physics.Joint])
    if (joints.length > 0) edit(random.pick(joints))
  }

  // A body with no collider, or one that a joint has torn out, would fall for ever.
  loop.addSystem('postFixed', () => {
    for (const eid of bodies()) {
      if (Math.hypot(Transform.x[eid], Transform.y[eid]) < 50) continue
      removeEntity(world, eid)
      spawn()
    }
  })

  const edits = [
    (eid) => {
      removeEntity(world, eid)
      spawn()
    },
    (eid) => transformsOf(world).teleport(eid, place()),
    (eid) => Transform.x.fill(random.range(-8, 8), eid, eid + 1),
    (eid) => physics.getBody(eid).type === 'dynamic' && Velocity.y.fill(random.range(-60, 60), eid, eid + 1),
    (eid) => physics.getBody(eid).type === 'kinematic' && physics.moveTo(eid, { x: Transform.x[eid] + 0.2 }),
    (eid) => physics.setBody(eid, { type: random.pick(TYPES) }),
    (eid) => physics.setBody(eid, { enabled: random.chance(0.7), fixedRotation: random.chance(0.2) }),
    (eid) => physics.dropThrough(eid),
    (eid) => physics.addCollider(eid, { ...collider(), offset: { x: random.range(-1, 1) } }),
    withCollider(physics.removeCollider),
    changeCollider(collider),
    changeCollider(() => ({ layer: random.pick([1, 1, 2]), mask: random.pick([1, 3, 3]) })),
    changeCollider(() => ({ oneWay: random.chance(0.3), friction: random.next() })),
    () => physics.setTile(level, random.int(0, 19), random.int(0, 2), random.int(0, 4)),
    () => physics.setTile(level, random.int(0, 19), 0, 0),
    () =>
      transformsOf(world).teleport(level, { y: random.range(0, 0.2), rotation: random.pick([0, 0, 0.02]) }),
    (b) => {
      const a = random.pick([0, ...bodies().filter((eid) => eid !== b)])
      joint({
        type: random.pick(JOINTS),
        a,
        b,
        collideConnected: random.chance(0.3),
        breakForce: random.pick([30, 3000]),
      })
    },
    withJoint((eid) => physics.setJoint(eid, { spring: random.pick([null, { hertz: 2 }]) })),
    withJoint((eid) => removeEntity(world, eid)),
    () => addEntity(world),
  ]
  for (let i = 0; i < 30; i++) spawn()
  return { ...scene, random, bodies, edit: () => random.pick(edits)(random.pick(bodies())) }
}
