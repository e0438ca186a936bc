// Columns are indexed by entity id, so two worlds that hand out the same ids would overwrite each other's rows.
import { fail } from '../checks.js'
import type { Field } from './fields.js'

/** A loop that has registered a column. */
export interface Owner {
  /** Its world's entity index. Worlds that share one never have the same id. */
  readonly ids: object
  isAlive(): boolean
}

const ownersByColumn = new WeakMap<object, Set<Owner>>()

const hasRival = (owners: Set<Owner>, { ids }: Owner) =>
  [...owners].some((other) => other.ids !== ids && other.isAlive())

/** Refuses columns that are in use for other ids. Returns a function that gives them up. */
export function claimColumns(name: string, fields: readonly Field[], owner: Owner): () => void {
  const claims = fields.map(({ name: field, column }) => {
    const owners = ownersByColumn.get(column) ?? new Set()
    if (hasRival(owners, owner)) {
      fail(
        `${name}.${field} is registered in another world, and each would overwrite the other's rows. ` +
          "Give each world columns of its own, as loop.defineComponent does, or dispose of the other world's loop first",
      )
    }
    ownersByColumn.set(column, owners)
    return owners
  })
  for (const owners of claims) owners.add(owner)
  return () => {
    for (const owners of claims) owners.delete(owner)
  }
}

/** The same for the stores of a relation, which bitECS keeps by target id for all worlds. */
export function claimStore(name: string, relation: object, owner: Owner): () => void {
  const owners = ownersByColumn.get(relation) ?? new Set()
  if (hasRival(owners, owner)) {
    fail(
      `${name} has a store and is registered in another world, and each would overwrite the other's rows. ` +
        "Call createRelation for each world, or dispose of the other world's loop first",
    )
  }
  ownersByColumn.set(relation, owners.add(owner))
  return () => void owners.delete(owner)
}
