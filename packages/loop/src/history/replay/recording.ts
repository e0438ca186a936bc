import { checkInteger, checkOptions } from '../../checks.js'
import { writeFile } from '../file/container.js'
import type { Operations } from '../operations.js'
import { type Keyframe, type ReplayData, versionsOf } from './replay-data.js'
import { createTrackWriter } from './tracks.js'

/** The options of `history.record`. */
export interface RecordingOptions {
  /** Ticks between hashes, which is how closely a replay can place a divergence. Default: 60. */
  hashEvery?: number
  /** Ticks between keyframes, the saves that correct a build that simulates differently. Default: 3,600. */
  keyframeEvery?: number
}

/** A recording under way. A restore to an earlier tick of it takes it back too. */
export interface Recording {
  /** `loop.tick` when it began. */
  readonly startTick: number
  /** The tick that a replay saved now would end at. */
  readonly endTick: number
  /** The replay so far, as a file. Recording goes on. Until it has stopped, this cannot be called in a tick. */
  save(): Uint8Array<ArrayBuffer>
  /** Stops recording: in a tick, at that tick's end. Disposing of the loop does too. What there is can still be saved. */
  stop(): void
}

export function startRecording(operations: Operations, options: RecordingOptions = {}): Recording {
  checkOptions('record', options, ['hashEvery', 'keyframeEvery'])
  const hashEvery = checkInteger('record: hashEvery', options.hashEvery ?? 60, 1)
  const keyframeEvery = checkInteger('record: keyframeEvery', options.keyframeEvery ?? 3600, 1)
  const { simulation } = operations
  const { loop, input } = simulation

  const startSave = operations.reload()
  const start = loop.tick
  const versions = versionsOf(operations)
  const tracks = input && createTrackWriter(input)
  const hz: number[] = []
  const hashes = [operations.hash()]
  const keyframes: Keyframe[] = []
  /** The simulation's moment after each number of ticks, which tells whether a restore has left this recording. */
  const moments = [simulation.moment]
  let isTaping = false
  let isStopping = false
  /** Whether the running tick was interrupted. A system may then have done part of its work twice, as no replay will. */
  let wasInterrupted = false
  let ending: Uint8Array<ArrayBuffer> | undefined
  let stoppedLength = 0

  const isOnTape = () => moments[loop.tick - start] === simulation.moment
  const length = () => (ending ? stoppedLength : isOnTape() ? loop.tick - start : moments.length - 1)
  const keyframe = (at: number) => ({ at, hash: operations.hash(), save: operations.save() })

  function noteTick() {
    const at = moments.push(simulation.moment) - 1
    tracks?.write(at - 1)
    if (at % hashEvery === 0) hashes[at / hashEvery] = operations.hash()
    while (keyframes.length > 0 && keyframes[keyframes.length - 1].at >= at) keyframes.pop()
    if (at % keyframeEvery === 0 || wasInterrupted) keyframes.push(keyframe(at))
  }

  const witness = {
    beforeTick() {
      // The tick that asked to stop has thrown.
      if (isStopping) return seal()
      isTaping = isOnTape()
      if (!isTaping) {
        operations.warn(
          'a load or a restore has left the recording, which keeps what it had. Call record again',
        )
        return
      }
      const at = loop.tick - start
      moments.length = at + 1
      wasInterrupted = loop.interrupted
      hz[at] = wasInterrupted ? simulation.internals.epoch.hz : loop.hz
    },
    afterTick() {
      if (isTaping) noteTick()
      if (isStopping) seal()
    },
  }
  simulation.witnesses.add(witness)
  const forgetDispose = loop.onDispose(seal)

  function write(): Uint8Array<ArrayBuffer> {
    const ticks = length()
    const kept = keyframes.filter(({ at }) => at <= ticks)
    if (isOnTape() && !loop.interrupted && ticks > (kept.at(-1)?.at ?? 0)) kept.push(keyframe(ticks))
    return writeFile('replay', {
      versions,
      start: startSave,
      hz: Float64Array.from(hz.slice(0, ticks)),
      players: tracks?.finish(ticks) ?? [],
      hashEvery,
      hashes: hashes.slice(0, Math.floor(ticks / hashEvery) + 1),
      keyframes: kept,
    } satisfies ReplayData)
  }

  function seal() {
    if (ending) return
    simulation.witnesses.delete(witness)
    forgetDispose()
    stoppedLength = length()
    ending = write()
  }

  return {
    startTick: start,
    get endTick() {
      return start + length()
    },
    save() {
      if (ending) return ending.slice()
      simulation.checkBetweenTicks('save a recording')
      return write()
    },
    stop() {
      isStopping = true
      if (!loop.inTick) seal()
    },
  }
}
