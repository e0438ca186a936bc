import { fail } from '../../checks.js'
import { isRecord, type PlainData } from '../../state/plain-data.js'
import {
  isOperator,
  MAX_QUERIES,
  MAX_TERMS,
  type NamedTerm,
  type QueryOrder,
} from '../entities/query-order.js'
import { corrupt, readFile } from '../file/container.js'
import { isListOf, isRate, isWhole } from '../file/validation.js'
import type { Versions } from '../versions.js'
import type { Keyframe } from './keyframes.js'

/** The most ticks in a replay: 77 hours at 60 a second. */
export const MAX_TICKS = 2 ** 24
/** In place of a hash that could not be taken. */
export const NO_HASH = ''

/** One action of one player, tick by tick. The type of the array gives the kind of action: see `TRACK_TYPES`. */
export type Track = Uint8Array | Int8Array | Float32Array

export interface ReplayData {
  versions: Versions
  /** The save that it starts from. */
  start: Uint8Array
  /** The order of bitECS's own queries then. Format 1 lacks this, and began with each in ascending order. */
  order?: QueryOrder
  /** The tick rate in each tick. Its length is the replay's. */
  hz: Float64Array
  /** For each player, a track for each action, and the commands of the ticks that have any. */
  players: { actions: Record<string, Track>; commands: [at: number, commands: readonly PlainData[]][] }[]
  hashEvery: number
  /** The hashes after 0, `hashEvery`, twice `hashEvery`... ticks. */
  hashes: string[]
  keyframes: Keyframe[]
}

export const TRACK_TYPES = { button: Uint8Array, presence: Uint8Array, axis: Int8Array, number: Float32Array }
// The bits of a button's track.
export const HELD = 1
export const TAPPED = 2

const isVersion = (value: unknown) => typeof value === 'number' || typeof value === 'string'
const isText = (value: unknown) => typeof value === 'string'

function isTrack(track: Track, length: number): boolean {
  const isTyped = Object.values(TRACK_TYPES).some((Type) => track instanceof Type)
  if (!isTyped || track.length !== length) return false
  if (track instanceof Float32Array)
    for (let at = 0; at < length; at++) if (!Number.isFinite(track[at])) return false
  return true
}

function areRates(hz: Float64Array): boolean {
  for (let at = 0; at < hz.length; at++) if (!isRate(hz[at])) return false
  return true
}

const isTerm = (term: NamedTerm) =>
  typeof term === 'string' || (isListOf(term, isText) && term.length > 1 && isOperator(term[0]))

const isQuery = (query: QueryOrder['queries'][number]) =>
  query?.entities instanceof Uint32Array &&
  typeof query.buffered === 'boolean' &&
  isListOf(query.terms, isTerm) &&
  isWhole(query.terms.flat().length, 1, MAX_TERMS)

const isOrder = (order: QueryOrder) =>
  order?.entities instanceof Uint32Array &&
  isListOf(order.queries, isQuery) &&
  order.queries.length <= MAX_QUERIES

const isKeyframe = (keyframe: Keyframe, length: number) =>
  isWhole(keyframe?.at, 1, length) &&
  isText(keyframe.hash) &&
  (keyframe.save ?? keyframe.delta) instanceof Uint8Array

/** Reads and checks a replay, but for the saves in it. */
export function readReplay(bytes: Uint8Array): ReplayData {
  const replay = readFile('replay', bytes) as unknown as ReplayData
  const need = (holds: boolean, what: string) =>
    holds || corrupt('replay', `its ${what} are missing or out of range`)
  need(isRecord(replay) && replay.start instanceof Uint8Array, 'contents')
  const { versions, order, hz, players, hashEvery, hashes, keyframes } = replay
  need(
    isRecord(versions?.states) &&
      [versions.game, versions.loop, ...Object.values(versions.states)].every(isVersion),
    'versions',
  )
  need(order === undefined || isOrder(order), 'queries')
  need(hz instanceof Float64Array, 'tick rates')
  const { length } = hz
  if (length > MAX_TICKS) fail(`this replay has ${length} ticks, and the limit is ${MAX_TICKS}`)
  need(areRates(hz), 'tick rates')
  need(
    isWhole(hashEvery, 1) && isListOf(hashes, isText) && hashes.length === Math.floor(length / hashEvery) + 1,
    'hashes',
  )
  need(
    isListOf(keyframes, (keyframe) => isKeyframe(keyframe, length)),
    'keyframes',
  )
  need(
    isListOf(players, (player) => isRecord(player?.actions)),
    'players',
  )
  for (const { actions, commands } of players) {
    need(
      Object.values(actions).every((track) => isTrack(track, length)),
      'actions',
    )
    need(
      isListOf(
        commands,
        (entry) => Array.isArray(entry) && isWhole(entry[0], 0, length - 1) && Array.isArray(entry[1]),
      ),
      'commands',
    )
  }
  return replay
}
