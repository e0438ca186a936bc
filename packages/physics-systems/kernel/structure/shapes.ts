import { proxies } from '../state/proxy'
import { hulls, shapeSlots, shapes } from '../state/shape'
import { gridSlots } from '../state/tile-grid'
import { world } from '../state/world'
import { removeProxy } from '../trees/trees'

/** Takes a slot in the lists that run parallel to `shapes`. */
export function allocateShape(): i32 {
  const slot = shapeSlots.take()
  shapes.claim(slot)
  hulls.claim(slot)
  proxies.claim(slot)
  removeProxy(slot)
  return slot
}

export function freeShape(slot: i32): void {
  if (shapes.at(slot).isGrid) gridSlots.release(shapes.at(slot).grid)
  shapeSlots.release(slot)
  world.shapeCount--
}
