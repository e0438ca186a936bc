// What a prefab has in place of a body. It is kept as it was given, so an instance gets the very body that the same
// calls would give an ordinary entity.
import type { EntityId } from 'bitecs'
import { type BodySettings, bodyRules, DEFAULT_BODY, readBody, writeBody } from '../bodies/definition.js'
import { type ColliderDefinition, type ColliderSettings, settingRules } from '../colliders/definition.js'
import { ownShape, readOffset, readSettings, shapesOf, writeCollider } from '../colliders/records.js'
import type { Context } from '../context.js'
import type { Kernel } from '../kernel/kernel.js'
import { columnsOf } from '../step/columns.js'

export interface NumberedCollider extends ColliderDefinition {
  readonly id: number
}

/** It never changes, so snapshots and prefabs can share one. */
export interface Blueprint {
  readonly settings: Readonly<Partial<BodySettings>>
  readonly colliders: readonly NumberedCollider[]
  readonly nextCollider: number
}

/** One that was made by a tick, or changed after its prefab's set-up. */
export interface PlayedBlueprint extends Blueprint {
  /** The hash of the game's definition that it was changed from, if there was one. */
  readonly origin?: number
}

/** The fields that have a rule and a value, in the order of the rules. A later source overrides an earlier one. */
function pick(rules: object, ...sources: object[]): object {
  const picked: Record<string, unknown> = {}
  for (const key in rules) {
    for (const source of sources) {
      const value = Reflect.get(source, key)
      if (value !== undefined) picked[key] = value
    }
  }
  return picked
}

export const mergeSettings = (...sources: Partial<BodySettings>[]): Partial<BodySettings> =>
  pick(bodyRules, ...sources)

/** A collider with some changes. It shares no object with the caller but the shape, which cannot change. */
export function mergeCollider(
  id: number,
  base: ColliderDefinition,
  changes: Partial<ColliderDefinition> = {},
): NumberedCollider {
  const settings: Partial<ColliderSettings> = pick(settingRules, base, changes)
  if (typeof settings.oneWay === 'object') settings.oneWay = { x: settings.oneWay.x, y: settings.oneWay.y }
  const collider = { id, ...settings, shape: changes.shape ?? base.shape }
  if (!base.offset && !changes.offset) return collider
  return { ...collider, offset: pick({ x: 0, y: 0, rotation: 0 }, base.offset ?? {}, changes.offset ?? {}) }
}

export function createBlueprint(
  settings: Partial<BodySettings>,
  colliders: readonly ColliderDefinition[],
): Blueprint {
  return {
    settings: mergeSettings(settings),
    colliders: colliders.map((collider, id) => mergeCollider(id, collider)),
    nextCollider: colliders.length,
  }
}

/** The blueprint of a body that is in the kernel. */
export function readBlueprint(kernel: Kernel, body: number): Blueprint {
  const ids = new Set(shapesOf(kernel, body).map((shape) => kernel.shape(shape).collider))
  const colliders = [...ids]
    .sort((a, b) => a - b)
    .map((id) => {
      const slots = shapesOf(kernel, body, id)
      const offset = readOffset(kernel, slots[0])
      return mergeCollider(id, { ...readSettings(kernel, slots[0]), offset, shape: ownShape(kernel, slots) })
    })
  return {
    settings: mergeSettings(readBody(kernel, body)),
    colliders,
    nextCollider: kernel.body(body).nextCollider,
  }
}

/** Makes a body in the kernel, with the pose and the velocity that are in the entity's rows. */
export function buildBlueprint(context: Context, eid: EntityId, blueprint: Blueprint): void {
  const { kernel, loop } = context
  const [x, y, rotation, velocityX, velocityY, angular] = columnsOf(context).map((column) => column[eid])
  const slot = kernel.call.createBody(eid, loop.ref(eid), x, y, rotation)
  writeBody(kernel, slot, blueprint.settings, DEFAULT_BODY)
  kernel.editBody(slot).nextCollider = blueprint.nextCollider
  for (const collider of blueprint.colliders)
    writeCollider(context, slot, { id: collider.id, serial: kernel.call.takeSerial() }, collider)
  kernel.call.setVelocity(slot, velocityX, velocityY, angular)
  kernel.call.commitBody(slot, false)
}
