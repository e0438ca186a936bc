import { callAll, reasonOf, visitAll } from '../../callbacks.js'
import { checkFunction, checkInteger, checkOptions, fail, refuse } from '../../checks.js'
import type { History } from '../../history/history.js'
import { MAX_PREDICTION } from '../limits.js'
import { NetworkedGame } from '../networked-game.js'
import { Violation } from '../wire/bytes.js'
import { checkTransport, hangUp, type Transport } from '../wire/transport.js'
import { Match } from './match.js'
import type { Referee, RefereeOptions } from './referee.js'
import { Seat } from './seat.js'

/** The mean tick that the players are at, but for one. It is 0 if there are no others. */
function meanPosition(playing: readonly Seat[], except: Seat): number {
  const others = playing.filter((seat) => seat !== except)
  return others.reduce((sum, { position }) => sum + position / others.length, 0)
}

/** Makes the referee of a game. It steps the history's loop itself, so do not start that. */
export function createReferee(history: History, options: RefereeOptions = {}): Referee {
  checkOptions('createReferee', options, ['build', 'timeout', 'maxPrediction', 'onLeave', 'onDesync'])
  const { maxPrediction = 24, onLeave = () => {}, onDesync = () => {} } = options
  checkInteger('createReferee: maxPrediction', maxPrediction, 1, MAX_PREDICTION)
  checkFunction('createReferee: onLeave', onLeave)
  checkFunction('createReferee: onDesync', onDesync)
  const game = new NetworkedGame(history, options)
  const { loop, input } = game
  const match = new Match(game, maxPrediction)
  const seats = new Map<number, Seat>()
  let lastUpdate = NaN
  let isClosed = false

  function drop(player: number, reason: string) {
    const seat = seats.get(player)
    if (!seat) return
    seats.delete(player)
    callAll([() => hangUp(seat.transport, reason), () => onLeave(player, reason)])
  }

  /** Does something for a player who still has its seat, and drops it if it turns out to have broken a rule. */
  function police(seat: Seat, action: () => void) {
    if (seats.get(seat.player) !== seat) return
    try {
      action()
    } catch (error) {
      if (!(error instanceof Violation)) throw error
      drop(seat.player, error.message)
    }
  }

  /** A game that cannot be saved would fail again at every update, so the player is turned away. */
  function welcome(seat: Seat) {
    try {
      police(seat, () => seat.welcome())
    } catch (error) {
      drop(seat.player, `the game cannot be sent: ${reasonOf(error)}`)
      throw error
    }
  }

  function announceDesync(seat: Seat) {
    const { player, evidence } = seat
    seat.evidence = undefined
    if (evidence) onDesync({ player, tick: evidence.tick, replay: evidence.replay })
  }

  function update(now: number) {
    if (!Number.isFinite(now)) refuse('a timestamp', 'a finite number', now)
    if (isClosed) return
    if (loop.running) fail('a referee steps its own loop, and this one was started. Do not call loop.start')
    const playing = [...seats.values()].filter(({ stage }) => stage === 'playing')
    match.advance(playing.map(({ stream }) => stream))
    const elapsed = Math.max(0, now - lastUpdate) || 0
    lastUpdate = now

    // What a callback throws about one player must not hold up the others.
    const forEachSeat = (visit: (seat: Seat) => void) => () => visitAll(seats.values(), visit)
    callAll([
      forEachSeat((seat) => seat.stage === 'greeted' && welcome(seat)),
      forEachSeat(announceDesync),
      forEachSeat((seat) => police(seat, () => seat.wait(elapsed))),
      forEachSeat((seat) => police(seat, () => seat.send(meanPosition(playing, seat)))),
      forgetDelivered,
    ])
  }

  function forgetDelivered() {
    let oldest = loop.tick
    for (const seat of seats.values()) oldest = Math.min(oldest, ...seat.acks)
    for (const stream of match.streams) stream.forgetBefore(oldest)
  }

  function close(reason = 'the room has closed') {
    if (isClosed) return
    isClosed = true
    callAll([...undos, () => visitAll(seats.keys(), drop, reason)])
  }

  function takeSeat(transport: Transport, player: number) {
    const seat = new Seat(game, match, player, transport)
    seats.set(player, seat)
    try {
      transport.onReceive((bytes) => police(seat, () => seat.receive(bytes)))
    } catch (error) {
      seats.delete(player)
      throw error
    }
  }

  const undos = [
    () => game.release(),
    input.useSource((player, tick) => match.streams[player].at(tick)?.frame),
    loop.onDispose(() => close()),
    () => match.close(),
  ]

  return {
    get seated() {
      return [...seats.keys()].sort()
    },

    accept(transport, wanted) {
      checkTransport(transport)
      if (isClosed) fail('this referee is closed')
      if (wanted !== undefined) checkInteger('a player', wanted, 0, input.players - 1)
      const player = wanted ?? input.frames.findIndex((_, index) => !seats.has(index))
      if (player < 0) {
        hangUp(transport, 'the room is full')
        return undefined
      }
      callAll([
        () => drop(player, 'the seat was taken by a new connection'),
        () => takeSeat(transport, player),
      ])
      return player
    },
    drop: (player, reason) => drop(player, String(reason)),
    update,
    close,
  }
}
