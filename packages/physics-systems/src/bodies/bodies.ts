import { callAll } from '@tickwise/loop/callbacks'
import { check, checkEntity, fail, fields } from '@tickwise/loop/checks'
import { addComponent, type EntityId, hasComponent } from 'bitecs'
import { finite } from '../checks.js'
import { type ColliderDefinition, colliderRules } from '../colliders/definition.js'
import {
  checkFit,
  checkRoom,
  numberNewCollider,
  readShape,
  shapesOf,
  writeCollider,
} from '../colliders/records.js'
import type { Context } from '../context.js'
import { BodyType, Column, ShapeKind } from '../kernel/generated/kernel.js'
import { COLUMN_NAMES, columnsOf } from '../step/columns.js'
import type { Vector } from '../vector.js'
import {
  BODY_TYPES,
  type BodyDefinition,
  type BodySettings,
  bodyRules,
  DEFAULT_BODY,
  definitionRules,
  readBody,
  writeBody,
} from './definition.js'

/** What `getBody` returns: a body's settings, and what follows from its colliders. */
export interface BodyInfo extends BodySettings {
  /** In kg, whether given or from its colliders. Passing it to `setBody` fixes the mass. */
  mass: number
  /** Whether the mass was given, and so does not follow its colliders. */
  hasOwnMass: boolean
  /** About the centre of mass, in kg·units². Infinity if nothing can turn it. */
  inertia: number
  /** In the body's frame, in units. */
  centerOfMass: Vector
  /** The numbers of its colliders, ascending. */
  colliders: number[]
}

export interface BodyMethods {
  /** Gives an entity a body, with a Transform and a Velocity. `removeEntity` and `removeComponent` take it away. */
  addBody(eid: EntityId, definition?: BodyDefinition): void
  /** Changes the given settings, and wakes the body and what it touches. */
  setBody(eid: EntityId, changes: Partial<BodySettings>): void
  /** A copy of a body's settings and mass. */
  getBody(eid: EntityId): BodyInfo
  /** Whether a dynamic body is asleep. */
  isSleeping(eid: EntityId): boolean
  /** Wakes a body, and all that it touches or is joined to. */
  wake(eid: EntityId): void
}

/** The pose and the velocity that a body starts with. */
type Motion = Record<'x' | 'y' | 'rotation' | 'velocityX' | 'velocityY' | 'angular', number>

const bodyChanges = fields(bodyRules)
const aBody = fields(definitionRules)
const COLLIDER_FIELDS = new Set(Object.keys(colliderRules))

/** A body's width, in metres. Outside this range, the solver's tolerances no longer suit a moving body. */
const SMALLEST_LIKELY = 0.02
const LARGEST_LIKELY = 30

