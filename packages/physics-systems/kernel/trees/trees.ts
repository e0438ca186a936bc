import { tolerances } from '../geometry/tolerances'
import { Box, contains, emptyBox, halfPerimeterOf, inflate, isEmptyBox } from '../maths/box'
import { lane0, lesser, splat } from '../maths/lanes'
import { cache } from '../memory/declare'
import { Values } from '../memory/list'
import { awakeBodies, bodies } from '../state/body'
import { movedShapes, proxies } from '../state/proxy'
import { shapeSlots, shapes } from '../state/shape'
import { rebuildTree } from './build-tree'
import { placeOfShape, Tree } from './tree'

// The broad phase keeps a box round each shape, a little too large, so that most steps need not change it. The boxes
// are in three trees, since what does not move needs no upkeep and cannot pair with its own kind. These trees are
// caches, so no result may depend on their form.

export const staticTree = cache<Tree>()
/** Shapes of bodies that were asleep when it was last filled, and have kept their boxes since. */
export const restingTree = cache<Tree>()
export const movingTree = cache<Tree>()

const treeOfShape = cache<Values<Tree | null>>()

@unmanaged
class Upkeep {
  /** Shapes that have gone to sleep since the resting tree was last filled. */
  sleepers!: i32
}
const upkeep = cache<Upkeep>()

/** Of a box's width plus its height. */
const MARGIN_SHARE: f32 = 0.125
/** A tree is rebuilt once its nodes' mean log2 perimeter has grown by this much. */
const MAX_LOOSENING: f32 = 0.1
/** What a rebuild costs for each shape, in nodes visited. */
const REBUILD_WORK = 8

export function resetTrees(): void {
  staticTree.reset()
  restingTree.reset()
  movingTree.reset()
  treeOfShape.clear()
  placeOfShape.clear()
  upkeep.sleepers = 0
}

/** The room that a shape's box must keep round it, so that boxes overlap before shapes have contact points. */
function clearance(): f32 {
  return tolerances.speculativeDistance * 0.5
}

/** A small shape gets a small margin, or a grain of sand would be paired with a hundred that it never touches. */
// @inline
function marginOf(tightBox: Box): f32 {
  return lane0(lesser(splat(tolerances.boxMargin), splat(halfPerimeterOf(tightBox) * MARGIN_SHARE)))
}

/** Puts a shape into the broad phase, with no pairs so far. */
export function addProxy(shape: i32, tightBox: Box): void {
  const isStatic = bodies.at(shapes.at(shape).body).isStatic
  const proxy = proxies.edit(shape)
  proxy.box = inflate(tightBox, isStatic ? clearance() : clearance() + marginOf(tightBox))
  proxy.pairedBox = emptyBox()
  movedShapes.insert(shape)
  assignTree(shape, isStatic ? staticTree : movingTree)
}

export function removeProxy(shape: i32): void {
  const proxy = proxies.edit(shape)
  proxy.box = emptyBox()
  proxy.pairedBox = emptyBox()
  movedShapes.remove(shape)
  assignTree(shape, null)
}

/** Gives a shape a new box if it has left the old one. */
export function moveProxy(shape: i32, tightBox: Box): void {
  if (renewBox(shape, tightBox)) commitBox(shape)
}

/** The half of `moveProxy` that writes only the shape's own proxy. If it returns true, `commitBox` must follow. */
// @inline
export function renewBox(shape: i32, tightBox: Box): bool {
  const proxy = proxies.at(shape)
  const needed = inflate(tightBox, clearance())
  if (contains(proxy.box, needed)) return false
  proxy.box = inflate(needed, marginOf(tightBox))
  return true
}

// @inline
export function commitBox(shape: i32): void {
  proxies.edited.insert(shape)
  movedShapes.insert(shape)
  const tree = treeOfShape.at(shape)
  if (tree === movingTree) movingTree.move(shape, proxies.at(shape).box)
  else assignTree(shape, tree === staticTree ? staticTree : movingTree)
}

