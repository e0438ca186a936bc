import type { EntityId, ObservableHook, QueryTerm } from 'bitecs'
import { checkFunction, refuse } from '../checks.js'
import type { Ecs } from './bitecs-internals.js'
import { checkTerm, OPERANDS, OPERATOR } from './terms.js'

/** Makes `loop.observe`. */
export function createObserve(ecs: Ecs) {
  return (hook: ObservableHook, callback: (eid: EntityId) => void): (() => void) => {
    ecs.checkAlive()
    const { [OPERATOR]: kind, [OPERANDS]: terms }: QueryTerm = hook ?? {}
    if (kind !== 'add' && kind !== 'remove') refuse('observe: the hook', 'an onAdd or an onRemove', hook)
    terms.forEach(checkTerm)
    checkFunction('observe: the callback', callback)
    const isAddition = kind === 'add' && terms.length === 1 && !(OPERATOR in terms[0])
    const query = isAddition ? ecs.watchAdditions(terms[0]) : ecs.watch(terms)
    query[kind === 'add' ? 'addObservable' : 'removeObservable'].subscribe(callback)
    return () => ecs.unwatch(query)
  }
}
