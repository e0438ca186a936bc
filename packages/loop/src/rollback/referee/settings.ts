import { reasonOf } from '../../callbacks.js'
import { checkFunction, checkInteger, checkOptions, checkValue, flag, refuse } from '../../checks.js'
import { MAX_PREDICTION } from '../limits.js'
import type { NetworkOptions } from '../networked-game.js'
import type { RefereeError, RefereeOptions } from './referee.js'

/** A referee's own options, checked and with their defaults. */
export type Settings = Required<Omit<RefereeOptions, keyof NetworkOptions>>

const MAX_SPECTATORS = 256
/** In seconds. */
const MAX_KEEP_SEAT = 3600

function logError({ error, tick, player, replay }: RefereeError): void {
  const outcome = replay ? 'the room has ended' : 'the game goes on'
  const source = player === undefined ? '' : ` on the input of player ${player}`
  console.error(`Tickwise: tick ${tick} threw on the referee${source}, and ${outcome}: ${reasonOf(error)}`)
}

const DEFAULTS: Settings = {
  maxPrediction: 24,
  keepSeat: 30,
  spectators: 0,
  maxHeals: 3,
  batchTicks: false,
  ranges: {},
  checkCommand: () => true,
  onJoin() {},
  onLeave() {},
  onDesync() {},
  onError: logError,
}

export function settingsOf(options: RefereeOptions): Settings {
  checkOptions('createReferee', options, ['build', 'timeout', ...Object.keys(DEFAULTS)])
  const given = Object.entries(options).filter(([, value]) => value !== undefined)
  const settings: Settings = { ...DEFAULTS, ...Object.fromEntries(given) }
  const { keepSeat } = settings
  checkInteger('createReferee: maxPrediction', settings.maxPrediction, 1, MAX_PREDICTION)
  checkInteger('createReferee: spectators', settings.spectators, 0, MAX_SPECTATORS)
  checkInteger('createReferee: maxHeals', settings.maxHeals, 0)
  checkValue('createReferee: batchTicks', settings.batchTicks, flag)
  if (!(typeof keepSeat === 'number' && keepSeat >= 0 && keepSeat <= MAX_KEEP_SEAT)) {
    refuse('createReferee: keepSeat', `a number of seconds from 0 to ${MAX_KEEP_SEAT}`, keepSeat)
  }
  for (const name of ['checkCommand', 'onJoin', 'onLeave', 'onDesync', 'onError'] as const) {
    checkFunction(`createReferee: ${name}`, settings[name])
  }
  return settings
}
