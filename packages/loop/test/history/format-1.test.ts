// The samples were made by the first release: `createGame` played 25 ticks, and then recorded 250 more.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createGame } from './game.js'

const read = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url))

function playedTo(tick) {
  const game = createGame()
  game.play(tick)
  return game
}

test('a save of format 1 loads whole, and goes on as the game that made it', () => {
  const [loaded, control] = [playedTo(7), playedTo(275)]
  loaded.history.load(read('format-1.save'))
  expect([loaded.history.hash(), loaded.warnings]).toEqual([control.history.hash(), []])
  for (const game of [loaded, control]) game.play(100)
  expect(loaded.history.hash()).toBe(control.history.hash())
})

test('a replay of format 1 is verified by its keyframes, as its hashes are of another kind', () => {
  const { history, warnings } = createGame()
  const playback = history.play(read('format-1.replay'))
  playback.seek(160)
  expect(history.hash()).toBe(playedTo(160).history.hash())
  expect(playback.verify()).toEqual({ ok: true, divergedAt: undefined, differences: [] })
  expect(history.hash()).toBe(playedTo(275).history.hash())
  expect(warnings).toEqual([expect.stringContaining('loop 1 is now 2')])
})

test('a replay of format 1 in a game that has changed says so at its first keyframe, and is corrected', () => {
  const { history } = createGame({ speed: 4 })
  const { ok, divergedAt, differences } = history.play(read('format-1.replay')).verify()
  expect([ok, divergedAt, differences[0]]).toMatchObject([false, 125, { component: 'Ship', field: 'x' }])
  expect(history.hash()).toBe(playedTo(275).history.hash())
})
