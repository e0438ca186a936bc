import { createLoop } from '@tickwise/loop'
import {
  addComponent,
  addEntity,
  createWorld,
  hasComponent,
  Not,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { describe, expect, test } from 'vitest'

const modes = { x: 'linear', heading: 'angle', scale: 'scale' }
const degrees = Math.PI / 180

describe.each(['typed', 'number[]'])('with %s columns', (kind) => {
  /** A 10 Hz loop at alpha 0.5, whose `tick` runs one tick that does `action`. */
  function setup(options) {
    const world = createWorld()
    const loop = createLoop(world, { hz: 10, smoothing: false })
    const Pose =
      kind === 'typed'
        ? loop.defineComponent('Pose', { x: 'f32', heading: 'f64', scale: 'f32' })
        : { x: [], heading: [], scale: [] }
    const pose = loop.interpolate(Pose, modes, options)
    const spawn = (x = 0) => {
      const eid = addEntity(world, Pose)
      Pose.x[eid] = x
      return eid
    }
    let now = 50
    loop.frame(0)
    loop.frame(now)
    const tick = (action = () => {}) => {
      const remove = loop.addSystem('fixed', action)
      now += 100
      loop.frame(now)
      remove()
    }
    /** What a renderer that reads the columns directly would draw, checked against `read`. */
    const drawnX = (eid) => {
      let drawn = Number.NaN
      const remove = loop.addSystem('preRender', (_, { alpha }) => {
        drawn = pose.previous.x[eid] * (1 - alpha) + Pose.x[eid] * alpha
      })
      loop.frame(now)
      remove()
      expect(pose.read(eid, 'x')).toBeCloseTo(drawn, 6)
      return drawn
    }
    return { world, loop, Pose, pose, spawn, tick, drawnX }
  }

  test('a move is blended, and an entity at rest is drawn where it is', () => {
    const { Pose, spawn, tick, drawnX } = setup()
    const eid = spawn(100)
    tick(() => {
      Pose.x[eid] = 110
    })
    expect(drawnX(eid)).toBeCloseTo(105)
    tick()
    expect(drawnX(eid)).toBeCloseTo(110)
  })

  test('the previous copy is taken before every tick and before every other system', () => {
    const { loop, Pose, pose, spawn } = setup()
    const eid = spawn()
    loop.addSystem('preFixed', () => Pose.x[eid]++, { at: 'start' })
    loop.step(3)
    expect([pose.previous.x[eid], Pose.x[eid]]).toEqual([2, 3])
  })

  test('a new entity is drawn at its current value until the next tick begins', () => {
    const { Pose, spawn, tick, drawnX } = setup()
    let inside = 0
    tick(() => {
      inside = spawn(500)
    })
    const between = spawn(500)
    expect([drawnX(inside), drawnX(between)]).toEqual([500, 500])
    Pose.x[inside] = Pose.x[between] = 600
    expect([drawnX(inside), drawnX(between)]).toEqual([600, 600])
    tick(() => {
      Pose.x[inside] = Pose.x[between] = 610
    })
    expect(drawnX(inside)).toBeCloseTo(605)
    expect(drawnX(between)).toBeCloseTo(605)
  })

  test('a recycled id does not streak', () => {
    const { world, spawn, tick, drawnX } = setup()
    const eid = spawn(500)
    tick()
    tick(() => {
      removeEntity(world, eid)
      expect(spawn(20)).toBe(eid)
    })
    expect(drawnX(eid)).toBe(20)
  })

  test('after a snap in a tick, later movement in that tick blends from there', () => {
    const { Pose, pose, spawn, tick, drawnX } = setup()
    let eid = 0
    tick(() => {
      eid = spawn(500)
      pose.snap(eid)
      Pose.x[eid] += 10
    })
    expect(drawnX(eid)).toBeCloseTo(505)
  })

  test('a snap between ticks covers later writes too', () => {
    const { Pose, pose, spawn, tick, drawnX } = setup()
    const eid = spawn()
    tick(() => {
      Pose.x[eid] = 10
    })
    pose.snap(eid)
    Pose.x[eid] = 1000
    expect(drawnX(eid)).toBe(1000)
  })

  test.each([
    ['heading', 350 * degrees, 10 * degrees, 360 * degrees],
    ['heading', 10 * degrees, 350 * degrees, 0],
    ['scale', 1, -1, -1],
    ['scale', 1, 2, 1.5],
  ])('%s from %f to %f is drawn at %f', (field, from, to, drawn) => {
    const { Pose, pose, spawn, tick } = setup()
    const eid = spawn()
    Pose[field][eid] = from
    tick(() => {
      Pose[field][eid] = to
    })
    expect(pose.read(eid, field)).toBeCloseTo(drawn, 9)
  })

  test('every id is copied as the world grows', () => {
    const { Pose, pose, spawn, loop } = setup()
    for (let i = 1; i <= 1030; i++) {
      const eid = spawn()
      loop.step()
      Pose.x[eid] = i
      loop.step()
      expect(pose.previous.x[eid]).toBe(i)
    }
  })

  test('the previous copy can be a component that comes and goes with the current one', () => {
    const { world, Pose, pose, spawn } = setup({ previousAsComponent: true })
    const without = () => [...query(world, [Not(pose.previous)])]
    expect(without()).toEqual([])
    const [a, b] = [spawn(), spawn()]
    expect([...query(world, [Pose, pose.previous])]).toEqual([a, b])
    removeComponent(world, a, Pose)
    removeEntity(world, b)
    expect(without()).toEqual([a])
    addComponent(world, a, Pose)
    expect(hasComponent(world, a, pose.previous)).toBe(true)
  })
})

test('entities that were there before interpolation began do not streak', () => {
  const world = createWorld()
  const Position = { x: [] }
  const eid = addEntity(world, Position)
  Position.x[eid] = 7
  expect(createLoop(world).interpolate(Position, { x: 'linear' }).read(eid, 'x')).toBe(7)
})

test('an unknown field or blend is refused', () => {
  const loop = createLoop(createWorld())
  expect(() => loop.interpolate({ x: [] }, { y: 'linear' })).toThrow(/y must be a typed array or number\[\]/)
  expect(() => loop.interpolate({ x: [] }, { x: 'cubic' })).toThrow(
    /x must be one of linear, angle, scale, not "cubic"/,
  )
})
