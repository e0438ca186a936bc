import { circle, stepPhysics } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import { addEntity, entityExists, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createBusyScene } from './busy-scene.js'
import { setup } from './setup.js'

test('a busy scene goes as foreseen, and the same as one in which nobody speculates', () => {
  const [game, control] = [createBusyScene(), createBusyScene()]
  const { world, loop, history, physics } = game
  const meddle = () =>
    history.speculate(() => {
      removeEntity(world, loop.query([physics.Body]).at(-1))
      game.spawn({ y: -3, shape: circle(2) })
      loop.step(3)
    })
  loop.addSystem('fixed', meddle, { every: 7 })
  loop.addSystem('postFixed', meddle, { every: 11, at: 'start' })
  for (let part = 0; part < 10; part++) {
    const foreseen = history.speculate(() => [game.play(25), history.hash()][1])
    for (const each of [game, control]) each.play(25)
    expect([history.hash(), foreseen]).toEqual([control.history.hash(), control.history.hash()])
  }
  expect(game.warnings).toEqual([])
})

test('a system can speculate in the middle of a loop over events', () => {
  const { loop, history, physics, spawn, addFloor } = setup()
  const floor = addFloor()
  const balls = [-1, -1, -1.5].map((y, i) => spawn({ x: 3 * i, y, shape: circle(0.5) }))
  const landed = []
  loop.addSystem('postFixed', () => {
    for (const event of physics.events.contactBegin) {
      history.speculate(() => {
        for (let i = 0; i < 30; i++) [loop.step(), ...physics.events.contactBegin]
      })
      landed.push(event.a + event.b - floor)
    }
  })
  loop.step(60)
  expect(landed.sort()).toEqual(balls)
})

test('a system that steps physics twice can speculate in between', () => {
  const heights = [true, false].map((speculates) => {
    const { loop, history, physics, spawn } = setup()
    const ball = spawn({ shape: circle(1) })
    loop.addSystem('fixed', (world, time) => {
      stepPhysics(world, time)
      if (speculates) history.speculate(() => loop.step(2))
      stepPhysics(world, time)
    })
    loop.step(5)
    return physics.Transform.y[ball]
  })
  expect(heights[0]).toBe(heights[1])
})

test('children that a speculation removed, or attached, follow their real parents', () => {
  const { world, history } = setup()
  const { add, attach } = transformsOf(world)
  const [parent, child, stranger] = [0, 1, 2].map(() => addEntity(world))
  for (const eid of [parent, child, stranger]) add(eid)
  attach(child, parent)
  history.speculate(() => [removeEntity(world, child), attach(stranger, parent)])
  removeEntity(world, parent)
  expect([entityExists(world, child), entityExists(world, stranger)]).toEqual([false, true])
})

test('a warning that a speculation would have caused is kept for when it is real', () => {
  const { loop, history, spawn, warnings } = setup()
  spawn({ shape: circle(1), velocity: { x: 1000 } })
  history.speculate(loop.step)
  expect(warnings).toEqual([])
  loop.step()
  expect(warnings).toEqual([expect.stringContaining('speed cap')])
})
