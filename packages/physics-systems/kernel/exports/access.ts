// How the game's side finds the kernel's records. It reads and writes them through views that the build makes
// from the classes themselves, so each layout is defined once.

import { bodyOfRow, changedRows, incoming, published, RowRange, rowRange } from '../columns/rows'
import { Hull } from '../geometry/hull'
import { Tolerances, tolerances } from '../geometry/tolerances'
import { fieldColumn } from '../history/fields'
import { parts } from '../history/parts'
import { patch } from '../history/patch'
import { openTouches } from '../history/reload'
import { image } from '../history/restore'
import { vec2, xOf, yOf } from '../maths/vec2'
import { itemOf } from '../memory/graph'
import { Bytes, clearRecord } from '../memory/list'
import { Report, report } from '../passes/report'
import { debugKinds, debugLines, debugRows } from '../queries/debug-lines'
import { draft } from '../queries/draft'
import { QueryFilter, QueryHit, queryFilter, queryHits } from '../queries/query'
import { awakeBodies, Body, bodies, bodySlots, Frame, frames } from '../state/body'
import { Event, eventsOf } from '../state/event'
import { Axis, axisOf, editAxis, Joint, jointGraph, jointSlots, joints } from '../state/joint'
import { hulls, MAX_SHAPES, Shape, shapes } from '../state/shape'
import { Grid, gridSlots, grids, MAX_WORLD_TILES, TileForm } from '../state/tile-grid'
import { Release } from '../state/touch'
import { World, world } from '../state/world'
import { wakeAndResetRest } from '../structure/waking'

export function theWorld(): World {
  return world
}

export function theTolerances(): Tolerances {
  return tolerances
}

export function theReport(): Report {
  return report
}

export function theRowRange(): RowRange {
  return rowRange
}

export function theQueryFilter(): QueryFilter {
  return queryFilter
}

export function theDraft(): Hull {
  return draft
}

export function bodyAt(slot: i32): Body {
  return bodies.at(slot)
}

export function editBodyAt(slot: i32): Body {
  return bodies.edit(slot)
}

export function frameAt(slot: i32): Frame {
  return frames.at(slot)
}

export function shapeAt(slot: i32): Shape {
  return shapes.at(slot)
}

export function editShapeAt(slot: i32): Shape {
  return shapes.edit(slot)
}

export function hullAt(slot: i32): Hull {
  return hulls.at(slot)
}

export function gridAt(slot: i32): Grid {
  return grids.at(slot)
}

export function tileFormAt(grid: i32, value: i32): TileForm {
  return changetype<TileForm>(grids.at(grid).formAddress(value))
}

export function jointAt(slot: i32): Joint {
  return joints.at(slot)
}

export function editJointAt(slot: i32): Joint {
  return joints.edit(slot)
}

export function axisAt(joint: i32, name: i32): Axis {
  return axisOf(joint, name)
}

export function editAxisAt(joint: i32, name: i32): Axis {
  return editAxis(joint, name)
}

export function queryHitAt(index: i32): QueryHit {
  return queryHits.at(index)
}

export function openTouchAt(index: i32): Release {
  return openTouches.at(index)
}

export function eventCount(kind: i32): i32 {
  return eventsOf(kind).length
}

export function eventAt(kind: i32, index: i32): Event {
  return eventsOf(kind).at(index)
}

export function addEvent(kind: i32): Event {
  return eventsOf(kind).addBlank()
}

export function partAt(index: i32): Bytes {
  return parts.at(index).list
}

export function baseAt(index: i32): Bytes {
  return parts.at(index).base
}

export function baseVersionAt(index: i32): i32 {
  return parts.at(index).baseVersion
}

export function thePatch(): Bytes {
  return patch
}

export function theImage(): Bytes {
  return image
}

export function theFieldColumn(): Bytes {
  return fieldColumn
}

/** Makes room in one of those three for the game to copy into. */
export function resizeList(list: Bytes, byteLength: i32): void {
  list.resizeBytes(byteLength)
}

export function incomingColumn(): Bytes {
  return incoming
}

export function publishedColumn(column: i32): Bytes {
  return published(column)
}

export function publishedValue(column: i32, row: i32): f32 {
  return published(column).at(row)
}

export function theChangedRows(): Bytes {
  return changedRows
}

export function theDebugLines(): Bytes {
  return debugLines
}

export function theDebugKinds(): Bytes {
  return debugKinds
}

export function theDebugRows(): Bytes {
  return debugRows
}

/** 0 if the row has no body. */
export function bodyInRow(row: i32): i32 {
  return u32(row) < u32(bodyOfRow.length) ? bodyOfRow.at(row) : 0
}

/** The next slot after `slot` that holds a joint, or 0. */
export function jointAfter(slot: i32): i32 {
  for (slot++; slot < joints.length; slot++) if (jointSlots.has(slot)) return slot
  return 0
}

/** The link to a body's next joint after `link`, or to its first after 0. It is 0 after the last. */
export function jointLinkAfter(body: i32, link: i32): i32 {
  return link === 0 ? jointGraph.first(body) : jointGraph.next(link)
}

export function jointOfLink(link: i32): i32 {
  return itemOf(link)
}

/** One of the body's joints, or 0 if it has none. */
export function anyJointOf(body: i32): i32 {
  return itemOf(jointGraph.first(body))
}

export function isAwake(body: i32): bool {
  return awakeBodies.has(body)
}

export function wakeAll(): void {
  for (let slot = 1; slot < bodies.length; slot++) if (bodySlots.has(slot)) wakeAndResetRest(slot)
}

/** Pieces that contacts have made from tiles take slots too, so this counts one for each contact if there is a grid. */
export function freeShapeSlots(): i32 {
  return MAX_SHAPES - world.shapeCount - (grids.isEmpty ? 0 : world.contactCount)
}

/** How many more tiles fit, once the grid of the shape `leaving` is gone. A form counts as three. */
export function freeTiles(leaving: i32): i32 {
  const leavingGrid = leaving !== 0 && shapes.at(leaving).isGrid ? shapes.at(leaving).grid : 0
  let bytes = 0
  for (let slot = 1; slot < grids.length; slot++) {
    if (gridSlots.has(slot) && slot !== leavingGrid) bytes += grids.at(slot).end - grids.at(slot).offset
  }
  return MAX_WORLD_TILES - bytes / 2
}

/** Wipes the draft, as all of it may be copied into the state. */
export function openDraft(): void {
  clearRecord(draft)
}

export function pushDraftVertex(x: f32, y: f32): void {
  draft.push(vec2(x, y))
}

export function closeDraft(): void {
  draft.close()
}

export function vertexX(shape: i32, index: i32): f32 {
  return xOf(hulls.at(shape).vertex(index))
}

export function vertexY(shape: i32, index: i32): f32 {
  return yOf(hulls.at(shape).vertex(index))
}

export function bodyX(slot: i32): f32 {
  return xOf(frames.at(slot).pose)
}

export function bodyY(slot: i32): f32 {
  return yOf(frames.at(slot).pose)
}
