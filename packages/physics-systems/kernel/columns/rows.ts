import { xOf, yOf } from '../maths/vec2'
import { LIST_SIZE, Values } from '../memory/list'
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

export const rowRange = changetype<RowRange>(memory.data(offsetof<RowRange>(), 4))
/** 0 for a row with no body. */
export const bodyOfRow = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))
const columnLists = memory.data(2 * COLUMN_COUNT * LIST_SIZE, 16)

/** The rows published since the game last copied them out, until there are too many to copy one by one. */
export const changedRows = changetype<Values<i32>>(memory.data(LIST_SIZE, 16))

/** Copying this many rows one by one costs about what copying 8,000 whole does. */
const MAX_CHANGED_ROWS = 256

// @inline
export function noteChangedRow(row: i32): void {
  if (changedRows.length < MAX_CHANGED_ROWS) changedRows.push(row)
}

/** Empties `changedRows` and returns how many its storage still holds, or −1 if all rows are to be copied. */
export function takeChangedRows(): i32 {
  const count = changedRows.length
  changedRows.clear()
  return count < min(MAX_CHANGED_ROWS, (rowRange.end - rowRange.start) >> 5) ? count : -1
}

/** What the game's column holds now. */
export function incoming(column: i32): Values<f32> {
  return changetype<Values<f32>>(columnLists + column * LIST_SIZE)
}

/** What it would hold if the game had not written to it. */
export function published(column: i32): Values<f32> {
  return changetype<Values<f32>>(columnLists + (COLUMN_COUNT + column) * LIST_SIZE)
}

export function bindRow(row: i32, slot: i32): void {
  const start = row & -RANGE_STEP
  rowRange.start = rowRange.end === 0 ? start : min(rowRange.start, start)
  if (row >= rowRange.end) {
    rowRange.end = start + RANGE_STEP
    bodyOfRow.extend(rowRange.end)
    for (let column = 0; column < COLUMN_COUNT; column++) {
      incoming(column).extend(rowRange.end)
      published(column).extend(rowRange.end)
    }
  }
  bodyOfRow.set(row, slot)
}

export function unbindRow(row: i32): void {
  bodyOfRow.set(row, 0)
}

/** All of this follows from the bodies, so snapshots leave it out. */
export function rebindRows(): void {
  bodyOfRow.clear()
  changedRows.clear()
  rowRange.start = 0
  rowRange.end = 0
  for (let slot = 1; slot < bodies.length; slot++) {
    if (!bodySlots.has(slot)) continue
    bindRow(bodies.at(slot).row, slot)
    publishBody(slot)
  }
}

// @inline
export function publishBody(slot: i32): void {
  const body = bodies.at(slot)
  const row = body.row
  const pose = frames.at(slot).pose
  const velocity = motions.at(slot).velocity
  noteChangedRow(row)
  published(Column.X).set(row, xOf(pose))
  published(Column.Y).set(row, yOf(pose))
  published(Column.Rotation).set(row, body.angle)
  published(Column.VelocityX).set(row, xOf(velocity))
  published(Column.VelocityY).set(row, yOf(velocity))
  published(Column.VelocityAngular).set(row, angularOf(velocity))
}
