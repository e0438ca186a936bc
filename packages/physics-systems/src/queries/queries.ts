import type { EntityId } from 'bitecs'
import {
  bits,
  check,
  direction,
  fail,
  fields,
  finite,
  flag,
  placement,
  strength,
  vector,
  whole,
} from '../checks.js'
import type { Context } from '../context.js'
import { writeDraft } from '../kernel/draft.js'
import { MAX_MAGNITUDE } from '../kernel/generated/kernel.js'
import { createPiece, type Piece } from '../shapes/piece.js'
import { box } from '../shapes/primitives.js'
import { aShape, type Shape } from '../shapes/shape.js'
import { type Placement, unit, type Vector } from '../vector.js'

export interface QueryFilter {
  /** The layers to look on, as a 32-bit mask. Default: all. */
  mask?: number
  /** A body to leave out, such as the one that is looking. */
  ignore?: EntityId
  /** Whether to find sensors too. Default: false. */
  sensors?: boolean
}

/** A place on a collider. */
export interface Contact {
  eid: EntityId
  /** The collider's number within its body. */
  collider: number
  /** In the world. */
  point: Vector
  /** A unit vector out of that collider. */
  normal: Vector
}

export interface CastHit extends Contact {
  /** How far the ray or shape got, in units. */
  distance: number
}

/** A rectangle in the world, in units. */
export interface Bounds {
  minX: number
  minY: number
  maxX: number
  maxY: number
}

/**
 * Queries see `addBody`, `teleport` and a restore at once, and writes to Transform after the next step. They
 * never change the simulation. A direction can have any length but 0.
 */
export interface QueryMethods {
  /** The nearest collider that a ray enters. One that it starts inside is not hit. */
  raycast(origin: Vector, direction: Vector, maxDistance: number, filter?: QueryFilter): CastHit | null
  /** Every collider that a ray enters, once each, nearest first. */
  raycastAll(origin: Vector, direction: Vector, maxDistance: number, filter?: QueryFilter): CastHit[]
  /** The first collider that a shape would meet. One that it starts on is hit only if it moves further in. */
  shapeCast(
    shape: Shape,
    start: Placement,
    direction: Vector,
    maxDistance: number,
    filter?: QueryFilter,
  ): CastHit | null
  /** The entities whose colliders hold a point, ascending. */
  overlapPoint(point: Vector, filter?: QueryFilter): EntityId[]
  /** The entities whose colliders overlap a rectangle, ascending. */
  overlapBox(bounds: Bounds, filter?: QueryFilter): EntityId[]
  /** The entities whose colliders overlap a shape, ascending. */
  overlapShape(shape: Shape, place: Placement, filter?: QueryFilter): EntityId[]
  /** What a body touched in the last step, by entity: one entry for each pair of convex pieces. */
  contactsOf(eid: EntityId): Contact[]
  /** The entities inside a body's sensors, and those whose sensors it is inside, ascending. */
  sensorOverlapsOf(eid: EntityId): EntityId[]
}

export const boundsRule = /* @__PURE__ */ fields({ minX: finite, minY: finite, maxX: finite, maxY: finite }, [
  'minX',
  'minY',
  'maxX',
  'maxY',
])
const aFilter = /* @__PURE__ */ fields({
  mask: bits,
  ignore: /* @__PURE__ */ whole(0, 2 ** 24, 'an entity'),
  sensors: flag,
})
const POINT = /* @__PURE__ */ [createPiece([{ x: 0, y: 0 }], 0)]

/** A total order, since the kernel's own depends on its trees. */
export function compareHits(a: CastHit, b: CastHit): number {
  const byPlace =
    a.point.x - b.point.x || a.point.y - b.point.y || a.normal.x - b.normal.x || a.normal.y - b.normal.y
  return a.distance - b.distance || a.eid - b.eid || a.collider - b.collider || byPlace
}

