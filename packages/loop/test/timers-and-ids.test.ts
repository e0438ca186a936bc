import { createTimer } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { setup } from './setup.js'

test.each(['runs through', 'is interrupted and loaded'])(
  'a timer does not name the entity that took a fired id, in a tick that %s',
  (how) => {
    const { world, loop } = setup()
    const history = createHistory(loop)
    const fuse = createTimer(loop, 'fuse')
    const [bomb, other] = [addEntity(world), addEntity(world)]
    for (const eid of [0, bomb, other]) fuse.start(1, eid)
    let mustThrow = how !== 'runs through'
    const seen = []
    loop.step()
    loop.addSystem('fixed', function defuse() {
      seen.push(fuse.fired())
      removeEntity(world, bomb)
      expect(addEntity(world)).toBe(bomb)
    })
    loop.addSystem('fixed', function explode() {
      if (mustThrow) throw new Error('boom')
      seen.push(fuse.fired())
    })
    if (mustThrow) {
      expect(loop.step).toThrow('boom')
      mustThrow = false
      history.load(history.save())
    }
    loop.step()
    expect(seen).toEqual([
      [0, bomb, other],
      [0, other],
    ])
  },
)

test('the countdowns of removed entities are not kept', () => {
  const { world, loop } = setup()
  const timer = createTimer(loop, 'hour')
  const survivor = addEntity(world)
  timer.start(216_000, survivor)
  loop.step()
  gc()
  const before = process.memoryUsage().heapUsed
  for (let i = 0; i < 50_000; i++) {
    const eid = addEntity(world)
    timer.start(216_000, eid)
    removeEntity(world, eid)
  }
  gc()
  // Each one that was kept would hold about 80 bytes.
  expect(process.memoryUsage().heapUsed - before).toBeLessThan(1e6)
  expect(timer.remaining(survivor)).toBe(215_999)
})
