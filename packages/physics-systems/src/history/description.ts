// A world's physics in the words of the public API. Format 1 stored this, and `migrate` edits it, so add fields and
// never change their meaning.
import { fields, flag, listOf, oneOf, type Rule, rule, whole } from '@tickwise/loop/checks'
import { type BodySettings, bodyRules } from '../bodies/definition.js'
import { bound, finite, notNegative, placement, savedEntity } from '../checks.js'
import { type ColliderSettings, settingRules } from '../colliders/definition.js'
import { EVENT_NAMES } from '../events/events.js'
import type { JointDefinition } from '../joints/definition.js'
import { type WorldSettings, worldRules } from '../settings.js'
import type { TileGridOptions } from '../shapes/tile-grid.js'
import type { Placement } from '../vector.js'

export interface SavedPiece {
  /** x and y of each point, in the body's frame. */
  points: number[]
  radius: number
  /** For an edge of a chain: x and y of the directions before and after it. */
  neighbors?: number[]
}

export interface SavedCollider extends Partial<ColliderSettings> {
  id: number
  serial: number
  offset?: Placement
  /** One of these two. */
  pieces?: SavedPiece[]
  grid?: TileGridOptions
}

/** What a body is in the middle of. */
export const BODY_PROGRESS = ['restTime', 'dropTime', 'forceX', 'forceY', 'torque'] as const

/** Its pose and velocity are in the entity's columns. Fields at their defaults are left out. */
export interface SavedBody
  extends Partial<BodySettings>,
    Partial<Record<(typeof BODY_PROGRESS)[number], number>> {
  eid: number
  /** The kernel's `MoveTarget`. */
  errand?: number
  asleep?: boolean
  nextCollider: number
  colliders: SavedCollider[]
}

export interface SavedJoint {
  eid: number
  angle: number
  definition: JointDefinition
}

export const TOUCH_FIELDS = [
  'serialA',
  'serialB',
  'refA',
  'refB',
  'colliderA',
  'colliderB',
  'aSenses',
  'bSenses',
] as const
export const EVENT_FIELDS = [
  'refA',
  'refB',
  'jointRef',
  'colliderA',
  'colliderB',
  'pointX',
  'pointY',
  'normalX',
  'normalY',
  'speed',
  'impulse',
] as const

export interface Description extends WorldSettings {
  lastSerial: number
  bodies: SavedBody[]
  joints: SavedJoint[]
  /** The touches that have begun and not ended, as rows of `TOUCH_FIELDS` in the order of their serials. */
  touches: Float64Array
  /** The last step's events, which the next tick can still read, as rows of `EVENT_FIELDS`. */
  events: { kind: (typeof EVENT_NAMES)[number]; rows: Float64Array }[]
}

const all = (rules: Record<string, Rule>) => fields(rules, Object.keys(rules))

function rowsOf(width: number): Rule {
  return rule(
    `rows of ${width} numbers`,
    (value) => value instanceof Float64Array && value.length % width === 0,
  )
}

/** Shapes, joint definitions and rows are checked as they are built. */
export function descriptionRule(): Rule {
  const count = whole(0, 2 ** 32 - 1)
  const checkedLater: Rule = () => undefined
  const piece = fields({ points: listOf(finite), radius: notNegative, neighbors: listOf(finite) }, [
    'points',
    'radius',
  ])
  const collider = fields(
    {
      ...settingRules,
      id: count,
      serial: whole(1, 2 ** 32 - 1),
      offset: placement,
      pieces: listOf(piece),
      grid: checkedLater,
    },
    ['id', 'serial'],
  )
  const progress = {
    ...Object.fromEntries(BODY_PROGRESS.map((field) => [field, bound])),
    errand: whole(0, 2),
  }
  const body = fields(
    {
      ...bodyRules,
      ...progress,
      eid: savedEntity,
      asleep: flag,
      nextCollider: count,
      colliders: listOf(collider),
    },
    ['eid', 'nextCollider', 'colliders'],
  )
  return all({
    ...worldRules,
    lastSerial: count,
    bodies: listOf(body),
    joints: listOf(all({ eid: savedEntity, angle: finite, definition: checkedLater })),
    touches: rowsOf(TOUCH_FIELDS.length),
    events: listOf(all({ kind: oneOf(EVENT_NAMES), rows: rowsOf(EVENT_FIELDS.length) })),
  })
}
