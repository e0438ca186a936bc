import { addTileRuns } from './tiles.js'

const BUILDS = {
  plain: () => import('@dimforge/rapier2d-compat'),
  simd: () => import('@dimforge/rapier2d-simd-compat'),
  deterministic: () => import('@dimforge/rapier2d-deterministic-compat'),
}

export async function load(build) {
  const { default: rapier } = await BUILDS[build]()
  await rapier.init()
  const { ColliderDesc, RigidBodyDesc } = rapier
  const bodyOfType = { static: 'fixed', kinematic: 'kinematicVelocityBased', dynamic: 'dynamic' }

  function colliderOf({ box, circle, capsule }) {
    if (box) return ColliderDesc.cuboid(box[0] / 2, box[1] / 2)
    return circle ? ColliderDesc.ball(circle) : ColliderDesc.capsule(capsule[1] / 2 - capsule[0], capsule[0])
  }

  /** In 0.21, `world.step` also scans every body in JavaScript. */
  function stepPipeline(world) {
    const { gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders } = world
    const rest = [world.softBodies, world.impulseJoints, world.multibodyJoints, world.ccdSolver]
    world.physicsPipeline.step(
      gravity,
      integrationParameters,
      islands,
      broadPhase,
      narrowPhase,
      bodies,
      colliders,
      ...rest,
    )
  }

  return ({ gravity = 10, sleep = false }) => {
    let world = new rapier.World({ x: 0, y: gravity })
    return {
      add({ type = 'dynamic', x = 0, y = 0, rotation = 0, vx = 0, vy = 0, angular = 0, shapes, ...more }) {
        const definition = RigidBodyDesc[bodyOfType[type]]().setTranslation(x, y).setRotation(rotation)
        definition
          .setLinvel(vx, vy)
          .setAngvel(angular)
          .setCanSleep(sleep)
          .setCcdEnabled(more.bullet ?? false)
        const body = world.createRigidBody(more.fixedRotation ? definition.lockRotations() : definition)
        for (const shape of shapes) {
          const collider = colliderOf(shape).setTranslation(shape.x ?? 0, shape.y ?? 0)
          collider.setFriction(more.friction ?? 0.6).setRestitution(more.restitution ?? 0)
          collider.setRestitutionCombineRule(rapier.CoefficientCombineRule.Max)
          world.createCollider(more.ghost ? collider.setCollisionGroups(0) : collider, body)
        }
        return body
      },
      addTiles(rows) {
        addTileRuns(this, rows)
      },
      hinge(a, b, ax, ay, bx, by, limit) {
        const joint = world.createImpulseJoint(
          rapier.JointData.revolute({ x: ax, y: ay }, { x: bx, y: by }),
          a,
          b,
          true,
        )
        joint.setContactsEnabled(false)
        if (limit) joint.setLimits(-limit, limit)
      },
      remove: (body) => world.removeRigidBody(body),
      setVelocity: (body, x, y) => body.setLinvel({ x, y }, true),
      pointOf(body, x, y) {
        const [cos, sin] = [Math.cos(body.rotation()), Math.sin(body.rotation())]
        return { x: body.translation().x + cos * x - sin * y, y: body.translation().y + sin * x + cos * y }
      },
      step: () => (world.softBodies ? stepPipeline(world) : world.step()),
      snapshot: () => world.takeSnapshot(),
      restore(bytes) {
        world.free()
        world = rapier.World.restoreSnapshot(bytes)
      },
      dispose: () => world.free(),
    }
  }
}
