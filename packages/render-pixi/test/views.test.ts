import { createHistory } from '@tickwise/loop/history'
import { createRenderer, rendererOf } from '@tickwise/render-pixi'
import { addComponent, addEntity, addPrefab, IsA, Not, removeComponent, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { Application, Container, Graphics, Sprite, Texture, TextureSource } from 'pixi.js'
import { describe, expect, test, vi } from 'vitest'
import { createRig } from './rig.js'

const container = () => new Container()

describe('declared views', () => {
  test('an id that is reused before the next frame gets a view of its own', () => {
    const { world, loop, renderer, Thing, spawn, tick, drawAt } = createRig()
    const onRelease = vi.fn()
    renderer.defineView([Thing], container, { onRelease })
    const eid = spawn({ x: 500 })
    tick()
    const [first, ref] = [renderer.viewOf(eid), loop.ref(eid)]
    tick(() => {
      removeEntity(world, eid)
      expect(spawn({ x: 20 })).toBe(eid)
      expect(renderer.viewOf(eid)).toBeUndefined()
    })
    for (const alpha of [0, 0.5, 0.99]) {
      drawAt(alpha)
      expect(renderer.viewOf(eid).x).toBe(20)
    }
    expect(onRelease.mock.calls).toEqual([[first, ref]])
    expect(first.destroyed).toBe(true)
  })

  test.each([
    ['snapshot', 'restore'],
    ['save', 'load'],
  ])('they match the world of a %s, whatever was spawned, removed and tagged since', (take, putBack) => {
    const { world, loop, renderer, Thing, spawn, tick, drawAt } = createRig()
    const history = createHistory(loop)
    const Hidden = loop.defineComponent('Hidden')
    renderer.defineView([Thing, Not(Hidden)], (eid) => new Container({ label: `${loop.ref(eid)}` }))
    const shown = () => renderer.root.children.map(({ label, x }) => `${label}@${x}`).sort()
    const [first, second] = [10, 20].map((x) => spawn({ x }))
    drawAt(0)
    const [copy, before] = [history[take](), shown()]
    tick(() => {
      spawn({ x: 30 })
      removeEntity(world, second)
      spawn({ x: 40 })
      addComponent(world, first, Hidden)
    })
    expect(shown()).not.toEqual(before)
    history[putBack](copy)
    loop.frame(150)
    expect([before.length, shown()]).toEqual([2, before])
  })

  test('they match their query through any spawns, removals and changes of tag', () => {
    const step = fc.tuple(fc.constantFrom('spawn', 'spawn', 'remove', 'hide', 'show', 'draw'), fc.nat(20))
    const property = fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
      const { world, loop, renderer, Thing, spawn, tick } = createRig({ capacity: 128 })
      const Hidden = loop.defineComponent('Hidden')
      const model = new Map()
      renderer.defineView([Thing, Not(Hidden)], (eid) => new Container({ label: model.get(eid).name }))
      for (const [index, [action, pick]] of [...steps, ['draw', 0]].entries()) {
        const eid = [...model.keys()][pick % model.size]
        if (action === 'spawn') model.set(spawn({ x: index }), { name: `${index}`, hidden: false })
        else if (action === 'draw') {
          tick()
          const shown = [...model.values()]
            .filter(({ hidden }) => !hidden)
            .map(({ name }) => `${name}@${name}`)
          expect(renderer.root.children.map(({ label, x }) => `${label}@${x}`).sort()).toEqual(shown.sort())
        } else if (eid && action === 'remove') {
          removeEntity(world, eid)
          model.delete(eid)
        } else if (eid) {
          model.get(eid).hidden = action === 'hide'
          ;(action === 'hide' ? addComponent : removeComponent)(world, eid, Hidden)
        }
      }
    })
    fc.assert(property, { seed: 1, numRuns: 60 })
  })

  test('a pooled view is reused at its own scale, and destroyed with its definition', () => {
    const { world, renderer, Thing, spawn, tick } = createRig()
    const [factory, reuse] = [vi.fn(() => new Container({ scale: 2 })), vi.fn()]
    const definition = renderer.defineView([Thing], factory, { reuse })
    const first = spawn({ scaleX: 3 })
    tick()
    const view = definition.viewOf(first)
    expect(view.scale.x).toBe(6)
    tick(() => removeEntity(world, first))
    expect([view.destroyed, view.parent]).toEqual([false, null])
    const second = spawn({ x: 4 })
    tick()
    expect([factory.mock.calls.length, reuse.mock.calls, view.x, view.scale.x]).toEqual([
      1,
      [[view, second]],
      4,
      2,
    ])
    tick(() => removeEntity(world, second))
    definition.dispose()
    expect(view.destroyed).toBe(true)
  })

  test('rebuild makes every view again', () => {
    const { renderer, Thing, spawn, tick } = createRig()
    const definition = renderer.defineView([Thing], container)
    const eid = spawn()
    tick()
    const old = definition.viewOf(eid)
    definition.rebuild()
    tick()
    expect([old.destroyed, renderer.root.children]).toEqual([true, [definition.viewOf(eid)]])
  })

  test('many views go in one pass over their layer, and the rest keep their order', () => {
    const { world, renderer, Thing, spawn, tick } = createRig()
    renderer.defineView([Thing], container)
    const entities = Array.from({ length: 900 }, (_, x) => spawn({ x }))
    tick()
    const searches = vi.spyOn(renderer.root, 'removeChild')
    tick(() => {
      for (const [x, eid] of entities.entries()) if (x % 300) removeEntity(world, eid)
    })
    expect(renderer.root.children.map(({ x }) => x)).toEqual([0, 300, 600])
    expect(searches).not.toHaveBeenCalled()
  })

  test('a still view is not touched', () => {
    const { renderer, spawn, tick, drawAt } = createRig()
    const view = renderer.addView(spawn({ x: 0.1, rotation: 0.3 }), container())
    tick()
    const touched = vi.spyOn(view, 'position', 'get')
    tick()
    drawAt(0.37)
    expect(touched).not.toHaveBeenCalled()
  })
})