export function createQueryMethods(context: Context): QueryMethods {
  function useFilter(caller: string, filter: QueryFilter = {}) {
    check(caller, undefined, 'filter', filter, aFilter)
    const { queryFilter, call } = context.kernel
    queryFilter.mask = filter.mask ?? 0xffffffff
    queryFilter.ignoredBody = call.bodyInRow(filter.ignore ?? 0)
    queryFilter.findsSensors = filter.sensors ?? false
  }

  function readHits(count: number, hits: CastHit[] = []): CastHit[] {
    for (let i = 0; i < count; i++) {
      const { row, collider, distance, pointX, pointY, normalX, normalY } = context.kernel.find(i)
      hits.push({
        eid: row,
        collider,
        distance,
        point: { x: pointX, y: pointY },
        normal: { x: normalX, y: normalY },
      })
    }
    return hits
  }

  function readEntities(count: number, found: Set<EntityId>): Set<EntityId> {
    for (let i = 0; i < count; i++) found.add(context.kernel.find(i).row)
    return found
  }

  function cast(
    caller: string,
    pieces: readonly Piece[],
    start: Placement,
    heading: Vector,
    maxDistance: number,
    wantsAll: boolean,
  ) {
    check(caller, undefined, 'direction', heading, direction)
    check(caller, undefined, 'maxDistance', maxDistance, strength)
    const { kernel } = context
    const { x, y } = unit(heading)
    const distance = Math.min(maxDistance, MAX_MAGNITUDE)
    const hits: CastHit[] = []
    for (const piece of pieces) {
      writeDraft(kernel, piece)
      readHits(
        kernel.call.castDraft(start.x ?? 0, start.y ?? 0, start.rotation ?? 0, x, y, distance, wantsAll),
        hits,
      )
    }
    return hits.sort(compareHits)
  }

  function castRay(
    caller: string,
    origin: Vector,
    heading: Vector,
    maxDistance: number,
    filter: QueryFilter | undefined,
  ) {
    check(caller, undefined, 'origin', origin, vector)
    useFilter(caller, filter)
    return cast(caller, POINT, { x: origin.x, y: origin.y }, heading, maxDistance, caller === 'raycastAll')
  }

  function overlap(pieces: readonly Piece[], { x = 0, y = 0, rotation = 0 }: Placement): EntityId[] {
    const { kernel } = context
    const found = new Set<EntityId>()
    for (const piece of pieces) {
      writeDraft(kernel, piece)
      readEntities(kernel.call.overlapDraft(x, y, rotation), found)
    }
    return ascending(found)
  }

  function piecesOf(caller: string, shape: Shape, name: string, place: Placement): readonly Piece[] {
    check(caller, undefined, 'shape', shape, aShape)
    check(caller, undefined, name, place, placement)
    return shape.tiles ? fail(caller, undefined, 'a tile grid cannot be used to query with') : shape.pieces
  }

  return {
    raycast: (origin, heading, maxDistance, filter) =>
      castRay('raycast', origin, heading, maxDistance, filter)[0] ?? null,

    raycastAll(origin, heading, maxDistance, filter) {
      const seen = new Set<string>()
      const isFirst = ({ eid, collider }: CastHit) => seen.size < seen.add(`${eid} ${collider}`).size
      return castRay('raycastAll', origin, heading, maxDistance, filter).filter(isFirst)
    },

    shapeCast(shape, start, heading, maxDistance, filter) {
      useFilter('shapeCast', filter)
      return (
        cast(
          'shapeCast',
          piecesOf('shapeCast', shape, 'start', start),
          start,
          heading,
          maxDistance,
          false,
        )[0] ?? null
      )
    },

    overlapPoint(point, filter) {
      check('overlapPoint', undefined, 'point', point, vector)
      useFilter('overlapPoint', filter)
      return overlap(POINT, { x: point.x, y: point.y })
    },

    overlapBox(bounds, filter) {
      check('overlapBox', undefined, 'bounds', bounds, boundsRule)
      useFilter('overlapBox', filter)
      const { minX, minY, maxX, maxY } = bounds
      if (minX >= maxX || minY >= maxY)
        fail('overlapBox', undefined, `(${minX}, ${minY}) to (${maxX}, ${maxY}) has no area`)
      return overlap(box(maxX - minX, maxY - minY).pieces, { x: (minX + maxX) / 2, y: (minY + maxY) / 2 })
    },

    overlapShape(shape, place, filter) {
      useFilter('overlapShape', filter)
      return overlap(piecesOf('overlapShape', shape, 'place', place), place)
    },

    contactsOf(eid) {
      const count = context.kernel.call.findTouching(context.requireBody('contactsOf', eid), false)
      return readHits(count)
        .sort(compareHits)
        .map(({ distance: _, ...contact }) => contact)
    },

    sensorOverlapsOf(eid) {
      const count = context.kernel.call.findTouching(context.requireBody('sensorOverlapsOf', eid), true)
      return ascending(readEntities(count, new Set()))
    },
  }
}

const ascending = (eids: Set<EntityId>) => [...eids].sort((a, b) => a - b)
