import { createLoop, loopOf } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { circle, createPhysics } from '@tickwise/physics-systems'
import { composePoses, transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, createWorld, entityExists, hasComponent, removeComponent, removeEntity } from 'bitecs'
import { build } from 'esbuild'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'

function setUp(loopOptions = {}) {
  const world = createWorld()
  const loop = createLoop(world, { capacity: 64, ...loopOptions })
  const transforms = transformsOf(world)
  function spawn(pose) {
    const eid = addEntity(world)
    transforms.add(eid, pose)
    return eid
  }
  function tick(system) {
    const remove = loop.addSystem('fixed', system)
    loop.step()
    remove()
  }
  /** The previous and the current x. */
  const span = (eid) => [transforms.PreviousTransform.x[eid], transforms.Transform.x[eid]]
  return { world, loop, transforms, spawn, tick, span, ...transforms }
}

const near = (pose) => Object.fromEntries(Object.entries(pose).map(([k, v]) => [k, expect.closeTo(v, 2)]))

describe('poses', () => {
  test('each world has one set of transforms', () => {
    const { world, transforms } = setUp()
    expect(transformsOf(world)).toBe(transforms)
    expect(setUp().Transform.x).not.toBe(transforms.Transform.x)
  })

  test('the previous pose is stored before every tick', () => {
    const { world, loop, spawn, span, Transform, PreviousTransform } = setUp()
    const eid = spawn({ x: 1 })
    loop.addSystem('fixed', () => (Transform.x[eid] += 10))
    loop.step(3)
    expect(span(eid)).toEqual([21, 31])
    expect(hasComponent(world, eid, PreviousTransform)).toBe(true)
  })

  test('a recycled id starts from the defaults and does not streak', () => {
    const { world, spawn, tick, span, worldPose, Transform } = setUp()
    const old = spawn({ x: 900, rotation: 1, scaleX: 3 })
    tick(() => {
      removeEntity(world, old)
      Transform.x[spawn()] = 20
    })
    expect(span(old)).toEqual([20, 20])
    expect(worldPose(old)).toEqual({ x: 20, y: 0, rotation: 0, scaleX: 1, scaleY: 1 })
  })

  test('movement after a teleport blends from it, and a shift keeps the motion', () => {
    const { spawn, tick, span, teleport, shift, Transform } = setUp()
    const [jumper, wrapper] = [spawn({ y: 7 }), spawn()]
    tick(() => {
      teleport(jumper, { x: 1000 })
      Transform.x[jumper] += 10
      Transform.x[wrapper] += 10
      shift(wrapper, 1000, 0)
    })
    expect([span(jumper), span(wrapper), Transform.y[jumper]]).toEqual([[1000, 1010], [1000, 1010], 7])
  })

  test('bad input is refused with its cause, and changes nothing', () => {
    const { world, spawn, add, teleport, shift, worldPose, Transform } = setUp()
    const [eid, bare] = [spawn({ x: 5 }), addEntity(world)]
    expect(() => teleport(eid, { x: 9, y: Number.NaN })).toThrow(/entity 1: y must be a finite.*NaN/)
    expect(() => teleport(eid, { x: 1e39 })).toThrow(/x must be a finite 32-bit/)
    expect(() => shift(eid, 1, undefined)).toThrow(/y must be/)
    expect(() => add(bare, { angle: 1 })).toThrow(/no option "angle"/)
    expect(() => teleport(bare, { x: 1 })).toThrow(/entity 2: it has no Transform/)
    expect(() => add(40)).toThrow(
      'transforms.add on entity 40: there is no such entity. It may have been removed.',
    )
    expect(() => transformsOf(world).attach(eid, 99)).toThrow(
      'attach on entity 1: parent must be an entity with a Transform, not 99',
    )
    expect([worldPose(eid).x, hasComponent(world, bare, Transform)]).toEqual([5, false])
  })

  test('physics hears of each placement, and refuses to have a body attached', () => {
    const { world, spawn, add, teleport, shift, attach, Attached } = setUp()
    const physics = createPhysics(loopOf(world))
    const [eid, parent] = [spawn({ x: 1 }), spawn()]
    physics.addBody(eid, { shape: circle(10) })
    const moves = [() => teleport(eid, { x: 200 }), () => shift(eid, 100, 0), () => add(eid, { x: 400 })]
    const found = moves.map((move, i) => move() ?? physics.overlapPoint({ x: 200 + 100 * i, y: 0 }))
    expect(found).toEqual([[eid], [eid], [eid]])
    expect(() => attach(eid, parent)).toThrow('attach on entity 1: it has a body')
    expect(Attached.parent[eid]).toBe(0)
    loopOf(world).dispose()
  })

  test('a save calls the component of children Attached', () => {
    const { world, spawn, attach } = setUp()
    attach(spawn(), spawn())
    const migrate = vi.fn()
    const bytes = createHistory(loopOf(world)).save()
    const other = setUp()
    createHistory(loopOf(other.world), { version: 9, migrate }).load(bytes)
    expect(Object.keys(migrate.mock.calls[0][0].components)).toContain('Attached')
  })

  test('the entry point bundles nothing from the rest of the package', async () => {
    const { metafile } = await build({
      entryPoints: [new URL('../../src/transform/index.ts', import.meta.url).pathname],
      bundle: true,
      write: false,
      metafile: true,
      packages: 'external',
    })
    expect(Object.keys(metafile.inputs).filter((path) => !path.includes('src/transform/'))).toEqual([])
  })
})

