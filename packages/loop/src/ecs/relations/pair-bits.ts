// bitECS gives every pair a bit in the masks that it has for all components, for ever. Here pairs have masks of their
// own, which snapshots never see, and a pair that nothing uses gives its bit back.
import {
  type ComponentData,
  type EntityId,
  type Query,
  registerComponent,
  type World,
  type WorldContext,
} from 'bitecs'
import { MASK_BITS } from '../memberships.js'
import { isObserved } from '../observers.js'
import { isProbe } from '../probes.js'
import { forgetQueries } from '../retired-components.js'
import { type AnyRelation, isPair, isWildcardPair, relationOf, takeOverPair, targetOf } from './pair.js'

/** bitECS's keys for queries are made of components' ids. Those of pairs start here, above any other. */
const FIRST_PAIR_ID = 2 ** 24

/** A pair that the world knows. */
export interface PairBit {
  readonly pair: object
  readonly data: ComponentData
  /** By entity id. */
  readonly mask: number[]
  /** Whether the game has an `onSet` or `onGet` observer on it, which has to outlive its entities. */
  isPinned: boolean
  /** A probe of the pair's own, which does not count as a use. */
  probe?: Query
}

export interface PairListener {
  /** A pair has come to be known, and no entity has its bit yet. */
  pairOpened(bit: PairBit): void
  /** Whether some entity has a pair. */
  isInUse(bit: PairBit): boolean
}

export const hasBit = ({ mask, data }: PairBit, eid: EntityId): boolean => (mask[eid] & data.bitflag) !== 0

export function putBit({ mask, data }: PairBit, eid: EntityId, isOn: boolean): void {
  if (isOn) mask[eid] |= data.bitflag
  else mask[eid] &= ~data.bitflag
}

export class PairBits {
  readonly #world: World
  readonly #context: WorldContext
  readonly #listener: PairListener
  readonly #byPair = new Map<object, PairBit>()
  readonly #byRelation = new Map<AnyRelation, Map<unknown, PairBit>>()
  readonly #freeSlots: number[] = []
  #slotCount = 0

  constructor(world: World, context: WorldContext, listener: PairListener) {
    this.#world = world
    this.#context = context
    this.#listener = listener
    const { componentMap } = context
    componentMap.set = (component, data) => {
      // A pair that has yet to be adopted may be listed again, which is no registration.
      if (!isPair(component) || Map.prototype.has.call(componentMap, component))
        return Map.prototype.set.call(componentMap, component, data)
      // `registerComponent` has taken an id, and is about to move on to the next bit. Both are given back.
      context.componentCount--
      context.bitflag /= 2
      const known = this.#byPair.get(component)
      if (known) Object.assign(data, known.data)
      else this.#open(component, data)
      return componentMap
    }
  }

  /** Whether the world has ever known a pair. */
  get isActive(): boolean {
    return this.#slotCount > 0
  }

  get(pair: object): PairBit | undefined {
    return this.#byPair.get(pair)
  }

