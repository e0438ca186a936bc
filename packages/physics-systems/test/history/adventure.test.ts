import { createRandom } from '@tickwise/loop'
import { getRelationTargets, IsA, Not, query } from 'bitecs'
import { expect, test } from 'vitest'
import { createRoom, restless } from '../../../loop/test/rollback/room.js'
import { createAdventure } from './adventure.js'
import { setup } from './setup.js'

const ROUNDS = 30

/** Both kinds of query must agree with the targets that each entity lists. */
function checkQueries({ world, loop, Thing, ChildOf, Likes }) {
  const things = loop.query([Thing])
  for (const relation of [ChildOf, Likes, IsA]) {
    const targetsOf = (eid) => getRelationTargets(world, eid, relation)
    expect(loop.query([Thing, Not(relation('*'))])).toEqual(
      things.filter((eid) => targetsOf(eid).length === 0),
    )
    for (const target of new Set([...things, ...things.flatMap(targetsOf)])) {
      const terms = [Thing, relation(target)]
      const expected = things.filter((eid) => targetsOf(eid).includes(target)).join()
      expect([loop.query(terms).join(), [...query(world, terms)].sort((a, b) => a - b).join()]).toEqual([
        expected,
        expected,
      ])
    }
  }
}

/** Things that must change nothing. Each runs the game on by some ticks, and returns their number. */
function listMeddlings(game, seed, dice) {
  const { loop, history, trap, edit } = game
  const past = [history.snapshot()]
  const play = (ticks) => void loop.step(ticks) ?? ticks

  function goAstray() {
    if (dice.chance(0.3)) history.restore(dice.pick(past))
    if (dice.chance(0.3)) history.load(history.save(dice.pick(past)))
    for (let i = dice.int(0, 8); i > 0; i--) edit()
    loop.step(dice.int(0, 8))
    checkQueries(game)
  }

  return [
    function rollBack() {
      past.push(history.snapshot())
      goAstray()
      history.restore(past.at(-1))
      return play(dice.int(0, 8))
    },
    function speculate() {
      history.speculate(goAstray)
      return play(dice.int(0, 8))
    },
    function saveAndLoad() {
      const save = history.save()
      goAstray()
      history.load(save)
      return play(dice.int(0, 8))
    },
    function throwAndResume() {
      trap.stage = dice.pick(['fixed', 'postFixed'])
      expect(() => loop.step()).toThrow('trap')
      trap.stage = undefined
      if (dice.chance(0.4)) history.speculate(goAstray)
      if (dice.chance(0.4)) history.restore(history.snapshot())
      if (dice.chance(0.4)) history.load(history.save())
      return play(1)
    },
    function throwInTheSyncTest() {
      const stop = history.syncTest({ depth: 4 })
      const ticks = play(dice.int(0, 3))
      trap.stage = dice.pick(['fixed', 'postFixed'])
      expect(() => loop.step()).toThrow('trap')
      trap.stage = undefined
      loop.step(5)
      stop()
      return ticks + 5
    },
    function recordAndVerify() {
      const recording = history.record({ keyframeEvery: 4 })
      const ticks = play(dice.int(1, 6))
      history.speculate(goAstray)
      loop.step(ticks)
      recording.stop()
      const viewer = createAdventure({ seed })
      const { ok } = viewer.history.play(recording.save()).verify()
      expect([ok, viewer.history.hash(), viewer.warnings]).toEqual([true, history.hash(), []])
      return 2 * ticks
    },
  ]
}

// Set SEEDS for a longer search.
test.each(Array.from({ length: Number(process.env.SEEDS ?? 2) }, (_, i) => i))(
  'with seed %d, relations, prefabs, text and pauses match an uninterrupted run, whatever history does',
  (seed) => {
    const [game, control] = [createAdventure({ seed }), createAdventure({ seed })]
    const dice = createRandom(setup().loop, { seed })
    const meddlings = listMeddlings(game, seed, dice)
    for (let round = 0; round < ROUNDS; round++) {
      const meddle = dice.pick(meddlings)
      control.loop.step(meddle())
      const where = `${meddle.name} in round ${round}`
      expect(game.history.diff(control.history.save()), where).toEqual([])
      expect(game.history.hash(), where).toBe(control.history.hash())
      checkQueries(game)
    }
    expect(game.warnings).toEqual([])
  },
)

test('the sync test finds no fault in such a game, and does not change it', () => {
  const [game, control] = [createAdventure(), createAdventure()]
  game.history.syncTest()
  for (const { loop } of [game, control]) loop.step(430)
  expect(game.loop.pausedTicks).toBeGreaterThan(0)
  expect([game.history.hash(), game.warnings]).toEqual([control.history.hash(), []])
})

test('a player joins such a game in the middle, and all agree through their wrong guesses', () => {
  const room = createRoom({ latency: 60, makeGame: createAdventure })
  const first = room.join({ script: restless(1, 1000) })
  room.run(120)
  const second = room.join({ script: restless(2, 1000) })
  room.run(150)
  expect([room.leaves, room.desyncs, second.session.status]).toEqual([[], [], 'playing'])
  for (const peer of [first, second]) {
    expect(peer.depths.length).toBeGreaterThan(0)
    expect([room.disagreements(peer), peer.warnings]).toEqual([[], []])
  }
})
