import { isRecord, own, type PlainData } from '../../state/plain-data.js'
import { corrupt, readFile } from '../file/container.js'
import { isRate, isWhole, shorten } from '../file/validation.js'
import type { Operations } from '../operations.js'

/** The version of each part that decides how the game simulates. */
export interface Versions {
  game: number
  loop: number
  states: Record<string, number | string>
}

/** A save from along the way. `at` counts ticks from the start. */
export interface Keyframe {
  at: number
  hash: string
  save: Uint8Array
}

/** One action of one player, tick by tick. The type of the array gives the kind of action: see `TRACK_TYPES`. */
export type Track = Uint8Array | Int8Array | Float32Array

export interface ReplayData {
  versions: Versions
  /** The save that it starts from. */
  start: Uint8Array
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

/** Goes up when the loop comes to simulate or to hash differently. */
const LOOP_VERSION = 2

export function versionsOf({ version, simulation }: Operations): Versions {
  const states = [...simulation.internals.states].flatMap(([name, state]) =>
    state.version === undefined ? [] : [[name, state.version]],
  )
  return { game: version, loop: LOOP_VERSION, states: Object.fromEntries(states) }
}

/** A line for each version that differs. */
export function compareVersions(recorded: Versions, running: Versions): string[] {
  const line = (name: string, was?: number | string, is?: number | string) =>
    was === is ? [] : [`${shorten(name)} ${shorten(`${was ?? 'absent'}`)} is now ${is ?? 'absent'}`]
  return [
    ...line('game', recorded.game, running.game),
    ...line('loop', recorded.loop, running.loop),
    ...Object.keys({ ...running.states, ...recorded.states }).flatMap((name) =>
      line(name, own(recorded.states, name), own(running.states, name)),
    ),
  ]
}

const isVersion = (value: unknown) => typeof value === 'number' || typeof value === 'string'
const isListOf = <Item>(list: Item[], isItem: (item: Item, index: number) => boolean) =>
  Array.isArray(list) && Array.from(list).every(isItem)

function isTrack(track: Track, length: number): boolean {
  const isTyped = Object.values(TRACK_TYPES).some((Type) => track instanceof Type)
  return (
    isTyped && track.length === length && !(track instanceof Float32Array && !track.every(Number.isFinite))
  )
}

/** Reads and checks a replay, but for the saves in it. */
export function readReplay(bytes: Uint8Array): ReplayData {
  const replay = readFile('replay', bytes) as unknown as ReplayData
  const need = (holds: boolean, what: string) =>
    holds || corrupt('replay', `its ${what} are missing or out of range`)
  need(isRecord(replay) && replay.start instanceof Uint8Array, 'contents')
  const { versions, hz, players, hashEvery, hashes, keyframes } = replay
  need(
    isRecord(versions?.states) &&
      [versions.game, versions.loop, ...Object.values(versions.states)].every(isVersion),
    'versions',
  )
  need(hz instanceof Float64Array && hz.every(isRate), 'tick rates')
  const { length } = hz
  need(
    isWhole(hashEvery, 1) &&
      isListOf(hashes, (hash) => typeof hash === 'string') &&
      hashes.length === Math.floor(length / hashEvery) + 1,
    'hashes',
  )
  need(
    isListOf(
      keyframes,
      (keyframe) =>
        isWhole(keyframe?.at, 1, length) &&
        typeof keyframe.hash === 'string' &&
        keyframe.save instanceof Uint8Array,
    ),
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
