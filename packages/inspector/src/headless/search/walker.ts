import { checkOptions, fail, whole } from '@tickwise/loop/checks'
import type { Snapshot } from '@tickwise/loop/history'
import type { PastTick, ReflectedSystem, Rerun } from '@tickwise/loop/reflection'
import type { Context } from '../context.js'
import { firstFrom, lastPassing, type Opening, opensFromOutside } from '../past/stretch.js'

/** Some ticks, counted as `time.tick` is. Both ends are included. */
export interface TickRange {
  /** Default: the earliest that is kept. */
  from?: number
  /** Default: the present. */
  to?: number
}

/** Work that runs ticks again. It yields whenever it has had its share of time. */
export type Search<Answer> = Generator<void, Answer, void>

/** A stretch as it was when a search began, whatever the game has done since. */
export interface Leg {
  readonly opening: Opening
  readonly start: Snapshot
  readonly ticks: readonly PastTick[]
  readonly count: number
  /** What comes after its last tick: the same state, or that state with an edit. Undefined if nothing is known. */
  readonly next: { readonly opening: Opening; readonly snapshot: Snapshot } | undefined
}

/** Looks on while a leg runs again. Each function is called with the game as it was then. */
export interface Visitor {
  atStart?(rerun: Rerun): void
  /** The first tick in which `afterSystem` is called. Default: 0. */
  readonly from?: number
  afterSystem?(system: ReflectedSystem, rerun: Rerun): void
  afterTick?(past: PastTick, rerun: Rerun): void
  /** The leg has ended in an edit or a load, which has now been made. */
  afterEdit?(opening: Opening, rerun: Rerun): void
  /** The leg has been found to be as it first was. True ends the walk. */
  afterLeg?(): boolean
}

const aTick = whole(0, Number.MAX_SAFE_INTEGER)

/** Takes one search through the past, and counts its progress. */
export class Walker {
  /** In ticks. */
  done = 0
  total = 0

  /** `isDue` says when it is time to yield. */
  constructor(
    readonly context: Context,
    readonly isDue: () => boolean,
  ) {}

  /** The legs that have any of a range's ticks, and the range with its defaults. Refuses ticks that are not kept. */
  plan(caller: string, range: TickRange = {}): { legs: Leg[]; from: number; to: number } {
    const { past, follower, loop } = this.context
    checkOptions(caller, range, { from: aTick, to: aTick })
    const { present, startTick, endTick } = past
    const { from = startTick, to = loop.tick } = range
    for (const tick of [from, to]) checkKept(caller, tick, startTick, endTick)
    if (from > to) fail(caller, undefined, `the range from tick ${from} to tick ${to} is empty`)

    const stretches = to > loop.tick ? past.withFuture : past.stretches
    const last =
      range.to === undefined ? present.index : lastPassing(stretches, ({ snapshot }) => snapshot.tick <= to)
    const first = Math.min(firstFrom(stretches, from), last)
    const legs = stretches.slice(first, last + 1).map(({ opening, snapshot, ticks }, i): Leg => {
      const next = stretches[first + i + 1]
      const hasPresent = stretches === past.stretches && first + i === present.index
      const endsNow = hasPresent && (range.to === undefined || (!next && present.count === ticks.length))
      if (!endsNow) return { opening, start: snapshot, ticks, count: ticks.length, next }
      const { count } = present
      const now = count > 0 ? { opening: 'schedule' as const, snapshot: follower.snapshot() } : undefined
      return { opening, start: snapshot, ticks, count, next: now }
    })
    this.total += legs.reduce((sum, { count }) => sum + count, 0)
    return { legs, from, to }
  }

  /** Runs legs again, in the order given, and refuses one that does not end as it first did. */
  *walk(legs: readonly Leg[], visitor: Visitor): Search<void> {
    const cursor = { leg: 0, tick: 0 }
    let place: Snapshot | undefined = legs[0]?.start
    while (place) {
      place = this.context.follower.rerun((rerun) => {
        rerun.restore(place as Snapshot)
        return this.#runSlice(legs, cursor, visitor, rerun)
      })
      if (place) yield
    }
  }

  /** Returns the state to go on from, or undefined at the end. */
  #runSlice(
    legs: readonly Leg[],
    cursor: { leg: number; tick: number },
    visitor: Visitor,
    rerun: Rerun,
  ): Snapshot | undefined {
    const { from = 0 } = visitor
    const afterSystem =
      visitor.afterSystem && ((system: ReflectedSystem) => visitor.afterSystem?.(system, rerun))
    for (;;) {
      const leg = legs[cursor.leg]
      if (cursor.tick === 0) visitor.atStart?.(rerun)
      while (cursor.tick < leg.count) {
        const past = leg.ticks[cursor.tick++]
        const error = rerun.step(past, past.tick >= from ? afterSystem : undefined)
        if (!error !== !past.error)
          this.#refuse(leg, error ? `it now throws (${error.message})` : 'it no longer throws')
        visitor.afterTick?.(past, rerun)
        this.done++
        if (cursor.tick < leg.count && this.isDue()) return rerun.snapshot()
      }
      this.#finish(leg, visitor, rerun)
      cursor.tick = 0
      const next = visitor.afterLeg?.() ? undefined : legs[++cursor.leg]
      if (!next || this.isDue()) return next?.start
      if (next.start !== leg.next?.snapshot) rerun.restore(next.start)
    }
  }

  #finish(leg: Leg, visitor: Visitor, rerun: Rerun): void {
    const { history } = this.context
    const { next } = leg
    if (!next) return
    if (opensFromOutside(next)) {
      rerun.restore(next.snapshot)
      visitor.afterEdit?.(next.opening, rerun)
    } else if (history.hash() !== history.hash(next.snapshot)) {
      this.#refuse(leg, history.diff(next.snapshot, undefined, 1)[0]?.message ?? 'a state has another hash')
    }
  }

  #refuse({ start, count }: Leg, what: string): never {
    return fail(
      `ticks ${start.tick} to ${start.tick + count - 1} did not run again as they first did, so any answer might be wrong: ` +
        `${what}. Use history.syncTest to find the system, and see that no rule of the game reads loop.speculating`,
    )
  }
}

/** Refuses a tick that is no longer kept, or has yet to come. */
export function checkKept(caller: string, tick: number, startTick: number, endTick: number): void {
  if (tick < startTick)
    fail(caller, undefined, `tick ${tick} is no longer kept. The earliest is ${startTick}`)
  if (tick > endTick) fail(caller, undefined, `tick ${tick} has not been reached. The latest is ${endTick}`)
}
