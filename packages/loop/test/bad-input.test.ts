import { createLoop, loopOf } from '@tickwise/loop'
import {
  addEntity,
  createEntityIndex,
  createWorld,
  getAllEntities,
  query,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs'
import { expect, test } from 'vitest'
import { setup } from './setup.js'

test.each([0, -1, NaN, Infinity, '60', null, 1e9])('an hz of %o is refused, at the start and later', (hz) => {
  const world = createWorld()
  expect(() => createLoop(world, { hz })).toThrow(/hz must be a number above 0 and up to 10000, not/)
  const loop = createLoop(world)
  expect(() => Object.assign(loop, { hz })).toThrow(/hz must be/)
  expect([loop.hz, loop.dt]).toEqual([60, 1 / 60])
})

test.each([
  [{ tickRate: 30 }, /must be one of hz, .*, not "tickRate"/],
  [{ maxFrameTime: 0 }, /maxFrameTime must be/],
  [{ maxFrameTime: Infinity }, /maxFrameTime must be/],
  [{ capacity: 1.5 }, /capacity must be a whole number/],
  [{ capacity: 2 ** 30 }, /capacity must be a whole number from 2 to 16777216/],
])('the options %o are refused', (options, message) => {
  expect(() => createLoop(createWorld(), options)).toThrow(message)
})

const idle = () => {}
test.each([
  [/a stage must be one of input, .*, not "update"/, (loop) => loop.addSystem('update', idle)],
  [/a system must be a function, not undefined/, (loop) => loop.addSystem('fixed')],
  [/not "priority"/, (loop) => loop.addSystem('fixed', idle, { priority: 1 })],
  [/runIf must be a function, not true/, (loop) => loop.addSystem('fixed', idle, { runIf: true })],
  [/every must be a whole number/, (loop) => loop.addSystem('fixed', idle, { every: 0 })],
  [/render is not in a tick/, (loop) => loop.addSystem('render', idle, { every: 2 })],
  [/timeScale must be/, (loop) => Object.assign(loop, { timeScale: -1 })],
  [/maxFps must be/, (loop) => Object.assign(loop, { maxFps: 0 })],
  [/count must be a whole number/, (loop) => loop.step(0.5)],
  [/a timestamp must be a number, not undefined/, (loop) => loop.frame()],
  [/already has a loop/, (loop) => createLoop(loop.world)],
  [/has no loop/, () => loopOf(createWorld())],
  [/world must be a bitECS world/, () => createLoop({})],
  [/withVersioning/, () => createLoop(createWorld(createEntityIndex(withVersioning(8))))],
])('%s, and the loop goes on', (message, misuse) => {
  const { loop, ticksAt } = setup({ hz: 50 })
  expect(() => misuse(loop)).toThrow(message)
  expect([0, 20].map(ticksAt)).toEqual([0, 1])
})

test('an entity beyond capacity is refused, and nothing changes', () => {
  const { world, loop } = setup({ capacity: 4 })
  const Tag = loop.defineComponent('Tag')
  for (let i = 0; i < 3; i++) addEntity(world, Tag)
  for (let i = 0; i < 2; i++)
    expect(() => addEntity(world, Tag)).toThrow('entity 4 is beyond the capacity of 4')
  expect([getAllEntities(world), loop.query([Tag]), query(world, [Tag])]).toEqual(Array(3).fill([1, 2, 3]))
  removeEntity(world, 2)
  expect(addEntity(world)).toBe(2)
  loop.dispose()
  expect(() => createLoop(world, { capacity: 3 })).toThrow('entity 3 is beyond the capacity of 3')
  expect(addEntity(world)).toBe(4)
})

test('a world that was reset is refused, since the loop no longer sees it', () => {
  const { world, loop } = setup()
  resetWorld(world)
  expect(() => loop.step()).toThrow('its world reset')
})
