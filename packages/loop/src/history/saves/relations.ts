// Moves relations between a world and a save.
import { type EntityId, IsA } from 'bitecs'
import { fail } from '../../checks.js'
import { EdgeList, type Edges, forEachEdge } from '../../ecs/relations/edge-list.js'
import type { RelationState } from '../../ecs/relations/relation-state.js'
import { checkPlain } from '../../state/check-plain.js'
import { copyPlain } from '../../state/copy-plain.js'
import { own, setOwn } from '../../state/plain-data.js'
import type { PrefabPlan } from '../prefabs/plan.js'
import type { RelationCopy, RelationsCopy } from '../relations/relation-copies.js'
import type { Simulation } from '../simulation.js'
import type { SavedRelation } from './relation-data.js'
import type { SaveFile } from './save-data.js'

const packed = (values: unknown[]) =>
  values.every((value) => typeof value === 'number') ? Float64Array.from(values) : values

function saveRelation({ relationCopies }: Simulation, { state, edges, values }: RelationCopy): SavedRelation {
  const subjects: EntityId[] = []
  const targets: EntityId[] = []
  forEachEdge(edges, (subject, target) => {
    subjects.push(subject)
    targets.push(target)
  })
  const names = subjects.length > 0 ? (relationCopies.storesOf(state)?.fieldsFor(targets[0]) ?? []) : []
  const cells = values.flat()
  const fields = names.map(({ name }, field) => [
    name,
    packed(subjects.map((_, edge) => cells[edge * names.length + field])),
  ])
  return {
    subjects: Uint32Array.from(subjects),
    targets: Uint32Array.from(targets),
    fields: Object.fromEntries(fields),
  }
}

/** The relations that have edges. Only a diff has unregistered ones, as `history.save` refuses them. */
export function saveRelations(
  simulation: Simulation,
  { relations }: RelationsCopy,
): Record<string, SavedRelation> {
  const saved: Record<string, SavedRelation> = {}
  for (const copy of relations) {
    if (simulation.relationCopies.isIgnored(copy.state)) continue
    const relation = saveRelation(simulation, copy)
    const name =
      copy.state.registration?.name ??
      `unregistered relation ${simulation.internals.relations.states.indexOf(copy.state) + 1}`
    if (relation.subjects.length > 0) setOwn(saved, name, relation)
  }
  return saved
}

/** The edges that a load is to give a relation, and the work of writing their values. */
class Loading {
  readonly #targets = new Map<EntityId, EntityId[]>()
  readonly #cells: { column: unknown[]; subject: EntityId; value: unknown }[] = []

  constructor(
    readonly simulation: Simulation,
    readonly state: RelationState,
  ) {}

  /** `read` gives the value of a field. Without it, the row stays as it is. */
  add(subject: EntityId, target: EntityId, read?: (field: string, initial: unknown) => unknown): void {
    const { state } = this
    const targets = this.#targets.get(subject) ?? []
    this.#targets.set(subject, targets)
    if (targets.push(target) > 1 && state.options.exclusiveRelation) {
      fail(
        `this save does not fit the game: ${state.registration?.name} is exclusive, and entity ${subject} has several ` +
          'targets. Mend it in migrate',
      )
    }
    if (!read) return
    for (const { name, column, initial } of state.registration?.rowsOf?.(state.relation(target)).fields ??
      []) {
      const value = read(name, initial)
      const owner = `${state.registration?.name}.${name} of entity ${subject}`
      if (!Array.isArray(column) && (typeof value !== 'number' || subject >= column.length)) {
        fail(`this save does not fit the game: the store has no room for ${owner}. Mend it in migrate`)
      }
      if (typeof value !== 'number') checkPlain(owner, value)
      this.#cells.push({ column: column as unknown[], subject, value })
    }
  }

  get edges(): Edges {
    const list = new EdgeList()
    for (const [subject, targets] of this.#targets) list.setTargets(subject, targets)
    return list.freeze()
  }

  writeValues(): void {
    for (const { column, subject, value } of this.#cells) column[subject] = copyPlain(value)
  }
}

/**
 * Works out a save's relations, or throws and changes nothing. It must be called before the entities are loaded, and
 * the function that it returns after. With `keepUnregistered`, an edge that no save holds stays if both its ends do.
 */
export function prepareRelations(
  simulation: Simulation,
  plan: PrefabPlan,
  keepUnregistered: boolean,
): () => void {
  const { save } = plan
  const { relations: graph, generations } = simulation.internals
  const stays = (eid: EntityId) =>
    typeof eid !== 'number' || (plan.living[eid] === 1 && save.generations[eid] === generations[eid])
  graph.stateOf(IsA)
  const loadings = graph.states.map((state) => {
    const loading = new Loading(simulation, state)
    // Format 1 has no relations.
    const isSaved = state.registration !== undefined && save.relations !== undefined
    if (isSaved) addSaved(loading, plan, save)
    else if (keepUnregistered) {
      forEachEdge(state.edges.freeze(), (subject, target) => {
        const isKept = stays(subject) && !plan.isDefined(subject) && stays(graph.entityFor(state, target))
        if (isKept && (state.relation !== IsA || graph.movedPrefabs.size + plan.moved.size === 0))
          loading.add(subject, target)
      })
    }
    plan.forEachDefinedEdge(state, isSaved, (subject, target, row) =>
      loading.add(subject, target, (field) => row.get(field)),
    )
    return loading
  })
  return () => {
    const relations = loadings.map(({ state, edges }) => ({ state, edges, values: [] }))
    simulation.relationCopies.restore({ relations, movedPrefabs: plan.moved })
    for (const loading of loadings) loading.writeValues()
  }
}

function addSaved(loading: Loading, plan: PrefabPlan, save: SaveFile): void {
  const { state } = loading
  const saved = own(save.relations ?? {}, state.registration?.name as string)
  if (!saved) return
  const { subjects, targets, fields } = saved
  for (let i = 0; i < subjects.length; i++) {
    const target = plan.isReplaced(subjects[i]) ? undefined : plan.targetFor(state, targets[i])
    if (target === undefined) continue
    loading.add(subjects[i], target, (field, initial) =>
      Object.hasOwn(fields, field) ? fields[field][i] : initial,
    )
  }
}
