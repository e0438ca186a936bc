import { createChannel, createInput, createRandom, registerResource } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { expect, onTestFinished, test, vi } from 'vitest'
import { setup } from './setup.js'

const idle = () => {}
const idleState = { snapshot: idle, restore: idle, save: () => 0, load: idle }

test('snapshots, readers and interpolations show nothing of their insides', () => {
  const { loop } = setup()
  const reader = createChannel(loop, 'hits').frameReader()
  const smooth = loop.interpolate({ x: [] }, { x: 'linear' })
  expect(JSON.stringify(createHistory(loop).snapshot())).toBe('{"tick":0}')
  expect(Object.keys(reader).sort()).toEqual(['dispose', 'read'])
  expect(Object.keys(smooth)).toEqual(['current', 'previous', 'read', 'snap'])
  expect(loop.registerState('fog', idleState)()).toBeUndefined()
})

test('the empty list that idle readers share cannot be changed', () => {
  const { loop } = setup()
  expect(() => createChannel(loop, 'hits').frameReader().read().push(1)).toThrow(TypeError)
  expect(createInput(loop).commands()).toEqual([])
})

test("a game's resources and generators can have any name", () => {
  const { loop } = setup()
  createInput(loop)
  const random = createRandom(loop, { name: 'input' })
  const resource = registerResource(loop, 'input', { volume: 1 })
  const history = createHistory(loop)
  const save = history.save()
  resource.volume = random.next()
  const states = history.diff(save).map(({ state }) => state)
  expect([...new Set(states)]).toEqual(['random:input', 'resource:input'])
})

test("every warning goes to the loop's onWarning, and by default to the console", () => {
  const toConsole = vi.spyOn(console, 'warn').mockImplementation(idle)
  onTestFinished(() => toConsole.mockRestore())
  const warnings = []
  const { loop } = setup({ onWarning: (message) => warnings.push(message) })
  const channel = createChannel(loop, 'hits', { capacity: 1 })
  channel.frameReader()
  for (const hit of [1, 2]) channel.send(hit)
  createInput(loop, { maxCommands: 0 }).send('go')
  loop.registerComponent('Short', { x: new Float32Array(2) })
  createHistory(loop).snapshot()
  loop.warn('from a plugin')
  setup().loop.warn('from another loop')
  const starts = ['a reader of "hits"', '0 commands are waiting', 'Short.x has 2 rows', 'from a plugin']
  expect(warnings).toEqual(starts.map((start) => expect.stringContaining(start)))
  expect(toConsole.mock.calls).toEqual([['from another loop']])
})

test.each([
  [
    'save of state "fog" must be a function, not undefined',
    (loop) => loop.registerState('fog', { ...idleState, save: undefined }),
  ],
  [
    'hash of state "fog" must be a function, not 5',
    (loop) => loop.registerState('fog', { ...idleState, hash: 5 }),
  ],
  ['registered as both A and B', (loop) => loop.registerComponent('B', loop.defineComponent('A'))],
  [
    'restore: the options must be an object, not 0.5',
    (_, history) => history.restore(history.snapshot(), 0.5),
  ],
  ['history.snapshot returned, not an instance of Uint8Array', (_, history) => history.hash(history.save())],
])('history refuses: %s', (message, misuse) => {
  const { loop } = setup()
  const history = createHistory(loop)
  expect(() => {
    misuse(loop, history)
    history.snapshot()
  }).toThrow(message)
})

test('a migrate that returns a copy is refused, and one that returns the save or a part of it is not', () => {
  const bytes = createHistory(setup().loop).save()
  const load = (migrate) => () => createHistory(setup().loop, { version: 1, migrate }).load(bytes)
  expect(load((save) => ({ ...save, tick: 5 }))).toThrow('Edit the save in place')
  expect(load(async () => {})).toThrow('Edit the save in place')
  expect(load((save) => save)).not.toThrow()
  expect(load((save) => Object.assign(save.states, {}))).not.toThrow()
})
