// What a joint's definition leaves out, and what a change to it leaves alone.
import { fail } from '@tickwise/loop/checks'
import type { EntityId } from 'bitecs'
import { distanceBetween, type Placement, toLocal, toWorld, type Vector } from '../vector.js'
import type { AnyJoint } from './records.js'

const ORIGIN: Vector = { x: 0, y: 0 }
/** m/s². Snappy, and still too weak to force a body through a wall. */
const DRAG_ACCELERATION = 1000

/** Defaults leave the bodies as they stand, at `a` and `b`. `mass` is B's. */
export function withDefaults(
  given: AnyJoint,
  [a, b]: Required<Placement>[],
  mass: number,
  unitsPerMeter: number,
): AnyJoint {
  if (given.type === 'target') {
    const anchorB = given.anchorB ?? toLocal(b, given.target as Vector)
    const maxForce = given.maxForce ?? mass * DRAG_ACCELERATION * unitsPerMeter
    return { ...given, anchorB, maxForce, spring: given.spring ?? {} }
  }
  if (given.type === 'distance') {
    const { anchorA = ORIGIN, anchorB = ORIGIN } = given
    const length = given.length ?? distanceBetween(toWorld(a, anchorA), toWorld(b, anchorB))
    return { ...given, anchorA, anchorB, length }
  }
  const anchorB = given.anchorB ?? (given.anchorA ? toLocal(b, toWorld(a, given.anchorA)) : ORIGIN)
  const anchorA = given.anchorA ?? toLocal(a, toWorld(b, anchorB))
  if (given.type === 'wheel')
    return { ...given, anchorA, anchorB, spring: given.spring === undefined ? {} : given.spring }
  return { ...given, anchorA, anchorB, referenceAngle: given.referenceAngle ?? b.rotation - a.rotation }
}

export function checkLimits(caller: string, eid: EntityId, { limits }: AnyJoint): void {
  const { lower = -Infinity, upper = Infinity } = limits ?? {}
  if (lower > upper || lower > 1e15 || upper < -1e15)
    fail(caller, eid, `limits from ${lower} to ${upper} leave no room. Widen them`)
}

/** Lays changes over an object, one level down into the objects that both have. */
export function merge<Base extends object>(base: Base, changes: object): Base {
  const merged = { ...base } as Record<string, unknown>
  for (const [key, value] of Object.entries(changes)) {
    const isPart = value && merged[key] && ['limits', 'motor', 'spring'].includes(key)
    if (value !== undefined) merged[key] = isPart ? merge(merged[key] as object, value) : value
  }
  return merged as Base
}
