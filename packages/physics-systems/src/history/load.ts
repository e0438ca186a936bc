import { check, fail } from '@tickwise/loop/checks'
import { hasComponent } from 'bitecs'
import { BODY_TYPES, DEFAULT_BODY, writeBody } from '../bodies/definition.js'
import { finite } from '../checks.js'
import { checkFit, checkRoom, writeCollider } from '../colliders/records.js'
import type { Context } from '../context.js'
import { EVENT_NAMES } from '../events/events.js'
import type { Joints } from '../joints/joints.js'
import { MAX_HULL_VERTICES } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import { writeWorld } from '../settings.js'
import { turnAt } from '../shapes/outline.js'
import { createPiece, type Piece } from '../shapes/piece.js'
import { Shape } from '../shapes/shape.js'
import { tileGrid } from '../shapes/tile-grid.js'
import { COLUMN_NAMES, columnsOf } from '../step/columns.js'
import type { Vector } from '../vector.js'
import {
  BODY_PROGRESS,
  EVENT_FIELDS,
  FORMAT,
  type SavedBody,
  type SavedCollider,
  type SavedPhysics,
  type SavedPiece,
  savedPhysicsRule,
  TOUCH_FIELDS,
} from './format.js'
import { restoreSnapshot, takeSnapshot } from './snapshot.js'

/** Replaces the kernel's world. The entities and their columns must be loaded already. On an error nothing changes. */
export function loadPhysics(context: Context, joints: Joints, data: unknown): void {
  const saved = data as SavedPhysics
  if (saved?.format > FORMAT)
    fail('load', undefined, `its physics is in format ${saved.format}, which needs a newer Tickwise`)
  check('load', undefined, 'physics', saved, savedPhysicsRule())
  if (saved.unitsPerMeter !== context.unitsPerMeter) {
    fail(
      'load',
      undefined,
      `it was saved with unitsPerMeter ${saved.unitsPerMeter}, and this world has ${context.unitsPerMeter}`,
    )
  }
  const backup = takeSnapshot(context, undefined)
  try {
    rebuild(context, joints, saved)
  } catch (error) {
    restoreSnapshot(context, backup)
    throw error
  } finally {
    joints.forgetSlots()
  }
}

function rebuild(context: Context, joints: Joints, saved: SavedPhysics): void {
  const { kernel, loop } = context
  const { call } = kernel
  call.reset(context.unitsPerMeter)
  writeWorld(kernel, saved)
  kernel.world.lastSerial = saved.lastSerial
  const slots = saved.bodies.map((body) => loadBody(context, body))
  const jointEntities = new Set<number>()
  for (const { eid, angle, definition } of saved.joints) {
    const isRepeat = jointEntities.size === jointEntities.add(eid).size
    if (isRepeat || !hasComponent(loop.world, eid, context.Joint))
      fail('load', eid, 'the save has a joint too many for it')
    kernel.joint(joints.create('load', eid, definition)).angle = angle
  }
  loadTouches(kernel, saved.touches)
  for (const { kind, rows } of saved.events) loadEvents(kernel, EVENT_NAMES.indexOf(kind), rows)

  const hasContacts = call.findLoadedContacts(loop.dt)
  saved.bodies.forEach((body, i) => {
    for (const field of BODY_PROGRESS)
      kernel.body(slots[i])[field] = Math.max(-1e30, Math.min(body[field] ?? 0, 1e30))
    if (body.errand) call.setErrand(slots[i], body.errand)
    // A velocity written just before the save would have woken it.
    const { x, y, angular } = context.Velocity
    const isStill = x[body.eid] === 0 && y[body.eid] === 0 && angular[body.eid] === 0
    if (body.asleep && isStill && hasContacts) call.putToSleep(slots[i])
  })
  call.mendIslands()
}

function loadBody(context: Context, body: SavedBody): number {
  const { kernel, loop, Velocity } = context
  const { eid } = body
  const { Transform } = context.transforms
  const isWhole = [context.Body, Transform, Velocity].every((component) =>
    hasComponent(loop.world, eid, component),
  )
  if (!isWhole || kernel.call.bodyInRow(eid) !== 0) fail('load', eid, 'the save has a body too many for it')
  const values = columnsOf(context).map((column) => column[eid])
  for (const [i, value] of values.entries()) check('load', eid, COLUMN_NAMES[i], value, finite)
  const [x, y, rotation, velocityX, velocityY, angular] = values

  const slot = kernel.call.createBody(eid, loop.ref(eid), x, y, rotation)
  writeBody(kernel, slot, body, DEFAULT_BODY)
  kernel.body(slot).nextCollider = body.nextCollider
  for (const collider of body.colliders) {
    const definition = { ...collider, shape: loadShape(eid, collider) }
    checkFit('load', eid, BODY_TYPES.indexOf(body.type ?? DEFAULT_BODY.type), definition)
    checkRoom('load', eid, kernel, definition.shape.pieces.length)
    writeCollider(context, slot, collider, definition, !collider.grid)
  }
  kernel.call.setVelocity(slot, velocityX, velocityY, angular)
  kernel.call.commitBody(slot, false)
  return slot
}

function loadShape(eid: number, { grid, pieces = [] }: SavedCollider): Shape {
  if (grid) return tileGrid(grid)
  const isMixed = pieces.some((piece) => Boolean(piece.neighbors) !== Boolean(pieces[0].neighbors))
  if (pieces.length === 0 || isMixed) fail('load', eid, 'one of its colliders has no shape')
  return new Shape(
    pieces.map(
      (piece) => loadPiece(piece) ?? fail('load', eid, 'one of its colliders has a malformed piece'),
    ),
  )
}

function pairUp(numbers: number[]): Vector[] {
  return Array.from({ length: numbers.length >> 1 }, (_, i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] }))
}

function loadPiece(saved: SavedPiece): Piece | undefined {
  const points = pairUp(saved.points)
  if (points.length === 0 || points.length > MAX_HULL_VERTICES) return undefined
  if (points.length > 2 && turnAt(points[0], points[points.length >> 1], points[points.length - 1]) < 0)
    return undefined
  const piece = createPiece(points, saved.radius)
  if (!Number.isFinite(piece.thickness + piece.gyration) || piece.area < 0) return undefined
  if (!saved.neighbors) return piece
  const [before, after] = pairUp(saved.neighbors)
  return after && points.length === 2 ? { ...piece, neighbors: [before, after] } : undefined
}

function loadTouches({ call, release }: Kernel, rows: Float64Array): void {
  for (let start = 0; start < rows.length; start += TOUCH_FIELDS.length) {
    if (rows[start] >>> 0 === 0 || rows[start + 1] >>> 0 === 0)
      fail('load', undefined, 'a touch in the save names no collider')
    const touch = release(call.reopenTouch(rows[start], rows[start + 1]))
    for (const [i, field] of TOUCH_FIELDS.entries()) touch[field] = rows[start + i]
  }
}

function loadEvents({ call, event }: Kernel, kind: number, rows: Float64Array): void {
  for (let start = 0; start < rows.length; start += EVENT_FIELDS.length) {
    const record = event(call.addEvent(kind))
    for (const [i, field] of EVENT_FIELDS.entries()) record[field] = rows[start + i]
  }
}
