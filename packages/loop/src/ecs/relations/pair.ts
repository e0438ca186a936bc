// A pair is the component that `relation(target)` returns. bitECS marks it with these keys, and does not export them.
import { type Relation, Wildcard } from 'bitecs'

const RELATION = /* @__PURE__ */ Symbol.for('bitecs-relation')
const TARGET = /* @__PURE__ */ Symbol.for('bitecs-pairTarget')
const IS_PAIR = /* @__PURE__ */ Symbol.for('bitecs-isPairComponent')
const OPTIONS = /* @__PURE__ */ Symbol.for('bitecs-relationData')

type Marked = Record<symbol, unknown>

export type AnyRelation = Relation<object>

/** What `createRelation` was given. */
export interface RelationOptions {
  readonly initStore?: unknown
  readonly exclusiveRelation: boolean
  readonly autoRemoveSubject: boolean
  readonly onTargetRemoved?: (world: object, subject: number, target: number) => void
}

export const isPair = (component: object): boolean =>
  (component as Marked | undefined)?.[RELATION] !== undefined
export const relationOf = (pair: object): AnyRelation => Reflect.get(pair, RELATION)
/** An entity id, as bitECS's types have it. It does not check, and a wildcard's is `Wildcard` or a relation. */
export const targetOf = (pair: object): number => Reflect.get(pair, TARGET)
export const optionsOf = (relation: AnyRelation): RelationOptions => Reflect.get(relation, OPTIONS)

/** Whether a pair stands for others, as `ChildOf('*')` and `Wildcard(parent)` do. */
export const isWildcardPair = (pair: object): boolean =>
  relationOf(pair) === Wildcard || (targetOf(pair) as unknown) === Wildcard

let handledPair: object | undefined

function needsFollowUp(this: object): boolean {
  const isHandled = handledPair === this
  handledPair = undefined
  return !isHandled
}

/**
 * `addComponent` and `removeComponent` ask whether a component is a pair right after they edit the entity's list, and if
 * so do their follow-up work. This makes the next answer no. Worlds with no loop share the pair, and still hear yes.
 */
export function skipFollowUp(pair: object | undefined): void {
  handledPair = pair
}

/** Lets `skipFollowUp` work on a pair. */
export function takeOverPair(pair: object): void {
  if (Object.getOwnPropertyDescriptor(pair, IS_PAIR)?.get) return
  Object.defineProperty(pair, IS_PAIR, { get: needsFollowUp, configurable: true })
}

/** Runs the game's code between `skipFollowUp` and bitECS's question. */
export function keepingFollowUp(work: () => void): void {
  const pair = handledPair
  handledPair = undefined
  work()
  handledPair = pair
}
