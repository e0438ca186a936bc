// Columns have no write barrier, so the kernel finds what the game has written by comparing them with what it published.

import { choose, zero } from '../maths/lanes'
import { BitSet } from '../memory/bit-set'
import { stepScratch } from '../memory/declare'
import { Values } from '../memory/list'
import { bodyOfRow, COLUMN_COUNT, changedRows, incoming, published, RANGE_STEP, rowRange } from './rows'

/** The rows of bodies in which some column differs. */
export const writtenRows = stepScratch<BitSet>()
/** For each of those rows, the game's value in every column. */
const writtenValues = stepScratch<Values<f32>>()

export function clearWrites(): void {
  writtenRows.clear()
  writtenValues.resize(rowRange.end * COLUMN_COUNT)
  changedRows.clear()
}

export function written(column: i32, row: i32): f32 {
  return writtenValues.at(row * COLUMN_COUNT + column)
}

export function setWritten(column: i32, row: i32, value: f32): void {
  writtenValues.set(row * COLUMN_COUNT + column, value)
}

/** Notes the rows in which `incoming` differs from a published column. */
export function findWrites(column: i32): void {
  const now = incoming.data
  const before = published(column).data
  for (let first = rowRange.start, end = rowRange.end; first < end; first += RANGE_STEP) {
    let changes = zero()
    for (let row = first; row < first + RANGE_STEP; row += 16) {
      changes = v128.or(changes, v128.or(changesAt(now, before, row), changesAt(now, before, row + 4)))
      changes = v128.or(changes, v128.or(changesAt(now, before, row + 8), changesAt(now, before, row + 12)))
    }
    if (v128.any_true(changes))
      for (let row = first; row < first + RANGE_STEP; row += 4) compareFourRows(column, row)
  }
}

/** The bits that differ, in four rows. */
function changesAt(now: usize, before: usize, firstRow: i32): v128 {
  return v128.xor(v128.load(now + firstRow * 4), v128.load(before + firstRow * 4))
}

// @inline
function compareFourRows(column: i32, firstRow: i32): void {
  const address = published(column).data + firstRow * 4
  const now = v128.load(incoming.data + firstRow * 4)
  const before = v128.load(address)
  const hasNoBody = i32x4.eq(v128.load(bodyOfRow.data + firstRow * 4), zero())
  // The columns can go back out whole, so rows that are not the kernel's must pass through it unchanged.
  v128.store(address, choose(hasNoBody, now, before))
  for (
    let lanes = i32x4.bitmask(v128.andnot(i32x4.ne(now, before), hasNoBody));
    lanes !== 0;
    lanes &= lanes - 1
  )
    noteWrite(column, firstRow + ctz(lanes))
}

function noteWrite(column: i32, row: i32): void {
  if (!writtenRows.has(row)) {
    writtenRows.insert(row)
    for (let other = 0; other < COLUMN_COUNT; other++) setWritten(other, row, published(other).at(row))
  }
  setWritten(column, row, incoming.at(row))
}
