import { createHistory } from '@tickwise/loop/history'
import { box, createCharacters } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene } from './scene.js'

describe('moveTo arrives and stops', () => {
  const goal = { x: 1, y: -0.5, rotation: 0.25 }
  function setup() {
    const scene = createScene()
    const lifts = [0, 1].map(() => scene.body({ type: 'kinematic', shape: box(1, 1) }))
    function expectArrival() {
      const { x, y, rotation } = scene.Transform
      for (let tick = 0; tick < 2; tick++) {
        scene.loop.step()
        for (const eid of lifts) {
          expect([x[eid], y[eid], rotation[eid]]).toEqual(
            Object.values(goal).map((each) => expect.closeTo(each, 4)),
          )
        }
      }
    }
    const [sendFirst, sendSecond] = lifts.map((eid) => () => scene.physics.moveTo(eid, goal))
    return { ...scene, sendFirst, sendSecond, expectArrival }
  }

  test.each([30, 144])('when the rate becomes %i Hz between two calls, and changes again', (hz) => {
    const { loop, sendFirst, sendSecond, expectArrival } = setup()
    sendFirst()
    loop.hz = 50
    sendSecond()
    loop.hz = hz
    expectArrival()
  })

  test('when a system changes the rate in the same tick', () => {
    const { loop, sendFirst, sendSecond, expectArrival } = setup()
    const remove = loop.addSystem('fixed', () => {
      sendFirst()
      loop.hz = 30
      sendSecond()
      remove()
    })
    expectArrival()
  })

  test('when the change is still to apply at a save or a snapshot', () => {
    const { loop, sendFirst, sendSecond, expectArrival } = setup()
    const history = createHistory(loop)
    sendFirst()
    sendSecond()
    loop.hz = 30
    const [snapshot, save] = [history.snapshot(), history.save()]
    expectArrival()
    history.restore(snapshot)
    expectArrival()
    history.load(save)
    expectArrival()
  })
})

test('a rate that changes at every tick upsets no fall, stack, joint or rider', () => {
  const { world, loop, physics, Transform, Velocity, body, joint, floor, pyramid } = createScene({
    sleep: false,
  })
  const characters = createCharacters(loop)
  floor()
  const top = pyramid(3).at(-1)
  const weight = body({ x: 20, y: -5, mass: 2 })
  const hook = joint({ type: 'revolute', b: weight })
  const platform = body({ type: 'kinematic', x: 50, y: -5, velocity: { x: 2 }, shape: box(4, 1) })
  const rider = addEntity(world)
  characters.add(rider, { x: 50, y: -6, shape: box(0.5, 1) })
  loop.addSystem('fixed', () => {
    Velocity.x[rider] = 0
  })
  loop.step(120)

  const stone = body({ x: -500 })
  const [height, lead, start] = [
    Transform.y[top],
    Transform.x[rider] - Transform.x[platform],
    Transform.x[platform],
  ]
  let seconds = 0
  for (let tick = 0; tick < 60; tick++) {
    loop.hz = [30, 120, 60, 240][tick % 4]
    seconds += loop.dt
    loop.step()
    expect(physics.getJoint(hook).force).toBeCloseTo(20, 0)
    expect(Transform.y[top]).toBeCloseTo(height, 2)
    expect(Transform.x[rider] - Transform.x[platform]).toBeCloseTo(lead, 3)
  }
  expect(Velocity.y[stone]).toBeCloseTo(10 * seconds, 3)
  expect(Transform.x[platform] - start).toBeCloseTo(2 * seconds, 3)
})
