import type { PrefabDefinition } from '../../ecs/prefabs.js'
import { own } from '../../state/plain-data.js'
import { PREFAB, type SavedPrefab } from '../saves/relation-data.js'
import type { SaveFile } from '../saves/save-data.js'

/**
 * For each of the game's definitions, the prefab that it was in a save. Names come first. The rest go by id if the game
 * has a definition at each of their ids, and otherwise in the order in which they were made.
 */
export function matchPrefabs(
  definitions: readonly PrefabDefinition[],
  save: SaveFile,
): Map<PrefabDefinition, SavedPrefab> {
  // Format 1 does not say which of its prefabs were made in ticks, so only an id can tell.
  const saved =
    save.prefabs ??
    Array.from(
      own(save.components, PREFAB)?.entities ?? [],
      (id): SavedPrefab => ({ id, hash: '', exists: true }),
    )
  const matches = new Map<PrefabDefinition, SavedPrefab>()
  const byName = new Map(saved.map((prefab) => [prefab.name, prefab]))
  for (const definition of definitions) {
    const namesake = definition.name === undefined ? undefined : byName.get(definition.name)
    if (namesake) matches.set(definition, namesake)
  }

  const rest = definitions.filter((definition) => !matches.has(definition))
  const byId = new Map(rest.map((definition) => [definition.id, definition]))
  const unnamed = saved.filter(({ name }) => name === undefined)
  const goesById = !save.prefabs || unnamed.every(({ id }) => byId.has(id))
  unnamed.forEach((prefab, index) => {
    const definition = goesById ? byId.get(prefab.id) : rest[index]
    if (definition) matches.set(definition, prefab)
  })
  return matches
}