  forEach(visit: (bit: PairBit) => void): void {
    for (const bit of this.#byPair.values()) visit(bit)
  }

  /** Unlike `relation(target)`, it makes no pair. */
  find(relation: AnyRelation, target: unknown): PairBit | undefined {
    return this.#byRelation.get(relation)?.get(target)
  }

  require(pair: object): PairBit {
    if (!this.#context.componentMap.get(pair)) registerComponent(this.#world, pair)
    return this.#byPair.get(pair) as PairBit
  }

  /** What `componentMap` answers for a pair. `listed` is what the map itself has. */
  dataOf(pair: object, listed: ComponentData | undefined): ComponentData | undefined {
    if (listed) return this.#adopt(pair, listed).data
    const bit = this.#byPair.get(pair)
    // A wildcard gets its bit when it is first asked about.
    return bit ? bit.data : isWildcardPair(pair) ? registerComponent(this.#world, pair) : undefined
  }

  /** Takes in the pairs from before the loop. No entity has their bits afterwards. */
  adoptAll(): void {
    const { componentMap } = this.#context
    const pairs = [...componentMap].filter(([component]) => isPair(component))
    if (pairs.length > 0) this.#unlistPairs()
    for (const [pair, data] of pairs) this.#moveOut(pair, data)
  }

  /** Forgets a pair, unless an entity, a query or an observer has it. */
  release(bit: PairBit): void {
    const { pair, data } = bit
    if (data.queries.size > (bit.probe ? 1 : 0) || bit.isPinned || this.#listener.isInUse(bit)) return
    if (this.#byPair.get(pair) !== bit) return
    this.#byPair.delete(pair)
    this.#byRelation.get(relationOf(pair))?.delete(targetOf(pair))
    this.#freeSlots.push(data.id - FIRST_PAIR_ID)
  }

  /** Drops the queries about a pair whose target is gone, but for those with observers, and then the pair. */
  retire(bit: PairBit): void {
    const idle = new Set([...bit.data.queries].filter((query) => !isProbe(query) && !isObserved(query)))
    if (idle.size > 0) forgetQueries(this.#context, idle)
    this.release(bit)
  }

  /** For a store that observed itself as it was made, and so was registered before it was a pair. */
  #adopt(pair: object, listed: ComponentData): PairBit {
    const { componentMap } = this.#context
    if (listed.id < componentMap.size - 1) this.#unlistPairs(pair)
    else {
      componentMap.delete(pair)
      componentMap.set({}, { ...listed, queries: new Set() })
    }
    return this.#moveOut(pair, listed)
  }

  /** A component's place in the map is its bit in the masks, so each pair, or `only` one, leaves a tag in its place. */
  #unlistPairs(only?: object): void {
    const { componentMap } = this.#context
    const entries = [...componentMap]
    componentMap.clear()
    for (const [component, data] of entries) {
      if (only ? component === only : isPair(component)) componentMap.set({}, { ...data, queries: new Set() })
      else Map.prototype.set.call(componentMap, component, data)
    }
  }

  #moveOut(pair: object, old: ComponentData): PairBit {
    const mask = this.#context.entityMasks[old.generationId]
    for (let eid = 0; eid < mask.length; eid++) if (mask[eid] & old.bitflag) mask[eid] ^= old.bitflag
    // Where history watches a component, `queries` is an accessor, which a spread leaves out.
    const bit = this.#open(pair, { ...old, queries: old.queries })
    // Whether it has observers, nobody can tell. Its id stays, as the keys of its queries have it.
    bit.isPinned = true
    bit.data.id = old.id
    for (const query of old.queries) if (!isProbe(query)) moveBit(query, old, bit.data)
    return bit
  }

  #open(pair: object, data: ComponentData): PairBit {
    const { componentMap, entityMasks } = this.#context
    if (!this.isActive) {
      componentMap.has = (component) =>
        Map.prototype.has.call(componentMap, component) || this.#byPair.has(component)
    }
    const slot = this.#freeSlots.pop() ?? this.#slotCount++
    // A negative index is no part of an array's length, so whatever walks over all the masks skips these.
    data.generationId = -1 - Math.floor(slot / MASK_BITS)
    data.bitflag = 1 << (slot % MASK_BITS)
    data.id = FIRST_PAIR_ID + slot
    entityMasks[data.generationId] ??= []
    const bit: PairBit = {
      pair,
      data,
      mask: entityMasks[data.generationId],
      isPinned: false,
      probe: undefined,
    }
    pinWhenObserved(bit, data.setObservable)
    pinWhenObserved(bit, data.getObservable)
    takeOverPair(pair)

    const relation = relationOf(pair)
    if (!this.#byRelation.has(relation)) this.#byRelation.set(relation, new Map())
    this.#byRelation.get(relation)?.set(targetOf(pair), bit)
    this.#byPair.set(pair, bit)
    this.#listener.pairOpened(bit)
    return bit
  }
}

function pinWhenObserved(bit: PairBit, observable: ComponentData['setObservable']): void {
  const { subscribe } = observable
  observable.subscribe = (observer) => {
    bit.isPinned = true
    return subscribe(observer)
  }
}

/** Makes a query look for a component in its new place. */
function moveBit(query: Query, from: ComponentData, to: ComponentData): void {
  for (const masks of [query.masks, query.notMasks, query.orMasks, query.hasMasks]) {
    if (!(masks[from.generationId] & from.bitflag)) continue
    masks[from.generationId] &= ~from.bitflag
    masks[to.generationId] |= to.bitflag
  }
  if (!query.generations.includes(to.generationId)) query.generations.push(to.generationId)
}
