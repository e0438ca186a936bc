import { hasComponent, type World } from 'bitecs'
import { type Rule, rule } from '../checks.js'
import type { Ecs } from './bitecs-internals.js'
import type { ComponentRecord } from './components.js'
import { type Interpolator, storeAll } from './interpolation.js'

/** The previous values of one interpolated field, by entity id. An entity without the component has 0. */
export interface PreviousCopy {
  /** Such as `Transform.x`. */
  readonly field: string
  readonly values: Float64Array
}

export const aPreviousCopy: Rule = /* @__PURE__ */ rule('a field and its values', (value) => {
  const { field, values } = (value ?? {}) as Partial<PreviousCopy>
  return typeof field === 'string' && values instanceof Float64Array
})

/**
 * Copies and restores what registered components held when the tick began. Between whole ticks those values are only
 * drawn, but the rest of an interrupted tick may compute with them, as a character does with its moving ground.
 */
export interface PreviousValues {
  copy(): PreviousCopy[]
  /** To be called once the components are restored. A field with no copy gets its current values. */
  restore(copies: readonly PreviousCopy[]): void
}

export function createPreviousValues(
  world: World,
  ecs: Ecs,
  components: ReadonlyMap<string, ComponentRecord>,
  interpolators: readonly Interpolator[],
): PreviousValues {
  /** By name, so that no order of registration changes a hash. */
  function listColumns() {
    const columns = [...components].flatMap(([name, { component }]) =>
      interpolators
        .filter(({ current }) => current === component)
        .flatMap(({ previous }) => Object.entries(previous))
        .map(([field, column]) => ({ field: `${name}.${field}`, component, column })),
    )
    return columns.sort((a, b) => (a.field < b.field ? -1 : 1))
  }

  return {
    copy: () =>
      listColumns().map(({ field, component, column }) => {
        const values = new Float64Array(ecs.idCount())
        for (let eid = 1; eid < values.length; eid++) {
          if (hasComponent(world, eid, component)) values[eid] = column[eid]
        }
        return { field, values }
      }),

    restore(copies) {
      storeAll(interpolators)
      for (const { field, column } of listColumns()) {
        const copy = copies.find((other) => other.field === field)
        if (!copy) continue
        const rows = Math.min(copy.values.length, column.length)
        for (let eid = 1; eid < rows; eid++) column[eid] = copy.values[eid]
      }
    },
  }
}
