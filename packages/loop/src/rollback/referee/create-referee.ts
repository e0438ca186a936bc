import { callAll, FirstError, visitAll } from '../../callbacks.js'
import { checkInteger, fail, refuse } from '../../checks.js'
import type { History } from '../../history/history.js'
import { rangesOf } from '../inputs/ranges.js'
import { NetworkedGame } from '../networked-game.js'
import type { Ending } from '../wire/ending.js'
import { packSeats } from '../wire/seats.js'
import type { Rules } from '../wire/transfer.js'
import { checkTransport } from '../wire/transport.js'
import type { Link } from './link.js'
import { Match } from './match.js'
import type { Referee, RefereeOptions } from './referee.js'
import type { Seat } from './seat.js'
import { Seating } from './seating.js'
import { type Settings, settingsOf } from './settings.js'
import { Timekeeper } from './timekeeper.js'
import { Transfers } from './transfers.js'

/** Frees the loop again if the ranges are refused. */
function rulesOf(game: NetworkedGame, { maxPrediction, keepSeat, ranges }: Settings): Rules {
  try {
    return { maxPrediction, keepSeat: 1000 * keepSeat, ranges: rangesOf(game.input.actions, ranges) }
  } catch (error) {
    game.release()
    throw error
  }
}

/** Makes the referee of a game. It steps the history's loop itself, so do not start that. */
export function createReferee(history: History, options: RefereeOptions = {}): Referee {
  const settings = settingsOf(options)
  const game = new NetworkedGame(history, options)
  const { loop, input } = game
  const rules = rulesOf(game, settings)
  const failure = new FirstError()
  const match = new Match(game, failure)
  const context = { game, match, rules, settings, failure }
  const seating = new Seating(context)
  const timekeeper = new Timekeeper(context, seating, close)
  const transfers = new Transfers(context)
  const { seats } = seating
  let lastUpdate = NaN
  let elapsed = 0
  let seatBits = 0
  let closedFor: string | undefined

  /** What one link or one callback throws must not hold up the others. */
  function forEachLink(visit: (link: Link) => void) {
    for (const link of seating.links) {
      try {
        if (seating.links.includes(link)) visit(link)
      } catch (error) {
        failure.attempt(() => seating.blame(link, error))
      }
    }
  }

  function wait(link: Link) {
    link.wait(elapsed)
    if (link.stage === 'greeting' && link.hello) seating.place(link, link.hello)
  }

  const waitInSeat = (seat: Seat) => seating.wait(seat, elapsed)
  const serve = (link: Link) => transfers.serve(link)
  const send = (link: Link) => link.send(seatBits)

  function followJump() {
    if (!match.hasJumped) return
    match.restart()
    for (const link of seating.links) link.outdate()
    for (const { queue } of seats) queue.hurry()
  }

  function forgetDelivered() {
    let oldest = loop.tick
    for (const link of seating.links) if (link.needsInput) oldest = Math.min(oldest, link.ack)
    match.forgetBefore(oldest)
  }

  /** The parts of an update, in order: those that only count time, and the rest. */
  const waiting = [
    () => timekeeper.wait(elapsed),
    () => visitAll(seats, waitInSeat),
    () => transfers.spectators.wait(elapsed),
    () => forEachLink(wait),
  ]
  const work = [
    () => match.setIdle(!timekeeper.isRunning),
    () => seating.links.some(({ stage }) => stage === 'waiting') && match.checkEdits(),
    () => timekeeper.catchUp(),
    followJump,
    () => forEachLink(serve),
    () => (seatBits = packSeats(seats)),
    () => forEachLink(send),
    forgetDelivered,
  ]

  function doEach(parts: readonly (() => unknown)[]) {
    for (const part of parts) if (!match.isClosed) failure.attempt(part)
  }

  function update(now: number) {
    if (!Number.isFinite(now)) refuse('a timestamp', 'a finite number', now)
    if (match.isClosed) return
    if (loop.running) fail('a referee steps its own loop, and this one was started. Do not call loop.start')
    elapsed = Math.max(0, now - lastUpdate) || 0
    lastUpdate = now
    doEach(waiting)
    if (!(settings.batchTicks && timekeeper.canWait)) doEach(work)
    failure.rethrow()
  }

  function close(ending: Ending) {
    if (match.isClosed) return
    closedFor = ending.reason
    callAll([
      () => match.close(),
      () => game.release(),
      forgetDispose,
      () => visitAll(seats, (seat) => seating.dismiss(seat, ending)),
      () => visitAll(seating.links, (link) => seating.end(link, ending)),
    ])
  }

  const end = (reason = 'the room has closed') => close({ cause: 'ended', reason: String(reason) })
  const forgetDispose = loop.onDispose(() => end())

  return {
    loop,
    get seated() {
      return seats.filter(({ isFree }) => !isFree).map(({ player }) => player)
    },
    get seats() {
      return seats.map(({ state }) => state)
    },
    get spectators() {
      return seating.spectators
    },
    get reason() {
      return closedFor
    },

    accept(transport, wanted) {
      checkTransport(transport)
      if (match.isClosed) fail('this referee is closed')
      if (wanted !== undefined) checkInteger('a player', wanted, 0, input.players - 1)
      return seating.accept(transport, wanted)
    },
    drop(player, reason) {
      if (seats[player]) seating.dismiss(seats[player], { cause: 'dropped', reason: String(reason) })
    },
    resync() {
      if (!loop.tentative) match.markJump()
    },
    update,
    close: end,
  }
}
