import { overlaps } from '../../maths/box'
import { negate, nextLanes, swapHalves } from '../../maths/lanes'
import { scratch } from '../../memory/declare'
import { Values } from '../../memory/list'
import { bodies } from '../../state/body'
import { movedShapes, proxies } from '../../state/proxy'
import { shapes } from '../../state/shape'
import { grids } from '../../state/tile-grid'
import { Node, Tree } from '../../trees/tree'
import { movingTree, prepareTree, prepareTrees, queryTrees, restingTree, staticTree } from '../../trees/trees'
import { Context } from '../context'
import { collect } from '../tasks'
import { areTooMany, considerPair } from './new-pairs'
import { Pair } from './pair'

/** The members of `movedShapes`, ascending. */
export const moved = scratch<Values<i32>>()

/** Colliding whole trees is quicker than a query for each shape, once more than one in this many has moved. */
const MANY = 8
/** About how many nodes are visited to collide a loose node with whole trees. */
const VISITS_FOR_A_ROOT = 48

/** Appends the pairs that the shapes in `moved` have come into, once each. It may stop once there are too many. */
export function findNewPairs(newPairs: Values<Pair>): void {
  if (moved.length * MANY < movingTree.shapeCount) {
    prepareTrees(moved.length)
    collect<Values<Pair>>(queryMovedShapes, moved.length, newPairs)
    return
  }
  prepareTree(staticTree, moved.length)
  prepareTree(restingTree, moved.length)
  prepareTree(
    movingTree,
    VISITS_FOR_A_ROOT + movingTree.rootCount + staticTree.rootCount + restingTree.rootCount,
  )
  collect<Values<Pair>>(collideMovingWithMoving, movingTree.length, newPairs)
  collect<Values<Pair>>(collideMovingRoots, movingTree.rootCount, newPairs)
  collect<Values<Pair>>(collideMovingWithStatic, staticTree.rootCount, newPairs)
  collect<Values<Pair>>(collideMovingWithResting, restingTree.rootCount, newPairs)
  if (restingTree.shapeCount > 0) collect<Values<Pair>>(queryMovedStaticShapes, moved.length, newPairs)
}

/** A task over `moved`. Where both shapes of a pair have moved, the lower one reports it. */
function queryMovedShapes(context: Context, start: i32, end: i32, newPairs: Values<Pair>): void {
  const found = context.foundShapes
  for (let i = start; i < end && !areTooMany(newPairs); i++) {
    const shape = moved.at(i)
    queryTrees(proxies.at(shape).box, found)
    for (let j = 0; j < found.length; j++) {
      const other = found.at(j)
      if (other > shape || !movedShapes.has(other)) considerIfNew(context, shape, other, newPairs)
    }
  }
}

/** A task over `moved`. Only a static shape can have moved without being in the moving tree. */
function queryMovedStaticShapes(context: Context, start: i32, end: i32, newPairs: Values<Pair>): void {
  const found = context.foundShapes
  for (let i = start; i < end && !areTooMany(newPairs); i++) {
    const shape = moved.at(i)
    if (!bodies.at(shapes.at(shape).body).isStatic) continue
    found.clear()
    restingTree.query(proxies.at(shape).box, found)
    for (let j = 0; j < found.length; j++) considerIfNew(context, shape, found.at(j), newPairs)
  }
}

/** A task over the moving tree's nodes. Any two shapes of one root lie under different children of exactly one node. */
function collideMovingWithMoving(context: Context, start: i32, end: i32, newPairs: Values<Pair>): void {
  for (let i = start; i < end; i++) collideSiblings(context, movingTree.at(i), newPairs)
}

/** A task over the moving tree's roots. */
function collideMovingRoots(context: Context, start: i32, end: i32, newPairs: Values<Pair>): void {
  for (let i = start; i < end; i++) collideRoots(context, i, movingTree, movingTree.root(i), newPairs)
}

/** A task over the static tree's roots. */
function collideMovingWithStatic(context: Context, start: i32, end: i32, newPairs: Values<Pair>): void {
  for (let i = start; i < end; i++)
    collideRoots(context, movingTree.rootCount, staticTree, staticTree.root(i), newPairs)
}

/** A task over the resting tree's roots. */
function collideMovingWithResting(context: Context, start: i32, end: i32, newPairs: Values<Pair>): void {
  for (let i = start; i < end; i++)
    collideRoots(context, movingTree.rootCount, restingTree, restingTree.root(i), newPairs)
}

/** Collides the first `count` roots of the moving tree with a node of `tree`. */
function collideRoots(context: Context, count: i32, tree: Tree, node: Node, newPairs: Values<Pair>): void {
  for (let i = 0; i < count; i++) collideNodes(context, movingTree.root(i), tree, node, newPairs)
}

/** Two turns of the lanes bring each of a node's six pairs of children side by side. */
function collideSiblings(context: Context, node: Node, newPairs: Values<Pair>): void {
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
    collideChildren(context, node, lane, movingTree, node, (lane + 1 + (ctz(hits) >> 2)) & 3, newPairs)
  }
}

/** `a` is in the moving tree, and `b` in `treeB`. */
function collideNodes(context: Context, a: Node, treeB: Tree, b: Node, newPairs: Values<Pair>): void {
  if (areTooMany(newPairs)) return
  let hits = b.overlappingChild(a, 0) | (b.overlappingChild(a, 1) << 4)
  hits |= (b.overlappingChild(a, 2) << 8) | (b.overlappingChild(a, 3) << 12)
  for (; hits !== 0; hits &= hits - 1)
    collideChildren(context, a, ctz(hits) >> 2, treeB, b, ctz(hits) & 3, newPairs)
}

function collideChildren(
  context: Context,
  a: Node,
  laneA: i32,
  treeB: Tree,
  b: Node,
  laneB: i32,
  newPairs: Values<Pair>,
): void {
  const childA = a.child(laneA)
  const childB = b.child(laneB)
  if (childA < 0 && childB < 0) considerIfNew(context, -childA, -childB, newPairs)
  else if (childA < 0) collideLeaf(context, a, laneA, treeB, childB, newPairs)
  else if (childB < 0) collideLeaf(context, b, laneB, movingTree, childA, newPairs)
  else collideNodes(context, movingTree.at(childA), treeB, treeB.at(childB), newPairs)
}

/** Collides the shape in one lane of `parent` with all that lies under a node of `tree`. */
function collideLeaf(
  context: Context,
  parent: Node,
  lane: i32,
  tree: Tree,
  index: i32,
  newPairs: Values<Pair>,
): void {
  const node = tree.at(index)
  for (let hits = node.overlappingChild(parent, lane); hits !== 0; hits &= hits - 1) {
    const child = node.child(ctz(hits))
    if (child < 0) considerIfNew(context, -parent.child(lane), -child, newPairs)
    else collideLeaf(context, parent, lane, tree, child, newPairs)
  }
}

// @inline
function considerIfNew(context: Context, a: i32, b: i32, newPairs: Values<Pair>): void {
  const werePaired = overlaps(proxies.at(a).pairedBox, proxies.at(b).pairedBox)
  if (werePaired && !mayHaveNewTiles(a, b)) return
  if (!areTooMany(newPairs)) considerPair(context, a, b, werePaired, newPairs)
}

/** A grid has a contact for each piece under the other shape, and those change while the two stay paired. */
// @inline
function mayHaveNewTiles(a: i32, b: i32): bool {
  if (grids.isEmpty) return false
  return (shapes.at(a).isGrid || shapes.at(b).isGrid) && (movedShapes.has(a) || movedShapes.has(b))
}
