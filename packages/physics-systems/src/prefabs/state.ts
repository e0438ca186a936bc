// Blueprints in history. A snapshot has them all, so that a restore undoes any change. A save and a hash have only those
// that a tick made or changed: the others are the game's definitions, and a newer game's must outlast an older save.
import { anObject, check, fields, listOf, nullOr, whole } from '@tickwise/loop/checks'
import type { EntityId } from 'bitecs'
import { type BodySettings, bodyRules } from '../bodies/definition.js'
import { finite, notNegative, placement, vector } from '../checks.js'
import { type ColliderDefinition, settingRules } from '../colliders/definition.js'
import { checkFit } from '../colliders/records.js'
import type { Context } from '../context.js'
import { checkTileCount, loadShape } from '../history/rebuild.js'
import type { Piece } from '../shapes/piece.js'
import { Shape } from '../shapes/shape.js'
import type { TileGridOptions } from '../shapes/tile-grid.js'
import type { Vector } from '../vector.js'
import {
  type Blueprint,
  mergeCollider,
  mergeSettings,
  type NumberedCollider,
  readBlueprint,
  typeOf,
} from './blueprint.js'
import type { BlueprintMaps } from './blueprints.js'

/** It keeps its mass properties, since working them out again would not give the same bits. */
interface SavedPiece extends Omit<Piece, 'points' | 'neighbors'> {
  points: number[]
  neighbors?: number[]
}

interface SavedCollider extends Omit<ColliderDefinition, 'shape'> {
  id: number
  /** One of these two. */
  pieces?: SavedPiece[]
  grid?: TileGridOptions
}

interface SavedBlueprint extends Partial<BodySettings> {
  eid: EntityId
  nextCollider: number
  colliders: SavedCollider[]
}

const count = whole(0, 2 ** 31 - 1)
const pieceRules = {
  points: listOf(finite),
  radius: notNegative,
  area: notNegative,
  centroid: vector,
  gyration: finite,
  thickness: notNegative,
}
const aPiece = fields({ ...pieceRules, neighbors: listOf(finite) }, Object.keys(pieceRules))
const aCollider = fields(
  { ...settingRules, id: count, offset: placement, pieces: listOf(aPiece), grid: anObject },
  ['id'],
)
const aBlueprint = fields(
  { ...bodyRules, eid: whole(1, 2 ** 24, 'an entity'), nextCollider: count, colliders: listOf(aCollider) },
  ['eid', 'nextCollider', 'colliders'],
)

const flatten = (points: readonly Vector[]) => points.flatMap(({ x, y }) => [x, y])

function savePiece({ points, radius, area, centroid, gyration, thickness, neighbors }: Piece): SavedPiece {
  const saved = { points: flatten(points), radius, area, centroid: { ...centroid }, gyration, thickness }
  return neighbors ? { ...saved, neighbors: flatten(neighbors) } : saved
}

function saveCollider(collider: NumberedCollider): SavedCollider {
  const { shape, ...rest } = mergeCollider(collider.id, collider)
  return shape.tiles
    ? { ...rest, grid: { ...shape.tiles } }
    : { ...rest, pieces: shape.pieces.map(savePiece) }
}

/** Null if there are none, which a diff takes to be the same as a save from before this state existed. */
function saveBlueprints({ played }: BlueprintMaps): SavedBlueprint[] | null {
  if (played.size === 0) return null
  return [...played]
    .sort(([a], [b]) => a - b)
    .map(([eid, { settings, colliders, nextCollider }]) => ({
      eid,
      ...settings,
      nextCollider,
      colliders: colliders.map(saveCollider),
    }))
}

function loadCollider(eid: EntityId, saved: SavedCollider): NumberedCollider {
  const shape = loadShape(eid, saved)
  const pieces = saved.pieces?.map(({ area, centroid, gyration, thickness }, i) => ({
    ...shape.pieces[i],
    area,
    centroid: { x: centroid.x, y: centroid.y },
    gyration,
    thickness,
  }))
  return mergeCollider(saved.id, { ...saved, shape: pieces && !shape.tiles ? new Shape(pieces) : shape })
}

function loadBlueprint(saved: SavedBlueprint): [EntityId, Blueprint] {
  const { eid, nextCollider } = saved
  const colliders = saved.colliders.map((collider) => loadCollider(eid, collider))
  for (const [i, collider] of colliders.entries()) {
    const lowest = i === 0 ? 0 : colliders[i - 1].id + 1
    check('load', eid, "a collider's number", collider.id, whole(lowest, nextCollider - 1))
    checkFit('load', eid, typeOf(saved), collider)
  }
  return [eid, { settings: mergeSettings(saved), colliders, nextCollider }]
}

/** FNV-1a. */
function hashText(text: string): number {
  let hash = 0x811c9dc5
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return hash
}

/** In a save of format 1, a prefab has a real body. This takes those out of the kernel, and keeps any that the game lacks. */
function takePrefabBodies({ kernel, blueprints }: Context): Map<EntityId, Blueprint> {
  const { call, rowRange } = kernel
  const taken = new Map<EntityId, Blueprint>()
  for (let eid = rowRange.start, end = rowRange.end; eid < end; eid++) {
    const slot = call.bodyInRow(eid)
    if (slot === 0 || !blueprints.isPrefab(eid)) continue
    if (!blueprints.snapshot().defined.has(eid)) taken.set(eid, readBlueprint(kernel, slot))
    for (let joint = call.anyJointOf(slot); joint !== 0; joint = call.anyJointOf(slot))
      call.destroyJoint(joint)
    call.destroyBody(slot)
  }
  return taken
}

export function registerPrefabState(context: Context): void {
  const { loop, blueprints } = context
  const hashes = new WeakMap<BlueprintMaps, number>()
  const play = (played: BlueprintMaps['played']) => blueprints.restore({ ...blueprints.snapshot(), played })
  loop.registerState<BlueprintMaps>('physics:prefabs', {
    snapshot: () => blueprints.snapshot(),
    restore: (maps) => blueprints.restore(maps),
    read: saveBlueprints,
    save: () => saveBlueprints(blueprints.snapshot()),
    hash(maps = blueprints.snapshot()) {
      if (!hashes.has(maps)) hashes.set(maps, hashText(JSON.stringify(saveBlueprints(maps))))
      return hashes.get(maps) as number
    },
    clear: () => play(takePrefabBodies(context)),
    load(data) {
      check('load', undefined, 'prefabs', data, nullOr(listOf(aBlueprint)))
      const saved = (data ?? []) as unknown as SavedBlueprint[]
      checkTileCount(saved)
      play(new Map(saved.map(loadBlueprint)))
    },
  })
}
