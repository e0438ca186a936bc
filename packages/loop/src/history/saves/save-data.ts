import { fail } from '../../checks.js'
import type { TypedColumn } from '../../ecs/components.js'
import { MAX_GENERATION } from '../../ecs/refs.js'
import { isRecord, type PlainData } from '../../state/plain-data.js'
import type { Place } from '../../state/sharing.js'
import { corrupt, readFile } from '../file/container.js'
import { isListOf, isNumbers, isRate, isWhole, shorten } from '../file/validation.js'
import { isDeletedList } from './defaults.js'
import { checkRelations, type SavedPrefab, type SavedRelation } from './relation-data.js'

/** A component in a save. */
export interface SavedComponent<Value = number> {
  /** The ids of its entities, in ascending order. */
  entities: Uint32Array | number[]
  /** For each field, one value for each of those entities: a typed array if all are numbers, and otherwise a list. */
  fields: Record<string, TypedColumn | Value[]>
}

/**
 * What a save holds, as `migrate` gets it. `Value` is what its components' fields hold: to work on text or data, declare
 * the argument as `SaveData<PlainData>`.
 */
export interface SaveData<Value = number> {
  /** The `version` of the game that saved it. */
  version: number
  /** The number of ticks completed. */
  tick: number
  /** Ticks a second. */
  hz: number
  /** The rate, the tick and the elapsed seconds at the last change of rate. */
  epoch: { hz: number; tick: number; elapsed: number }
  /** How often each id has been handed out, from id 0, which never is. */
  generations: Uint32Array
  /** The ids that are not in use, the next to be handed out first. */
  free: Uint32Array
  /** The registered components, by name. */
  components: Record<string, SavedComponent<Value>>
  /** The registered relations that have edges, by name. Format 1 lacks this. */
  relations?: Record<string, SavedRelation<Value>>
  /** The prefabs that the game had made outside the ticks, in the order in which it made them. Format 1 lacks this. */
  prefabs?: SavedPrefab[]
  /** For each prefab whose id an earlier load gave to another entity, that id and the entity that holds the prefab. */
  movedPrefabs?: [id: number, entity: number][]
  /** What each registered state saved, by name. */
  states: Record<string, PlainData>
  /** By state, the paths of its `defaults` that were deleted in play, each as a list of keys. Format 1 lacks this. */
  deleted?: Record<string, string[][]>
}

/** All that a save's file holds. */
export interface SaveFile extends SaveData {
  /** By component, the ids that do not have it but have values left in its rows. Format 1 lacks this. */
  stale?: Record<string, SavedComponent>
  /** For each object that was in several places, those places. Format 1 lacks this. */
  shared?: Place[][]
}

/** 1 for each id that is in use. */
export function livingOf({ generations, free }: SaveData): Uint8Array {
  const living = new Uint8Array(generations.length).fill(1, 1)
  for (const eid of free) living[eid] = 0
  return living
}

type Reject = (cause: string) => never

const isKey = (key: unknown) => typeof key === 'string' || typeof key === 'number'
const isPlaces = (places: Place[]) => isListOf(places, (place) => isListOf(place, isKey))

/** Refuses a save that does not hold together. `reject` is given the cause, and throws. */
export function checkSave(save: SaveFile, capacity: number, reject: Reject): SaveFile {
  if (!isRecord(save as unknown) || ![save.epoch, save.components, save.states].every(isRecord)) {
    reject('its epoch, components or states are missing')
  }
  if (save.deleted !== undefined && !isDeletedList(save.deleted)) reject('its deleted keys are not paths')
  if (save.shared !== undefined && !isListOf(save.shared, isPlaces))
    reject('its shared objects have no places')
  const { epoch, generations, free } = save
  if (!isWhole(save.version)) reject('its version is not a whole number')
  if (!isWhole(save.tick) || !isWhole(epoch.tick, 0, save.tick) || !Number.isFinite(epoch.elapsed)) {
    reject('its tick or elapsed time is out of range')
  }
  if (!isRate(save.hz) || !isRate(epoch.hz)) reject('its tick rate is out of range')
  if (!(generations instanceof Uint32Array && free instanceof Uint32Array) || generations[0] !== 0) {
    reject('its entities are missing')
  }
  if (generations.length > capacity) {
    fail(
      `this save has ids up to ${generations.length - 1}, beyond the capacity of ${capacity}. Raise it in createLoop`,
    )
  }
  if (free.length >= generations.length) reject('it has more free ids than ids')
  for (let eid = 1; eid < generations.length; eid++) {
    if (!isWhole(generations[eid], 1, MAX_GENERATION))
      reject(`the generation of entity ${eid} is out of range`)
  }
  const living = livingOf(save)
  if (living.reduce((sum, one) => sum + one, free.length) !== generations.length - 1) {
    reject('its free ids repeat, or were never handed out')
  }

  for (const [name, saved] of Object.entries(save.components)) {
    checkComponent(shorten(name), saved, (eid) => living[eid] === 1, reject)
  }
  checkRelations(save, living, reject)
  if (save.stale !== undefined && !isRecord(save.stale)) reject('its stale rows are not an object')
  for (const [name, saved] of Object.entries(save.stale ?? {})) {
    checkComponent(`stale ${shorten(name)}`, saved, (eid) => living[eid] !== undefined, reject)
  }
  return save
}

function checkComponent(
  name: string,
  saved: SavedComponent,
  exists: (eid: number) => boolean,
  reject: Reject,
) {
  if (!isNumbers(saved?.entities) || !isRecord(saved.fields)) reject(`${name} has no entities or fields`)
  const { entities, fields } = saved
  for (let i = 0; i < entities.length; i++) {
    if (!exists(entities[i])) reject(`${name} is on entity ${entities[i]}, which does not exist`)
    if (i > 0 && entities[i] <= entities[i - 1]) reject(`the entities of ${name} are not in ascending order`)
  }
  for (const [field, values] of Object.entries(fields)) {
    if (!(Array.isArray(values) || isNumbers(values)) || values.length !== entities.length) {
      reject(`${name}.${shorten(field)} is not one value for each of ${entities.length} entities`)
    }
  }
}

/** Reads and checks a save. One with ids beyond `capacity` is refused before they are looked at. */
export const readSave = (bytes: Uint8Array, capacity: number): SaveFile =>
  checkSave(readFile('save', bytes) as unknown as SaveFile, capacity, (cause) => corrupt('save', cause))
