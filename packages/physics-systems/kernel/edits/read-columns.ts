import { bodyOfRow, COLUMN_COUNT, Column, noteChangedRow, publishBody, published } from '../columns/rows'
import { setWritten, written, writtenRows } from '../columns/writes'
import { MAX_MAGNITUDE } from '../geometry/tolerances'
import { scratch } from '../memory/declare'
import { Values } from '../memory/list'
import { report } from '../passes/report'
import { bodies, MoveTarget } from '../state/body'
import { wakeBody } from '../structure/waking'
import { placeBody, setVelocity } from './bodies'

const rows = scratch<Values<i32>>()

/** Applies what the game has written to its columns since they were last published. */
export function readEdits(): void {
  for (let i = 0, count = writtenRows.listInto(rows); i < count; i++) readRow(rows.at(i))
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
    setWritten(column, row, published(column).at(row))
    if (report.refusedRow !== 0) continue
    report.refusedRow = row
    report.refusedColumn = column
    report.refusedValue = value
  }
  return edited
}
