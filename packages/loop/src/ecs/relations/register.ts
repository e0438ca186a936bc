import { isRelation, type Relation, Wildcard } from 'bitecs'
import { checkName, fail, refuse } from '../../checks.js'
import type { Ecs } from '../bitecs-internals.js'
import { fieldsOf } from '../fields.js'
import { Rows } from '../rows.js'
import { type AnyRelation, optionsOf } from './pair.js'

/** The function of a loop that makes relations known to history. */
export interface Relations {
  /**
   * Makes a bitECS relation, with its store, known to history by name. From now on, adding a pair resets its row of the
   * store to `defaults` (0 where none is given), and bitECS's `set()` works. `IsA` needs no registration.
   */
  registerRelation<Store>(
    name: string,
    relation: Relation<Store>,
    defaults?: RowOf<NoInfer<Store>>,
  ): Relation<Store>
}

/** One subject's values in a store. */
type RowOf<Store> =
  Store extends ArrayLike<infer Value> ? Value : { readonly [Key in keyof Store]?: RowOf<Store[Key]> }

/** Gives the rows of each pair's store. A store that is not made of columns is refused at once. */
function createRowsOf(name: string, relation: AnyRelation, defaults: unknown): (pair: object) => Rows {
  const rowsByPair = new WeakMap<object, Rows>()
  // No entity has a wildcard's store, so it shows what a new row holds.
  const model = new Rows(name, fieldsOf(name, relation('*')), defaults, 0)
  model.reset(0)
  const initialRow = model.read(0)
  const namesOf = ({ fields }: Rows) => fields.map((field) => field.name).join()
  return (pair) => {
    let rows = rowsByPair.get(pair)
    if (!rows) {
      // A store in use may have values in any row, so none of them is taken for a default.
      rows = new Rows(name, fieldsOf(name, pair), initialRow, Infinity)
      if (namesOf(rows) !== namesOf(model)) fail(`the stores of ${name} must all have the same fields`)
      rowsByPair.set(pair, rows)
    }
    return rows
  }
}

export function createRelations(ecs: Ecs): Relations {
  function registerRelation(name: string, relation: AnyRelation, defaults?: unknown) {
    ecs.checkAlive()
    const { states } = ecs.relations
    checkName(
      'registerRelation',
      name,
      states.some(({ registration }) => registration?.name === name),
    )
    if (typeof relation !== 'function' || !isRelation(relation) || relation === Wildcard) {
      refuse(`registerRelation: ${name}`, 'what createRelation returned', relation)
    }
    const known = ecs.relations.stateOf(relation).registration
    if (known) fail(`registerRelation: ${name} is registered already, as ${known.name}`)
    const hasStore = optionsOf(relation).initStore !== undefined
    if (!hasStore && defaults !== undefined)
      fail(`registerRelation: ${name} has no store, so it takes no defaults`)
    const rowsOf = hasStore ? createRowsOf(name, relation, defaults) : undefined
    ecs.borrowRelation(relation, { name, rowsOf })
    return relation
  }

  return { registerRelation } as Relations
}
