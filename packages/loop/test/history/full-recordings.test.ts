import { createInput, createRandom, registerResource } from '@tickwise/loop'
import { expect, test, vi } from 'vitest'
import { readFile } from '../../src/history/file/container.js'
import { setup } from './game.js'

// The true limit would take gigabytes to pass.
vi.mock('../../src/encoding/tags.js', async (original) => ({
  ...(await original()),
  MAX_ARRAY_BYTES: 100_000,
}))

/** Every byte of its 10 kB of noise changes in every tick. */
function createNoise() {
  const game = setup()
  const input = createInput(game.loop, { actions: { aim: 'number' } })
  const random = createRandom(game.loop)
  const state = registerResource(game.loop, 'noise', { bytes: new Uint8Array(10_000), sum: 0 })
  const addNoise = () =>
    game.loop.addSystem('fixed', () => (state.bytes = state.bytes.map(() => random.int(0, 255))))
  game.loop.addSystem('fixed', () => (state.sum += input.value('aim') + input.commands().length))
  return { ...game, input, addNoise }
}

test('keyframes that would overfill a file are thinned out, and the last stays', () => {
  const [game, viewer] = [createNoise(), createNoise()]
  for (const { addNoise } of [game, viewer]) addNoise()
  const recording = game.history.record({ keyframeEvery: 2 })
  game.loop.step(60)
  const bytes = recording.save()
  expect(readFile('replay', bytes).keyframes.map(({ at }) => at)).toEqual([4, 12, 20, 28, 36, 44, 52, 60])
  expect([viewer.history.play(bytes).verify().ok, viewer.history.hash()]).toEqual([true, game.history.hash()])
})

test.each([
  ['actions', 8000, () => {}],
  ['commands', 95, (input) => input.send(new Uint8Array(1000))],
])('a recording whose %s would overfill a file stops in time, and says so', (_, atLeast, press) => {
  const { loop, history, input, warnings } = createNoise()
  const recording = history.record()
  while (warnings.length === 0 && loop.tick < 9000) {
    input.set('aim', loop.tick)
    press(input)
    loop.step()
  }
  loop.step(5)
  expect(warnings).toEqual([expect.stringContaining(`stopped at tick ${recording.endTick}, as a file holds`)])
  const playback = createNoise().history.play(recording.save())
  expect([playback.endTick > atLeast, playback.verify().ok]).toEqual([true, true])
})
