import { createRandom, registerResource } from '@tickwise/loop'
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

test('a Buffer is restored, comes back as a Buffer, and hashes as the Uint8Array that a browser has', () => {
  const [{ loop, history }, browser] = [setup(), setup()]
  const game = registerResource(loop, 'game', { name: Buffer.from('abc') })
  registerResource(browser.loop, 'game', { name: Uint8Array.of(97, 98, 99) })
  const [snapshot, save] = [history.snapshot(), history.save()]
  for (const goBack of [
    () => history.restore(snapshot),
    () => history.restore(snapshot),
    () => history.load(save),
  ]) {
    game.name[0] = 120
    goBack()
    expect(game.name.toString()).toBe('abc')
  }
  expect(history.hash()).toBe(browser.history.hash())
})

test('views on one buffer are accepted side by side, and refused by both paths where they overlap', () => {
  const { loop, history } = setup()
  const buffer = new SharedArrayBuffer(16)
  const game = registerResource(loop, 'game', {
    a: new Uint8Array(buffer, 0, 8),
    b: [new Float32Array(buffer, 8)],
  })
  const snapshot = history.snapshot()
  game.a[7] = game.b[0][0] = 1
  game.c = new Uint8Array(buffer, 15)
  expect(() => history.snapshot()).toThrow('"b.0" and "c" in resource "game" are views on the same bytes')
  history.restore(snapshot)
  expect(game).toEqual({ a: new Uint8Array(8), b: [new Float32Array(2)] })
})

test('a resource that a restore could not write to is refused, and frozen parts of one are replaced', () => {
  const { loop, history } = setup()
  for (const lock of [Object.freeze, Object.preventExtensions]) {
    expect(() => registerResource(loop, 'locked', lock({ score: 0 }))).toThrow(
      'a restore could not write to it',
    )
  }
  const game = registerResource(loop, 'game', Object.seal({ rules: Object.freeze({ lives: 3 }) }))
  const snapshot = history.snapshot()
  game.rules = Object.freeze({ lives: 1 })
  history.restore(snapshot)
  expect(game).toEqual({ rules: { lives: 3 } })
})

test('snapshots that share a large array stay right through any edits, swaps, restores and reuse', () => {
  const { loop, history } = setup()
  const random = createRandom(setup().loop)
  // One is not aligned, and neither is a whole number of words.
  const game = registerResource(loop, 'game', {
    a: new Uint8Array(5003),
    b: new Uint8Array(5004).subarray(1),
  })
  const contents = () => [game.a.join(), game.b.join()]
  const kept = []
  for (let round = 0; round < 400; round++) {
    const slot = random.int(0, 3)
    const edit = random.int(0, 5)
    if (edit === 0) game[random.pick(['a', 'b'])][random.pick([0, 15, 2500, 4991, 5002])] ^= 1
    else if (edit === 1) [game.a, game.b] = [game.b, game.a]
    else if (edit === 2 && kept[slot]) {
      history.restore(kept[slot].snapshot)
      expect(contents()).toEqual(kept[slot].contents)
    } else
      kept[slot] = {
        snapshot: history.snapshot(edit > 3 ? kept[slot]?.snapshot : undefined),
        contents: contents(),
      }
  }
})

test('snapshots of an unchanged array hold it once', () => {
  const { loop, history } = setup()
  registerResource(loop, 'map', { tiles: new Uint16Array(1_000_000).fill(3) })
  const before = process.memoryUsage().arrayBuffers
  const snapshots = Array.from({ length: 20 }, () => history.snapshot())
  expect((process.memoryUsage().arrayBuffers - before) / snapshots.length).toBeLessThan(200_000)
})
