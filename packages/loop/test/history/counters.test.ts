import { createTimer } from '@tickwise/loop'
import { addEntity, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createGame, setup } from './game.js'

test('refs and timers work on when an id has been reused 2²⁹ times, and the game still saves', () => {
  const young = setup()
  createTimer(young.loop, 'life')
  removeEntity(young.world, addEntity(young.world))
  const migrate = (save) => save.generations.fill(2 ** 29 - 3, 1)
  const { world, loop, history } = setup({ version: 1, migrate })
  const life = createTimer(loop, 'life')
  history.load(young.history.save())

  const refs = []
  for (let reuse = 0; reuse < 6; reuse++) {
    expect(addEntity(world)).toBe(1)
    const ref = loop.ref(1)
    life.start(5, 1)
    history.load(history.save())
    expect([loop.resolve(ref), loop.eidOf(ref), life.remaining(1)]).toEqual([1, 1, 5])
    expect(refs.map(loop.resolve)).toEqual(refs.map(() => 0))
    refs.push(ref)
    removeEntity(world, 1)
  }
})

test.each([2 ** 31, 2 ** 32])(
  'a game plays, records and saves across tick %d as across any other',
  (limit) => {
    const save = createGame().history.save()
    function playFrom(tick) {
      const game = createGame({ version: 1, migrate: (data) => Object.assign(data, { tick }) })
      game.history.load(save)
      const recording = game.history.record({ hashEvery: 7, keyframeEvery: 30 })
      for (let i = 0; i < 100; i++) {
        game.input.set('fire', i % 4 === 0)
        game.loop.step()
      }
      expect(createGame({ version: 1 }).history.play(recording.save()).verify().ok).toBe(true)
      game.history.load(game.history.save())
      return [game.loop.tick - tick, game.Ship.score[game.ship], game.loop.query([game.Shot]).length]
    }
    const young = playFrom(1000)
    expect(young[1]).toBeGreaterThan(0)
    expect(playFrom(limit - 50)).toEqual(young)
  },
)
