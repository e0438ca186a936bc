import { box } from '@tickwise/physics-systems'
import { expect, test } from 'vitest'
import { createBusyScene } from './busy-scene.js'
import { setup } from './setup.js'

test('a load gives back all that was saved, and two loads run bit for bit alike', () => {
  const [saved, fresh, used] = [0, 1, 2].map(createBusyScene)
  used.play(700)
  for (let part = 0; part < 4; part++) {
    saved.play(157)
    const bytes = saved.history.save()
    for (const { history } of [fresh, used]) history.load(bytes)
    expect(fresh.history.diff(bytes)).toEqual([])
    for (let tick = 0; tick < 100; tick++) {
      for (const game of [fresh, used]) game.play(1)
      expect(used.history.hash()).toBe(fresh.history.hash())
    }
  }
})

test.each([true, false])(
  'resting stacks stay at rest after a migration has edited the physics (sleep: %s)',
  (sleep) => {
    const saved = setup({ sleep })
    saved.addFloor()
    const boxes = saved.addStack(8, -20)
    for (let row = 0; row < 30; row++) {
      for (let i = row; i < 30; i++)
        boxes.push(saved.spawn({ x: i - row / 2, y: -0.5 - row, shape: box(1, 1) }))
    }
    saved.loop.step(600)

    const migrate = (save) => void Object.assign(save.states.physics, { hitThreshold: 0.5 })
    const { loop, physics, history } = setup({}, {}, { version: 1, migrate })
    history.load(saved.history.save())
    const [was, is] = [saved.physics.Transform, physics.Transform]
    let furthest = 0
    let events = 0
    for (let tick = 0; tick < 300; tick++) {
      loop.step()
      events +=
        physics.events.contactBegin.length + physics.events.contactEnd.length + physics.events.hit.length
      for (const eid of boxes)
        furthest = Math.max(furthest, Math.hypot(is.x[eid] - was.x[eid], is.y[eid] - was.y[eid]))
    }
    // An edited description is built afresh, with impulses that are not quite those it had. That may cost no more than the solver's slop, 5 mm.
    expect(furthest).toBeLessThanOrEqual(sleep ? 0 : 0.005)
    expect([events, boxes.every(physics.isSleeping)]).toEqual([0, sleep])
  },
)

test('a replay begun in the thick of a busy scene verifies and seeks', () => {
  const live = createBusyScene()
  live.play(300)
  const recording = live.history.record({ keyframeEvery: 100 })
  live.play(150)
  const halfway = live.history.hash()
  live.play(150)

  const { history } = createBusyScene()
  const player = history.play(recording.save())
  expect([player.verify().ok, history.hash()]).toEqual([true, live.history.hash()])
  player.seek(450)
  expect(history.hash()).toBe(halfway)
})
