import { createChannel, createFrameCodec, createInput, registerResource } from '@tickwise/loop'
import { playEffects } from '@tickwise/loop/rollback'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { setup } from '../history/game.js'
import { createRoom } from '../rollback/room.js'
import { containersIn, NOT_PLAIN, nested, plainValue, put, spell } from './values.js'

/** Each command goes through a channel, where it waits for a tick, and on into a resource. */
function createGame(initial = {}) {
  const { loop, history } = setup({}, { capacity: 16 })
  const input = createInput(loop)
  const game = registerResource(loop, 'game', initial)
  const mail = createChannel(loop, 'mail')
  const inbox = mail.tickReader('keep')
  loop.addSystem('fixed', () => {
    for (const event of inbox.read()) game.kept = event[0]
    for (const command of input.commands()) mail.send(command)
  })
  return { loop, history, input, game, mail, inbox }
}

/** Overwrites all that can be overwritten in a value. */
function vandalise(value) {
  for (const { owner } of containersIn(value)) {
    for (const key of Object.keys(owner)) {
      const item = owner[key]
      if (ArrayBuffer.isView(item)) new Uint8Array(item.buffer, item.byteOffset, item.byteLength).fill(77)
      put(owner, key, 'junk')
    }
  }
}

const check = (property, numRuns) => fc.assert(property, { seed: 1, numRuns })

test('any plain data in a resource comes back from a snapshot, a reused one, a save and a replay', () => {
  const property = fc.property(plainValue, plainValue, (earlier, value) => {
    const { history, game } = createGame({ value: earlier })
    const reused = history.snapshot()
    game.value = value
    const [expected, hash] = [spell(game), history.hash()]
    const snapshots = [history.snapshot(), history.snapshot(reused)]
    const [save, replay] = [history.save(), history.record().save()]
    expect(spell(game)).toBe(expected)

    for (const snapshot of [...snapshots, ...snapshots]) {
      vandalise(game)
      expect(history.hash(snapshot)).toBe(hash)
      history.restore(snapshot)
      expect(spell(game)).toBe(expected)
    }
    for (const open of [(other) => other.load(save), (other) => other.play(replay)]) {
      const other = createGame({ value: null })
      open(other.history)
      expect([spell(other.game), other.history.hash(), other.history.diff(save)]).toEqual([
        expected,
        hash,
        [],
      ])
    }
  })
  check(property, 200)
  expect(Object.keys(Object.prototype)).toEqual([])
})

test('any plain data survives as a command and as an unread event, whatever the game then does to it', () => {
  const property = fc.property(plainValue, (value) => {
    const expected = spell(value)
    const { loop, history, input, game } = createGame()
    const codec = createFrameCodec(input)
    expect(spell(codec.decode(codec.encode(input.createFrame({}, [[value]]))).commands[0][0])).toBe(expected)

    const recording = history.record()
    const command = [value]
    input.send(command)
    vandalise(command)
    loop.addSystem('fixed', () => vandalise(input.commands()))
    loop.step()
    const [snapshot, save] = [history.snapshot(), history.save()]
    loop.step()
    const replay = recording.save()
    recording.stop()
    for (const goBack of [
      () => history.restore(snapshot),
      () => history.restore(snapshot),
      () => history.load(save),
    ]) {
      expect(spell(game.kept)).toBe(expected)
      vandalise(game)
      goBack()
      loop.step()
    }
    expect(spell(game.kept)).toBe(expected)

    const other = createGame()
    expect([other.history.play(replay).verify().ok, spell(other.game.kept)]).toEqual([true, expected])
  })
  check(property, 150)
})

test('any plain data reaches the referee and the other player as it was sent', () => {
  const room = createRoom({ latency: 20, loss: 0.1 })
  const [a, b] = [room.join(), room.join()]
  room.run(60)
  const seen = [room.truth, b].map(({ loop, input }) => {
    const byNumber = []
    loop.addSystem('fixed', () => {
      for (const { n, value } of input.commands(a.session.player)) byNumber[n] = spell(value)
    })
    return byNumber
  })
  const values = [nested(63), ...fc.sample(plainValue, { seed: 1, numRuns: 100 })]
  for (const [n, value] of values.entries()) a.input.send({ n, value })
  room.run(200)
  expect([...seen, room.leaves]).toEqual([values.map(spell), values.map(spell), []])
})

test('any plain data can be played as an effect, once', () => {
  const { loop, history, mail } = createGame()
  const values = fc.sample(plainValue, { seed: 2, numRuns: 200 })
  const played = []
  playEffects(loop, mail, { play: ([value]) => played.push(spell(value)) })
  loop.addSystem('fixed', () => {
    for (const value of values) mail.send([value])
  })
  const start = history.snapshot()
  for (let round = 0; round < 2; round++) {
    history.restore(start)
    loop.step()
    loop.frame(0)
  }
  expect(played).toEqual(values.map(spell))
})

