// A pass of the step has two kinds of work.
//
// - A task computes over a range of items: contacts, bodies, blocks. It writes only its context's scratch and the
//   records of its own items, and reads nothing that another item of the same task writes. Whatever else it has to
//   say, it appends to a list of results.
// - A commit then goes through those results in order, and changes what items share: colours, who is awake, the
//   trees, touches and events.
//
// The one exception is the solver, whose blocks write the velocities of their bodies. Colours keep those apart.
//
// So a range can be cut anywhere, and its pieces run in any order, with the same result. The release build runs each
// range whole, and the threaded one shares it out, as `team.ts` says.
// The checked build cuts it in three and runs the pieces backward, with junk in the scratch between them.

import { junkAllocatedScratch } from '../memory/allocate'
import { CHECKED, scratch, THREADED } from '../memory/declare'
import { varyJunk } from '../memory/junk'
import { Bytes, Lists } from '../memory/list'
import { world } from '../state/world'
import { Context, mainContext } from './context'
import { ColorEnds } from './schedule'
import { isSharing, share } from './team'

export type Task = (context: Context, start: i32, end: i32) => void
export type CollectingTask<T> = (context: Context, start: i32, end: i32, results: T) => void

/** Runs a task over the items from 0 up to `count`. */
export function run(task: Task, count: i32): void {
  if (isCut()) runInPieces(task, 0, count)
  else if (count > 0) task(mainContext, 0, count)
}

/** The same for a task that has results. They are appended to `results` in the order of their items. */
export function collect<T extends Bytes>(task: CollectingTask<T>, count: i32, results: T): void {
  if (isCut()) collectInPieces<T>(task, 0, count, results)
  else if (count > 0) task(mainContext, 0, count, results)
}

/**
 * Runs a task that moves bodies over the blocks of a schedule. Only blocks of one colour are independent, so each
 * colour must finish before the next begins. The overflow comes first, one block at a time. So no two blocks of a range
 * that the task gets share a dynamic body.
 */
export function runByColor(task: Task, colorEnds: ColorEnds): void {
  for (let block = 0; block < colorEnds.at(0); block++) task(mainContext, block, block + 1)
  for (let i = 1; i < colorEnds.length; i++) {
    if (isCut()) runInPieces(task, colorEnds.at(i - 1), colorEnds.at(i))
    else task(mainContext, colorEnds.at(i - 1), colorEnds.at(i))
  }
}

/** Like `runByColor`, but only threads get one colour at a time. The task must move bodies in the order of its blocks. */
export function collectByColor<T extends Bytes>(
  task: CollectingTask<T>,
  colorEnds: ColorEnds,
  results: T,
): void {
  if (!isCut()) {
    collect<T>(task, colorEnds.blockCount, results)
    return
  }
  task(mainContext, 0, colorEnds.at(0), results)
  for (let i = 1; i < colorEnds.length; i++)
    collectInPieces<T>(task, colorEnds.at(i - 1), colorEnds.at(i), results)
}

// @inline
function isCut(): bool {
  return THREADED ? isSharing() : CHECKED
}

const PIECES = 3
/** There are hundreds of pieces in a step, and junk before each in every step would slow the tests. */
const STEPS_BETWEEN_JUNK = 4
const resultsOfPieces = scratch<Lists<u8>>()

function runInPieces(task: Task, start: i32, end: i32): void {
  if (THREADED) {
    share(changetype<usize>(task), start, end, 0)
    return
  }
  for (let piece = PIECES - 1; piece >= 0; piece--) {
    if (beginPiece(start, end, piece)) task(mainContext, cut(start, end, piece), cut(start, end, piece + 1))
  }
}

function collectInPieces<T extends Bytes>(task: CollectingTask<T>, start: i32, end: i32, results: T): void {
  if (THREADED) {
    share(changetype<usize>(task), start, end, changetype<usize>(results))
    return
  }
  resultsOfPieces.extend(PIECES)
  for (let piece = PIECES - 1; piece >= 0; piece--) {
    const own = changetype<T>(resultsOfPieces.at(piece))
    own.clear()
    if (beginPiece(start, end, piece))
      task(mainContext, cut(start, end, piece), cut(start, end, piece + 1), own)
  }
  for (let piece = 0; piece < PIECES; piece++) results.append(resultsOfPieces.at(piece))
}

/** Where a piece starts. The pieces get one, three and five ninths of the range. */
function cut(start: i32, end: i32, piece: i32): i32 {
  return start + ((end - start) * piece * piece + PIECES) / (PIECES * PIECES)
}

/** Returns false if the piece is empty. */
function beginPiece(start: i32, end: i32, piece: i32): bool {
  if (cut(start, end, piece) === cut(start, end, piece + 1)) return false
  if (world.stepCount % STEPS_BETWEEN_JUNK === 0) {
    varyJunk()
    junkAllocatedScratch()
  }
  return true
}
