import { overlaps } from '../../maths/box'
import { negate, nextLanes, swapHalves } from '../../maths/lanes'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { bodies } from '../../state/body'
import { movedShapes, proxies } from '../../state/proxy'
import { shapes } from '../../state/shape'
import { rebuildTree } from '../../trees/build-tree'
import { Node, Tree } from '../../trees/tree'
import { findShapes, movingTree, prepareTree, restingTree, staticTree } from '../../trees/trees'
import { considerPair, hasTooManyPairs } from './new-pairs'

const found = scratch<Values<i32>>()

/** Colliding whole trees is quicker than a query for each, once more than one shape in this many has moved. */
const MANY = 8

/** Hands `considerPair` every two shapes whose boxes overlap and of which one has moved, once each. */
export function findOverlaps(moved: Values<i32>): void {
  if (moved.length * MANY < movingTree.shapeCount) queryEach(moved)
  else collideTrees(moved)
}

function queryEach(moved: Values<i32>): void {
  prepareTree(staticTree, moved.length)
  prepareTree(restingTree, moved.length)
  prepareTree(movingTree, moved.length)
  for (let i = 0; i < moved.length && !hasTooManyPairs(); i++) {
    const shape = moved.at(i)
    findShapes(proxies.at(shape).box, false, found)
    for (let j = 0; j < found.length; j++) {
      const other = found.at(j)
      if (other > shape || !movedShapes.has(other)) considerIfNew(shape, other)
    }
  }
}

function collideTrees(moved: Values<i32>): void {
  prepareTree(staticTree, moved.length)
  prepareTree(restingTree, moved.length)
  if (movingTree.looseShapes > 0) rebuildTree(movingTree)
  else prepareTree(movingTree, 0)
  for (let index = 0; index < movingTree.length; index++) collideSiblings(movingTree.at(index))
  collideWithMoving(staticTree)
  collideWithMoving(restingTree)
  // Only a static shape can have moved without being in the moving tree.
  for (let i = 0; i < moved.length && restingTree.shapeCount > 0 && !hasTooManyPairs(); i++) {
    const shape = moved.at(i)
    if (!bodies.at(shapes.at(shape).body).isStatic) continue
    found.clear()
    restingTree.query(proxies.at(shape).box, found)
    for (let j = 0; j < found.length; j++) considerIfNew(shape, found.at(j))
  }
}

function collideWithMoving(tree: Tree): void {
  collideNodes(movingTree.at(0), tree, tree.at(0))
  for (let loose = tree.builtNodes; loose < tree.length; loose++)
    collideNodes(movingTree.at(0), tree, tree.at(loose))
}

/** Two turns of the lanes bring each of a node's six pairs of children side by side. */
function collideSiblings(node: Node): void {
  const maxX = negate(node.minusMaxX)
  const maxY = negate(node.minusMaxY)
  const next = node.overlapping(nextLanes(node.minX), nextLanes(node.minY), nextLanes(maxX), nextLanes(maxY))
  const opposite = node.overlapping(
    swapHalves(node.minX),
    swapHalves(node.minY),
    swapHalves(maxX),
    swapHalves(maxY),
  )
  for (let hits = next | ((opposite & 3) << 4); hits !== 0; hits &= hits - 1) {
    const lane = ctz(hits) & 3
    collideChildren(node, lane, movingTree, node, (lane + 1 + (ctz(hits) >> 2)) & 3)
  }
}

/** `a` is in the moving tree, and `b` in `treeB`. */
function collideNodes(a: Node, treeB: Tree, b: Node): void {
  if (hasTooManyPairs()) return
  let hits = b.overlappingChild(a, 0) | (b.overlappingChild(a, 1) << 4)
  hits |= (b.overlappingChild(a, 2) << 8) | (b.overlappingChild(a, 3) << 12)
  for (; hits !== 0; hits &= hits - 1) collideChildren(a, ctz(hits) >> 2, treeB, b, ctz(hits) & 3)
}

function collideChildren(a: Node, laneA: i32, treeB: Tree, b: Node, laneB: i32): void {
  const childA = a.child(laneA)
  const childB = b.child(laneB)
  if (childA < 0 && childB < 0) considerIfNew(-childA, -childB)
  else if (childA < 0) collideLeaf(a, laneA, treeB, childB)
  else if (childB < 0) collideLeaf(b, laneB, movingTree, childA)
  else collideNodes(movingTree.at(childA), treeB, treeB.at(childB))
}

function collideLeaf(leaves: Node, lane: i32, tree: Tree, index: i32): void {
  const node = tree.at(index)
  for (let hits = node.overlappingChild(leaves, lane); hits !== 0; hits &= hits - 1) {
    const child = node.child(ctz(hits))
    if (child < 0) considerIfNew(-leaves.child(lane), -child)
    else collideLeaf(leaves, lane, tree, child)
  }
}

// @inline
function considerIfNew(a: i32, b: i32): void {
  const werePaired = overlaps(proxies.at(a).pairedBox, proxies.at(b).pairedBox)
  // A grid has a contact for each piece under the other shape, and those change while the two stay paired.
  if (!werePaired || shapes.at(a).isGrid || shapes.at(b).isGrid) considerPair(a, b, werePaired)
}
