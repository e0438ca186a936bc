// Blueprints as plain data, for saves and hashes.
import { anObject, check, fields, listOf, whole } from '@tickwise/loop/checks'
import type { EntityId } from 'bitecs'
import { type BodySettings, bodyRules, typeOf } from '../bodies/definition.js'
import { finite, notNegative, placement, savedEntity, vector } from '../checks.js'
import { type ColliderDefinition, settingRules } from '../colliders/definition.js'
import { checkFit } from '../colliders/records.js'
import { checkTileCount, loadShape } from '../history/rebuild.js'
import type { Piece } from '../shapes/piece.js'
import { Shape } from '../shapes/shape.js'
import type { TileGridOptions } from '../shapes/tile-grid.js'
import { flatten } from '../vector.js'
import {
  type Blueprint,
  mergeCollider,
  mergeSettings,
  type NumberedCollider,
  type PlayedBlueprint,
} from './blueprint.js'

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
  origin?: number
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
  {
    ...bodyRules,
    eid: savedEntity,
    origin: whole(0, 2 ** 32 - 1),
    nextCollider: count,
    colliders: listOf(aCollider),
  },
  ['eid', 'nextCollider', 'colliders'],
)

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

function saveBlueprint({ settings, colliders, nextCollider }: Blueprint) {
  return { ...settings, nextCollider, colliders: colliders.map(saveCollider) }
}

export function saveBlueprints(played: ReadonlyMap<EntityId, PlayedBlueprint>): SavedBlueprint[] {
  return [...played]
    .sort(([a], [b]) => a - b)
    .map(([eid, { origin, ...blueprint }]) => ({
      eid,
      ...(origin !== undefined && { origin }),
      ...saveBlueprint(blueprint),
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

function loadBlueprint(saved: SavedBlueprint): [EntityId, PlayedBlueprint] {
  const { eid, nextCollider, origin } = saved
  const colliders = saved.colliders.map((collider) => loadCollider(eid, collider))
  for (const [i, collider] of colliders.entries()) {
    const lowest = i === 0 ? 0 : colliders[i - 1].id + 1
    check('load', eid, "a collider's number", collider.id, whole(lowest, nextCollider - 1))
    checkFit('load', eid, typeOf(saved), collider)
  }
  return [eid, { settings: mergeSettings(saved), colliders, nextCollider, origin }]
}

/** Checks what a file holds. */
export function loadBlueprints(data: unknown): [EntityId, PlayedBlueprint][] {
  check('load', undefined, 'bodies', data, listOf(aBlueprint))
  const saved = data as SavedBlueprint[]
  checkTileCount(saved)
  return saved.map(loadBlueprint)
}

/** FNV-1a of the JSON. */
export function hashSaved(saved: object | null): number {
  const text = JSON.stringify(saved)
  let hash = 0x811c9dc5
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193)
  return hash
}

export const hashBlueprint = (blueprint: Blueprint): number => hashSaved(saveBlueprint(blueprint)) >>> 0
