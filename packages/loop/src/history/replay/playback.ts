import { checkInteger, fail } from '../../checks.js'
import type { InputSource } from '../../input/input.js'
import { replaySources } from '../../input/waiting-input.js'
import type { Difference } from '../diff.js'
import { writeQueryOrder } from '../entities/query-order.js'
import { corrupt } from '../file/container.js'
import type { Operations } from '../operations.js'
import type { Simulation } from '../simulation.js'
import { compareVersions, versionsOf } from '../versions.js'
import { Bookmarks } from './bookmarks.js'
import { Checker } from './checker.js'
import { type ReplayData, readReplay } from './replay-data.js'
import { createTrackReader, unplayable } from './tracks.js'

/** What `verify` found. */
export interface PlaybackVerdict {
  /** Whether every hash matched, or every keyframe if the recording's release hashed in another way. */
  ok: boolean
  /** The first tick whose hash did not. */
  divergedAt: number | undefined
  /** What differed at the first keyframe from there on: `a` is as recorded, and `b` as played. */
  differences: Difference[]
}

/** A replay that is open. It feeds the loop's input, so the loop's own frames and `step` play it. */
export interface Playback {
  /** The first tick, counted as `loop.tick` is. */
  readonly startTick: number
  /** The last. The loop pauses there; if it is resumed, the live input takes over. */
  readonly endTick: number
  /** How the running build differs from the recording's, such as `physics 1 is now 2`. Empty if it does not. */
  readonly changes: readonly string[]
  /** The first tick so far whose hash did not match. From there on, every keyframe corrects the game. */
  readonly divergedAt: number | undefined
  /** Resumes the loop, from the start if it is at the end. */
  play(): void
  /** Pauses the loop. */
  pause(): void
  /** Pauses, and goes back by `count` ticks (default: 1), or to the start. */
  stepBack(count?: number): void
  /** Goes to a tick from `startTick` to `endTick`, by simulating from the nearest snapshot before it. */
  seek(tick: number): void
  /** Plays the whole replay at once, and stays at its end. */
  verify(): PlaybackVerdict
  /** Hands the game, as it stands, back to the live input. */
  close(): void
}

/** Opens a replay, or throws and changes nothing. */
export function openReplay(operations: Operations, bytes: Uint8Array): Playback {
  const { simulation } = operations
  const { input } = simulation
  simulation.checkNotSpeculating('play a replay')
  const replay = readReplay(bytes)
  const readFrame = input && createTrackReader(input, replay.players)
  const save = operations.open(replay.start)
  if (!Number.isSafeInteger(save.tick + replay.hz.length)) corrupt('replay', 'its last tick is out of range')
  simulation.checkBetweenTicks('play')
  const before = operations.take()
  let isLoaded = false
  try {
    operations.loadRecorded(save, () => (isLoaded = true))
    orderQueries(simulation, replay)
    return startPlayback(operations, replay, readFrame)
  } catch (error) {
    // A callback has thrown, so the caller gets no playback, and must not lose the game for it.
    if (isLoaded) operations.restore(before)
    throw error
  }
}

/** Gives bitECS's own queries the order that they had when the recording began. */
function orderQueries({ loop, tables }: Simulation, { order }: ReplayData): void {
  if (order) writeQueryOrder(loop.world, tables, order)
}

function startPlayback(
  operations: Operations,
  replay: ReplayData,
  readFrame: ReturnType<typeof createTrackReader> | undefined,
): Playback {
  const { simulation } = operations
  const { loop, input } = simulation
  const start = loop.tick
  const end = start + replay.hz.length
  const changes = [
    ...compareVersions(replay.versions, versionsOf(operations)),
    ...unplayable(replay.players, input),
  ]
  const bookmarks = new Bookmarks(operations)
  const checker = new Checker(operations, replay)
  let target: number | undefined

  const isRecorded = (tick: number) => tick >= start && tick < end

  const watcher = {
    beforeTick() {
      if (isRecorded(loop.tick)) loop.hz = replay.hz[loop.tick - start]
    },
    afterTick() {
      if (!isRecorded(loop.tick - 1)) return
      if (loop.tick === end) loop.pause()
      try {
        checker.check()
      } finally {
        bookmarks.offer(loop.tick, target)
      }
    },
  }

  function runTo(tick: number, from = bookmarks.before(tick)) {
    simulation.checkNotSpeculating('seek')
    simulation.checkBetweenTicks('seek')
    if (!simulation.tickWatchers.has(watcher)) fail('this replay was closed')
    if (loop.tick > tick || loop.tick < from.tick || loop.interrupted) {
      operations.restore(from)
      if (from.tick === start) orderQueries(simulation, replay)
    }
    simulation.internals.waitingInput?.dropFrom(0)
    target = tick
    loop.seeking = true
    try {
      loop.step(tick - loop.tick)
    } finally {
      target = undefined
      loop.seeking = false
    }
    if (tick === end) loop.pause()
  }

  if (changes.length > 0) operations.warn(`a replay is from another build: ${changes.slice(0, 8).join(', ')}`)
  checker.check()
  simulation.tickWatchers.add(watcher)
  const source: InputSource = (player, tick) => {
    // Sampled either way, so that what the viewer presses does not pile up for later.
    const live = input?.sample(player)
    return isRecorded(tick) ? readFrame?.(player, tick - start) : live
  }
  replaySources.add(source)
  const stopFeeding = input?.useSource(source)

  return {
    startTick: start,
    endTick: end,
    changes,
    get divergedAt() {
      return checker.divergedAt
    },
    play() {
      if (loop.tick >= end) runTo(start)
      loop.resume()
    },
    pause: () => loop.pause(),
    stepBack(count = 1) {
      runTo(Math.max(start, Math.min(end, loop.tick - checkInteger('count', count, 0))))
      loop.pause()
    },
    seek: (tick) => runTo(checkInteger('the tick to seek', tick, start, end)),
    verify() {
      runTo(start)
      runTo(end, bookmarks.before(start))
      const { divergedAt, differences = [] } = checker
      return { ok: divergedAt === undefined, divergedAt, differences }
    },
    close() {
      if (loop.tentative) return
      simulation.tickWatchers.delete(watcher)
      stopFeeding?.()
    },
  }
}
