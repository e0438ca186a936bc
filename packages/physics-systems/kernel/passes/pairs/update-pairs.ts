import { overlaps } from '../../maths/box'
import { scramble } from '../../maths/scramble'
import { BitSet } from '../../memory/bit-set'
import { scratch } from '../../memory/declare'
import { itemOf } from '../../memory/graph'
import { Values } from '../../memory/list'
import { sortKeys } from '../../memory/sort'
import { awakeBodies } from '../../state/body'
import { activeContacts, activeSensors, Contact, contactGraph, contacts } from '../../state/contact'
import { movedShapes, proxies } from '../../state/proxy'
import { shapes } from '../../state/shape'
import { grids, rangeHolds } from '../../state/tile-grid'
import { world } from '../../state/world'
import { createContact, destroyContact } from '../../structure/contacts'
import { columnOfPiece, rowOfPiece } from '../../tiles/piece-ids'
import { Context } from '../context'
import { collect, run } from '../tasks'
import { rationPairs } from './crowds'
import { areTooMany, tilesPairedWith } from './new-pairs'
import { findNewPairs, moved } from './overlaps'
import { firstShapeOf, Pair, pieceOf, secondShapeOf } from './pair'

const newPairs = scratch<Values<Pair>>()
/** Slots of contacts. */
const listed = scratch<Values<i32>>()
const parted = scratch<Values<i32>>()
const disturbed = scratch<BitSet>()
const movedBodies = scratch<BitSet>()

/** To walk the contacts of one body costs about what it does to test this many in order. */
const CONTACTS_PER_WALK = 24

/**
 * The broad phase. Creates a contact for each two shapes whose boxes have begun to overlap, and destroys those whose
 * boxes have parted. If that would pass the budget, `crowds.ts` chooses among them.
 */
export function updatePairs(): void {
  if (movedShapes.listInto(moved) === 0) return
  if (world.isCrowded || !findChanges()) rationPairs(newPairs, parted)
  commitPairs()
}

/** The same at the end of a step. Pairs that were left out may fit by now even if nothing has moved, as after a removal. */
export function closePairs(): void {
  if (!world.isCrowded || awakeBodies.count === 0) {
    updatePairs()
    return
  }
  movedShapes.listInto(moved)
  rationPairs(newPairs, parted)
  commitPairs()
}

/** Fills `newPairs` and `parted`. Returns false if there are too many: which were found first depends on the trees. */
function findChanges(): bool {
  newPairs.clear()
  findNewPairs(newPairs)
  if (areTooMany(newPairs)) return false
  parted.clear()
  collect<Values<i32>>(findParted, contactsThatMayPart().listInto(listed), parted)
  collect<Values<i32>>(findParted, activeSensors.listInto(listed), parted)
  return true
}

/** A shape moves only while its body is awake or has just been edited, so its contacts are active. */
function contactsThatMayPart(): BitSet {
  if (moved.length * CONTACTS_PER_WALK > activeContacts.count) return activeContacts
  movedBodies.clear()
  disturbed.clear()
  for (let i = 0; i < moved.length; i++) {
    const body = shapes.at(moved.at(i)).body
    if (movedBodies.has(body)) continue
    movedBodies.insert(body)
    for (let link = contactGraph.first(body); link !== 0; link = contactGraph.next(link))
      if (activeContacts.has(itemOf(link))) disturbed.insert(itemOf(link))
  }
  return disturbed
}

function commitPairs(): void {
  for (let i = 0; i < parted.length; i++) destroyContact(parted.at(i))
  sortKeys(newPairs, 0, newPairs.length, 0)
  shuffleNeighbors(newPairs)
  for (let i = 0; i < newPairs.length; i++) {
    const pair = newPairs.at(i)
    createContact(firstShapeOf(pair), secondShapeOf(pair), pieceOf(pair))
  }
  proxies.edited.insertAll(movedShapes)
  run(rememberPairedBoxes, moved.length)
  movedShapes.clear()
}

/** A task over `moved`. */
function rememberPairedBoxes(_context: Context, start: i32, end: i32): void {
  for (let i = start; i < end; i++) {
    const proxy = proxies.at(moved.at(i))
    proxy.pairedBox = proxy.box
  }
}

/**
 * Contacts take their colours in this order. Left sorted, a regular stack would have all the contacts that lean
 * one way solved before all that lean the other, and would slip sideways by centimetres as it settles.
 */
function shuffleNeighbors(pairs: Values<Pair>): void {
  for (let i = 0; i < pairs.length; i++) {
    const oneOfEight = i32(scramble(i + 1) >> 29)
    const other = min(i + oneOfEight, pairs.length - 1)
    const pair = pairs.at(i)
    pairs.set(i, pairs.at(other))
    pairs.set(other, pair)
  }
}

/** A task over `listed`. */
function findParted(_context: Context, start: i32, end: i32, results: Values<i32>): void {
  for (let i = start; i < end; i++) {
    if (!isStillPaired(contacts.at(listed.at(i)))) results.push(listed.at(i))
  }
}

// @inline
function isStillPaired(contact: Contact): bool {
  const box = proxies.at(contact.shapeB).box
  if (!contact.isWithTile) return overlaps(proxies.at(contact.shapeA).box, box)
  const piece = shapes.at(contact.shapeA)
  if (!movedShapes.has(contact.shapeB) && !movedShapes.has(piece.grid)) return true
  const owner = shapes.at(piece.grid)
  const grid = grids.at(owner.grid)
  const isUnder = rangeHolds(
    tilesPairedWith(owner, box),
    columnOfPiece(grid, piece.piece),
    rowOfPiece(grid, piece.piece),
  )
  return isUnder && overlaps(proxies.at(piece.grid).box, box)
}
