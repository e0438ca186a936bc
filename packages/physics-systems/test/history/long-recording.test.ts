import { createRandom } from '@tickwise/loop'
import { circle, tileGrid } from '@tickwise/physics-systems'
import { expect, test } from 'vitest'
import { setup } from './setup.js'

const [COLUMNS, ROWS] = [2048, 1024]

/** A ball on a world of varied tiles, one of which is dug each second. */
function createMine() {
  const game = setup()
  const { loop, physics, spawn } = game
  const random = createRandom(loop)
  const tiles = Uint16Array.from({ length: COLUMNS * ROWS }, () => random.int(1, 999))
  const level = spawn({ type: 'static', shape: tileGrid({ tiles, columns: COLUMNS, tileWidth: 1 }) })
  spawn({ x: 5, y: -2, shape: circle(0.5), restitution: 1 })
  loop.addSystem('fixed', (_, { tick }) => {
    if (tick % 60 === 0) physics.setTile(level, random.int(0, COLUMNS - 1), random.int(0, ROWS - 1), 0)
  })
  return game
}

test('an hour in a world of two million tiles is saved in little more than one save, and verifies', () => {
  const { loop, history } = createMine()
  const recording = history.record()
  loop.step(60 * 60 * 60)
  recording.stop()
  const [save, replay] = [history.save(), recording.save()]
  expect([save.length > 4e6, replay.length < 1.25 * save.length]).toEqual([true, true])

  const viewer = createMine()
  expect([viewer.history.play(replay).verify().ok, viewer.history.hash()]).toEqual([true, history.hash()])
})
