// What bitECS's query terms mean. bitECS itself merges every `Or` of a query into one, and ignores nested operators.
import type { EntityId, QueryTerm } from 'bitecs'
import { fail, refuse } from '../checks.js'

// bitECS marks its terms with these keys, and does not export them.
/** Of `And`, `Or` and `Not`, and of hooks such as `onAdd`. */
export const OPERATOR: symbol = /* @__PURE__ */ Symbol.for('bitecs-opType')
export const OPERANDS: symbol = /* @__PURE__ */ Symbol.for('bitecs-opTerms')
/** Of `Hierarchy` and `Cascade`. */
export const HIERARCHY_RELATION: symbol = /* @__PURE__ */ Symbol.for('bitecs-hierarchyRel')
export const HIERARCHY_DEPTH: symbol = /* @__PURE__ */ Symbol.for('bitecs-hierarchyDepth')
/** Of `asBuffer` and `isNested`. */
const MODIFIER: symbol = /* @__PURE__ */ Symbol.for('bitecs-modifierType')

export type Test = (eid: EntityId) => boolean

export const isHierarchy = (term: QueryTerm): boolean => HIERARCHY_RELATION in term

export function checkTerm(term: QueryTerm): void {
  if (typeof term !== 'function' && (typeof term !== 'object' || term === null))
    refuse('a term', 'a component, And, Or, Not or Hierarchy', term)
}

/** Whether any of the tests gives this answer. */
function anyIs(answer: boolean, tests: readonly Test[], eid: EntityId): boolean {
  for (let i = 0; i < tests.length; i++) if (tests[i](eid) === answer) return true
  return false
}

/** A test of whether an entity matches all the terms. `has` makes the test for one component. */
export function compileTerms(terms: readonly QueryTerm[], has: (component: object) => Test): Test {
  function compile(term: QueryTerm): Test {
    if (isHierarchy(term)) fail('Hierarchy orders a whole query, so it cannot be inside And, Or or Not')
    if (!(OPERATOR in term)) return has(term)
    return combine(term[OPERATOR], term[OPERANDS])
  }

  function combine(operator: string, operands: readonly QueryTerm[]): Test {
    const tests = operands.filter((term) => !(MODIFIER in term)).map(compile)
    if (operator === 'And') return (eid) => !anyIs(false, tests, eid)
    if (operator === 'Or') return (eid) => anyIs(true, tests, eid)
    if (operator === 'Not') return (eid) => !anyIs(true, tests, eid)
    return fail('a hook such as onAdd is for observe, and is no term of a query')
  }

  return combine('And', terms)
}
