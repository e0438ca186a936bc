import { type Loop, loopOf } from '@tickwise/loop'
import type { World } from 'bitecs'
import { createBodyMethods } from './bodies/bodies.js'
import { createMotionMethods } from './bodies/motion.js'
import { watchEntities } from './bodies/watch-entities.js'
import { between, check, fail, fields, rule } from './checks.js'
import { createColliderMethods } from './colliders/colliders.js'
import { createTileMethods } from './colliders/tiles.js'
import { Context } from './context.js'
import { createEvents } from './events/events.js'
import { registerPhysicsState } from './history/register.js'
import { Joints } from './joints/joints.js'
import type { Physics, PhysicsOptions } from './physics.js'
import { createDebugGeometry } from './queries/debug-geometry.js'
import { createQueryMethods } from './queries/queries.js'
import { byLoop, stepPhysics } from './registry.js'
import { readWorld, worldRules, writeWorld } from './settings.js'
import { createStep } from './step/step.js'

/** Gives a loop's world rigid bodies. `loop.dispose` takes them away again. */
export function createPhysics<W extends World>(loop: Loop<W>, options: PhysicsOptions = {}): Physics {
  check(
    'createPhysics',
    undefined,
    'loop',
    loop,
    rule('made by createLoop', (value) => Boolean((value as Loop)?.addSystem)),
  )
  const onWarningRule = rule('a function', (value) => typeof value === 'function')
  check(
    'createPhysics',
    undefined,
    '',
    options,
    fields({ ...worldRules, unitsPerMeter: between(0.001, 1e5), onWarning: onWarningRule }),
  )
  const anyLoop = loopOf(loop.world as World)
  if (byLoop.has(anyLoop))
    fail('createPhysics', undefined, 'this world has physics already. Use physicsOf(world)')

  const { unitsPerMeter = 100, onWarning = (message: string) => console.warn(message) } = options
  const context = new Context(anyLoop, unitsPerMeter, onWarning)
  writeWorld(context.kernel, {
    gravity: options.gravity ?? { x: 0, y: 9.81 * unitsPerMeter },
    substeps: options.substeps ?? 4,
    sleep: options.sleep ?? true,
    restitutionThreshold: options.restitutionThreshold ?? unitsPerMeter,
    hitThreshold: options.hitThreshold ?? unitsPerMeter,
  })
  loop.onDispose(() => context.dispose())
  watchEntities(context)
  const joints = new Joints(context)
  const physics = assemble(context, joints)
  byLoop.set(anyLoop, { physics, context, step: createStep(context, joints) })
  registerPhysicsState(context, joints)
  anyLoop.addSystem('physics', stepPhysics, { name: 'stepPhysics' })
  return physics
}

function assemble(context: Context, joints: Joints): Physics {
  const { transforms, Velocity, Body, Joint, unitsPerMeter } = context
  return {
    Transform: transforms.Transform,
    PreviousTransform: transforms.PreviousTransform,
    Velocity,
    Body,
    Joint,
    unitsPerMeter,
    events: createEvents(context),
    debugGeometry: createDebugGeometry(context),
    ...createBodyMethods(context),
    ...createColliderMethods(context),
    ...createTileMethods(context),
    ...createMotionMethods(context),
    ...createQueryMethods(context),
    ...joints.methods,

    get gravity() {
      return readWorld(context.kernel).gravity
    },
    set gravity(gravity) {
      check('physics', undefined, 'gravity', gravity, worldRules.gravity)
      const { world, call } = context.kernel
      if (Math.fround(gravity.x) === world.gravityX && Math.fround(gravity.y) === world.gravityY) return
      world.gravityX = gravity.x
      world.gravityY = gravity.y
      call.wakeAll()
    },

    get substeps() {
      return context.kernel.world.substeps
    },
    set substeps(substeps) {
      check('physics', undefined, 'substeps', substeps, worldRules.substeps)
      context.kernel.world.substeps = substeps
    },
  }
}
