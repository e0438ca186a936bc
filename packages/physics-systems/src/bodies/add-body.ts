import { check, checkEntity, fail, fields } from '@tickwise/loop/checks'
import { addComponent, type EntityId, hasComponent, removeComponent } from 'bitecs'
import { finite } from '../checks.js'
import { COLLIDER_FIELDS, type ColliderDefinition } from '../colliders/definition.js'
import { checkFit, checkRoom, numberNewCollider, shapesOf, writeCollider } from '../colliders/records.js'
import type { Context } from '../context.js'
import { BodyType, Column } from '../kernel/generated/kernel.js'
import { createBlueprint } from '../prefabs/blueprint.js'
import { COLUMN_NAMES, columnsOf } from '../step/columns.js'
import { type BodyDefinition, DEFAULT_BODY, definitionRules, typeOf, writeBody } from './definition.js'

/** The pose and the velocity that a body starts with. */
type Motion = Record<'x' | 'y' | 'rotation' | 'velocityX' | 'velocityY' | 'angular', number>

const aBody = fields(definitionRules)

/** A body's width, in metres. Outside this range, the solver's tolerances no longer suit a moving body. */
const SMALLEST_LIKELY = 0.02
const LARGEST_LIKELY = 30

/** Refuses an entity whose other parts leave no place for a body. */
export function checkCanTakeBody({ loop, transforms, Joint }: Context, caller: string, eid: EntityId): void {
  checkEntity(caller, loop.world, eid)
  if (hasComponent(loop.world, eid, Joint))
    fail(caller, eid, 'it is a joint. Give the body an entity of its own')
  if (transforms.Attached.parent[eid] !== 0) fail(caller, eid, 'it is attached to a parent. Detach it first')
}

const hasBody = ({ kernel, blueprints }: Context, eid: EntityId) =>
  kernel.call.bodyInRow(eid) !== 0 || blueprints.get(eid) !== undefined

const refuseSecondBody = (eid: EntityId) =>
  fail('addBody', eid, 'it has a body already. Use setBody or addCollider')

function collidersIn(eid: EntityId, definition: BodyDefinition): readonly ColliderDefinition[] {
  if (definition.shape && !definition.colliders) return [definition as ColliderDefinition]
  for (const key in definition) {
    if (!COLLIDER_FIELDS.has(key) || definition[key as keyof BodyDefinition] === undefined) continue
    fail(
      'addBody',
      eid,
      definition.colliders
        ? `"${key}" cannot stand beside colliders. Put it in each`
        : `"${key}" needs a shape. Give one, or leave it out`,
    )
  }
  return definition.colliders ?? []
}

function motionOf(context: Context, eid: EntityId, definition: BodyDefinition): Motion {
  const {
    loop: { world },
    transforms: { Transform },
    Velocity,
  } = context
  const columns = columnsOf(context)

  /** The entity's value in a column, or 0 if it lacks the component. The game may have written anything there. */
  function valueIn(column: number): number {
    if (!hasComponent(world, eid, column < Column.VelocityX ? Transform : Velocity)) return 0
    check('addBody', eid, COLUMN_NAMES[column], columns[column][eid], finite)
    return columns[column][eid]
  }

  const { velocity } = definition
  return {
    x: definition.x ?? valueIn(Column.X),
    y: definition.y ?? valueIn(Column.Y),
    rotation: definition.rotation ?? valueIn(Column.Rotation),
    velocityX: velocity?.x ?? valueIn(Column.VelocityX),
    velocityY: velocity?.y ?? valueIn(Column.VelocityY),
    angular: velocity?.angular ?? valueIn(Column.VelocityAngular),
  }
}

function buildBody(
  context: Context,
  eid: EntityId,
  definition: BodyDefinition,
  colliders: readonly ColliderDefinition[],
  { x, y, rotation, velocityX, velocityY, angular }: Motion,
) {
  const { kernel, loop, blueprints, Velocity } = context
  // Again, since the observers of Transform and Velocity have run.
  checkCanTakeBody(context, 'addBody', eid)
  if (hasBody(context, eid)) refuseSecondBody(eid)
  Velocity.x[eid] = velocityX
  Velocity.y[eid] = velocityY
  Velocity.angular[eid] = angular
  if (blueprints.isPrefab(eid)) blueprints.set(eid, createBlueprint(definition, colliders))
  else {
    const slot = kernel.call.createBody(eid, loop.ref(eid), x, y, rotation)
    writeBody(kernel, slot, definition, DEFAULT_BODY)
    for (const collider of colliders) writeCollider(context, slot, numberNewCollider(kernel, slot), collider)
    kernel.call.setVelocity(slot, velocityX, velocityY, angular)
    kernel.call.commitBody(slot, false)
  }
  // Last, so that the game's onAdd observers find a whole body.
  addComponent(loop.world, eid, context.Body)
}

/** Makes way for a body in place of an inherited one. Only a kinematic body can go on being a character. */
function removeInheritedBody({ loop, Body, characters }: Context, eid: EntityId, type: number) {
  if (characters && type !== BodyType.Kinematic) removeComponent(loop.world, eid, characters.Character, Body)
  else removeComponent(loop.world, eid, Body)
}

function warnOfSize(context: Context, eid: EntityId) {
  const slot = context.kernel.call.bodyInRow(eid)
  if (slot === 0) return
  const { type, reach } = context.kernel.body(slot)
  const meters = (2 * reach) / context.unitsPerMeter
  if (type !== BodyType.Dynamic || reach === 0 || (meters >= SMALLEST_LIKELY && meters <= LARGEST_LIKELY))
    return
  context.warnOnce(
    'size',
    () =>
      `the body of entity ${eid} is ${Number(meters.toPrecision(2))} m across, as unitsPerMeter is ${context.unitsPerMeter}. ` +
      'Set unitsPerMeter in createPhysics so that moving bodies are about 0.1 to 10 m',
  )
}

/**
 * Checks the arguments of `addBody`, and returns the steps that make the body. They are for `callAll`: the game's
 * observers and its `onWarning` may throw, and the body is made whole all the same.
 */
export function planBody(context: Context, eid: EntityId, definition: BodyDefinition): (() => unknown)[] {
  const { kernel, loop, transforms, blueprints } = context
  checkCanTakeBody(context, 'addBody', eid)
  const isReplacing = hasBody(context, eid)
  if (isReplacing && !blueprints.isInherited(eid)) refuseSecondBody(eid)
  check('addBody', eid, '', definition, aBody)
  const type = typeOf(definition)
  const colliders = collidersIn(eid, definition)
  for (const collider of colliders) checkFit('addBody', eid, type, collider)
  const oldBody = kernel.call.bodyInRow(eid)
  checkRoom('addBody', eid, kernel, colliders, oldBody === 0 ? [] : shapesOf(kernel, oldBody))
  const motion = motionOf(context, eid, definition)
  const { x, y, rotation } = motion
  const isPosed = (definition.x ?? definition.y ?? definition.rotation) !== undefined
  return [
    () => isReplacing && removeInheritedBody(context, eid, type),
    () => transforms.add(eid, isPosed ? { x, y, rotation } : undefined),
    () => addComponent(loop.world, eid, context.Velocity),
    () => buildBody(context, eid, definition, colliders, motion),
    () => warnOfSize(context, eid),
  ]
}