/** A `Buffer` is a `Uint8Array` to a browser, so the two count as the same. */
function asInBrowser(value) {
  for (const { owner } of containersIn(value)) {
    for (const key of Object.keys(owner))
      if (Buffer.isBuffer(owner[key])) put(owner, key, Uint8Array.from(owner[key]))
  }
  return spell(value)
}

const EDITS = [
  (owner, key, value) => put(owner, key, value),
  (owner, key) => delete owner[key],
  (owner, key) => put(owner, key, undefined),
  // To the end of the keys.
  (owner, key) => {
    const value = owner[key]
    delete owner[key]
    put(owner, key, value)
  },
  (owner) => (Array.isArray(owner) ? owner.length++ : put(owner, 'new', undefined)),
  (owner, key) => ArrayBuffer.isView(owner[key]) && owner[key].reverse(),
]

test('the hash changes and the diff has a line exactly when an edit has changed something', () => {
  let changes = 0
  const edit = fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat(), plainValue)
  const property = fc.property(plainValue, edit, (value, [change, which, where, other]) => {
    const { history, game } = createGame({ value, last: 0 })
    const [snapshot, hash, before] = [history.snapshot(), history.hash(), asInBrowser(game)]
    const containers = containersIn(game)
    const { owner } = containers[which % containers.length]
    const keys = Object.keys(owner)
    change(owner, keys[where % keys.length] ?? '0', other)
    const seen = [history.hash() !== hash, history.diff(snapshot).length > 0]
    const hasChanged = asInBrowser(game) !== before
    expect(seen).toEqual([hasChanged, hasChanged])
    if (hasChanged) changes++
  })
  check(property, 400)
  expect(changes).toBeGreaterThan(200)
})

test.each([
  [{ a: 1, b: 2 }, { b: 2, a: 1 }, ': the key "a" before "b", and after it'],
  [{ a: undefined }, {}, '.a: undefined and nothing'],
  [{ a: undefined }, { a: null }, '.a: nothing and null'],
  [{ ['__proto__']: 1 }, {}, '.__proto__: 1 and nothing'],
  [{}, Object.create(null), ': an object and an object with no prototype'],
  [0, -0, ': 0 and -0'],
  [Array(1), [undefined], '.0: nothing and undefined'],
  [Array(1), Array(2), ': a list of 1 and a list of 2'],
  [[1], Uint8Array.of(1), ': Array and Uint8Array'],
  [Int8Array.of(1), Uint8Array.of(1), ': Int8Array and Uint8Array'],
  [Float32Array.of(NaN, 0), Float32Array.of(NaN, -0), '.1: 0 and -0'],
  [
    BigInt64Array.of(2n ** 60n),
    BigInt64Array.of(2n ** 60n + 1n),
    '.0: "1152921504606846976" and "1152921504606846977"',
  ],
])('%o and %o differ in the hash and in the diff', (first, second, words) => {
  const [a, b] = [first, second].map((value) => createGame({ value }).history)
  expect(a.hash()).not.toBe(b.hash())
  expect(b.diff(a.save()).map(({ message }) => message)).toEqual([`resource:game.value${words}`])
})

test('the bits of a NaN count in neither, and a save keeps them', () => {
  const games = [0x7fc00000, 0xffa00001].map((bits) =>
    createGame({ value: new Float32Array(new Uint32Array(50).fill(bits).buffer) }),
  )
  const [a, b] = games.map(({ history }) => history)
  expect([a.hash(), a.diff(b.save())]).toEqual([b.hash(), []])
  a.load(b.save())
  expect([...new Uint32Array(games[0].game.value.buffer)]).toEqual(Array(50).fill(0xffa00001))
})

test('what is not plain data is refused by its path, wherever it lies, and a restore mends the game', () => {
  const property = fc.property(plainValue, fc.nat(), fc.constantFrom(...NOT_PLAIN), (value, which, odd) => {
    const [, make, rest, cause] = odd
    const { history, game } = createGame({ value })
    const [snapshot, before] = [history.snapshot(), spell(game)]
    const containers = containersIn(game)
    const { owner, path } = containers[which % containers.length]
    const key = Array.isArray(owner) ? owner.length : 'odd'
    owner[key] = make()
    const keys = Object.keys(owner)
    for (const action of ['snapshot', 'hash', 'save']) {
      expect(() => history[action]()).toThrow(
        `"${[...path, key].join('.')}${rest}" in resource "game" must be plain data, not ${cause}`,
      )
    }
    expect(Object.keys(owner)).toEqual(keys)
    history.restore(snapshot)
    expect(spell(game)).toBe(before)
  })
  check(property, 200)
})
