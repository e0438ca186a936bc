import { Box, boxAt, centerOf, emptyBox, halfSizeOf, lowerOf, union } from '../maths/box'
import { mul, splat, sub } from '../maths/lanes'
import { xOf, yOf } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { List, Values } from '../memory/list'
import { reserveForSort, sortKeys } from '../memory/sort'
import { proxies } from '../state/proxy'
import { Node, placeOfShape, Tree } from './tree'

/** A shape that is to go into a tree. */
@unmanaged
class Leaf {
  box!: Box
  shape!: i32
  protected padding0!: i32
  protected padding1!: i64
}

const leaves = scratch<List<Leaf>>()
/** A Morton code in the high half and an index into `leaves` in the low. */
const keys = scratch<Values<u64>>()

/** Builds one of the broad phase's trees afresh over its shapes. */
export function rebuildTree(tree: Tree): void {
  beginTree()
  for (let place = 0; place < tree.length * 4; place++) {
    const shape = tree.shapeAt(place)
    if (shape > 0) addLeaf(shape, proxies.at(shape).box)
  }
  finishTree(tree)
  for (let place = 0; place < tree.length * 4; place++) {
    const shape = tree.shapeAt(place)
    if (shape > 0) placeOfShape.set(shape, place)
  }
}

/** Only one tree can be in the making at a time. */
export function beginTree(): void {
  leaves.clear()
}

// @inline
export function addLeaf(shape: i32, box: Box): void {
  const leaf = leaves.add()
  leaf.box = box
  leaf.shape = shape
}

/**
 * Builds a tree of the leaves, by splitting along the Morton order of their centres. A Morton code interleaves the bits
 * of x and y, so shapes with near codes are near in space. The same leaves in the same order give the same tree.
 * The pairs of a crowded world follow from that form, so a change to it needs a new simulation version.
 */
export function finishTree(tree: Tree): void {
  keys.resize(leaves.length)
  for (let i = 0; i < keys.length; i++) keys.set(i, i)
  // All that can run out of memory comes first, so that a query which does leaves the tree whole.
  tree.reserveBytes(mostNodesFor(keys.length) * offsetof<Node>())
  reserveForSort(keys.length)
  tree.reset()
  tree.shapeCount = keys.length
  fillNode(tree, 0, 0, keys.length)
  tree.builtNodes = tree.length
  tree.builtLooseness = tree.refit()
}

/** A node has two shapes or more, or else at least three children. */
function mostNodesFor(shapeCount: i32): i32 {
  return (shapeCount * 3) / 4 + 1
}

function fillNode(tree: Tree, node: i32, start: i32, end: i32): void {
  if (end - start <= 4) {
    for (let i = start; i < end; i++) fillLane(tree, node * 4 + i - start, i, i + 1)
    return
  }
  const middle = split(start, end)
  const first = middle - start > 1 ? split(start, middle) : start
  const second = end - middle > 1 ? split(middle, end) : end
  fillLane(tree, node * 4, start, first)
  fillLane(tree, node * 4 + 1, first, middle)
  fillLane(tree, node * 4 + 2, middle, second)
  fillLane(tree, node * 4 + 3, second, end)
}

function fillLane(tree: Tree, place: i32, start: i32, end: i32): void {
  if (end - start === 1) {
    const leaf = leafAt(start)
    tree.put(place, leaf.shape, leaf.box)
  } else if (end > start) {
    const child = tree.addNode(place)
    tree.at(place >> 2).setChild(place & 3, child)
    fillNode(tree, child, start, end)
  }
}

/** Where the highest bit in which the range's codes differ turns on. */
function split(start: i32, end: i32): i32 {
  // One far-off shape gives all the others the same code, so a range is coded again in its own bounds.
  if (end - start > 4 && codeAt(start) === codeAt(end - 1)) sortByPosition(start, end)
  const differing = codeAt(start) ^ codeAt(end - 1)
  if (differing === 0) return (start + end) >> 1
  const bit = u32(1) << (31 - clz(differing))
  let low = start
  for (let count = end - start; count > 1; count -= count >> 1) {
    const probe = low + (count >> 1)
    low = select(probe, low, (codeAt(probe) & bit) === 0)
  }
  return low + 1
}

function leafAt(index: i32): Leaf {
  return leaves.at(i32(keys.at(index)))
}

function codeAt(index: i32): u32 {
  return u32(keys.at(index) >> 32)
}

function sortByPosition(start: i32, end: i32): void {
  let bounds = emptyBox()
  for (let i = start; i < end; i++) bounds = union(bounds, boxAt(centerOf(leafAt(i).box)))
  const size = max(xOf(halfSizeOf(bounds)), yOf(halfSizeOf(bounds))) * 2
  if (size < 1e-12) return
  // Twelve bits an axis sort in three passes.
  const cellsPerUnit = splat(f32(4095) / size)
  for (let i = start; i < end; i++) {
    const cell = mul(sub(centerOf(leafAt(i).box), lowerOf(bounds)), cellsPerUnit)
    const spread = spreadBits(i32x4.trunc_sat_f32x4_s(cell))
    const code = i32x4.extract_lane(spread, 0) | (i32x4.extract_lane(spread, 1) << 1)
    keys.set(i, (u64(code) << 32) | u32(keys.at(i)))
  }
  sortKeys(keys, start, end, 32)
}

/** Puts a zero bit after each of the low 16 bits of every lane. */
function spreadBits(bits: v128): v128 {
  bits = v128.and(v128.or(bits, i32x4.shl(bits, 8)), i32x4.splat(0x00ff00ff))
  bits = v128.and(v128.or(bits, i32x4.shl(bits, 4)), i32x4.splat(0x0f0f0f0f))
  bits = v128.and(v128.or(bits, i32x4.shl(bits, 2)), i32x4.splat(0x33333333))
  return v128.and(v128.or(bits, i32x4.shl(bits, 1)), i32x4.splat(0x55555555))
}
