import { rebindBodies, resetRows } from '../columns/rows'
import { scaleTolerances } from '../geometry/tolerances'
import { assertCaches } from '../invariants/assert-caches'
import { BitSet } from '../memory/bit-set'
import { CHECKED, scratch } from '../memory/declare'
import { Values } from '../memory/list'
import { bodies, bodySlots, frames, motions } from '../state/body'
import { contactSlots } from '../state/contact'
import { jointSlots } from '../state/joint'
import { movedShapes, proxies } from '../state/proxy'
import { shapeSlots, shapes } from '../state/shape'
import { gridSlots } from '../state/tile-grid'
import { world } from '../state/world'
import { refileProxies, resetTrees, staticTree, treeOf } from '../trees/trees'

const overwritten = scratch<BitSet>()
const slots = scratch<Values<i32>>()

/** Brings the caches into line with the records that a restore has just overwritten. */
export function repairCaches(): void {
  resetSlotHints()
  overwritten.copyFrom(bodies.edited)
  overwritten.insertAll(frames.edited)
  overwritten.insertAll(motions.edited)
  overwritten.listInto(slots)
  rebindBodies(slots)

  overwritten.copyFrom(proxies.edited)
  overwritten.insertAll(shapes.edited)
  overwritten.insertAll(movedShapes)
  // A body that was static, or is now, has its shapes in another tree.
  for (let i = 0; i < slots.length && slots.at(i) < bodies.length; i++) {
    const body = bodies.at(slots.at(i))
    if (!bodySlots.has(slots.at(i))) continue
    for (let shape = body.firstShape; shape !== 0; shape = shapes.at(shape).next) {
      if ((treeOf(shape) === staticTree) !== body.isStatic) overwritten.insert(shape)
    }
  }
  overwritten.listInto(slots)
  refileProxies(slots)
  if (CHECKED) assertCaches()
}

/** Builds the rows and the published columns from nothing. */
export function rebuildRows(): void {
  resetRows()
  bodySlots.listInto(slots)
  rebindBodies(slots)
}

/** Builds the other caches from nothing. */
export function rebuildTrees(): void {
  resetSlotHints()
  scaleTolerances(world.unitsPerMeter)
  resetTrees()
  shapeSlots.listInto(slots)
  refileProxies(slots)
}

function resetSlotHints(): void {
  bodySlots.firstOpenWord = 0
  shapeSlots.firstOpenWord = 0
  gridSlots.firstOpenWord = 0
  contactSlots.firstOpenWord = 0
  jointSlots.firstOpenWord = 0
}
