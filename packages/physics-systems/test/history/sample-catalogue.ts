// One of each thing that physics saves. samples/*-catalogue.save are saves of it, so it may not change.
import {
  box,
  capsule,
  chain,
  circle,
  createCharacters,
  polygon,
  segment,
  tileGrid,
} from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity } from 'bitecs'
import { setup } from './setup.js'

const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }))

export function createEmptyCatalogue() {
  const game = setup()
  return { ...game, characters: createCharacters(game.loop), transforms: transformsOf(game.world) }
}

export function createCatalogue() {
  const game = createEmptyCatalogue()
  const { world, physics, characters, transforms, spawn, join } = game
  Object.assign(physics, { gravity: { x: 1, y: 8 }, substeps: 6, sleep: false, hitThreshold: 2 })
  const shapes = { 2: { left: 0, right: 1 }, 3: { oneWay: true } }
  spawn({ type: 'static', y: 5, shape: tileGrid({ tiles: [1, 2, 3, 0], columns: 4, tileWidth: 1, shapes }) })
  spawn({ type: 'kinematic', x: 10, shape: chain(points([0, 0], [2, 1], [4, 0])), surfaceSpeed: 2 })
  spawn({ type: 'static', x: 20, shape: segment(...points([0, 0], [3, 0])), oneWay: true, layer: 4, mask: 3 })
  const a = spawn({
    x: -10,
    mass: 3,
    linearDamping: 0.5,
    colliders: [
      { shape: box(2, 1, { radius: 0.25 }), friction: 0.25, restitution: 0.5 },
      { shape: circle(2), offset: { x: 1 }, sensor: true },
      { shape: polygon(points([0, 0], [2, 0], [2, 2], [1, 1], [0, 2])), density: 2 },
    ],
  })
  const b = spawn({ x: -15, shape: capsule(0.5, 2), bullet: true, gravityScale: 2, canSleep: false })
  spawn({ x: -20, shape: circle(1), enabled: false, fixedRotation: true })

  const [spring, limits] = [
    { hertz: 2, dampingRatio: 0.5 },
    { lower: 0.5, upper: 1.5 },
  ]
  join({ type: 'revolute', a, b, spring, limits, motor: { speed: 1, maxTorque: 9 }, breakTorque: 99 })
  join({ type: 'distance', a, b, spring, limits, length: 1, collideConnected: true })
  join({ type: 'prismatic', a, b, limits, axis: { x: 0, y: 1 }, motor: { speed: 1, maxForce: 9 } })
  join({ type: 'weld', a, b, spring, breakForce: 99 })
  join({ type: 'wheel', a, b, spring, motor: { speed: 3, maxTorque: 9 } })
  join({ type: 'target', b, target: { x: 1, y: 2 }, maxForce: 9 })

  const hero = addEntity(world)
  characters.add(hero, { x: 30, shape: capsule(0.5, 2), stepHeight: 0.25, maxSlope: 0.5 })
  transforms.attach(addEntity(world), hero, { x: 1, scaleX: -2 })
  return game
}

/** All that the public functions tell of it. */
export function describeCatalogue({ loop, physics, characters: { Character }, transforms }) {
  const { gravity, substeps, sleep, hitThreshold } = physics
  const { count, lines } = physics.debugGeometry()
  return {
    settings: { gravity, substeps, sleep, hitThreshold },
    outlines: lines.slice(0, 4 * count).sort(),
    bodies: loop.query([physics.Body]).map((eid) => {
      const body = physics.getBody(eid)
      return { eid, ...body, colliders: body.colliders.map((id) => physics.getCollider(eid, id)) }
    }),
    joints: loop.query([physics.Joint]).map(physics.getJoint),
    characters: loop
      .query([Character])
      .map((eid) => [eid, Character.stepHeight[eid], Character.maxSlope[eid]]),
    poses: loop.query([transforms.Transform]).map((eid) => transforms.worldPose(eid)),
  }
}
