import { cos, sin } from '@tickwise/loop'
import { check, fail } from '@tickwise/loop/checks'
import { type EntityId, hasComponent } from 'bitecs'
import { finite, notNegative, pose, vector } from '../checks.js'
import type { Context } from '../context.js'
import { BodyType, MoveTarget } from '../kernel/generated/kernel.js'
import { type Placement, type Vector, wrapAngle } from '../vector.js'
import { setStepLength } from './move-targets.js'

export interface MotionMethods {
  /**
   * Kicks a dynamic body, in kg·units/s, at a point in the world (default: its centre of mass). It shows in Velocity
   * at once. It does nothing to other bodies: to kick a character, add to its Velocity.
   */
  applyImpulse(eid: EntityId, x: number, y: number, point?: Vector): void
  /** Spins a dynamic body, in kg·units²/s. It shows in Velocity at once. It does nothing to other bodies. */
  applyAngularImpulse(eid: EntityId, impulse: number): void
  /**
   * Pushes a dynamic body for the whole of the next step, in kg·units/s², at a point in the world (default: its
   * centre of mass). It does nothing to other bodies, such as characters.
   */
  applyForce(eid: EntityId, x: number, y: number, point?: Vector): void
  /** Turns a dynamic body for the whole of the next step, in kg·units²/s². It does nothing to other bodies. */
  applyTorque(eid: EntityId, torque: number): void
  /**
   * Gives a kinematic body the velocity that takes it there in the next step, carrying its riders. It then stops.
   * Fields that are left out stay as they are, and a pose's scale is ignored. A character is refused.
   */
  moveTo(eid: EntityId, target: Placement): void
  /** Lets a body through one-way colliders for some seconds. Default: 0.2. */
  dropThrough(eid: EntityId, seconds?: number): void
}

export function createMotionMethods(context: Context): MotionMethods {
  const { loop, Velocity } = context
  const { Transform } = context.transforms

  /** Checks the arguments, and returns the body's slot. */
  function checkedSlot(
    caller: string,
    eid: EntityId,
    x: number,
    y: number,
    point: Vector | undefined,
  ): number {
    const slot = context.requireBody(caller, eid)
    check(caller, eid, 'x', x, finite)
    check(caller, eid, 'y', y, finite)
    if (point !== undefined) check(caller, eid, 'point', point, vector)
    return slot
  }

  /** The torque, or angular impulse, that (x, y) has about the centre of mass when it acts at a point. */
  function momentOf(eid: EntityId, slot: number, x: number, y: number, point: Vector | undefined): number {
    if (point === undefined) return 0
    const { centerX, centerY } = context.kernel.frame(slot)
    const cosine = cos(Transform.rotation[eid])
    const sine = sin(Transform.rotation[eid])
    const leverX = point.x - (Transform.x[eid] + cosine * centerX - sine * centerY)
    const leverY = point.y - (Transform.y[eid] + sine * centerX + cosine * centerY)
    // A pose that is not finite is reported by the next step, and must not spread before then.
    return leverX * y - leverY * x || 0
  }

  function addImpulse(eid: EntityId, slot: number, x: number, y: number, moment: number) {
    const { inverseMass, inverseInertia } = context.kernel.frame(slot)
    if (inverseMass === 0 || (x === 0 && y === 0 && moment === 0)) return
    Velocity.x[eid] += inverseMass * x
    Velocity.y[eid] += inverseMass * y
    Velocity.angular[eid] += inverseInertia * moment
    context.kernel.call.wakeAndResetRest(slot)
  }

  function addForce(slot: number, x: number, y: number, moment: number) {
    const body = context.kernel.editBody(slot)
    if (body.type !== BodyType.Dynamic || !body.isEnabled || (x === 0 && y === 0 && moment === 0)) return
    body.forceX += x
    body.forceY += y
    body.torque += moment
    context.kernel.call.wakeAndResetRest(slot)
  }

  return {
    applyImpulse(eid, x, y, point) {
      const slot = checkedSlot('applyImpulse', eid, x, y, point)
      addImpulse(eid, slot, x, y, momentOf(eid, slot, x, y, point))
    },

    applyAngularImpulse(eid, impulse) {
      const slot = context.requireBody('applyAngularImpulse', eid)
      check('applyAngularImpulse', eid, 'impulse', impulse, finite)
      addImpulse(eid, slot, 0, 0, impulse)
    },

    applyForce(eid, x, y, point) {
      const slot = checkedSlot('applyForce', eid, x, y, point)
      addForce(slot, x, y, momentOf(eid, slot, x, y, point))
    },

    applyTorque(eid, torque) {
      const slot = context.requireBody('applyTorque', eid)
      check('applyTorque', eid, 'torque', torque, finite)
      addForce(slot, 0, 0, torque)
    },

    moveTo(eid, goal) {
      const slot = context.requireBody('moveTo', eid)
      check('moveTo', eid, '', goal, pose)
      const { kernel, characters } = context
      if (kernel.body(slot).type !== BodyType.Kinematic)
        fail('moveTo', eid, "its body is not of type 'kinematic'. Write to its Velocity, or teleport it")
      if (characters && hasComponent(loop.world, eid, characters.Character))
        fail('moveTo', eid, 'it is a character. Write to its Velocity, or teleport it')
      setStepLength(context, loop.dt)
      const { x = Transform.x[eid], y = Transform.y[eid], rotation = Transform.rotation[eid] } = goal
      Velocity.x[eid] = (x - Transform.x[eid]) * loop.hz
      Velocity.y[eid] = (y - Transform.y[eid]) * loop.hz
      Velocity.angular[eid] = wrapAngle(rotation - Transform.rotation[eid]) * loop.hz
      kernel.call.setMoveTarget(slot, MoveTarget.Set)
    },

    dropThrough(eid, seconds = 0.2) {
      const slot = context.requireBody('dropThrough', eid)
      check('dropThrough', eid, 'seconds', seconds, notNegative)
      context.kernel.editBody(slot).dropTime = seconds
      context.kernel.call.commitBody(slot, false)
    },
  }
}
