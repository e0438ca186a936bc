// Relations and prefabs as a save holds them.
import type { EntityId } from 'bitecs'
import { MAX_CAPACITY } from '../../ecs/refs.js'
import { isRecord, own } from '../../state/plain-data.js'
import { isListOf, isNumbers, isWhole, shorten } from '../file/validation.js'
import type { SavedComponent, SaveFile } from './save-data.js'

/** The names of what bitECS has built in. */
export const IS_A = 'bitecs:IsA'
export const PREFAB = 'bitecs:Prefab'

/** A relation in a save: one edge for each index of its lists. */
export interface SavedRelation<Value = number> {
  /** In ascending order. An entity is here once for each of its targets. */
  subjects: Uint32Array | number[]
  /** Those of one subject are in the order that `getRelationTargets` gives. */
  targets: Uint32Array | number[]
  /** For each field of the store, one value for each edge. */
  fields: SavedComponent<Value>['fields']
}

/** A prefab that the game which saved had made outside the ticks. */
export interface SavedPrefab {
  /** The id that this game knew it by, and that `IsA` edges have as their target. */
  id: EntityId
  /** What `registerPrefab` called it. */
  name?: string
  /** Of the prefab as the game defined it, before any tick changed it. */
  hash: string
  /** False if it had been removed. */
  exists: boolean
}

type Reject = (cause: string) => never

/** Refuses relations and prefabs that do not hold together. `living` is 1 for each id in use. */
export function checkRelations(save: SaveFile, living: Uint8Array, reject: Reject): void {
  const moved = checkPrefabs(save, living.length, reject)
  if (save.relations === undefined) return
  if (!isRecord(save.relations)) reject('its relations are not an object')
  const homes = new Set(moved.values())
  // For each target, the last subject that had it. Subjects are counted on through all the relations.
  const lastHolder = new Float64Array(living.length)
  let holder = 0
  for (const [fullName, saved] of Object.entries(save.relations)) {
    const name = shorten(fullName)
    const { subjects, targets } = checkLists(name, saved, reject)
    for (let i = 0; i < subjects.length; i++) {
      const [subject, target] = [subjects[i], targets[i]]
      if (living[subject] !== 1) reject(`${name} is on entity ${subject}, which does not exist`)
      if (i > 0 && subject < subjects[i - 1]) reject(`the subjects of ${name} are not in ascending order`)
      const isMisnamed = fullName === IS_A && !moved.has(target) && homes.has(target)
      const entity = (fullName === IS_A && moved.get(target)) || target
      if (living[entity] !== 1 || isMisnamed) {
        reject(`${name} of entity ${subject} has the target ${target}, which does not exist`)
      }
      if (i === 0 || subject !== subjects[i - 1]) holder++
      if (lastHolder[entity] === holder) reject(`${name} of entity ${subject} has the target ${target} twice`)
      lastHolder[entity] = holder
    }
  }
}

function checkLists(name: string, saved: SavedRelation, reject: Reject): SavedRelation {
  if (!isNumbers(saved?.subjects) || !isNumbers(saved.targets) || !isRecord(saved.fields)) {
    reject(`${name} has no subjects, targets or fields`)
  }
  const { length } = saved.subjects
  if (saved.targets.length !== length)
    reject(`${name} has ${length} subjects and ${saved.targets.length} targets`)
  for (const [field, values] of Object.entries(saved.fields)) {
    if (!(Array.isArray(values) || isNumbers(values)) || values.length !== length) {
      reject(`${name}.${shorten(field)} is not one value for each of ${length} edges`)
    }
  }
  return saved
}

const hasRepeats = (items: unknown[]) => new Set(items).size < items.length

/** Returns the moves. */
function checkPrefabs(save: SaveFile, idCount: number, reject: Reject): Map<EntityId, EntityId> {
  const { prefabs = [], movedPrefabs = [] } = save
  const entities = new Set(own(save.components, PREFAB)?.entities)
  const isId = (id: unknown) => isWhole(id, 1, idCount - 1)
  const isMove = (move: EntityId[]) =>
    isListOf(move, isId) && move.length === 2 && move[0] !== move[1] && entities.has(move[1])
  if (
    !isListOf(movedPrefabs, isMove) ||
    [0, 1].some((end) => hasRepeats(movedPrefabs.map((move) => move[end])))
  ) {
    reject('its moved prefabs are not each an id and a prefab')
  }
  const isPrefab = (prefab: SavedPrefab) =>
    isRecord(prefab as unknown) &&
    isWhole(prefab.id, 1, MAX_CAPACITY) &&
    typeof prefab.hash === 'string' &&
    typeof prefab.exists === 'boolean' &&
    (prefab.name === undefined || typeof prefab.name === 'string')
  if (!isListOf(prefabs, isPrefab) || hasRepeats(prefabs.map(({ id }) => id))) {
    reject('its prefabs do not each have an id of their own and a hash')
  }
  return new Map(movedPrefabs)
}
