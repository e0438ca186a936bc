import { checkLoop } from '../internals.js'
import type { Loop } from '../loop.js'
import type { Stage } from './stages.js'

/** What one system has cost since measuring began or was reset. */
export interface SystemTiming {
  /** The system's name. */
  name: string
  /** The stage that it is in. */
  stage: Stage
  /** How often it ran. */
  calls: number
  /** Milliseconds in all. */
  totalMs: number
  /** Milliseconds of the longest call. */
  maxMs: number
}

/** The costs of a loop's systems, as `measureSystems` collects them. */
export interface Timings {
  /** A row for each system seen, by stage and name. The rows are updated in place. */
  readonly systems: readonly Readonly<SystemTiming>[]
  /** Sets every row back to zero. */
  reset(): void
  /** Stops measuring, after which it costs nothing. */
  dispose(): void
}

/** Starts timing every system of a loop, with `performance.now()`. */
export function measureSystems(loop: Loop): Timings {
  checkLoop('measureSystems', loop)
  const systems: SystemTiming[] = []

  function rowOf(name: string, stage: Stage): SystemTiming {
    const known = systems.find((row) => row.name === name && row.stage === stage)
    if (known) return known
    const row = { name, stage, calls: 0, totalMs: 0, maxMs: 0 }
    systems.push(row)
    return row
  }

  const dispose = loop.wrapSystems((system, name, stage) => {
    const row = rowOf(name, stage)
    return (world, time) => {
      // These count towards the system that speculates.
      if (loop.tentative) return system(world, time)
      const start = performance.now()
      const result = system(world, time)
      const cost = performance.now() - start
      row.calls++
      row.totalMs += cost
      row.maxMs = Math.max(row.maxMs, cost)
      // The schedule looks at the result, to refuse a promise.
      return result
    }
  })

  function reset() {
    for (const row of systems) Object.assign(row, { calls: 0, totalMs: 0, maxMs: 0 })
  }

  return { systems, reset, dispose }
}
