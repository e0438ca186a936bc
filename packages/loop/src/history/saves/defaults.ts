// A key of a state's `defaults` that a save lacks is either new to the game, or was deleted in play. The save tells
// them apart by listing the deleted ones.

import { checkPlain } from '../../state/check-plain.js'
import { copyPlain } from '../../state/copy-plain.js'
import { isRecord, own, type PlainData, setOwn } from '../../state/plain-data.js'
import type { State } from '../../state/state.js'
import { isListOf } from '../file/validation.js'
import type { StateView } from '../view.js'
import type { SaveData } from './save-data.js'

/** The keys that lead from a state's value, through objects only, to something in it. */
type Path = string[]

function defaultsOf(name: string, { defaults }: State): unknown {
  checkPlain(`the defaults of state "${name}"`, defaults)
  return defaults
}

function* pathsLacking(data: unknown, defaults: unknown, path: Path): Generator<Path> {
  if (!isRecord(data) || !isRecord(defaults)) return
  for (const key of Object.keys(defaults)) {
    if (Object.hasOwn(data, key)) yield* pathsLacking(data[key], defaults[key], [...path, key])
    else yield [...path, key]
  }
}

/** The `deleted` of a save whose states saved `saved`. */
export function findDeleted(states: readonly StateView[], saved: SaveData['states']): Record<string, Path[]> {
  const deleted: Record<string, Path[]> = {}
  for (const { name, state } of states) {
    const paths = [...pathsLacking(own(saved, name), defaultsOf(name, state), [])]
    if (paths.length > 0) setOwn(deleted, name, paths)
  }
  return deleted
}

/** `deleted` has the paths that go through `data`, which lies `depth` keys down. */
function fill(data: unknown, defaults: unknown, deleted: readonly Path[], depth: number): unknown {
  if (!isRecord(data) || !isRecord(defaults)) return data
  const deletedByKey = new Map<string, Path[]>()
  for (const path of deleted) {
    if (!deletedByKey.has(path[depth])) deletedByKey.set(path[depth], [])
    deletedByKey.get(path[depth])?.push(path)
  }
  // Not in place, since `migrate` may have put in an object that the game goes on using.
  const filled: Record<string, unknown> = Object.create(Object.getPrototypeOf(data))
  for (const key of Object.keys(data)) {
    setOwn(filled, key, fill(data[key], own(defaults, key), deletedByKey.get(key) ?? [], depth + 1))
  }
  for (const key of Object.keys(defaults)) {
    const wasDeleted = deletedByKey.get(key)?.some((path) => path.length === depth + 1)
    if (!wasDeleted && !Object.hasOwn(data, key)) setOwn(filled, key, copyPlain(defaults[key]))
  }
  return filled
}

/** What a state saved, with the defaults of the keys that the game has gained since. */
export function withDefaults(save: SaveData, name: string, state: State): PlainData {
  const defaults = defaultsOf(name, state)
  const data = save.states[name]
  if (!isRecord(data) || !isRecord(defaults)) return data
  // Format 1 has no such list. Its games filled the top level, and took what lay below as it was.
  if (!save.deleted) return { ...copyPlain(defaults), ...data }
  return fill(data, defaults, own(save.deleted, name) ?? [], 0) as PlainData
}

/** Whether a value from a file has the form of a save's `deleted`. */
export function isDeletedList(deleted: unknown): boolean {
  const isPath = (path: unknown) => isListOf(path as Path, (key) => typeof key === 'string')
  return isRecord(deleted) && Object.values(deleted).every((paths) => isListOf(paths as Path[], isPath))
}