describe('ownership', () => {
  test('a view goes with its entity, with its children and their own graphics, but not its texture', () => {
    const { world, renderer, spawn, tick } = createRig()
    const texture = new Texture({ source: new TextureSource() })
    const [sprite, graphics] = [new Sprite(texture), new Graphics()]
    const { context } = graphics
    const eid = spawn()
    const view = renderer.addView(eid, new Container({ children: [sprite, graphics] }))
    expect(renderer.viewOf(eid)).toBe(view)
    tick(() => {
      removeEntity(world, eid)
      spawn()
    })
    expect([view, sprite, graphics, context].map(({ destroyed }) => destroyed)).toEqual([
      true,
      true,
      true,
      true,
    ])
    expect([texture.destroyed, texture.source.destroyed, renderer.viewOf(eid)]).toEqual([
      false,
      false,
      undefined,
    ])
  })

  test('a view that the game destroyed is dropped, and another can take its place', () => {
    const { world, renderer, Thing, Transform, spawn, tick } = createRig()
    const update = vi.fn()
    renderer.defineView([Thing], container, { update })
    const eid = spawn()
    tick()
    renderer.viewOf(eid).destroy()
    renderer.addView(eid, container()).destroy()
    tick(() => (Transform.x[eid] = 9))
    expect([renderer.viewOf(eid), update.mock.calls.length]).toEqual([undefined, 1])
    const next = renderer.addView(eid, container())
    tick()
    expect(next.x).toBe(9)
    tick(() => removeEntity(world, eid))
    expect(renderer.root.children).toEqual([])
  })

  test('disposing of the loop empties the stage, and the renderer then refuses work', () => {
    const { app, world, loop, renderer, Thing, spawn, tick } = createRig()
    const outside = app.stage.addChild(container())
    renderer.defineView([Thing], container, { layer: outside })
    const view = renderer.addView(spawn(), container(), { layer: renderer.addLayer() })
    tick()
    loop.dispose()
    expect([app.stage.children, outside.children, view.destroyed]).toEqual([[outside], [], true])
    expect(() => renderer.defineView([Thing], container)).toThrow(/not disposed/)
    expect(() => rendererOf(world)).toThrow(/no renderer/)
  })

  test('a renderer can be disposed of inside a frame, and a new one made', () => {
    const { app, loop, renderer, Thing, spawn, tick } = createRig()
    spawn()
    loop.addSystem('render', renderer.dispose)
    tick()
    const next = createRenderer(loop, app)
    next.defineView([Thing], container)
    tick()
    expect([app.stage.children, next.root.children.length]).toEqual([[next.root], 1])
  })
})

