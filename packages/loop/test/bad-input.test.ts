import {
  bindKeyboard,
  bindPointer,
  createChannel,
  createInput,
  createLoop,
  createRandom,
  createTimer,
  loopOf,
  tickerDriver,
} from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { playEffects } from '@tickwise/loop/rollback'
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
  [{ tickRate: 30 }, /createLoop: there is no option "tickRate". Use hz, /],
  [30, /createLoop: the options must be an object, not 30/],
  [null, /createLoop: the options must be an object, not null/],
  [{ onError: 5 }, /createLoop: onError must be a function, not 5/],
  [{ onWarning: [] }, /createLoop: onWarning must be a function, not an instance of Array/],
  [{ maxFrameTime: 0 }, /maxFrameTime must be/],
  [{ maxFrameTime: Infinity }, /maxFrameTime must be/],
  [{ capacity: 1.5 }, /capacity must be a whole number/],
  [{ capacity: 2 ** 30 }, /capacity must be a whole number from 2 to 16777216/],
])('the options %o are refused', (options, message) => {
  expect(() => createLoop(createWorld(), options)).toThrow(message)
})

const idle = () => {}
test.each([
  [/addSystem: stage must be one of input, .*, not "update"/, (loop) => loop.addSystem('update', idle)],
  [/addSystem: system must be a function, not undefined/, (loop) => loop.addSystem('fixed')],
  [/addSystem: there is no option "priority"/, (loop) => loop.addSystem('fixed', idle, { priority: 1 })],
  [/runIf must be a function, not true/, (loop) => loop.addSystem('fixed', idle, { runIf: true })],
  [/every must be a whole number from 1 up, not 0/, (loop) => loop.addSystem('fixed', idle, { every: 0 })],
  [/render is not in a tick/, (loop) => loop.addSystem('render', idle, { every: 2 })],
  [/timeScale, if not 0, must be/, (loop) => Object.assign(loop, { timeScale: -1 })],
  [/maxFps must be a number above 0, not 0/, (loop) => Object.assign(loop, { maxFps: 0 })],
  [/count must be a whole number/, (loop) => loop.step(0.5)],
  [/a timestamp must be a number, not undefined/, (loop) => loop.frame()],
  [/addSystem: the options must be an object, not "move"/, (loop) => loop.addSystem('fixed', idle, 'move')],
  [
    /before: the name must be a string, not an instance of Function/,
    (loop) => loop.addSystem('fixed', idle, { before: idle }),
  ],
  [/replace: the name must be a string/, (loop) => loop.addSystem('fixed', () => {}, { replace: true })],
  [/start: driver must be a function/, (loop) => loop.start({ add: idle, remove: idle })],
  [/the ticker's add must be a function/, (loop) => loop.start(tickerDriver)],
  [/only a getter/, (loop) => Object.assign(loop, { dt: 1 })],
  [/createRandom: the options must be an object, not 42/, (loop) => createRandom(loop, 42)],
  [/createRandom: loop must be what createLoop returned/, (loop) => createRandom(loop.world)],
  [/createRandom: the name "random" is already in use/, (loop) => [createRandom(loop), createRandom(loop)]],
  [
    /createChannel: the name "hits" is already in use/,
    (loop) => [0, 1].map(() => createChannel(loop, 'hits')),
  ],
  [/has an input already/, (loop) => [createInput(loop), createInput(loop)]],
  [/random.range: max must be a finite number, not undefined/, (loop) => createRandom(loop).range(5)],
  [
    /random.chance: the probability must be a number from 0 to 1, not 50/,
    (loop) => createRandom(loop).chance(50),
  ],
  [/an entity must be a whole number from 0 to 1023, not undefined/, (loop) => loop.ref()],
  [/an entity must be a whole number/, (loop) => loop.ref(loop.ref(addEntity(loop.world)))],
  [/bindPointer: the target must be an element/, (loop) => bindPointer(createInput(loop), null, {})],
  [
    /bindPointer: toWorld must be a function/,
    (loop) => bindPointer(createInput(loop), { style: {} }, {}, { toWorld: {} }),
  ],
  [
    /preventDefault must be one of true, false/,
    (loop) => bindKeyboard(createInput(loop), {}, { target: new EventTarget(), preventDefault: 'no' }),
  ],
  [/already has a loop/, (loop) => createLoop(loop.world)],
  [/has no loop/, () => loopOf(createWorld())],
  [/world must be a bitECS 0.4 world/, () => createLoop({})],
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

test.each([
  (loop) => loop.addSystem('fixed', idle),
  (loop) => loop.defineComponent('Tag'),
  (loop) => loop.onDispose(idle),
  (loop) => createInput(loop),
  (loop) => createTimer(loop, 'fuse'),
  (loop) => createHistory(loop),
  (loop) => playEffects(loop, undefined, { play: idle }),
])('a disposed loop refuses %s, though its world has a new one', (use) => {
  const { world, loop } = setup()
  loop.dispose()
  createLoop(world)
  expect(() => use(loop)).toThrow('this loop was disposed')
})

test("an error of Tickwise's own, thrown in a system, says Tickwise once", () => {
  const { loop } = setup()
  loop.addSystem('fixed', () => loop.step(), { name: 'nested' })
  expect(loop.step).toThrow('Tickwise: system "nested" threw in fixed at tick 0: a tick cannot run a tick.')
})
