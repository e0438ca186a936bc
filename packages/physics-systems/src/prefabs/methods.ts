import type { EntityId } from 'bitecs'
import type { BodyMethods } from '../bodies/bodies.js'
import type { ColliderMethods } from '../colliders/colliders.js'
import { readGrid } from '../colliders/grid-records.js'
import { shapesOf } from '../colliders/records.js'
import type { TileMethods } from '../colliders/tiles.js'
import type { Context } from '../context.js'
import {
  type Blueprint,
  buildBlueprint,
  mergeCollider,
  mergeSettings,
  type NumberedCollider,
} from './blueprint.js'

type Methods = BodyMethods & ColliderMethods & TileMethods

/**
 * Makes the methods that read and change a body's definition work on prefabs too. Each call is first made on a real
 * body in a spare kernel, so a prefab gets the same checks and the same answers as any other entity.
 */
export function extendToPrefabs(context: Context, methods: Methods): Methods {
  const { blueprints } = context

  /** `revise` gives the blueprint after the call. It runs while the spare kernel is still in place. */
  function extend<Rest extends unknown[], Result>(
    method: (eid: EntityId, ...rest: Rest) => Result,
    revise?: (blueprint: Blueprint, eid: EntityId, ...rest: Rest) => Blueprint,
  ) {
    const onPrefab = (blueprint: Blueprint, eid: EntityId, ...rest: Rest) =>
      context.onSpareKernel(() => {
        buildBlueprint(context, eid, blueprint)
        const result = method(eid, ...rest)
        if (revise) blueprints.revise(eid, blueprint, revise(blueprint, eid, ...rest))
        return result
      })
    return (eid: EntityId, ...rest: Rest): Result => {
      const blueprint = blueprints.get(eid)
      return blueprint ? onPrefab(blueprint, eid, ...rest) : method(eid, ...rest)
    }
  }

  function withCollider(
    blueprint: Blueprint,
    id: number | undefined,
    change: (old: NumberedCollider) => NumberedCollider,
  ) {
    return {
      ...blueprint,
      colliders: blueprint.colliders.map((each) => (each.id === id ? change(each) : each)),
    }
  }

  return {
    ...methods,
    getBody: extend(methods.getBody),
    getCollider: extend(methods.getCollider),
    getTile: extend(methods.getTile),

    setBody: extend(methods.setBody, (blueprint, _, changes) => ({
      ...blueprint,
      settings: mergeSettings(blueprint.settings, changes),
    })),

    addCollider: extend(methods.addCollider, ({ settings, colliders, nextCollider }, _, definition) => ({
      settings,
      colliders: [...colliders, mergeCollider(nextCollider, definition)],
      nextCollider: nextCollider + 1,
    })),

    setCollider: extend(methods.setCollider, (blueprint, _, id, changes) =>
      withCollider(blueprint, id, (old) => mergeCollider(id, old, changes)),
    ),

    removeCollider: extend(methods.removeCollider, (blueprint, _, id) => ({
      ...blueprint,
      colliders: blueprint.colliders.filter((each) => each.id !== id),
    })),

    setTile: extend(methods.setTile, (blueprint, eid, _column, _row, _value, collider) => {
      const { kernel } = context
      const id = collider ?? blueprint.colliders.find(({ shape }) => shape.tiles)?.id
      const [slot] = shapesOf(kernel, kernel.call.bodyInRow(eid), id)
      return withCollider(blueprint, id, (old) => ({ ...old, shape: readGrid(kernel, slot) }))
    }),
  }
}