describe('attached entities', () => {
  test("a child is placed in its parent's frame, through every level", () => {
    const { world, spawn, attach, worldPose } = setUp()
    const [child, grandchild] = [addEntity(world), addEntity(world)]
    attach(child, spawn({ x: 100, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 }), { x: 10 })
    attach(grandchild, child, { y: 5 })
    expect(worldPose(child)).toMatchObject(near({ x: 100, y: 20 }))
    expect(worldPose(grandchild)).toEqual(near({ x: 90, y: 20, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 }))
  })

  test('a flipped parent mirrors its child', () => {
    const { spawn, attach, worldPose } = setUp()
    const child = spawn()
    attach(child, spawn({ scaleX: -1 }), { x: 10, rotation: 0.5 })
    expect(worldPose(child)).toEqual(near({ x: -10, y: 0, rotation: -0.5, scaleX: -1, scaleY: 1 }))
  })

  test('attaching, reparenting and detaching keep the place in the world', () => {
    const number = (min, max) => fc.double({ min, max, noNaN: true })
    const scale = fc.oneof(number(0.2, 4), number(-4, -0.2))
    const place = number(-500, 500)
    const pose = fc.record({ x: place, y: place, rotation: number(-3, 3), scaleX: scale, scaleY: scale })
    const property = fc.property(pose, pose, pose, (first, second, own) => {
      const { spawn, attach, detach, worldPose } = setUp()
      const child = spawn({ ...own })
      for (const parent of [first, second]) {
        attach(child, spawn({ ...parent }))
        expect(worldPose(child)).toEqual(near(own))
      }
      detach(child)
      expect(worldPose(child)).toEqual(near(own))
    })
    fc.assert(property, { seed: 1, numRuns: 50 })
  })

  test('attaching to a parent made in the same tick keeps where the child came from', () => {
    const { spawn, tick, span, attach, Transform } = setUp()
    const child = spawn({ x: 10 })
    tick(() => {
      Transform.x[child] = 20
      const parent = spawn()
      Transform.x[parent] = 500
      attach(child, parent)
    })
    expect(span(child)).toEqual([-490, -480])
  })

  test('children are removed with their parent, and freed if it only loses its Transform', () => {
    const { world, spawn, attach, Transform, Attached } = setUp()
    const [root, middle, leaf, other, freed] = Array.from({ length: 5 }, () => spawn({ x: 100 }))
    attach(middle, root)
    attach(leaf, middle)
    attach(freed, other, { x: 5 })
    removeEntity(world, root)
    removeComponent(world, other, Transform)
    expect([middle, leaf, freed].map((eid) => entityExists(world, eid))).toEqual([false, false, true])
    expect([Transform.x[freed], Attached.parent[freed], Attached.parent[leaf]]).toEqual([105, 0, 0])
  })

  test("an entity that reuses a removed child's id does not go with the old parent", () => {
    const { world, spawn, attach } = setUp()
    const [parent, child] = [spawn(), spawn()]
    attach(child, parent)
    removeEntity(world, child)
    expect(spawn()).toBe(child)
    removeEntity(world, parent)
    expect(entityExists(world, child)).toBe(true)
  })

  test('a cycle and a parent of no size are refused', () => {
    const { spawn, attach, Attached, Transform } = setUp()
    const [parent, child] = [spawn({ x: 3 }), spawn()]
    attach(child, parent)
    expect(() => attach(parent, child)).toThrow(/hangs from it/)
    expect(() => attach(parent, parent)).toThrow(/is that entity/)
    expect(() => attach(parent, spawn({ scaleX: 0 }))).toThrow(/scale of 0/)
    expect([Attached.parent[parent], Transform.x[parent]]).toEqual([0, 3])
  })
})

