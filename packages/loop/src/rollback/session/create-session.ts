import type { World } from 'bitecs'
import { callAll, visitAll } from '../../callbacks.js'
import { checkFunction, checkInteger, checkOptions, fail } from '../../checks.js'
import type { History } from '../../history/history.js'
import { keepInputThroughLoads } from '../../input/waiting-input.js'
import type { InputTime } from '../../time/times.js'
import { MAX_INPUT_DELAY } from '../limits.js'
import { NetworkedGame } from '../networked-game.js'
import { checkTransport, hangUp, type Transport } from '../wire/transport.js'
import { Outbox } from './outbox.js'
import { Peer } from './peer.js'
import type { Session, SessionDesync, SessionOptions } from './session.js'
import type { Timeline } from './timeline.js'

/** The fewest and the most milliseconds between packets, frames permitting. */
const MIN_SEND_GAP = 10
const MAX_SEND_GAP = 30
/** The most ticks that one frame runs to catch up with the others. */
const MAX_CATCH_UP = 30

const logDesync = ({ message }: SessionDesync) => console.error(`Tickwise: ${message}.`)

/** Frees the loop again if the transport throws. */
function connect(game: NetworkedGame, transport: Transport, onConfirm: SessionOptions['onConfirm']): Peer {
  try {
    return new Peer(game, transport, onConfirm)
  } catch (error) {
    game.release()
    throw error
  }
}

/**
 * Joins the game of the referee at the other end of a transport. From now on the session, through its system
 * `syncSession` in `input`, pauses, paces and rewinds the history's loop. The devices of player 0 play.
 */
export function createSession(history: History, transport: Transport, options: SessionOptions = {}): Session {
  const known = ['build', 'timeout', 'inputDelay', 'onConfirm', 'onDesync', 'onClose']
  checkOptions('createSession', options, known)
  const { inputDelay = 2, onConfirm, onDesync = logDesync, onClose } = options
  checkInteger('createSession: inputDelay', inputDelay, 0, MAX_INPUT_DELAY)
  for (const [name, callback] of Object.entries({ onConfirm, onDesync, onClose })) {
    if (callback !== undefined) checkFunction(`createSession: ${name}`, callback)
  }
  checkTransport(transport)
  const game = new NetworkedGame(history, options)
  const { loop, input } = game
  const peer = connect(game, transport, onConfirm)
  const { clock } = peer
  const rollbackWatchers = new Set<Record<'before' | 'after', (depth: number) => void>>()
  let frameTime = NaN
  let isLastOfFrame = false
  let reason: string | undefined

  function syncSession(_: World, { now }: InputTime) {
    const elapsed = Math.max(0, now - frameTime) || 0
    frameTime = now
    peer.receive(elapsed)
    const { timeline, ending } = peer
    if (ending) return close(ending.reason, ending.desync)
    // This frame's ticks have yet to run.
    const due = loop.alpha + (loop.paused ? 0 : Math.min(elapsed / 1000, loop.maxFrameTime) * loop.hz)
    if (timeline && clock.isMeasured) keepUp(timeline, due)
    else loop.pause()
    if (!reason && peer.now - peer.sentAt >= MAX_SEND_GAP) peer.send(loop.tick + due)
  }

  function rollBack(timeline: Timeline) {
    const { depth } = timeline
    const watchers = [...rollbackWatchers]
    callAll([
      () => visitAll(watchers, ({ before }) => before(depth)),
      () => reason || timeline.rollBack(),
      () => visitAll(watchers, ({ after }) => after(depth)),
    ])
  }

  function keepUp(timeline: Timeline, due: number) {
    if (timeline.depth > 0) rollBack(timeline)
    timeline.confirm()
    clock.compare(loop.tick + due)
    const { arrears } = clock
    for (let left = Math.min(arrears, timeline.room, MAX_CATCH_UP); left > 0 && !reason; left--) loop.step()
    if (reason) return
    // It plays once it has caught up, or is as close as the window lets it come.
    if (arrears === 0 || timeline.room <= 0) timeline.outbox ??= new Outbox(game, loop.tick + inputDelay)
    clock.compare(loop.tick + due)
    loop.timeScale = clock.timeScale
    if (timeline.room > 0) loop.resume()
    else loop.pause()
  }

  const watcher = {
    beforeTick() {
      const timeline = peer.timeline ?? fail('a session cannot run a tick before it has joined')
      const { outbox } = timeline
      if (outbox?.stream.end === loop.tick + inputDelay && timeline.room > 0) outbox.sample()
      timeline.beforeTick()
      isLastOfFrame = loop.ticksDue === 1
    },
    afterTick() {
      const timeline = peer.timeline as Timeline
      if (timeline.room <= 0) loop.pause()
      timeline.afterTick()
      if (!reason && isLastOfFrame && peer.now - peer.sentAt >= MIN_SEND_GAP)
        peer.send(loop.tick + loop.alpha)
    },
  }

  function close(why = 'the player left', desync?: SessionDesync) {
    if (reason) return
    const given = String(why) || 'no reason was given'
    reason = given
    for (const undo of undos) undo()
    loop.pause()
    loop.timeScale = 1
    callAll([() => hangUp(transport, given), () => desync && onDesync(desync), () => onClose?.(given)])
  }

  loop.pause()
  const undos = [
    () => game.release(),
    keepInputThroughLoads(loop),
    history.watchTicks(watcher),
    input.useSource((player, tick) => peer.timeline?.entryOf(player, tick).frame),
    loop.addSystem('input', syncSession, { name: 'syncSession' }),
    loop.onDispose(() => close()),
  ]

  return {
    get status() {
      return reason ? 'closed' : peer.timeline?.outbox ? 'playing' : 'joining'
    },
    get player() {
      return peer.timeline?.player
    },
    get reason() {
      return reason
    },
    get confirmedTick() {
      return peer.timeline?.confirmed ?? 0
    },
    get stalled() {
      return !reason && peer.timeline !== undefined && peer.timeline.room <= 0
    },
    get roundTrip() {
      return clock.roundTrip / 1000
    },
    get lead() {
      return clock.lead
    },
    onRollback(before, after = () => {}) {
      checkFunction('onRollback: before', before)
      checkFunction('onRollback: after', after)
      const pair = { before, after }
      rollbackWatchers.add(pair)
      return () => void rollbackWatchers.delete(pair)
    },
    close(why) {
      if (!loop.tentative) close(why)
    },
  }
}
