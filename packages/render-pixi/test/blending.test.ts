import { createLoop } from '@tickwise/loop'
import { createRenderer, rendererOf } from '@tickwise/render-pixi'
import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs'
import { Container } from 'pixi.js'
import { beforeEach, describe, expect, test } from 'vitest'
import { createRig, headlessApp } from './rig.js'

const DEGREE = Math.PI / 180
let rig: ReturnType<typeof createRig>

beforeEach(() => {
  rig = createRig()
  rig.renderer.defineView([rig.Thing], () => new Container())
})

function viewAt(alpha, eid) {
  rig.drawAt(alpha)
  return rig.renderer.viewOf(eid)
}

const xAtEveryAlpha = (eid) => [0, 0.25, 0.5, 0.99].map((alpha) => viewAt(alpha, eid).x)

describe('a new entity', () => {
  test('placed after it is added, in a tick, does not streak', () => {
    rig.tick(() => (rig.Transform.x[rig.spawn()] = 500))
    expect(xAtEveryAlpha(1)).toEqual([500, 500, 500, 500])
  })

  test('placed after it is added, between ticks, does not streak', () => {
    rig.Transform.x[rig.spawn()] = 500
    expect(xAtEveryAlpha(1)).toEqual([500, 500, 500, 500])
  })

  test('added with a pose blends from it in its first tick', () => {
    rig.tick(() => (rig.Transform.x[rig.spawn({ x: 500 })] += 10))
    expect(viewAt(0.5, 1).x).toBeCloseTo(505, 4)
  })
})

describe('a moving entity', () => {
  test('is drawn at the blend, and where it is with interpolation off', () => {
    const eid = rig.spawn()
    rig.tick(() => (rig.Transform.x[eid] = 10))
    expect(viewAt(0.25, eid).x).toBeCloseTo(2.5, 4)
    rig.renderer.interpolate = false
    expect(viewAt(0.5, eid).x).toBe(10)
  })

  test('snaps on a teleport', () => {
    const eid = rig.spawn()
    rig.tick(() => {
      rig.Transform.x[eid] = 10
      rig.teleport(eid, { x: 1000 })
    })
    expect(xAtEveryAlpha(eid)).toEqual([1000, 1000, 1000, 1000])
  })

  test('keeps its motion through a screen wrap', () => {
    const eid = rig.spawn()
    rig.tick(() => {
      rig.Transform.x[eid] = 10
      rig.shift(eid, 1000, 0)
    })
    expect(viewAt(0.5, eid).x).toBeCloseTo(1005, 4)
  })

  test.each([
    [350, 10],
    [10, 350],
  ])('turns the short way from %d° to %d°', (from, to) => {
    const eid = rig.spawn({ rotation: from * DEGREE })
    rig.tick(() => (rig.Transform.rotation[eid] = to * DEGREE))
    const { rotation } = viewAt(0.5, eid)
    expect(Math.atan2(Math.sin(rotation), Math.cos(rotation))).toBeCloseTo(0, 5)
  })

  test('flips at once while it keeps moving, and grows smoothly', () => {
    const [flipped, grown] = [rig.spawn(), rig.spawn()]
    rig.tick(() => {
      rig.Transform.scaleX[flipped] = -1
      rig.Transform.x[flipped] = 10
      rig.Transform.scaleX[grown] = 2
    })
    expect(viewAt(0.5, flipped).scale.x).toBe(-1)
    expect(viewAt(0.5, flipped).x).toBeCloseTo(5, 4)
    expect(viewAt(0.5, grown).scale.x).toBeCloseTo(1.5, 5)
  })

  test('can be extrapolated or left unblended, and its id does not pass that on', () => {
    const [ahead, stepped] = [rig.spawn(), rig.spawn()]
    rig.renderer.setInterpolation(ahead, 'extrapolate')
    rig.renderer.setInterpolation(stepped, 'none')
    rig.tick(() => rig.Transform.x.fill(10))
    expect(viewAt(0.5, ahead).x).toBeCloseTo(15, 4)
    expect(viewAt(0.5, stepped).x).toBe(10)
    expect([ahead, stepped].map(rig.renderer.interpolationOf)).toEqual(['extrapolate', 'none'])

    removeEntity(rig.world, ahead)
    expect(rig.spawn()).toBe(ahead)
    expect(rig.renderer.interpolationOf(ahead)).toBe('interpolate')
    rig.tick(() => (rig.Transform.x[ahead] = 10))
    expect(viewAt(0.5, ahead).x).toBeCloseTo(5, 4)
    expect(() => rig.renderer.setInterpolation(ahead, 'linear')).toThrow(
      /entity 1: the mode must be one of.*"linear"/,
    )
  })

  test('has a blended pose that any render system can read', () => {
    const eid = rig.spawn()
    let seen = 0
    rig.loop.addSystem('render', (world) => (seen = rendererOf(world).poseOf(eid).y))
    rig.tick(() => (rig.Transform.y[eid] = 8))
    rig.drawAt(0.75)
    expect(seen).toBeCloseTo(6, 4)
  })
})