test.each([
  ['snapshot', 'restore'],
  ['save', 'load'],
])('children hang from the parents that they had in a %s', (take, putBack) => {
  const { world, loop, spawn, attach, detach, worldPose, PreviousTransform } = setUp({
    onWarning: expect.unreachable,
  })
  const history = createHistory(loop)
  const [parent, child, stranger] = [100, 110, 0].map((x) => spawn({ x }))
  attach(child, parent)
  const copy = history[take]()
  detach(child)
  attach(stranger, parent)
  history[putBack](copy)
  expect([worldPose(child).x, worldPose(stranger).x]).toEqual([110, 0])
  removeEntity(world, parent)
  expect(loop.query([PreviousTransform])).toEqual([stranger])
})

test('composePoses takes a plain point for the local pose', () => {
  const parent = { x: 100, y: 0, rotation: Math.PI / 2, scaleX: 2, scaleY: 2 }
  expect(composePoses(parent, { x: 10 })).toEqual({
    ...parent,
    x: expect.closeTo(100),
    y: expect.closeTo(20),
  })
})

describe('hooks for plugins', () => {
  test('onPlace hears of every pose that a function sets, once it is set, until it is removed', () => {
    const { spawn, tick, Transform, onPlace, add, teleport, shift, attach, detach, worldPose } = setUp()
    const heard = []
    const stop = onPlace((eid) => heard.push([eid, Transform.x[eid], worldPose(eid).x]))
    const [parent, eid] = [spawn({ x: 100 }), spawn({ x: 1 })]
    tick(() => Transform.x[eid]++)
    detach(eid)
    expect(heard).toEqual([])
    add(eid, { x: 3 })
    teleport(eid, { x: 4 })
    shift(eid, 1, 0)
    attach(eid, parent)
    attach(eid, parent, { x: 6 })
    detach(eid)
    stop()
    teleport(eid, { x: 7 })
    const places = [
      [3, 3],
      [4, 4],
      [5, 5],
      [-95, 5],
      [6, 106],
      [106, 106],
    ]
    expect(heard).toEqual(places.map((place) => [eid, ...place]))
  })

  test('beforeAttach refuses by throwing, and nothing changes', () => {
    const { spawn, Transform, Attached, beforeAttach, attach } = setUp()
    const [parent, child] = [spawn({ x: 100 }), spawn({ x: 1 })]
    const stop = beforeAttach((...pair) => {
      throw new Error(`not ${pair}`)
    })
    expect(() => attach(child, parent)).toThrow(`not ${child},${parent}`)
    expect([Attached.parent[child], Transform.x[child]]).toEqual([0, 1])
    stop()
    attach(child, parent)
    expect(Attached.parent[child]).toBe(parent)
  })
})
