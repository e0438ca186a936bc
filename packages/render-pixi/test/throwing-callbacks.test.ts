import '@tickwise/render-pixi'
import { addEntity, removeEntity } from 'bitecs'
import { Container, Texture } from 'pixi.js'
import { expect, test } from 'vitest'
import { createRig } from './rig.js'

const boom = () => {
  throw new Error('boom')
}

/** A rig whose `draw` runs a frame after any error, and whose `make` is a factory that lists what it made. */
function createStage() {
  const rig = createRig()
  const made = []
  return {
    ...rig,
    made,
    make: () => made[made.push(new Container()) - 1],
    draw() {
      rig.loop.resume()
      rig.drawAt(0.5)
    },
  }
}

test('a factory that throws costs no other entity its view, and is asked again', () => {
  const { renderer, Thing, spawn, draw, make } = createStage()
  const eids = [10, 20, 30].map((x) => spawn({ x }))
  let isBroken = true
  const first = renderer.defineView([Thing], (eid) => (isBroken && eid === eids[1] ? boom() : make()))
  const second = renderer.defineView([Thing], make)
  const places = (definition) => eids.map((eid) => definition.viewOf(eid)?.x)
  expect(draw).toThrow('boom')
  expect([places(first), places(second)]).toEqual([
    [10, undefined, 30],
    [10, 20, 30],
  ])
  isBroken = false
  draw()
  expect([places(first), renderer.root.children.length]).toEqual([[10, 20, 30], 6])
})

test('an update that throws keeps no other from running', () => {
  const { renderer, Thing, spawn, draw, make } = createStage()
  const eids = [spawn(), spawn()]
  const updated = []
  const update = (_, eid) => boom(updated.push(eid))
  for (let i = 0; i < 2; i++) renderer.defineView([Thing], make, { update })
  expect(draw).toThrow('boom')
  expect(updated).toEqual([...eids, ...eids])
})

test('a view whose reuse throws is destroyed, and the entity gets another', () => {
  const { world, renderer, Thing, spawn, draw, make, made } = createStage()
  renderer.defineView([Thing], make, { reuse: boom })
  const old = spawn()
  draw()
  removeEntity(world, old)
  const eid = spawn()
  expect(draw).toThrow('boom')
  draw()
  expect([made[0].destroyed, renderer.viewOf(eid) === made[1]]).toEqual([true, true])
})

test("a view whose 'added' listener throws is made once, and goes with its entity", () => {
  const { world, renderer, Thing, spawn, draw, make, made } = createStage()
  const makeNoisy = () => make().on('added', boom)
  renderer.defineView([Thing], makeNoisy)
  const eid = spawn({ x: 7 })
  expect(() => renderer.addView(eid, makeNoisy())).toThrow('boom')
  expect(draw).toThrow('boom')
  draw()
  expect(made.map(({ x }) => x)).toEqual([7, 7])
  removeEntity(world, eid)
  draw()
  expect(made.map(({ destroyed }) => destroyed)).toEqual([true, true])
})

const WAYS_TO_END = {
  'their entities go': ({ world, draw }, eids) => {
    for (const eid of eids) removeEntity(world, eid)
    draw()
  },
  'the renderer is disposed of': ({ renderer }) => renderer.dispose(),
}

const CASES = ['onRelease', 'removed', 'destroyed'].flatMap((thrower) =>
  Object.keys(WAYS_TO_END).map((way) => [way, thrower]),
)

test.each(CASES)('all views are destroyed when %s, though %s throws', (way, thrower) => {
  const stage = createStage()
  const { renderer, Thing, spawn, draw, make, made } = stage
  function makeTree() {
    const view = make().on(thrower, boom)
    view.addChild(make().on(thrower, boom), make())
    return view
  }
  let released = 0
  function onRelease() {
    released++
    if (thrower === 'onRelease') boom()
  }
  renderer.defineView([Thing], makeTree, { onRelease })
  renderer.defineView([Thing], makeTree, { onRelease, layer: renderer.addLayer() })
  const eids = [spawn(), spawn()]
  for (const eid of eids) renderer.addView(eid, makeTree())
  draw()
  expect(() => WAYS_TO_END[way](stage, eids)).toThrow('boom')
  expect([made.length, made.filter((view) => !view.destroyed || view.parent).length, released]).toEqual([
    18, 0, 4,
  ])
  draw()
})

test("a batch whose 'destroyed' listener throws does not keep the renderer from ending", () => {
  const { app, world, renderer, Thing, add, make } = createStage()
  renderer.defineBatch([Thing], { textures: [Texture.WHITE] }).on('destroyed', boom)
  const eid = addEntity(world)
  add(eid)
  const view = renderer.addView(eid, make())
  expect(renderer.dispose).toThrow('boom')
  expect([view.destroyed, app.stage.children]).toEqual([true, []])
})