describe('placement', () => {
  test('a view added by a render system is in place in that very frame', () => {
    const { loop, renderer, spawn, tick } = createRig()
    const [view, eid] = [container(), spawn({ x: 30 })]
    loop.addSystem('render', () => renderer.addView(eid, view))
    tick()
    expect(view.x).toBe(30)
    expect(() => renderer.addView(spawn(), view)).toThrow(/entity 2: the container belongs to another entity/)
  })

  test('an offset turns with the entity, unless the view is upright', () => {
    const { renderer, Thing, spawn, tick } = createRig()
    const gun = renderer.defineView([Thing], container, { offset: { x: 10, rotation: 0.5 } })
    const tag = renderer.defineView([Thing], container, { offset: { y: -20 }, upright: true })
    const eid = spawn({ x: 100, rotation: Math.PI / 2, scaleX: 2 })
    tick()
    const poseOf = ({ x, y, rotation, scale }) => [x, y, rotation, scale.x]
    expect(poseOf(gun.viewOf(eid))).toEqual([100, 20, Math.PI / 2 + 0.5, 2].map((v) => expect.closeTo(v, 4)))
    expect(poseOf(tag.viewOf(eid))).toEqual([100, -20, 0, 1])
  })

  test('a y-sorted layer orders by zIndex, then by the blended y', () => {
    const { renderer, Transform, spawn, tick, drawAt } = createRig()
    const layer = renderer.addLayer({ ySort: true })
    const walker = spawn({ y: 0 })
    renderer.addView(spawn({ y: -50 }), new Container({ label: 'bird', zIndex: 1 }), { layer })
    renderer.addView(spawn({ y: 5 }), new Container({ label: 'tree' }), { layer })
    renderer.addView(walker, new Container({ label: 'walker' }), { layer })
    tick(() => (Transform.y[walker] = 10))
    const orders = [0.4, 0.6].map((alpha) => {
      drawAt(alpha)
      return layer.children.map(({ label }) => label).join()
    })
    expect(orders).toEqual(['walker,tree,bird', 'tree,walker,bird'])
  })
})

test('bad input is refused with its cause', () => {
  const { app, world, loop, renderer, Thing, spawn, tick } = createRig()
  expect(() => createRenderer(loop, app)).toThrow(/already has a renderer/)
  expect(() => renderer.defineView(Thing, container)).toThrow(/terms must be an array/)
  expect(() => renderer.defineView([Thing], container, { zIndex: 1 })).toThrow(/no option "zIndex"/)
  expect(() => renderer.addView(addEntity(world), container())).toThrow(/entity 1: .* has no Transform/)
  expect(() => renderer.addView(spawn(), container(), { offset: { x: Number.NaN } })).toThrow(
    /x must be .*NaN/,
  )
  expect(() => renderer.addLayer({ parallax: '1' })).toThrow(/parallax must be/)
  expect(renderer.root.children).toEqual([])
  renderer.defineView([Thing], () => {})
  expect(tick).toThrow(/entity 2: what the factory returns must be a Pixi Container/)
  renderer.dispose()
  expect(() => createRenderer(loop, new Application())).toThrow(/await app.init/)
})

test("update gets the frame's time", () => {
  const { renderer, Thing, spawn, drawAt } = createRig()
  const seen = []
  renderer.defineView([Thing], container, {
    update: (_, eid, { delta, alpha }) => seen.push(eid, delta, alpha),
  })
  const eid = spawn()
  drawAt(0.5)
  expect(seen).toEqual([eid, expect.closeTo(0.05, 6), expect.closeTo(0.5, 6)])
})

test('a batch ends with dispose, and spares its textures', () => {
  const { renderer, Thing, tick } = createRig()
  const batch = renderer.defineBatch([Thing], { textures: [Texture.WHITE] })
  batch.dispose()
  tick()
  expect([batch.destroyed, renderer.root.children, Texture.WHITE.destroyed]).toEqual([true, [], false])
})

test('a prefab gets no view, and its instance does', () => {
  const { world, renderer, Thing, add, drawAt } = createRig()
  const prefab = addPrefab(world)
  addComponent(world, prefab, Thing)
  add(prefab, { x: 5 })
  renderer.defineView([Thing], () => new Container())
  const eid = addEntity(world, IsA(prefab))
  drawAt(0.5)
  expect([renderer.viewOf(prefab), renderer.viewOf(eid).x]).toEqual([undefined, 5])
  expect(() => renderer.addView(prefab, new Container())).toThrow('it is a prefab')
})
