import { CHECKED, scratch } from '../memory/declare'
import { clearRecord, copyRecord, List } from '../memory/list'
import { Touch, touchTable } from '../state/touch'
import { world } from '../state/world'

const oldEntries = scratch<List<Touch>>()

/** The entry for a key, made with no holders if there is none. */
export function touchFor(key: u64): Touch {
  if (world.touchCount * 8 >= touchTable.length * 5) grow()
  const touch = touchTable.edit(probe(key))
  if (touch.key === 0) {
    touch.key = key
    world.touchCount++
  }
  return touch
}

/** Changes how many hold a touch, and returns the new number. */
export function changeHolders(key: u64, change: i32): i32 {
  // AssemblyScript evaluates the `f()` of `f().x += n` twice, and the table may grow in between.
  const touch = touchFor(key)
  touch.holders += change
  if (CHECKED) assert(touch.holders >= 0, 'a touch is released more often than it was held')
  return touch.holders
}

/** Frees an entry. A probe stops at a free one, so later entries that it would no longer reach move up into the hole. */
export function forgetTouch(key: u64): void {
  const mask = touchTable.length - 1
  let hole = probe(key)
  for (let index = (hole + 1) & mask; touchTable.at(index).key !== 0; index = (index + 1) & mask) {
    const isCutOff = ((index - homeOf(touchTable.at(index).key)) & mask) >= ((index - hole) & mask)
    if (!isCutOff) continue
    copyRecord(touchTable.edit(hole), touchTable.at(index))
    hole = index
  }
  clearRecord(touchTable.edit(hole))
  world.touchCount--
}

/** Where a key's entry is if no other was in the way. */
function homeOf(key: u64): i32 {
  // Fibonacci hashing: the high bits of the product depend on all of the key.
  const golden = (u64(0x9e3779b9) << 32) | 0x7f4a7c15
  return i32((key * golden) >> u64(64 - ctz(touchTable.length)))
}

/** The index of a key's entry, or of the free one that it would take. */
export function probe(key: u64): i32 {
  const mask = touchTable.length - 1
  let index = homeOf(key)
  while (touchTable.at(index).key !== key && touchTable.at(index).key !== 0) index = (index + 1) & mask
  return index
}

function grow(): void {
  oldEntries.copyFrom(touchTable)
  touchTable.truncate(0)
  touchTable.extend(max(oldEntries.length * 2, 64))
  for (let i = 0; i < oldEntries.length; i++) {
    const touch = oldEntries.at(i)
    if (touch.key !== 0) copyRecord(touchTable.edit(probe(touch.key)), touch)
  }
}

export function hasTouch(key: u64): bool {
  return !touchTable.isEmpty && touchTable.at(probe(key)).key !== 0
}