/** Puts a shape into a tree at its present box, or into none, and takes it out of any other. */
function assignTree(shape: i32, tree: Tree | null): void {
  treeOfShape.extend(shape + 1)
  placeOfShape.extend(shape + 1)
  const old = treeOfShape.at(shape)
  if (old !== null && old === tree) {
    old.move(shape, proxies.at(shape).box)
    return
  }
  if (old !== null) old.remove(shape)
  if (tree !== null) tree.insert(shape, proxies.at(shape).box)
  treeOfShape.set(shape, tree)
}

/** Brings the trees into line with these shapes, whose records a restore has overwritten. */
export function refileProxies(slots: Values<i32>): void {
  for (let i = 0; i < slots.length; i++) assignTree(slots.at(i), treeAfterRestore(slots.at(i)))
  limitLooseNodes(staticTree)
  limitLooseNodes(restingTree)
  limitLooseNodes(movingTree)
}

/** Only a rebuild frees nodes, and restores with no step or query between them would never call for one. */
function limitLooseNodes(tree: Tree): void {
  if (tree.length - tree.builtNodes > 16 + tree.shapeCount) rebuildTree(tree)
}

function treeAfterRestore(shape: i32): Tree | null {
  if (!shapeSlots.has(shape) || isEmptyBox(proxies.at(shape).box)) return null
  const body = shapes.at(shape).body
  if (bodies.at(body).isStatic) return staticTree
  if (movedShapes.has(shape)) return movingTree
  const old = treeOf(shape)
  return old === restingTree || (old !== movingTree && !awakeBodies.has(body)) ? restingTree : movingTree
}

/** The tree that a shape is in, if any. */
export function treeOf(shape: i32): Tree | null {
  return shape < treeOfShape.length ? treeOfShape.at(shape) : null
}

export function noteSleeper(): void {
  upkeep.sleepers++
}

/** Moves sleepers out of the moving tree, once there are enough to be worth two rebuilds. Pairs must be up to date. */
export function moveSleepersToRestingTree(): void {
  if (upkeep.sleepers <= 16 + (restingTree.shapeCount + movingTree.shapeCount) / 16) return
  upkeep.sleepers = 0
  for (let shape = 1; shape < treeOfShape.length; shape++) {
    if (treeOfShape.at(shape) === movingTree && !awakeBodies.has(shapes.at(shape).body))
      assignTree(shape, restingTree)
  }
  rebuildTree(restingTree)
  rebuildTree(movingTree)
}

/** Makes a tree right for its shapes' boxes, ahead of about `queryCount` queries. Those only read it. */
export function prepareTree(tree: Tree, queryCount: i32): void {
  // Every query visits every loose node.
  const wastedWork = i64(queryCount) * (tree.rootCount - 1) + tree.wastedWork
  if (wastedWork > REBUILD_WORK * tree.shapeCount) {
    rebuildTree(tree)
    return
  }
  tree.wastedWork = i32(wastedWork)
  if (tree.needsRefit && tree.refit() > tree.builtLooseness + MAX_LOOSENING) rebuildTree(tree)
}

export function prepareTrees(queryCount: i32): void {
  prepareTree(staticTree, queryCount)
  prepareTree(restingTree, queryCount)
  prepareTree(movingTree, queryCount)
}

/**
 * Replaces the contents of `out` with the shapes whose boxes overlap `box`, in no dependable order. The trees must
 * be prepared.
 */
// @inline
export function queryTrees(box: Box, out: Values<i32>): void {
  out.clear()
  if (staticTree.shapeCount > 0) staticTree.query(box, out)
  if (restingTree.shapeCount > 0) restingTree.query(box, out)
  if (movingTree.shapeCount > 0) movingTree.query(box, out)
}

/** Prepares the trees and queries them all. It may change them, so a task must not call it. */
export function findShapes(box: Box, out: Values<i32>): void {
  prepareTrees(1)
  queryTrees(box, out)
}
