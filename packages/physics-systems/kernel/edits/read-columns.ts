import {
  bodyOfRow,
  COLUMN_COUNT,
  Column,
  incoming,
  noteChangedRow,
  publishBody,
  published,
  RANGE_STEP,
  rowRange,
} from '../columns/rows'
import { MAX_MAGNITUDE } from '../geometry/tolerances'
import { zero } from '../maths/lanes'
import { report } from '../passes/report'
import { bodies, MoveTarget } from '../state/body'
import { wakeBody } from '../structure/waking'
import { placeBody, setVelocity } from './bodies'

/** Applies what the game has written to its columns since they were last published. */
export function readEdits(): void {
  for (let row = rowRange.start, end = rowRange.end; row < end; row += RANGE_STEP) {
    let groups = 0
    for (let column = 0; column < COLUMN_COUNT; column++) groups |= changedGroups(column, row)
    for (; groups !== 0; groups &= groups - 1) readFourRows(row + ctz(groups) * 4)
  }
}

/** A bit for each group of four, among `RANGE_STEP` rows, in which the column differs from what was published. */
// @inline
function changedGroups(column: i32, firstRow: i32): i32 {
  const now = incoming(column).data + firstRow * 4
  const before = published(column).data + firstRow * 4
  let changes = zero()
  for (let group = 0; group < RANGE_STEP / 4; group += 4) {
    changes = v128.or(changes, v128.or(changesAt(now, before, group), changesAt(now, before, group + 1)))
    changes = v128.or(changes, v128.or(changesAt(now, before, group + 2), changesAt(now, before, group + 3)))
  }
  if (!v128.any_true(changes)) return 0
  let groups = 0
  for (let group = 0; group < RANGE_STEP / 4; group++)
    groups |= i32(v128.any_true(changesAt(now, before, group))) << group
  return groups
}

function changesAt(now: usize, before: usize, group: i32): v128 {
  return v128.xor(v128.load(now + group * 16), v128.load(before + group * 16))
}

function readFourRows(firstRow: i32): void {
  const hasNoBody = i32x4.eq(v128.load(bodyOfRow.data + firstRow * 4), i32x4.splat(0))
  // The columns go back out whole, so rows that are not the kernel's must pass through it unchanged.
  for (let column = 0; column < COLUMN_COUNT; column++) {
    const address = published(column).data + firstRow * 4
    v128.store(
      address,
      v128.bitselect(v128.load(incoming(column).data + firstRow * 4), v128.load(address), hasNoBody),
    )
  }
  for (let lanes = i32x4.bitmask(hasNoBody) ^ 0xf; lanes !== 0; lanes &= lanes - 1)
    readRow(firstRow + ctz(lanes))
}

function readRow(row: i32): void {
  const slot = bodyOfRow.at(row)
  const edited = editedColumns(row)
  noteChangedRow(row)
  const poseColumns = (1 << Column.VelocityX) - 1
  if (edited & poseColumns)
    placeBody(slot, written(Column.X, row), written(Column.Y, row), written(Column.Rotation, row))
  if (edited & ~poseColumns) {
    setVelocity(
      slot,
      written(Column.VelocityX, row),
      written(Column.VelocityY, row),
      written(Column.VelocityAngular, row),
    )
    if (bodies.at(slot).moveTarget === MoveTarget.Reached) bodies.edit(slot).moveTarget = u8(MoveTarget.None)
    wakeBody(slot)
    publishBody(slot)
  }
}

/** A bit for each column with a new value. A value that cannot be used is reported, and the old one put back. */
function editedColumns(row: i32): i32 {
  let edited = 0
  for (let column = 0; column < COLUMN_COUNT; column++) {
    const value = written(column, row)
    if (value === published(column).at(row)) continue
    if (abs(value) <= MAX_MAGNITUDE) {
      edited |= 1 << column
      continue
    }
    incoming(column).set(row, published(column).at(row))
    if (report.refusedRow !== 0) continue
    report.refusedRow = row
    report.refusedColumn = column
    report.refusedValue = value
  }
  return edited
}

function written(column: i32, row: i32): f32 {
  return incoming(column).at(row)
}
