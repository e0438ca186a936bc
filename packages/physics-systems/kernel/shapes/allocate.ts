import { proxies } from '../broad-phase/proxy'
import { removeProxy } from '../broad-phase/trees'
import { hulls, shapeSlots, shapes } from './shape'

/** Takes a slot in the lists that run parallel to `shapes`. */
export function allocateShape(): i32 {
  const slot = shapeSlots.take()
  shapes.claim(slot)
  hulls.claim(slot)
  proxies.claim(slot)
  removeProxy(slot)
  return slot
}
