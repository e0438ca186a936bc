import type { Loop } from '@tickwise/loop'
import { DEFAULT_BODY, readBody } from '../bodies/definition.js'
import { DEFAULT_COLLIDER } from '../colliders/definition.js'
import { readOffset, readSettings, readShape, shapesOf } from '../colliders/records.js'
import { EVENT_NAMES } from '../events/events.js'
import type { JointDefinition } from '../joints/definition.js'
import { readJoint } from '../joints/records.js'
import { BodyType } from '../kernel/generated/kernel.js'
import type { Kernel } from '../kernel/kernel.js'
import { readWorld } from '../settings.js'
import { flatten } from '../vector.js'
import {
  BODY_PROGRESS,
  type Description,
  EVENT_FIELDS,
  type SavedBody,
  type SavedCollider,
  type SavedJoint,
  TOUCH_FIELDS,
} from './description.js'

/** Everything is in order of entity or serial, so it does not matter which slots the kernel has used. */
export function describe(kernel: Kernel, loop: Loop): Description {
  kernel.call.rebuildRows()
  const bodies: SavedBody[] = []
  for (let eid = kernel.rowRange.start; eid < kernel.rowRange.end; eid++) {
    if (kernel.call.bodyInRow(eid) !== 0) bodies.push(describeBody(kernel, eid))
  }
  const joints: SavedJoint[] = []
  for (let slot = kernel.call.jointAfter(0); slot !== 0; slot = kernel.call.jointAfter(slot)) {
    const { ref, angle } = kernel.joint(slot)
    const definition = inOrder(readJoint(kernel, slot) as JointDefinition)
    joints.push({ eid: loop.eidOf(ref), angle, definition })
  }
  return {
    ...readWorld(kernel),
    lastSerial: kernel.world.lastSerial,
    bodies,
    joints: joints.sort((a, b) => a.eid - b.eid),
    touches: describeTouches(kernel),
    events: EVENT_NAMES.map((kind, index) => ({ kind, rows: describeEvents(kernel, index) })),
  }
}

/** The kernel keeps numbers as f32, so a default may come back rounded. */
function withoutDefaults<Settings extends object>(settings: Settings, defaults: Settings): Partial<Settings> {
  const isDefault = (value: unknown, usual: unknown) =>
    value === usual || (typeof usual === 'number' && value === Math.fround(usual))
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => !isDefault(value, defaults[key as keyof Settings])),
  ) as Partial<Settings>
}

function describeBody(kernel: Kernel, eid: number): SavedBody {
  const slot = kernel.call.bodyInRow(eid)
  const byCollider = new Map<number, number[]>()
  for (const shape of shapesOf(kernel, slot)) {
    const { collider } = kernel.shape(shape)
    if (!byCollider.has(collider)) byCollider.set(collider, [])
    byCollider.get(collider)?.push(shape)
  }
  const colliders = [...byCollider.values()].map((shapes) => describeCollider(kernel, shapes))
  const saved: SavedBody = {
    eid,
    ...withoutDefaults(readBody(kernel, slot), DEFAULT_BODY),
    nextCollider: kernel.body(slot).nextCollider,
    colliders,
  }
  const body = kernel.body(slot)
  for (const field of BODY_PROGRESS) if (body[field] !== 0) saved[field] = body[field]
  if (body.moveTarget !== 0) saved.errand = body.moveTarget
  if (body.type !== BodyType.Static && body.isEnabled && !kernel.call.isAwake(slot)) saved.asleep = true
  return saved
}

function describeCollider(kernel: Kernel, shapes: number[]): SavedCollider {
  const { collider, serial } = kernel.shape(shapes[0])
  const saved: SavedCollider = {
    id: collider,
    serial,
    ...withoutDefaults(readSettings(kernel, shapes[0]), DEFAULT_COLLIDER),
  }
  const offset = readOffset(kernel, shapes[0])
  if (offset.x !== 0 || offset.y !== 0 || offset.rotation !== 0) saved.offset = offset
  const { tiles, pieces } = readShape(kernel, shapes)
  if (tiles) return { ...saved, grid: tiles }
  return {
    ...saved,
    pieces: pieces.map(({ points, radius, neighbors }) => ({
      points: flatten(points),
      radius,
      ...(neighbors && { neighbors: flatten(neighbors) }),
    })),
  }
}

function describeTouches({ call, release }: Kernel): Float64Array {
  const rows = Array.from({ length: call.listOpenTouches() }, (_, i) => {
    const touch = release(call.openTouchAt(i))
    return TOUCH_FIELDS.map((field) => touch[field])
  })
  const bySerials = (a: number[], b: number[]) => a[0] - b[0] || a[1] - b[1]
  const unique = rows.sort(bySerials).filter((row, i) => i === 0 || bySerials(rows[i - 1], row) !== 0)
  return Float64Array.from(unique.flat())
}

function describeEvents({ call, event }: Kernel, kind: number): Float64Array {
  const width = EVENT_FIELDS.length
  return Float64Array.from(
    { length: call.eventCount(kind) * width },
    (_, i) => event(call.eventAt(kind, Math.floor(i / width)))[EVENT_FIELDS[i % width]],
  )
}

/** With its keys in alphabetical order, since `diff` sees their order. */
export function inOrder(definition: JointDefinition): JointDefinition {
  const entries = Object.entries(definition).sort(([a], [b]) => (a < b ? -1 : 1))
  return Object.fromEntries(entries) as unknown as JointDefinition
}
