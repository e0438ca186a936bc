import type { World } from 'bitecs'
import { subscribe } from '../callbacks.js'
import { checkFunction, checkKeys, fail, refuse } from '../checks.js'
import { internalsOf } from '../internals.js'
import type { Loop } from '../loop.js'
import { watchBlindSpots } from './blind-spots.js'
import { createHash } from './hash.js'
import type { History, HistoryOptions } from './history.js'
import { simulationOf } from './simulation.js'
import { Copy, type Snapshot } from './snapshot.js'

const RESTORE_OPTIONS = ['alpha']

/** Gives a loop snapshots, hashes, saves, replays and the sync test. */
export function createHistory<W extends World>(loop: Loop<W>, options: HistoryOptions = {}): History {
  checkKeys('an option of createHistory', options, ['ignore', 'onWarning'])
  const { ignore = [], onWarning = (message) => console.warn(message) } = options
  checkFunction('onWarning', onWarning)
  const simulation = simulationOf(
    internalsOf(loop?.world ?? refuse('loop', 'what createLoop returned', loop)),
  )
  const warned = new Set<string>()
  const blindSpots = watchBlindSpots(simulation, ignore, warn)
  const hash = createHash(simulation)
  const spare = new Copy(simulation)

  function warn(message: string) {
    if (warned.has(message)) return
    warned.add(message)
    onWarning(`Tickwise: ${message}.`)
  }

  function own(snapshot: Snapshot): Copy {
    if (!(snapshot instanceof Copy)) return refuse('a snapshot', 'what history.snapshot returned', snapshot)
    if (snapshot.simulation !== simulation)
      fail('this snapshot is of another loop. Move state with save and load')
    return snapshot
  }

  /** Reads the present, or a snapshot. */
  function at<Result>(snapshot: Snapshot | undefined, read: () => Result): Result {
    if (snapshot === undefined) return read()
    simulation.checkBetweenTicks('read a snapshot')
    return own(snapshot).visit(spare, read)
  }

  const history: History = {
    snapshot(reuse) {
      simulation.checkBetweenTicks('take a snapshot')
      const copy = (reuse === undefined ? new Copy(simulation) : own(reuse)).take()
      blindSpots.checkComponents()
      return copy
    },

    restore(snapshot, how) {
      simulation.checkBetweenTicks('restore')
      const copy = own(snapshot)
      if (how) checkKeys('an option of restore', how, RESTORE_OPTIONS)
      const alpha = how?.alpha
      if (alpha !== undefined && !(typeof alpha === 'number' && alpha >= 0 && alpha < 1)) {
        refuse('alpha', 'at least 0 and below 1', alpha)
      }
      const complete = copy.apply()
      simulation.announceRestore()
      if (alpha !== undefined) {
        copy.applyPrevious()
        simulation.loop.alpha = alpha
      }
      if (!complete) blindSpots.reportLateStates(copy)
    },

    hash: (snapshot) => at(snapshot, hash),
    afterTick: (callback) => subscribe(simulation.afterTick, callback),
  }
  return history
}
