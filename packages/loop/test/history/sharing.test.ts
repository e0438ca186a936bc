import { registerResource } from '@tickwise/loop'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { readFile, writeFile } from '../../src/history/file/container.js'
import { setup } from './game.js'

function createGame(options = {}) {
  const game = setup(options)
  const { world, loop } = game
  const hero = registerResource(loop, 'hero', { items: [{ ammo: 3 }, { ammo: 3 }], held: null })
  const shop = registerResource(loop, 'shop', { offer: null })
  const Own = loop.registerComponent('Own', { item: [] })
  const Bag = loop.defineComponent('Bag', { items: 'data', held: 'data' })
  for (let i = 0; i < 2; i++) addEntity(world, Own, Bag)
  return { ...game, hero, shop, Own, Bag }
}

/** Each takes a copy of a game, and returns a function that gives a game which has gone back to it. */
const WAYS = {
  'a restore':
    (game, snapshot = game.history.snapshot()) =>
    () => {
      game.history.restore(snapshot)
      return game
    },
  'a load':
    (game, save = game.history.save()) =>
    () => {
      const other = createGame()
      other.history.load(save)
      return other
    },
  'the save of a snapshot':
    (game, snapshot = game.history.snapshot()) =>
    () => {
      game.history.load(game.history.save(snapshot))
      return game
    },
}

describe.each(Object.entries(WAYS))('after %s', (_, keep) => {
  test('an object that was in two places of a resource is one, and equal ones are two', () => {
    const game = createGame()
    game.hero.held = game.hero.items[0]
    const goBack = keep(game)
    game.hero.held = game.hero.items[1]
    for (let round = 0; round < 2; round++) {
      const { hero } = goBack()
      hero.held.ammo--
      expect(hero.items).toEqual([{ ammo: 2 }, { ammo: 3 }])
    }
  })

  test('so is one that resources and rows shared, a typed array, and a resource itself', () => {
    const game = createGame()
    game.Own.item[1] = game.shop.offer = game.hero.items[1]
    game.Own.item[2] = { owner: game.shop, fog: new Uint8Array(4) }
    game.hero.held = game.Own.item[2].fog
    const { hero, shop, Own } = keep(game)()
    expect(shop.offer).toBe(hero.items[1])
    expect(Own.item[1]).toBe(hero.items[1])
    expect(Own.item[2].owner).toBe(shop)
    expect(Own.item[2].fog).toBe(hero.held)
  })

  test('so is one that data fields shared, among themselves or with a resource', () => {
    const game = createGame()
    game.Bag.items[1] = [{ kind: 'key' }, { kind: 'key' }, { kind: 'map' }]
    game.Bag.held[2] = game.Bag.items[1][1]
    game.hero.held = game.Bag.items[1][2]
    const { Bag, hero } = keep(game)()
    expect([Bag.held[2], hero.held].map((item) => Bag.items[1].indexOf(item))).toEqual([1, 2])
  })
})

test('a constant that is put in twice hashes alike, with or without a restore in between', () => {
  const ARROW = { ammo: 1 }
  const hashes = [false, true].map((restores) => {
    const { hero, history } = createGame()
    hero.items.push(ARROW)
    if (restores) history.restore(history.snapshot())
    hero.items.push(ARROW)
    return history.hash()
  })
  expect(hashes[0]).toBe(hashes[1])
})

test('places that migrate has made differ, or taken away, stay as it left them', () => {
  const old = createGame()
  old.hero.held = old.hero.items[0]
  old.shop.offer = old.hero.items[1]
  const { history, hero, shop } = createGame({
    version: 1,
    migrate({ states }) {
      states['resource:hero'].held.ammo = 9
      states['resource:hero'].items.pop()
    },
  })
  history.load(old.history.save())
  expect([hero, shop]).toEqual([{ items: [{ ammo: 3 }], held: { ammo: 9 } }, { offer: { ammo: 3 } }])
})

test('the places in a file can make no cycle, and reach no prototype', () => {
  const { history } = createGame()
  const hash = history.hash()
  const at = (...keys) => ['resource:hero', ...keys]
  const shared = [
    [at(), at('items')],
    [at('items'), at('items', 0)],
    [at('items', 1), at('__proto__')],
    [[], ['none']],
  ]
  history.load(writeFile('save', { ...readFile('save', history.save()), shared }))
  expect(history.hash()).toBe(hash)
})
