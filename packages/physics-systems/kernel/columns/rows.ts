import { Wide } from '../maths/lanes'
import { xOf, yOf } from '../maths/vec2'
import { cache } from '../memory/declare'
import { Lists, Values } from '../memory/list'
import { angularOf, bodies, bodySlots, frames, motions } from '../state/body'

/** The game keeps these columns, with a row for each entity, and copies them in and out whole. */
export enum Column {
  X = 0,
  Y = 1,
  Rotation = 2,
  VelocityX = 3,
  VelocityY = 4,
  VelocityAngular = 5,
}
export const COLUMN_COUNT = 6

/** The rows that are exchanged: a range that holds every body. It moves in steps, so that it seldom changes. */
@unmanaged
export class RowRange {
  start!: i32
  end!: i32
}
export const RANGE_STEP = 64

export const rowRange = cache<RowRange>()
/** 0 for a row with no body. */
export const bodyOfRow = cache<Values<i32>>()
/** 0 for a slot with no body. After a restore, it tells which rows the bodies had before. */
const rowOfBody = cache<Values<i32>>()
/** Where the game's side puts each of its columns in turn, to be compared. One list for all stays in the processor's cache. */
export const incoming = cache<Values<f32>>()
const publishedColumns = cache<Lists<f32>>()

/** The rows published in this step, until there are too many to copy one by one. */
export const changedRows = cache<Values<i32>>()

/** Copying one row by itself costs about what copying 32 in bulk does. */
function maxChangedRows(): i32 {
  return (rowRange.end - rowRange.start) >> 5
}

// @inline
export function noteChangedRow(row: i32): void {
  if (changedRows.length < maxChangedRows()) changedRows.push(row)
}

/** How many rows `changedRows` lists, or −1 if all rows are to be copied. */
export function changedRowCount(): i32 {
  return changedRows.length < maxChangedRows() ? changedRows.length : -1
}

/** What the game's column would hold if the game had not written to it. */
export function published(column: i32): Values<f32> {
  return publishedColumns.at(column)
}

export function bindBody(slot: i32): void {
  const row = bodies.at(slot).row
  const start = row & -RANGE_STEP
  rowRange.start = rowRange.end === 0 ? start : min(rowRange.start, start)
  if (row >= rowRange.end) {
    rowRange.end = start + RANGE_STEP
    bodyOfRow.extend(rowRange.end)
    incoming.extend(rowRange.end)
    for (let column = 0; column < COLUMN_COUNT; column++) published(column).extend(rowRange.end)
  }
  bodyOfRow.set(row, slot)
  rowOfBody.extend(slot + 1)
  rowOfBody.set(slot, row)
}

export function unbindBody(slot: i32): void {
  if (slot >= rowOfBody.length || rowOfBody.at(slot) === 0) return
  bodyOfRow.set(rowOfBody.at(slot), 0)
  rowOfBody.set(slot, 0)
}

export function resetRows(): void {
  publishedColumns.extend(COLUMN_COUNT)
  bodyOfRow.clear()
  rowOfBody.clear()
  changedRows.clear()
  rowRange.start = 0
  rowRange.end = 0
}

/** After the records in these slots have been overwritten. Two bodies may have changed rows, so all let go first. */
export function rebindBodies(slots: Values<i32>): void {
  for (let i = 0; i < slots.length; i++) unbindBody(slots.at(i))
  for (let i = 0; i < slots.length; i++) {
    if (!bodySlots.has(slots.at(i))) continue
    bindBody(slots.at(i))
    publishBody(slots.at(i))
  }
}

export function publishBody(slot: i32): void {
  writeRow(slot)
  noteChangedRow(bodies.at(slot).row)
}

/** The second half of `publishBody`, for many bodies. */
export function noteChangedBodies(slots: Values<i32>): void {
  for (let i = 0; i < min(slots.length, maxChangedRows()); i++) noteChangedRow(bodies.at(slots.at(i)).row)
}

/** The half of `publishBody` that writes only the body's own row. */
// @inline
export function writeRow(slot: i32): void {
  const body = bodies.at(slot)
  const row = body.row
  const pose = frames.at(slot).pose
  const velocity = motions.at(slot).velocity
  published(Column.X).set(row, xOf(pose))
  published(Column.Y).set(row, yOf(pose))
  published(Column.Rotation).set(row, body.angle)
  published(Column.VelocityX).set(row, xOf(velocity))
  published(Column.VelocityY).set(row, yOf(velocity))
  published(Column.VelocityAngular).set(row, angularOf(velocity))
}

/** Writes a value to each column of four rows. */
// @inline
export function writeFourRows(
  rows: v128,
  x: Wide,
  y: Wide,
  angle: Wide,
  velocityX: Wide,
  velocityY: Wide,
  angular: Wide,
): void {
  const first = i32x4.extract_lane(rows, 0)
  const areInLine = i32x4.bitmask(i32x4.eq(rows, i32x4.add(i32x4.splat(first), i32x4(0, 1, 2, 3)))) === 0xf
  if (areInLine) {
    v128.store(published(Column.X).data + first * 4, x)
    v128.store(published(Column.Y).data + first * 4, y)
    v128.store(published(Column.Rotation).data + first * 4, angle)
    v128.store(published(Column.VelocityX).data + first * 4, velocityX)
    v128.store(published(Column.VelocityY).data + first * 4, velocityY)
    v128.store(published(Column.VelocityAngular).data + first * 4, angular)
  } else {
    scatter(Column.X, rows, x)
    scatter(Column.Y, rows, y)
    scatter(Column.Rotation, rows, angle)
    scatter(Column.VelocityX, rows, velocityX)
    scatter(Column.VelocityY, rows, velocityY)
    scatter(Column.VelocityAngular, rows, angular)
  }
}

// @inline
function scatter(column: Column, rows: v128, values: Wide): void {
  const start = published(column).data
  v128.store32_lane(start + i32x4.extract_lane(rows, 0) * 4, values, 0)
  v128.store32_lane(start + i32x4.extract_lane(rows, 1) * 4, values, 1)
  v128.store32_lane(start + i32x4.extract_lane(rows, 2) * 4, values, 2)
  v128.store32_lane(start + i32x4.extract_lane(rows, 3) * 4, values, 3)
}
