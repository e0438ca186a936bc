import type { PlainData } from '@tickwise/loop'
import { fail } from '@tickwise/loop/checks'
import { copyValue, isSameValue } from '@tickwise/loop/reflection'
import { causeInStep, type PhysicsCause, physicsIn } from '../present/physics.js'
import type { Search, TickRange, Walker } from '../search/walker.js'
import { outsideAuthor, systemNamer } from './authors.js'

/** One change of one value. */
export interface Change {
  /** The tick in which it was made, counted as `time.tick` is. A change between ticks has that of the next. */
  tick: number
  /** The system's name, or its id if another has that name too. It is `(outside a tick)` or `(a load)` if no system made it. */
  system: string
  /** The value before. It is undefined for a field whose entity did not have the component. */
  before: PlainData | undefined
  /** The value after, in the same way. */
  after: PlainData | undefined
  /** Present if the physics step made it, and something touched or held the entity. */
  physics?: PhysicsCause
}

/** A value to follow through the past. */
export interface Subject {
  /** The function that was called, for errors. */
  readonly caller: string
  read(): unknown
  /** The entity that the value belongs to, if any. */
  readonly ref?: number
}

/**
 * The changes of a subject, the oldest first. With `isFarEnough`, it looks back from the end of the range one leg at a time,
 * until that says yes to a leg's changes.
 */
export function* findChanges(
  walker: Walker,
  { caller, read, ref }: Subject,
  range?: TickRange,
  isFarEnough?: (changes: Change[]) => boolean,
): Search<Change[]> {
  const { loop, reflection } = walker.context
  const { legs, from, to } = walker.plan(caller, range)
  const nameOf = systemNamer(reflection)
  const physics = physicsIn(loop, reflection)
  const what = `the value that ${caller} follows`
  const byLeg: Change[][] = []
  let changes: Change[] = []
  let value: PlainData | undefined

  /** Returns the change, if it is in the range. */
  function note(now: unknown, system: string): Change | undefined {
    const before = value
    value = copyValue(what, now)
    const { tick } = loop
    if (tick < from || tick > to) return undefined
    return changes[changes.push({ tick, system, before, after: value }) - 1]
  }

  yield* walker.walk(isFarEnough ? legs.reverse() : legs, {
    atStart() {
      value = copyValue(what, read())
      changes = []
    },
    from,
    afterTick({ tick }) {
      if (tick === from - 1) value = copyValue(what, read())
    },
    afterSystem(system) {
      const now = read()
      if (isSameValue(now, value)) return
      const change = note(now, nameOf(system))
      if (!change || !physics || !ref || system.name !== 'stepPhysics') return
      const cause = causeInStep(loop, physics, loop.resolve(ref))
      if (cause) change.physics = cause
    },
    afterEdit(opening) {
      const now = read()
      if (!isSameValue(now, value)) note(now, outsideAuthor(opening))
    },
    afterLeg() {
      byLeg.push(changes)
      return isFarEnough?.(changes) ?? false
    },
  })
  return (isFarEnough ? byLeg.reverse() : byLeg).flat()
}

export function* findLastChange(
  walker: Walker,
  subject: Subject,
  range?: TickRange,
): Search<Change | undefined> {
  const { hasDropped, startTick } = walker.context.past
  const last = (yield* findChanges(walker, subject, range, (changes) => changes.length > 0)).at(-1)
  if (last || !hasDropped || range?.from !== undefined) return last
  const problem = `there was no change since tick ${startTick}, and earlier ticks are no longer kept`
  return fail(subject.caller, undefined, problem)
}