export function createBodyMethods(context: Context): BodyMethods {
  const { loop, transforms, Velocity, Body, Joint } = context
  const { world } = loop
  const { Transform } = transforms
  const columns = columnsOf(context)

  /** Refuses an entity that cannot take a body. */
  function requireBareEntity(eid: EntityId) {
    checkEntity('addBody', world, eid)
    if (context.kernel.call.bodyInRow(eid) !== 0)
      fail('addBody', eid, 'it has a body already. Use setBody or addCollider')
    if (hasComponent(world, eid, Joint))
      fail('addBody', eid, 'it is a joint. Give the body an entity of its own')
    if (transforms.Attached.parent[eid] !== 0)
      fail('addBody', eid, 'it is attached to a parent. Detach it first')
  }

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

  /** The entity's value in a column, or 0 if it lacks the component. The game may have written anything there. */
  function valueIn(column: number, eid: EntityId): number {
    if (!hasComponent(world, eid, column < Column.VelocityX ? Transform : Velocity)) return 0
    check('addBody', eid, COLUMN_NAMES[column], columns[column][eid], finite)
    return columns[column][eid]
  }

  function buildBody(
    eid: EntityId,
    definition: BodyDefinition,
    colliders: readonly ColliderDefinition[],
    { x, y, rotation, velocityX, velocityY, angular }: Motion,
  ) {
    const { kernel } = context
    // Again, since the observers of Transform and Velocity have run.
    requireBareEntity(eid)
    Velocity.x[eid] = velocityX
    Velocity.y[eid] = velocityY
    Velocity.angular[eid] = angular
    const slot = kernel.call.createBody(eid, loop.ref(eid), x, y, rotation)
    writeBody(kernel, slot, definition, DEFAULT_BODY)
    for (const collider of colliders) writeCollider(context, slot, numberNewCollider(kernel, slot), collider)
    kernel.call.setVelocity(slot, velocityX, velocityY, angular)
    kernel.call.commitBody(slot, false)
    // Last, so that the game's onAdd observers find a whole body.
    addComponent(world, eid, Body)
  }

  function warnOfSize(eid: EntityId) {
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

  return {
    addBody(eid, definition = {}) {
      const { kernel } = context
      requireBareEntity(eid)
      check('addBody', eid, '', definition, aBody)
      const colliders = collidersIn(eid, definition)
      for (const collider of colliders) {
        checkFit('addBody', eid, BODY_TYPES.indexOf(definition.type ?? DEFAULT_BODY.type), collider)
      }
      checkRoom('addBody', eid, kernel, colliders)
      const { velocity } = definition
      const x = definition.x ?? valueIn(Column.X, eid)
      const y = definition.y ?? valueIn(Column.Y, eid)
      const rotation = definition.rotation ?? valueIn(Column.Rotation, eid)
      const velocityX = velocity?.x ?? valueIn(Column.VelocityX, eid)
      const velocityY = velocity?.y ?? valueIn(Column.VelocityY, eid)
      const angular = velocity?.angular ?? valueIn(Column.VelocityAngular, eid)

      const isPosed = (definition.x ?? definition.y ?? definition.rotation) !== undefined
      // The game's observers and its `onWarning` may throw. The body is made whole all the same.
      callAll([
        () => transforms.add(eid, isPosed ? { x, y, rotation } : undefined),
        () => addComponent(world, eid, Velocity),
        () => buildBody(eid, definition, colliders, { x, y, rotation, velocityX, velocityY, angular }),
        () => warnOfSize(eid),
      ])
    },

    setBody(eid, changes) {
      const { kernel } = context
      const slot = context.requireBody('setBody', eid)
      for (const key in changes) {
        if (COLLIDER_FIELDS.has(key)) fail('setBody', eid, `"${key}" belongs to a collider. Use setCollider`)
      }
      check('setBody', eid, '', changes, bodyChanges)
      const old = readBody(kernel, slot)
      const { type = old.type, enabled = old.enabled } = changes
      for (const shape of type === old.type ? [] : shapesOf(kernel, slot)) {
        if (kernel.shape(shape).kind === ShapeKind.Convex) continue
        checkFit('setBody', eid, BODY_TYPES.indexOf(type), { shape: readShape(kernel, [shape]) })
      }
      writeBody(kernel, slot, changes, old)
      kernel.call.commitBody(slot, type !== old.type || enabled !== old.enabled)
      if (type === 'static') Velocity.x[eid] = Velocity.y[eid] = 0
      if (type === 'static' || changes.fixedRotation) Velocity.angular[eid] = 0
    },

    getBody(eid) {
      const { kernel } = context
      const slot = context.requireBody('getBody', eid)
      const { inverseInertia, centerX, centerY } = kernel.frame(slot)
      const settings = readBody(kernel, slot)
      return {
        ...settings,
        mass: kernel.body(slot).mass,
        hasOwnMass: settings.mass !== null,
        inertia: 1 / inverseInertia,
        centerOfMass: { x: centerX, y: centerY },
        colliders: [...new Set(shapesOf(kernel, slot).map((shape) => kernel.shape(shape).collider))].sort(
          (a, b) => a - b,
        ),
      }
    },

    isSleeping(eid) {
      const slot = context.requireBody('isSleeping', eid)
      const { type, isEnabled } = context.kernel.body(slot)
      return type === BodyType.Dynamic && isEnabled && !context.kernel.call.isAwake(slot)
    },

    wake(eid) {
      context.kernel.call.wakeAndResetRest(context.requireBody('wake', eid))
    },
  }
}
