import {
  addComponent,
  type EntityId,
  getComponent,
  getEntityComponents,
  hasComponent,
  IsA,
  Prefab,
  setComponent,
  type World,
} from 'bitecs'
import { isPair, relationOf } from './pair.js'

const isAncestor = (component: object) => isPair(component) && relationOf(component) === IsA

/** Gives an entity the components that it lacks of those that `base` has. Their values pass through `onGet` and `onSet`. */
export function inherit(world: World, eid: EntityId, base: EntityId): void {
  const components = getEntityComponents(world, base)
  for (const component of components) if (!isAncestor(component)) copy(world, eid, base, component)
  // Last, so that the nearest prefab's values win. Each of these inherits in its turn.
  for (const component of components) if (isAncestor(component)) addComponent(world, eid, component)
}

function copy(world: World, eid: EntityId, base: EntityId, component: object): void {
  if (component === Prefab || hasComponent(world, eid, component)) return
  addComponent(world, eid, component)
  setComponent(world, eid, component, getComponent(world, base, component))
}
