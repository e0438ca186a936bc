import { registerResource } from '@tickwise/loop'
import { describe, expect, test } from 'vitest'
import { readFile, writeFile } from '../../src/history/file/container.js'
import { setup } from './game.js'

function gameWith(value, options) {
  const { loop, history } = setup(options)
  return { loop, history, game: registerResource(loop, 'game', value) }
}

const create = () => ({ potion: 3, bag: { rope: 1, 'a.b': 2, ['__proto__']: 3 }, mode: { menu: 0 }, gold: 5 })

describe.each(['the same game', 'a new game'])('in %s', (target) => {
  test.each([
    ['a load', (from, to) => to.load(from.save())],
    ['a load of a saved snapshot', (from, to) => to.load(from.save(from.snapshot()))],
    ['a recording is started and played', (from, to) => to.play(from.record().save())],
  ])('deleted keys stay deleted, and the rest keep their order, after %s', (_, carry) => {
    const played = gameWith(create())
    const { game } = played
    for (const key of ['potion', 'bag']) delete game[key]
    game.bag = { rope: undefined }
    game.mode = { level: 2 }
    const hash = played.history.hash()
    const after = target === 'a new game' ? gameWith(create()) : played
    carry(played.history, after.history)
    expect(after.game).toStrictEqual({ mode: { level: 2 }, gold: 5, bag: { rope: undefined } })
    expect(Object.keys(after.game)).toEqual(['mode', 'gold', 'bag'])
    expect(after.history.hash()).toBe(hash)
  })
})

test('a key that a newer game adds takes its default at any depth, beside one that was deleted', () => {
  const old = gameWith({
    bag: { potion: 3 },
    sound: { music: { volume: 1 } },
    boss: { hp: 9 },
    path: [{ x: 0 }],
  })
  delete old.game.bag.potion
  Object.assign(old.game, { sound: { music: { volume: 0.5 } }, boss: null })
  const { history, game } = gameWith({
    bag: { potion: 3, elixir: 1 },
    sound: { music: { volume: 1, tracks: ['a'] }, voice: { on: true } },
    boss: { hp: 9, rage: 0 },
    path: [{ x: 0, y: 0 }, { x: 1 }],
  })
  for (let round = 0; round < 2; round++) {
    history.load(old.history.save())
    expect(game).toStrictEqual({
      bag: { elixir: 1 },
      sound: { music: { volume: 0.5, tracks: ['a'] }, voice: { on: true } },
      boss: null,
      path: [{ x: 0 }],
    })
    game.sound.music.tracks.push('b')
  }
})

test('a sealed resource gains a key too', () => {
  const { history, game } = gameWith(Object.seal({ lives: 3, gold: 0 }))
  history.load(gameWith({ gold: 7 }).history.save())
  expect(game).toEqual({ lives: 3, gold: 7 })
})

test('defaults that are not plain data are refused by path', () => {
  const { loop, history } = setup()
  loop.registerState('own', {
    snapshot() {},
    restore() {},
    load() {},
    save: () => ({}),
    defaults: { seen: new Set() },
  })
  expect(() => history.save()).toThrow('"seen" in the defaults of state "own" must be plain data')
})

test('migrate sees what was saved, and what it leaves out takes its default', () => {
  const old = gameWith({ potion: 3, ether: 1, gold: 7 })
  delete old.game.potion
  const migrate = ({ states, deleted }) => {
    expect([states['resource:game'], deleted]).toEqual([
      { ether: 1, gold: 7 },
      { 'resource:game': [['potion']] },
    ])
    delete states['resource:game'].gold
  }
  const { history, game } = gameWith({ potion: 3, ether: 2, gold: 0, lives: 3 }, { version: 1, migrate })
  history.load(old.history.save())
  expect(game).toStrictEqual({ ether: 1, gold: 0, lives: 3 })
})

test('any state can have defaults', () => {
  const [old, current] = [setup(), setup()]
  const loaded = []
  const state = {
    snapshot() {},
    restore() {},
    save: () => ({ a: { b: 5 } }),
    load: (data) => loaded.push(data),
  }
  old.loop.registerState('own', { ...state, defaults: { a: { b: 0, gone: 0 } } })
  current.loop.registerState('own', { ...state, defaults: { a: { b: 0, gone: 0, c: 1 } } })
  current.history.load(old.history.save())
  expect(loaded).toEqual([{ a: { b: 5, c: 1 } }])
})

test('a save of format 1, which lists no deleted keys, is filled at the top level only', () => {
  const save = readFile('save', gameWith({ bag: {} }).history.save())
  delete save.deleted
  const bytes = writeFile('save', save)
  bytes[12] = 1
  const { history, game } = gameWith({ bag: { potion: 3 }, lives: 3 })
  history.load(bytes)
  expect(game).toStrictEqual({ bag: {}, lives: 3 })
})

test.each([[null], [[]], [{ a: 'b' }], [{ a: ['b'] }], [{ a: [[1]] }], [{ a: Array(1) }]])(
  'a save whose deleted keys are %j is refused',
  (deleted) => {
    const { history } = gameWith({})
    const bytes = writeFile('save', { ...readFile('save', history.save()), deleted })
    expect(() => history.load(bytes)).toThrow('its deleted keys are not paths')
  },
)
