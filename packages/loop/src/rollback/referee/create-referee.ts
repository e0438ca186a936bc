import { checkFunction, checkInteger, checkOptions, fail, refuse } from '../../checks.js'
import type { History } from '../../history/history.js'
import { MAX_PREDICTION } from '../limits.js'
import { NetworkedGame } from '../networked-game.js'
import { Violation } from '../wire/bytes.js'
import { checkTransport, hangUp } from '../wire/transport.js'
import { Match } from './match.js'
import type { Referee, RefereeOptions } from './referee.js'
import { Seat } from './seat.js'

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
    hangUp(seat.transport, reason)
    onLeave(player, reason)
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

  function update(now: number) {
    if (!Number.isFinite(now)) refuse('a timestamp', 'a finite number', now)
    if (isClosed) return
    if (loop.running) fail('a referee steps its own loop, and this one was started. Do not call loop.start')
    const elapsed = Math.max(0, now - lastUpdate) || 0
    lastUpdate = now
    const playing = [...seats.values()].filter(({ stage }) => stage === 'playing')
    match.advance(playing.map(({ stream }) => stream))

    let oldest = loop.tick
    for (const seat of seats.values()) {
      if (seat.stage === 'greeted') seat.welcome()
      const { player, evidence } = seat
      seat.evidence = undefined
      if (evidence) onDesync({ player, tick: evidence.tick, replay: evidence.replay })
      police(seat, () => seat.wait(elapsed))
      oldest = Math.min(oldest, ...seat.acks)
    }
    for (const seat of seats.values()) {
      const others = playing.filter((other) => other !== seat)
      const mean = others.reduce((sum, { position }) => sum + position / others.length, 0)
      police(seat, () => seat.send(mean))
    }
    for (const stream of match.streams) stream.forgetBefore(oldest)
  }

  function close(reason = 'the room has closed') {
    if (isClosed) return
    isClosed = true
    for (const undo of undos) undo()
    for (const player of seats.keys()) drop(player, reason)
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
      if (wanted !== undefined) {
        drop(checkInteger('a player', wanted, 0, input.players - 1), 'the seat was taken by a new connection')
      }
      const player = wanted ?? input.frames.findIndex((_, index) => !seats.has(index))
      if (player < 0) {
        hangUp(transport, 'the room is full')
        return undefined
      }
      const seat = new Seat(game, match, player, transport)
      seats.set(player, seat)
      transport.onReceive((bytes) => police(seat, () => seat.receive(bytes)))
      return player
    },
    drop: (player, reason) => drop(player, String(reason)),
    update,
    close,
  }
}
