import { createRandom } from '@tickwise/loop'
import { expect, test } from 'vitest'
import { askEverything } from './answers.js'
import { createEditedPit } from './edited-pit.js'
import { setup } from './setup.js'

const ROUNDS = 30

/** Things that must change nothing. Each runs the game on by some ticks, and returns their number. */
function listMeddlings(game, seed, dice) {
  const { loop, history, trap, edit } = game
  const ring = []
  const kept = [[history.snapshot(), history.hash()]]
  const play = (ticks) => void loop.step(ticks) ?? ticks
  return [
    function rollBack() {
      const start = history.snapshot(ring[0])
      ring[0] = start
      const ticks = dice.int(1, 8)
      for (const isGuess of [true, false]) {
        history.restore(start)
        if (isGuess) for (let i = dice.int(0, 5); i > 0; i--) edit()
        for (let i = 1; i <= ticks; i++) {
          loop.step()
          ring[i] = history.snapshot(ring[i])
        }
      }
      return ticks
    },
    function visitThePast() {
      const [snapshot, hash] = dice.pick(kept)
      kept.push([history.snapshot(), history.hash()])
      expect(history.hash(snapshot)).toBe(hash)
      if (dice.chance(0.5)) history.restore(snapshot)
      else history.load(history.save(snapshot))
      expect(history.hash()).toBe(hash)
      loop.step(2)
      history.restore(kept.at(-1)[0])
      return play(dice.int(0, 40))
    },
    function saveAndLoad() {
      const answers = JSON.stringify(askEverything(game))
      history.load(history.save())
      expect(JSON.stringify(askEverything(game))).toBe(answers)
      return play(dice.int(0, 3))
    },
    function throwAndResume() {
      trap.stage = dice.pick(['fixed', 'postFixed'])
      expect(() => loop.step()).toThrow('trap')
      trap.stage = undefined
      if (dice.chance(0.3)) history.restore(history.snapshot())
      if (dice.chance(0.3)) history.load(history.save())
      return play(1)
    },
    function recordAndVerify() {
      const recording = history.record({ keyframeEvery: 4 })
      const ticks = play(dice.int(1, 10))
      recording.stop()
      const viewer = createEditedPit(seed)
      expect([viewer.history.play(recording.save()).verify().ok, viewer.history.hash()]).toEqual([
        true,
        history.hash(),
      ])
      viewer.loop.dispose()
      return ticks
    },
  ]
}

// Set SEEDS for a longer search.
test.each(Array.from({ length: Number(process.env.SEEDS ?? 4) }, (_, i) => i))(
  'with seed %d, random edits, throws, restores, loads and recordings match an uninterrupted run bit for bit',
  (seed) => {
    const [game, control] = [createEditedPit(seed), createEditedPit(seed)]
    const dice = createRandom(setup().loop, { seed })
    const meddlings = listMeddlings(game, seed, dice)
    for (let round = 0; round < ROUNDS; round++) {
      // These wait in the columns and in the kernel for the next step.
      for (let i = dice.int(0, 2); i > 0; i--) for (const { edit } of [game, control]) edit()
      const meddle = dice.pick(meddlings)
      control.loop.step(meddle())
      expect(game.history.hash(), `${meddle.name} in round ${round}`).toBe(control.history.hash())
    }
    expect(askEverything(game)).toEqual(askEverything(control))
  },
)
