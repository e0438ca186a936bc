import { proxies } from '../state/proxy'
import { hulls, shapeSlots, shapes } from '../state/shape'
import { gridSlots, grids, tileStore } from '../state/tile-grid'
import { world } from '../state/world'
import { removeProxy } from '../trees/trees'

/** Takes a slot in the lists that run parallel to `shapes`. */
export function allocateShape(): i32 {
  const slot = shapeSlots.take()
  shapes.create(slot)
  hulls.create(slot)
  proxies.create(slot)
  removeProxy(slot)
  return slot
}

export function freeShape(slot: i32): void {
  if (shapes.at(slot).isGrid) freeGrid(shapes.at(slot).grid)
  shapeSlots.release(slot)
  world.shapeCount--
}

/** Wipes the tiles too, or they would stay in every save. */
function freeGrid(slot: i32): void {
  const grid = grids.at(slot)
  memory.fill(tileStore.data + grid.offset, 0, grid.end - grid.offset)
  tileStore.editBytes(grid.offset, grid.end)
  gridSlots.release(slot)
  let end = 0
  for (let other = 1; other < grids.length; other++)
    if (gridSlots.has(other)) end = max(end, grids.at(other).end)
  tileStore.fit(end)
}
