import { checkFunction, checkOptions, fail } from '../checks.js'
import type { Stage } from '../schedule/stages.js'
import { isFrameStage } from './blind-spots.js'
import type { Difference } from './diff.js'
import { reorderQueries } from './entities/query-order.js'
import { hashState } from './hash/simulation-hash.js'
import type { Operations } from './operations.js'
import { SimulationCopy } from './snapshots/simulation-copy.js'
import { viewOfState } from './view.js'

/** What the sync test found. */
export interface SyncTestDesync {
  /** The tick, counted as in `time.tick`. */
  tick: number
  /** The name of the first system whose two runs differ, or that changed the simulation from a frame. */
  system: string
  /** That system's stage. */
  stage: Stage
  /** What differed right after it. `a` is of the first run, or from before the system of a frame. */
  differences: Difference[]
  /** The finding and its usual causes, in a few sentences. */
  message: string
}

/** The options of `history.syncTest`. */
export interface SyncTestOptions {
  /** Gets each finding, and the game goes on. Default: an error is thrown, which halts the loop. */
  onDesync?: (desync: SyncTestDesync) => void
}

/** A system. `rank` follows the schedule. */
interface Author {
  system: string
  stage: Stage
  rank: number
}

/** The states that one run of a tick went through. A system that changes nothing leaves no step. */
interface Trace {
  length: number
  steps: { author: Author; hash: string; copy: SimulationCopy }[]
}

/** Over a day, and no round number of any unit, in milliseconds. */
const CLOCK_SHIFT = 123_456_789

/** Two runs are often within one millisecond, which would hide a system that reads the clock. */
function withClocksShifted(run: () => void): void {
  const clocks = [Date, globalThis.performance].filter(Boolean)
  const originals = clocks.map((clock) => Object.getOwnPropertyDescriptor(clock, 'now'))
  for (const clock of clocks) {
    const now = clock.now.bind(clock)
    Reflect.defineProperty(clock, 'now', { value: () => now() + CLOCK_SHIFT, configurable: true })
  }
  try {
    run()
  } finally {
    clocks.forEach((clock, index) => {
      const original = originals[index]
      if (original) Reflect.defineProperty(clock, 'now', original)
      else Reflect.deleteProperty(clock, 'now')
    })
  }
}

export function startSyncTest(operations: Operations, options: SyncTestOptions = {}): () => void {
  checkOptions('syncTest', options, ['onDesync'])
  const { onDesync = ({ message }) => fail(message) } = options
  checkFunction('syncTest: onDesync', onDesync)
  const { simulation } = operations
  const { loop, internals } = simulation
  simulation.checkNotSpeculating('start the sync test')
  simulation.checkBetweenTicks('start the sync test')
  if (simulation.runTick) fail('the sync test is already on')

  const [start, beforeFrameSystem] = [new SimulationCopy(simulation), new SimulationCopy(simulation)]
  const [first, second]: Trace[] = [0, 1].map(() => ({ length: 0, steps: [] }))
  let trace = first
  let lastHash = ''
  let ranks = 0

  function report(
    { system, stage }: Author,
    tick: number,
    differences: Difference[],
    what: string,
    cure: string,
  ) {
    const where = differences[0]?.message ?? 'in a part of some state that saves leave out'
    const message = `system "${system}" (${stage}) ${what} at tick ${tick}: ${where}. ${cure}`
    onDesync({ tick, system, stage, differences, message })
  }

  function noteStep(author: Author) {
    const now = operations.hash()
    if (now === lastHash) return
    lastHash = now
    const copy = trace.steps[trace.length]?.copy ?? new SimulationCopy(simulation)
    trace.steps[trace.length++] = { author, hash: now, copy: copy.take() }
  }

  function compareRuns(tick: number) {
    const stepsAt = (index: number) =>
      [first, second].map((run) => (index < run.length ? run.steps[index] : undefined))
    for (let index = 0; index < Math.max(first.length, second.length); index++) {
      const [a, b] = stepsAt(index)
      if (a?.hash === b?.hash) continue
      // The earlier of the two is at fault. In the other run it changed nothing, or did not run.
      const [author] = [a?.author, b?.author]
        .filter((one) => one !== undefined)
        .sort((x, y) => x.rank - y.rank)
      const common = first.steps[index - 1]?.copy ?? start
      const [afterA, afterB] = [a, b].map((step) =>
        step?.author.system === author.system && step.author.stage === author.stage ? step.copy : common,
      )
      const cure =
        "Look for Math.random, a clock, state that history does not know, or the order of bitECS's query"
      return report(author, tick, operations.diff(afterA, afterB), 'gave two results', cure)
    }
  }

  function run(into: Trace, startHash: string, tick: () => void) {
    trace = into
    trace.length = 0
    lastHash = startHash
    tick()
  }

  function runTwice(tick: () => void) {
    const { input } = simulation
    operations.take(start)
    const startHash = operations.hash()
    const stateHashes = new Map(
      [...internals.states].map(([name, state]) => [name, hashState(viewOfState(name, state))]),
    )
    run(first, startHash, tick)

    const frames = input?.frames.map((frame) => ({ ...frame, values: [...frame.values] })) ?? []
    try {
      operations.restore(start)
    } catch (error) {
      // An `onRestore` callback threw. The tick has been undone, and its input is nowhere but here.
      loop.deferError(error)
    }
    for (const [name, state] of internals.states) {
      if (!stateHashes.has(name) || stateHashes.get(name) === hashState(viewOfState(name, state))) continue
      fail(
        `state "${name}" is not as it was after a restore to tick ${start.tick}. Mend its snapshot or restore`,
      )
    }
    reorderQueries(loop.world, (entities) => entities.reverse())
    const feed = (player: number) => frames[player]
    const stopFeeding = input?.useSource(feed)
    try {
      withClocksShifted(() => run(second, startHash, tick))
    } catch (error) {
      // The first run took this tick's taps and commands from the devices, which will not give them again.
      const isUnread = internals.interruptions.current?.systems.includes('preFixed/readInput')
      if (isUnread) internals.tickInput?.readAhead(feed, start.tick)
      throw error
    } finally {
      stopFeeding?.()
    }
    compareRuns(start.tick)
  }

  const unwrap = loop.wrapSystems((system, name, stage) => {
    const author = { system: name, stage, rank: ranks++ }
    if (!isFrameStage(stage)) {
      return (world, time) => {
        const result = system(world, time)
        if (!loop.speculating) noteStep(author)
        return result
      }
    }
    return (world, time) => {
      const { jumps } = simulation
      const before = operations.hash()
      beforeFrameSystem.take()
      const result = system(world, time)
      if (jumps === simulation.jumps && before !== operations.hash()) {
        const cure = 'Send a command, and make the change in a tick'
        report(
          author,
          loop.tick,
          operations.diff(beforeFrameSystem),
          'changed the simulation from a frame',
          cure,
        )
      }
      return result
    }
  })

  simulation.runTick = runTwice
  return () => {
    unwrap()
    if (simulation.runTick === runTwice) simulation.runTick = undefined
  }
}
