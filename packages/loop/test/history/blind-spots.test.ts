import { createLoop, createTimer } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addEntity, createEntityIndex, createRelation, createWorld } from 'bitecs'
import { expect, test } from 'vitest'
import { setup } from './game.js'

test.each(['snapshot', 'save'])('a %s points out an unregistered component, once', (method) => {
  const [Sprite, Mana] = [[], { mp: [] }]
  const { world, loop, history, warnings } = setup({ ignore: [Sprite] })
  const Position = loop.defineComponent('Position', { x: 'f32' })
  loop.interpolate(Position, { x: 'linear' }, { previousAsComponent: true })
  addEntity(world, Position, Sprite)
  history[method]()
  expect(warnings).toEqual([])
  addEntity(world, Mana)
  for (let i = 0; i < 2; i++) history[method]()
  expect(warnings).toEqual([expect.stringContaining('entity 2 has an unregistered component, { mp }')])
})

test('an entity index that another world has entities in is refused, and they keep their ids', () => {
  const index = createEntityIndex()
  const history = createHistory(createLoop(createWorld(index)))
  const [snapshot, save] = [history.snapshot(), history.save()]
  const other = createWorld(index)
  addEntity(other)
  for (const use of [
    history.snapshot,
    history.save,
    () => history.restore(snapshot),
    () => history.load(save),
  ]) {
    expect(() => use()).toThrow("another world has entities in this one's index")
  }
  expect(addEntity(other)).toBe(2)
})

test('relations are pointed out', () => {
  const { world, history, warnings } = setup()
  addEntity(world, createRelation()(addEntity(world)))
  history.save()
  expect(warnings).toEqual([expect.stringContaining("leave out bitECS's relations")])
})

test('an entity made by a system of a frame is pointed out, and one that a restore brings back is not', () => {
  const { world, loop, history, warnings } = setup()
  const snapshot = history.snapshot()
  loop.addSystem('input', () => history.restore(snapshot))
  loop.addSystem('render', () => addEntity(world), { name: 'sparks' })
  for (const now of [0, 16, 32]) loop.frame(now)
  expect(warnings).toEqual([expect.stringContaining('system "sparks" added or removed an entity in render')])
})

test('a state that is newer than the snapshot is pointed out', () => {
  const { loop, history, warnings } = setup()
  const snapshot = history.snapshot()
  createTimer(loop, 'late')
  history.restore(snapshot)
  expect(warnings).toEqual([expect.stringContaining('state "timer:late" is newer than a snapshot')])
})
