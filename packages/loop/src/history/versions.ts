import { own } from '../state/plain-data.js'
import { shorten } from './file/validation.js'
import type { Operations } from './operations.js'

/** The version of each part that decides how the game simulates. */
export interface Versions {
  /** The `version` that was given to `createHistory`. */
  game: number
  /** The loop's own. */
  loop: number
  /** By name, that of each registered state that has one. */
  states: Record<string, number | string>
}

/** Goes up when the loop comes to simulate or to hash differently. */
export const LOOP_VERSION = 2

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
