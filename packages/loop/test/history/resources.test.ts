import { registerResource } from '@tickwise/loop'
import { expect, test } from 'vitest'
import { setup } from './game.js'

const create = () => ({ score: 1, bag: { a: 1, b: 2 }, path: [{ x: 1 }, { x: 2 }], fog: Uint8Array.of(1, 2) })

test.each([
  ['snapshot', 'restore'],
  ['save', 'load'],
])('a resource comes back from a %s, with its keys in order, again and again', (take, putBack) => {
  const { loop, history } = setup()
  const game = registerResource(loop, 'game', create())
  const copy = history[take]()
  for (let round = 0; round < 2; round++) {
    delete game.bag.a
    Object.assign(game.bag, { c: 3, a: 4 })
    game.path[0].x = 7
    game.path[1] = game.path[0]
    game.fog[1] = game.score = game.extra = 9
    history[putBack](copy)
    expect(game).toEqual(create())
    expect(Object.keys(game.bag)).toEqual(['a', 'b'])
  }
})

test('a reused snapshot holds nothing of its last use', () => {
  const { loop, history } = setup()
  const game = registerResource(loop, 'game', create())
  const snapshot = history.snapshot()
  const changed = { score: [1], bag: { b: null }, path: [3], fog: Uint8Array.of(5) }
  Object.assign(game, structuredClone(changed))
  history.restore(history.snapshot(snapshot))
  expect(game).toEqual(changed)
})

test('a field that a save lacks takes the value that it was registered with', () => {
  const [old, current] = [setup(), setup()]
  registerResource(old.loop, 'game', { score: 5 })
  const game = registerResource(current.loop, 'game', { score: 0, lives: 3 })
  game.lives = 1
  current.history.load(old.history.save())
  expect(game).toEqual({ score: 5, lives: 3 })
})

test('what is not plain data is refused by name', () => {
  const { loop } = setup()
  expect(() => registerResource(loop, 'a', { seen: new Set() })).toThrow(
    '"seen" in resource "a" must be plain data',
  )
  expect(() => registerResource(loop, 'b', [])).toThrow('must be a plain object')
  const ring = {}
  ring.next = ring
  expect(() => registerResource(loop, 'c', ring)).toThrow('holds a cycle at "next"')
})
