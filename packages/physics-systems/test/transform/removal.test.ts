import { createLoop } from '@tickwise/loop'
import { transformsOf } from '@tickwise/physics-systems/transform'
import * as ecs from 'bitecs'
import { addEntity, createWorld, getAllEntities, observe, onRemove, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'

function setup() {
  const world = createWorld()
  const loop = createLoop(world)
  const transforms = transformsOf(world)
  function spawn(parent, pose = {}, ...components) {
    const eid = addEntity(world, ...components)
    if (parent) transforms.attach(eid, parent, pose)
    else transforms.add(eid, pose)
    return eid
  }
  return { world, loop, transforms, spawn }
}

test('a chain of 20,000 goes with its root', () => {
  const { world, spawn } = setup()
  const root = spawn(0)
  for (let i = 0, last = root; i < 20_000; i++) last = spawn(last, { x: 1 })
  removeEntity(world, root)
  expect(getAllEntities(world)).toEqual([])
})

test("descendants go deepest first and by id, and the game's observers find each in its place in the world", () => {
  const { world, transforms, spawn } = setup()
  const Part = {}
  const root = spawn(0, { x: 5, rotation: 1, scaleX: -2, scaleY: 3 })
  const [arm, leg] = [0.5, 2].map((rotation) => spawn(root, { x: 1, y: 2, rotation, scaleY: 0.5 }, Part))
  const [hand, foot] = [arm, leg].map((limb) => spawn(limb, { x: 3, y: -1, rotation: 0.3 }, Part))
  const finger = spawn(hand, { x: 1, y: 1 }, Part)
  const near = (pose) =>
    Object.fromEntries(Object.entries(pose).map(([key, value]) => [key, expect.closeTo(value, 5)]))
  const expected = [finger, hand, arm, foot, leg].map((eid) => [eid, near(transforms.worldPose(eid))])
  const seen = []
  observe(
    world,
    onRemove(Part),
    (eid) => void seen.push([eid, ecs.getComponent(world, eid, transforms.Transform)]),
  )
  removeEntity(world, root)
  expect(seen).toEqual(expected)
})

test("an entity that takes a child's id during the removal is spared, and so is a child that is detached", () => {
  const { world, transforms, spawn } = setup()
  const Bomb = {}
  const root = spawn(0)
  const [, sibling, rescued] = [spawn(root, {}, Bomb), spawn(root), spawn(root)]
  const carried = spawn(rescued)
  let coin = 0
  observe(world, onRemove(Bomb), () => {
    removeEntity(world, sibling)
    coin = spawn(0)
    transforms.detach(rescued)
  })
  removeEntity(world, root)
  expect([coin, getAllEntities(world).toSorted()]).toEqual([sibling, [coin, rescued, carried]])
})

test('removeQuery does not let children outlive their parents', () => {
  const { world, transforms, spawn } = setup()
  const root = spawn(0)
  spawn(spawn(root))
  for (const component of [transforms.Transform, transforms.Attached]) ecs.removeQuery(world, [component])
  removeEntity(world, root)
  expect([getAllEntities(world), transforms.Attached.parent.slice(0, 4).join()]).toEqual([[], '0,0,0,0'])
})
