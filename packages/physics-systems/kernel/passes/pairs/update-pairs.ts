import { overlaps } from '../../maths/box'
import { BitSet } from '../../memory/bit-set'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { sortKeys } from '../../memory/sort'
import { bodies } from '../../state/body'
import { activeContacts, activeSensors, Contact, contacts } from '../../state/contact'
import { movedShapes, proxies } from '../../state/proxy'
import { shapes } from '../../state/shape'
import { grids, rangeHolds } from '../../state/tile-grid'
import { createContact, destroyContact } from '../../structure/contacts'
import { columnOfPiece, rowOfPiece } from '../../tiles/tile-pieces'
import { report } from '../report'
import {
  contactLimit,
  firstShapeOf,
  hasTooManyPairs,
  newPairs,
  pieceOf,
  secondShapeOf,
  tilesPairedWith,
} from './new-pairs'
import { findOverlaps } from './overlaps'

const moved = scratch<Values<i32>>()
const listed = scratch<Values<i32>>()

/**
 * Creates and destroys contacts for the shapes that have moved. If that would pass the limit it changes
 * nothing and returns false, since which pairs were found first depends on the trees.
 */
export function updatePairs(): bool {
  if (movedShapes.listInto(moved) === 0) return true
  newPairs.clear()
  findOverlaps(moved)
  if (hasTooManyPairs()) {
    report.crowdedRow = bodies.at(shapes.at(secondShapeOf(newPairs.pop())).body).row
    report.contactLimit = contactLimit()
    return false
  }
  dropParted(activeContacts)
  dropParted(activeSensors)
  sortKeys(newPairs, 0, newPairs.length, 0)
  shuffleNeighbors(newPairs)
  for (let i = 0; i < newPairs.length; i++) {
    const pair = newPairs.at(i)
    createContact(firstShapeOf(pair), secondShapeOf(pair), pieceOf(pair))
  }
  for (let i = 0; i < moved.length; i++) {
    const proxy = proxies.edit(moved.at(i))
    proxy.pairedBox = proxy.box
  }
  movedShapes.clear()
  return true
}

/**
 * Contacts take their colours in this order. Left sorted, a regular stack would have all the contacts that lean
 * one way solved before all that lean the other, and would slip sideways by centimetres as it settles.
 */
function shuffleNeighbors(pairs: Values<u64>): void {
  for (let i = 0; i < pairs.length; i++) {
    const mixed = u32(i + 1) * 0x9e3779b1
    const oneOfEight = i32(((mixed ^ (mixed >> 15)) * 0x85ebca6b) >> 29)
    const other = min(i + oneOfEight, pairs.length - 1)
    const pair = pairs.at(i)
    pairs.set(i, pairs.at(other))
    pairs.set(other, pair)
  }
}

/** A shape moves only while its body is awake or has just been edited, so its contacts are active. */
function dropParted(active: BitSet): void {
  const count = active.listInto(listed)
  for (let i = 0; i < count; i++) {
    if (!isStillPaired(contacts.at(listed.at(i)))) destroyContact(listed.at(i))
  }
}

function isStillPaired(contact: Contact): bool {
  const box = proxies.at(contact.shapeB).box
  if (!contact.isWithTile) return overlaps(proxies.at(contact.shapeA).box, box)
  const piece = shapes.at(contact.shapeA)
  const owner = shapes.at(piece.grid)
  const grid = grids.at(owner.grid)
  const isUnder = rangeHolds(
    tilesPairedWith(owner, box),
    columnOfPiece(grid, piece.piece),
    rowOfPiece(grid, piece.piece),
  )
  return isUnder && overlaps(proxies.at(piece.grid).box, box)
}
