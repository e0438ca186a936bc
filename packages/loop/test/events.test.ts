import { createChannel } from '@tickwise/loop'
import { expect, test, vi } from 'vitest'
import { rewindTo, setup, stateOf, viaJson } from './setup.js'

function counting(options) {
  const { loop } = setup({ hz: 50 })
  const channel = createChannel(loop, 'ticks', options)
  loop.addSystem('fixed', (_, { tick }) => channel.send(tick))
  return { loop, channel }
}

test('a frame of three ticks gives its reader three events, and the next gives none', () => {
  const { loop, channel } = counting()
  const reader = channel.frameReader()
  const seen = []
  loop.addSystem('render', () => void seen.push(reader.read()))
  ;[0, 60, 65].map(loop.frame)
  expect(seen).toEqual([[], [0, 1, 2], []])
})

test('readers before the sender, after it, and on every third tick each see every event once', () => {
  const { loop, channel } = counting()
  const seen = { preFixed: [], physics: [], postFixed: [] }
  for (const stage of Object.keys(seen)) {
    const reader = channel.tickReader(stage)
    loop.addSystem(stage, () => void seen[stage].push(reader.read()), { every: stage === 'physics' ? 3 : 1 })
  }
  loop.step(4)
  expect(seen).toEqual({
    preFixed: [[], [0], [1], [2]],
    physics: [[0], [1, 2, 3]],
    postFixed: [[0], [1], [2], [3]],
  })
})

test('an event sent while reading waits for the next read', () => {
  const { channel } = counting()
  const reader = channel.tickReader('echo')
  channel.send(1)
  for (const event of reader.read()) channel.send(event + 1)
  expect(reader.read()).toEqual([2])
})

test('a reader that is never read stops at the cap, says so, and holds up no other', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const { loop, channel } = counting({ capacity: 3 })
  const [lazy, keen, closed] = [
    channel.frameReader(),
    channel.tickReader('keen'),
    channel.tickReader('closed'),
  ]
  closed.dispose()
  loop.addSystem('postFixed', (_, { tick }) => expect(keen.read()).toEqual([tick]))
  loop.step(100)
  expect([lazy.read(), lazy.dropped, warn.mock.calls.length]).toEqual([[0, 1, 2], 97, 1])
  expect([closed.read(), stateOf(loop, 'events:ticks:closed')]).toEqual([[], undefined])
  warn.mockRestore()
})

test("a tick reader's unread events are state, and a frame reader loses those of undone ticks", () => {
  const { loop, channel } = counting()
  const [ticks, frames] = [channel.tickReader('slow'), channel.frameReader()]
  const state = stateOf(loop, 'events:ticks:slow')
  loop.step(2)
  const [snapshot, save] = [state.snapshot(undefined), viaJson(state.save())]
  for (const goBack of [
    () => state.restore(snapshot),
    () => state.restore(snapshot),
    () => state.load(save),
  ]) {
    loop.step(2)
    goBack()
    rewindTo(loop, 2)
    expect(ticks.read()).toEqual([0, 1])
  }
  expect(frames.read()).toEqual([0, 1])
  expect(() => state.load({})).toThrow('a list of events')
})