describe('a child', () => {
  test("follows the arc of its parent's turn", () => {
    const [parent, child] = [rig.spawn({ x: 100 }), rig.spawn()]
    rig.attach(child, parent, { x: 10 })
    rig.tick(() => (rig.Transform.rotation[parent] = 90 * DEGREE))
    const { x, y } = viewAt(0.5, child)
    expect([x, y]).toEqual([expect.closeTo(107.07, 2), expect.closeTo(7.07, 2)])
  })

  test('does not jump when it changes parents or is let go', () => {
    const [left, right, child] = [rig.spawn(), rig.spawn({ x: 500, rotation: 1 }), rig.spawn({ x: 10 })]
    rig.attach(child, left)
    rig.tick(() => {
      rig.Transform.x[left] += 20
      rig.Transform.x[right] += 100
      rig.attach(child, right)
    })
    expect([0, 0.5].map((alpha) => viewAt(alpha, child).x)).toEqual([expect.closeTo(10), expect.closeTo(20)])
    rig.tick(() => {
      rig.Transform.x[right] += 100
      rig.detach(child)
    })
    expect([0, 0.5].map((alpha) => viewAt(alpha, child).x)).toEqual([expect.closeTo(30), expect.closeTo(80)])
  })
})

test("a game's own numeric field is blended in the same way", () => {
  const Health = rig.loop.defineComponent('Health', { hp: 'f32' }, { hp: 100 })
  const health = rig.loop.interpolate(Health, { hp: 'linear' })
  const bars = rig.renderer.defineView([Health], () => new Container(), {
    update: (bar, eid) => (bar.alpha = health.read(eid, 'hp') / 100),
  })
  const eid = rig.spawn({}, Health)
  rig.tick(() => (Health.hp[eid] = 50))
  rig.drawAt(0.5)
  expect(bars.viewOf(eid).alpha).toBeCloseTo(0.75, 5)
})

test("a game's own Position stands in for Transform", () => {
  const world = createWorld()
  const loop = createLoop(world, { hz: 10, smoothing: false })
  const Position = { x: [], y: [], heading: [] }
  const transform = loop.interpolate(Position, { x: 'linear', y: 'linear', heading: 'angle' })
  expect(() => createRenderer(loop, headlessApp(), { transform, fields: { rotation: 'angle' } })).toThrow(
    /rotation must be one of x, y, heading, not "angle"/,
  )
  expect(() => createRenderer(loop, headlessApp(), { fields: { x: 'y' } })).toThrow(/Pass both, or neither/)
  const renderer = createRenderer(loop, headlessApp(), { transform, fields: { rotation: 'heading' } })
  renderer.defineView([], () => new Container())
  const eid = addEntity(world)
  addComponent(world, eid, Position)
  Position.x[eid] = Position.y[eid] = Position.heading[eid] = 0
  loop.addSystem('fixed', () => {
    Position.x[eid] += 10
    Position.heading[eid] += 1
  })
  loop.frame(0)
  loop.frame(150)
  const { x, rotation, scale } = renderer.viewOf(eid)
  expect([x, rotation, scale.x]).toEqual([expect.closeTo(5), expect.closeTo(0.5), 1])
})
