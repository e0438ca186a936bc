import type { World } from 'bitecs'
import { subscribe } from '../callbacks.js'
import { refuse } from '../checks.js'
import { internalsOf } from '../internals.js'
import type { Loop } from '../loop.js'
import { Context } from './context.js'
import type { History, HistoryOptions } from './history.js'
import { openReplay, type Player } from './replay/player.js'
import { startRecording } from './replay/recording.js'
import { simulationOf } from './simulation.js'
import { startSyncTest } from './sync-test.js'

/** What lies behind each history, for rollback to build on. */
export const contexts: WeakMap<History, Context> = /* @__PURE__ */ new WeakMap()

/** Gives a loop snapshots, hashes, saves, replays and the sync test. */
export function createHistory<W extends World>(loop: Loop<W>, options: HistoryOptions = {}): History {
  const simulation = simulationOf(
    internalsOf(loop?.world ?? refuse('loop', 'what createLoop returned', loop)),
  )
  const context = new Context(simulation, options)
  const { snapshot, restore, hash, diff, save } = context
  let player: Player | undefined
  const closePlayer = () => player?.close()

  const history: History = {
    snapshot,
    restore,
    hash,
    diff,
    save,
    afterTick: (callback) => subscribe(simulation.afterTick, callback),
    syncTest: (more) => startSyncTest(context, more),

    load(bytes) {
      context.load(context.open(bytes), false)
      closePlayer()
    },

    record(more) {
      const recording = startRecording(context, more)
      closePlayer()
      return recording
    },

    play(bytes) {
      player = openReplay(context, bytes, closePlayer)
      return player
    },
  }
  contexts.set(history, context)
  return history
}
