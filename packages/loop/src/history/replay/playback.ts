import { checkInteger, fail } from '../../checks.js'
import type { Difference } from '../diff.js'
import type { Operations } from '../operations.js'
import { Bookmarks } from './bookmarks.js'
import { compareVersions, type Keyframe, readReplay, versionsOf } from './replay-data.js'
import { createTrackReader, unplayable } from './tracks.js'

/** What `verify` found. */
export interface PlaybackVerdict {
  /** Whether every hash matched. */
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

/** Opens a replay, or throws and changes nothing. `onLoaded` is called once nothing can be refused any more. */
export function openReplay(operations: Operations, bytes: Uint8Array, onLoaded: () => void): Playback {
  const { simulation } = operations
  const { loop, input } = simulation
  const replay = readReplay(bytes)
  const readFrame = input && createTrackReader(input, replay.players)
  operations.load(operations.open(replay.start), true)
  onLoaded()

  const start = loop.tick
  const end = start + replay.hz.length
  const keyframes = new Map(replay.keyframes.map((keyframe) => [keyframe.at, keyframe]))
  const changes = [
    ...compareVersions(replay.versions, versionsOf(operations)),
    ...unplayable(replay.players, input),
  ]
  const bookmarks = new Bookmarks(operations)
  let divergedAt: number | undefined
  let differences: Difference[] | undefined
  let target: number | undefined

  const isRecorded = (tick: number) => tick >= start && tick < end

  function correct({ at, save }: Keyframe) {
    try {
      differences ??= operations.diff(save)
      const data = operations.open(save)
      if (data.tick !== start + at) fail(`it is of tick ${data.tick}`)
      operations.load(data, true)
    } catch (error) {
      operations.warn(
        `a replay plays on without its keyframe at tick ${start + at} (${(error as Error).message})`,
      )
    }
  }

  function checkHash() {
    const at = loop.tick - start
    const keyframe = keyframes.get(at)
    const expected =
      keyframe?.hash ?? (at % replay.hashEvery === 0 ? replay.hashes[at / replay.hashEvery] : undefined)
    if (divergedAt === undefined && expected !== undefined && expected !== operations.hash()) {
      divergedAt = loop.tick
      operations.warn(
        `a replay differs from its recording at tick ${divergedAt}. It plays on, corrected at keyframes`,
      )
    }
    if (keyframe && divergedAt !== undefined && loop.tick >= divergedAt) correct(keyframe)
  }

  const witness = {
    beforeTick() {
      if (isRecorded(loop.tick)) loop.hz = replay.hz[loop.tick - start]
    },
    afterTick() {
      if (!isRecorded(loop.tick - 1)) return
      checkHash()
      bookmarks.offer(loop.tick, target)
      if (loop.tick === end) loop.pause()
    },
  }

  function runTo(tick: number, from = bookmarks.before(tick)) {
    simulation.checkBetweenTicks('seek')
    if (!simulation.witnesses.has(witness)) fail('this replay was closed')
    if (loop.tick > tick || loop.tick < from.tick || loop.interrupted) operations.restore(from)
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

  simulation.witnesses.add(witness)
  const stopFeeding = input?.useSource((player, tick) => {
    // Sampled either way, so that what the viewer presses does not pile up for later.
    const live = input.sample(player)
    return isRecorded(tick) ? readFrame?.(player, tick - start) : live
  })
  if (changes.length > 0) operations.warn(`a replay is from another build: ${changes.slice(0, 8).join(', ')}`)
  checkHash()

  return {
    startTick: start,
    endTick: end,
    changes,
    get divergedAt() {
      return divergedAt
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
      return { ok: divergedAt === undefined, divergedAt, differences: differences ?? [] }
    },
    close() {
      simulation.witnesses.delete(witness)
      stopFeeding?.()
    },
  }
}
