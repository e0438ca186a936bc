import { callAll } from '@tickwise/loop/callbacks'
import { check, fail } from '@tickwise/loop/checks'
import {
  type EntityId,
  getComponent,
  hasComponent,
  IsA,
  observe,
  onAdd,
  onRemove,
  onSet,
  Prefab,
  removeComponent,
  setComponent,
} from 'bitecs'
import { checkCanTakeBody } from '../bodies/add-body.js'
import { finite } from '../checks.js'
import { checkRoom } from '../colliders/records.js'
import type { Context } from '../context.js'
import { COLUMN_NAMES, columnsOf } from '../step/columns.js'
import { type Blueprint, buildBlueprint, readBlueprint } from './blueprint.js'

/** Gives a body of its own to each entity that inherits `Body` by `IsA`. `removeBody` takes one out of the kernel. */
export function watchPrefabs(context: Context, removeBody: (eid: EntityId) => void): void {
  const { loop, blueprints, transforms, Body, Velocity } = context
  const { world } = loop
  const columns = columnsOf(context)

  /** bitECS lets an entity inherit from any other, so the source may have a real body. */
  function blueprintOf(source: EntityId, heir: EntityId): Blueprint {
    const slot = context.kernel.call.bodyInRow(source)
    if (slot !== 0) return readBlueprint(context.kernel, slot)
    return (
      blueprints.get(source) ??
      fail(
        'IsA',
        heir,
        `prefab ${source} has Body, but this game has not defined it. Call physics.addBody on it in set-up`,
      )
    )
  }

  function build(eid: EntityId, source: EntityId) {
    try {
      const blueprint = blueprintOf(source, eid)
      checkCanTakeBody(context, 'IsA', eid)
      checkRoom('IsA', eid, context.kernel, blueprint.colliders)
      for (let i = 0; i < columns.length; i++) check('IsA', eid, COLUMN_NAMES[i], columns[i][eid], finite)
      buildBlueprint(context, eid, blueprint)
    } catch (error) {
      removeComponent(world, eid, Body)
      throw error
    }
  }

  function inherit(eid: EntityId, source: EntityId, component: object) {
    if (!hasComponent(world, eid, component))
      setComponent(world, eid, component, getComponent(world, source, component) ?? {})
  }

  function instantiate(eid: EntityId) {
    const source = context.kernel.call.bodyInRow(eid) === 0 && blueprints.sourceOf(eid)
    if (!source) return
    // bitECS copies components in the order in which the prefab gained them, so these may be yet to come.
    callAll([
      () => inherit(eid, source, transforms.Transform),
      () => inherit(eid, source, Velocity),
      () => build(eid, source),
    ])
  }

  /** bitECS tells no `onAdd` observer of a prefab, but it does set each component that one inherits. */
  function inheritBlueprint(eid: EntityId) {
    const source = blueprints.isPrefab(eid) && blueprints.sourceOf(eid)
    if (source) blueprints.set(eid, blueprintOf(source, eid))
  }

  /** For an entity that has a body when it becomes a prefab. */
  function makeInert(eid: EntityId) {
    const slot = context.kernel.call.bodyInRow(eid)
    if (slot === 0) return
    blueprints.set(eid, readBlueprint(context.kernel, slot))
    removeBody(eid)
  }

  function forget(eid: EntityId) {
    blueprints.delete(eid)
    // During removeEntity it is still a prefab. If it only stops being one, it has no body.
    if (!blueprints.isPrefab(eid)) removeComponent(world, eid, Body)
  }

  function noteOrphan(eid: EntityId) {
    if (context.kernel.call.bodyInRow(eid) !== 0) blueprints.noteOrphan(eid)
  }

  loop.observe(onRemove(IsA('*')), noteOrphan)
  loop.observe(onAdd(Body), instantiate)
  loop.observe(onAdd(Prefab), (eid) => blueprints.beginSetUp(eid))
  loop.observe(onAdd(Prefab), makeInert)
  loop.observe(onRemove(Prefab), forget)
  loop.onDispose(observe(world, onSet(Body), inheritBlueprint))
}
