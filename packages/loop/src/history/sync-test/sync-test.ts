import { checkFunction, checkInteger, checkOptions, fail } from '../../checks.js'
import type { Stage } from '../../schedule/stages.js'
import { isFrameStage } from '../blind-spots.js'
import type { Difference } from '../diff.js'
import { reorderQueries } from '../entities/query-order.js'
import { hashState } from '../hash/simulation-hash.js'
import type { Operations } from '../operations.js'
import { SimulationCopy } from '../snapshots/simulation-copy.js'
import { viewOfState } from '../view.js'
import { LeakFinder } from './leak-finder.js'
import { withClocksShifted } from './shifted-clocks.js'
import { type Author, findParting, isSameSystem, type Step, UNSAVED } from './steps.js'
import type { Leak } from './stretch.js'

/** What the sync test found. */
export interface SyncTestDesync {
  /** The tick, counted as in `time.tick`. */
  tick: number
  /** The name of the first system whose two runs differ, or that changed the simulation from a frame. */
  system: string
  /** That system's stage. */
  stage: Stage
  /**
   * What differed right after it or, in a rollback of many ticks, at the tick that the message gives. `a` is of the first
   * run, or from before the system of a frame.
   */
  differences: Difference[]
  /** The finding and its usual causes, in a few sentences. */
  message: string
}

/** The options of `history.syncTest`. */
export interface SyncTestOptions {
  /** Gets each finding, and the game goes on. Default: an error is thrown, which halts the loop. */
  onDesync?: (desync: SyncTestDesync) => void
  /** The most ticks that it rolls back, up to 36,000. With 1, it only runs each tick twice. Default: 421. */
  depth?: number
}

/** A step of the tick that is being run twice, with the state itself. */
interface CopiedStep extends Step {
  copy: SimulationCopy
}

/** Seven seconds at 60 Hz. A prime, so that it keeps in step with no period that a game would choose. */
const DEFAULT_DEPTH = 421
const MAX_DEPTH = 36_000

const plainStep = ({ author, hash }: Step): Step => ({ author, hash })

export function startSyncTest(operations: Operations, options: SyncTestOptions = {}): () => void {
  checkOptions('syncTest', options, ['onDesync', 'depth'])
  const { onDesync = ({ message }) => fail(message), depth = DEFAULT_DEPTH } = options
  checkInteger('syncTest: depth', depth, 1, MAX_DEPTH)
  checkFunction('syncTest: onDesync', onDesync)
  const { simulation } = operations
  const { loop, internals } = simulation
  simulation.checkNotSpeculating('start the sync test')
  simulation.checkBetweenTicks('start the sync test')
  if (simulation.runTick) fail('the sync test is already on')

  const [start, beforeFrameSystem] = [new SimulationCopy(simulation), new SimulationCopy(simulation)]
  /** Copies to fill again, for each of the two runs. */
  const pools: SimulationCopy[][] = [[], []]
  const leaks =
    depth > 1
      ? new LeakFinder(operations, depth, (tick) => trace(operations.hash(), tick, plainStep))
      : undefined
  let noteStep: ((author: Author) => void) | undefined
  /** Counts the systems that have been wrapped, which all are again after any change to the schedule. */
  let ranks = 0
  let ranksAtLastTick: number | undefined

  function report(
    { system, stage }: Leak['author'],
    tick: number,
    differences: Difference[],
    finding: string,
  ) {
    onDesync({ tick, system, stage, differences, message: `system "${system}" (${stage}) ${finding}` })
  }

  /** Runs a tick from a state with this hash, and returns the steps that it went through. */
  function trace<Kept>(
    startHash: string,
    tick: () => void,
    keep: (step: Step, index: number) => Kept,
  ): Kept[] {
    const steps: Kept[] = []
    let lastHash = startHash
    noteStep = (author) => {
      const hash = operations.hash()
      if (hash !== lastHash) steps.push(keep({ author, hash }, steps.length))
      lastHash = hash
    }
    try {
      tick()
    } finally {
      noteStep = undefined
    }
    return steps
  }

  function traceWithCopies(pool: SimulationCopy[], startHash: string, tick: () => void): CopiedStep[] {
    return trace(startHash, tick, (step, index) => {
      pool[index] ??= new SimulationCopy(simulation)
      return { ...step, copy: pool[index].take() }
    })
  }

  /** Returns whether the two runs of a tick were the same, and reports it if not. */
  function compareRuns(first: CopiedStep[], second: CopiedStep[]): boolean {
    const parting = findParting(first, second)
    if (!parting) return true
    const { index, author } = parting
    const common = first[index - 1]?.copy ?? start
    const [afterA, afterB] = [first.at(index), second.at(index)].map((step) =>
      step && isSameSystem(step.author, author) ? step.copy : common,
    )
    const differences = operations.diff(afterA, afterB)
    const cure =
      "Look for Math.random, a clock, state that history does not know, or the order of bitECS's query"
    leaks?.forget()
    report(
      author,
      start.tick,
      differences,
      `gave two results at tick ${start.tick}: ${differences[0]?.message ?? UNSAVED}. ${cure}`,
    )
    return false
  }

  function reportLeak({ author, tick, differences, comparedAt, thrown }: Leak) {
    // Or it would be found again.
    leaks?.forget()
    const what = thrown === undefined ? 'gave two results' : `threw (${thrown})`
    const where = differences.length > 0 ? `. By tick ${comparedAt}: ${differences[0].message}` : ''
    const cure =
      'Look for a cache or a variable outside history that is seldom refreshed, and keep it in a resource'
    report(
      author,
      tick,
      differences,
      `${what} at tick ${tick}, after a rollback from tick ${loop.tick}${where}. ${cure}`,
    )
  }

  function runTwice(tick: () => void) {
    const { input } = simulation
    operations.take(start)
    const startHash = operations.hash()
    const stateHashes = new Map(
      [...internals.states].map(([name, state]) => [name, hashState(viewOfState(name, state))]),
    )
    const { hz } = loop
    leaks?.beforeTick(startHash)
    const first = traceWithCopies(pools[0], startHash, tick)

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
    let second: CopiedStep[]
    try {
      second = withClocksShifted(() => traceWithCopies(pools[1], startHash, tick))
    } catch (error) {
      // The first run took this tick's taps and commands from the devices, which will not give them again.
      const isUnread = internals.interruptions.current?.systems.includes('preFixed/readInput')
      if (isUnread) internals.tickInput?.readAhead(feed, start.tick)
      throw error
    } finally {
      stopFeeding?.()
    }
    if (!compareRuns(first, second)) return
    // After a change to the schedule, the earlier ticks are those of another game.
    const hasChanged = ranks !== (ranksAtLastTick ?? ranks)
    ranksAtLastTick = ranks
    if (hasChanged) return leaks?.forget()
    const leak = leaks?.afterTick({ hz, frames, steps: second.map(plainStep) })
    if (leak) reportLeak(leak)
  }

  const unwrap = loop.wrapSystems((system, name, stage) => {
    const author = { system: name, stage, rank: ranks++ }
    if (!isFrameStage(stage)) {
      return (world, time) => {
        const result = system(world, time)
        if (!loop.speculating) noteStep?.(author)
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
        const differences = operations.diff(beforeFrameSystem)
        const where = `at tick ${loop.tick}: ${differences[0]?.message ?? UNSAVED}`
        report(author, loop.tick, differences, `changed the simulation from a frame ${where}. ${cure}`)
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
