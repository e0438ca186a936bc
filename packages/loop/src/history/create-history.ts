import type { World } from 'bitecs'
import { subscribe } from '../callbacks.js'
import { refuse } from '../checks.js'
import { internalsOf } from '../internals.js'
import type { Loop } from '../loop.js'
import type { History, HistoryOptions } from './history.js'
import { Operations } from './operations.js'
import { openReplay, type Player } from './replay/playback.js'
import { startRecording } from './replay/recording.js'
import { simulationOf } from './simulation.js'
import { startSyncTest } from './sync-test.js'

/** What lies behind each history, for rollback to build on. */
export const operationsByHistory: WeakMap<History, Operations> = /* @__PURE__ */ new WeakMap()

/** Gives a loop snapshots, hashes, saves, replays and the sync test. */
export function createHistory<W extends World>(loop: Loop<W>, options: HistoryOptions = {}): History {
  const simulation = simulationOf(
    internalsOf(loop?.world ?? refuse('loop', 'what createLoop returned', loop)),
  )
  const operations = new Operations(simulation, options)
  const { snapshot, restore, hash, diff, save } = operations
  let player: Player | undefined
  const closePlayer = () => player?.close()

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
      closePlayer()
    },

    record(more) {
      const recording = startRecording(operations, more)
      closePlayer()
      return recording
    },

    play(bytes) {
      player = openReplay(operations, bytes, closePlayer)
      return player
    },
  }
  operationsByHistory.set(history, operations)
  return history
}
