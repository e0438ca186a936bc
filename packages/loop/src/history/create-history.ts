import { subscribe } from '../callbacks.js'
import { checkLoop } from '../internals.js'
import type { Loop } from '../loop.js'
import type { History, HistoryOptions } from './history.js'
import { Operations } from './operations.js'
import { openReplay, type Playback } from './replay/playback.js'
import { startRecording } from './replay/recording.js'
import { simulationOf } from './simulation.js'
import { startSyncTest } from './sync-test.js'

/** What lies behind each history, for rollback to build on. */
export const operationsByHistory: WeakMap<History, Operations> = /* @__PURE__ */ new WeakMap()

/** Gives a loop snapshots, hashes, saves, replays and the sync test. */
export function createHistory(loop: Loop, options: HistoryOptions = {}): History {
  const simulation = simulationOf(checkLoop('createHistory', loop))
  const operations = new Operations(simulation, options)
  const { snapshot, restore, hash, diff, save } = operations
  let playback: Playback | undefined
  const closePlayback = () => playback?.close()

  const history: History = {
    snapshot,
    restore,
    hash,
    diff,
    save,
    afterTick: (callback) => subscribe(simulation.afterTick, callback),
    syncTest: (more) => startSyncTest(operations, more),

    load(bytes) {
      operations.load(operations.open(bytes), false)
      closePlayback()
    },

    record(more) {
      const recording = startRecording(operations, more)
      closePlayback()
      return recording
    },

    play(bytes) {
      playback = openReplay(operations, bytes, closePlayback)
      return playback
    },
  }
  operationsByHistory.set(history, operations)
  return history
}
