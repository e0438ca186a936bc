import { bodyOfRow, Column, published } from '../columns/rows'
import { lane0 } from '../maths/lanes'
import { shiftedToLane } from '../maths/transpose'
import { xOf, yOf } from '../maths/vec2'
import { scratch } from '../memory/declare'
import { Values } from '../memory/list'
import { angularOf, bodies, bodySlots, frames, motions } from '../state/body'
import { movedShapes, proxies } from '../state/proxy'
import { shapes } from '../state/shape'
import { placeOfShape, Tree } from '../trees/tree'
import { movingTree, restingTree, staticTree, treeOf } from '../trees/trees'

const slots = scratch<Values<i32>>()

/** For the checked build: the caches say what they would if they were built afresh. */
export function assertCaches(): void {
  let boundRows = 0
  for (let row = 0; row < bodyOfRow.length; row++) boundRows += i32(bodyOfRow.at(row) !== 0)
  assert(boundRows === bodySlots.count, 'a row has a body that is gone')
  let filedShapes = 0
  for (let i = 0, count = bodySlots.listInto(slots); i < count; i++) {
    const body = bodies.at(slots.at(i))
    assertPublished(slots.at(i))
    for (let shape = body.firstShape; shape !== 0 && body.isEnabled; shape = shapes.at(shape).next) {
      assertFiled(shape, body.isStatic)
      filedShapes++
    }
  }
  assert(
    filedShapes === staticTree.shapeCount + restingTree.shapeCount + movingTree.shapeCount,
    'a tree has a shape that is gone',
  )
}

function assertPublished(slot: i32): void {
  const row = bodies.at(slot).row
  const pose = frames.at(slot).pose
  const velocity = motions.at(slot).velocity
  assert(bodyOfRow.at(row) === slot, 'a body is not in its row')
  const isPublished =
    published(Column.X).at(row) === xOf(pose) &&
    published(Column.Y).at(row) === yOf(pose) &&
    published(Column.Rotation).at(row) === bodies.at(slot).angle &&
    published(Column.VelocityX).at(row) === xOf(velocity) &&
    published(Column.VelocityY).at(row) === yOf(velocity) &&
    published(Column.VelocityAngular).at(row) === angularOf(velocity)
  assert(isPublished, 'a body has changed without being published')
}

function assertFiled(shape: i32, isStatic: bool): void {
  const tree = changetype<Tree>(treeOf(shape))
  assert(
    isStatic ? tree === staticTree : tree === movingTree || (tree === restingTree && !movedShapes.has(shape)),
    'a shape is in the wrong tree',
  )
  const place = placeOfShape.at(shape)
  const leaf = shiftedToLane(tree.at(place >> 2), place & 3)
  const box = f32x4(lane0(leaf.minX), lane0(leaf.minY), lane0(leaf.minusMaxX), lane0(leaf.minusMaxY))
  const isSame = i32x4.all_true(f32x4.eq(box, proxies.at(shape).box))
  assert(isSame && tree.at(place >> 2).child(place & 3) === -shape, 'a tree has an old box for a shape')
}
