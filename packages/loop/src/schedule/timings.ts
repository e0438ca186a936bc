import type { World } from 'bitecs'
import type { Loop } from '../loop.js'
import type { Stage } from './stages.js'

/** What one system has cost since measuring began or was reset. */
export interface SystemTiming {
  name: string
  stage: Stage
  /** How often it ran. */
  calls: number
  /** Milliseconds in all. */
  total: number
  /** Milliseconds of the longest call. */
  max: number
}

export interface Timings {
  /** A row for each system seen, by stage and name. The rows are updated in place. */
  readonly systems: readonly Readonly<SystemTiming>[]
  /** Sets every row back to zero. */
  reset(): void
  /** Stops measuring, after which it costs nothing. */
  stop(): void
}

/** Starts timing every system of a loop, with `performance.now()`. */
export function measureSystems<W extends World>(loop: Loop<W>): Timings {
  const systems: SystemTiming[] = []

  function rowOf(name: string, stage: Stage): SystemTiming {
    const known = systems.find((row) => row.name === name && row.stage === stage)
    return known ?? systems[systems.push({ name, stage, calls: 0, total: 0, max: 0 }) - 1]
  }

  const stop = loop.wrapSystems((system, name, stage) => {
    const row = rowOf(name, stage)
    return (world, time) => {
      const start = performance.now()
      const result = system(world, time)
      const cost = performance.now() - start
      row.calls++
      row.total += cost
      row.max = Math.max(row.max, cost)
      return result
    }
  })

  function reset() {
    for (const row of systems) row.calls = row.total = row.max = 0
  }

  return { systems, reset, stop }
}
