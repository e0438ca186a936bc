import { createChannel, createInput, registerResource } from '@tickwise/loop'
import { describe, expect, test } from 'vitest'
import { setup } from '../history/game.js'
import { NOT_PLAIN, nested } from './values.js'

const stateWith = (value) => ({ snapshot() {}, restore() {}, load() {}, save: () => value })

function ring() {
  const node = { next: {} }
  node.next.next = node
  return node
}

/** Few objects, of which a copy would have 2⁴⁰. */
function doubling() {
  let value = [1]
  for (let i = 0; i < 40; i++) value = [value, value]
  return value
}

describe.each([
  ['resource "game"', ({ loop }, value) => registerResource(loop, 'game', value)],
  ['a command', ({ loop }, value) => createInput(loop).send(value)],
  ['a command', ({ loop }, value) => createInput(loop).createFrame({}, [value])],
  ['an event of "hits"', ({ loop }, value) => createChannel(loop, 'hits').send(value)],
  ...['save', 'hash'].map((action) => [
    'state "own"',
    ({ loop, history }, value) => {
      loop.registerState('own', stateWith(value))
      history[action]()
    },
  ]),
])('%s, way %#,', (subject, give) => {
  test('is refused by path if it holds what is not plain data', () => {
    for (const [, make, rest, cause] of NOT_PLAIN) {
      expect(() => give(setup(), { bag: [0, make()] })).toThrow(
        `"bag.1${rest}" in ${subject} must be plain data, not ${cause}`,
      )
    }
  })

  test.each([
    ['a cycle', ring, `${subject} holds a cycle at "bag.next.next"`],
    ['lists 90 deep', () => nested(90), /is over (64|72) deep at "bag\.0\.0/],
    ['a vast sparse array', () => Array(2 ** 32 - 1), `"bag" in ${subject} takes it past the limit`],
    ['an object in very many places', doubling, `in ${subject} takes it past the limit`],
  ])('is refused if it holds %s', (_, make, message) => {
    expect(() => give(setup(), { bag: make() })).toThrow(message)
  })
})

test('the deepest command, event and resource can be recorded and played, and one level more is refused', () => {
  function createGame() {
    const { loop, history } = setup()
    const input = createInput(loop)
    const game = registerResource(loop, 'game', { deep: null })
    const channel = createChannel(loop, 'deep')
    const reader = channel.tickReader('late')
    loop.addSystem('fixed', () => {
      for (const command of input.commands()) {
        game.deep = command[0]
        channel.send(command)
      }
    })
    return { loop, history, input, game, channel, reader }
  }
  const { loop, history, input, game, channel } = createGame()
  const recording = history.record({ keyframeEvery: 1 })
  expect(() => input.send(nested(65))).toThrow('a command is over 64 deep')
  expect(() => channel.send(nested(65))).toThrow('an event of "deep" is over 64 deep')
  input.send(nested(64))
  loop.step(2)

  const [played, loaded] = [createGame(), createGame()]
  expect(played.history.play(recording.save()).verify().ok).toBe(true)
  loaded.history.load(history.save())
  for (const other of [played, loaded])
    expect([other.game.deep, other.reader.read()]).toEqual([nested(63), [nested(64)]])
  game.deep = nested(64)
  expect(() => history.snapshot()).toThrow('resource "game" is over 64 deep')
})

test('a source that gives a command which is not plain data is refused before any system sees it', () => {
  const { loop } = setup()
  const input = createInput(loop)
  input.useSource(() => ({ ...input.createFrame(), commands: [{ at: new Date() }] }))
  loop.addSystem('fixed', expect.unreachable)
  expect(() => loop.step()).toThrow('"at" in a command must be plain data')
})

test('what migrate puts in a save is checked too, and the game stays as it was', () => {
  const old = setup()
  registerResource(old.loop, 'game', { seen: [1] })
  const migrate = ({ states }) => {
    states['resource:game'].seen = new Set([1])
  }
  const { loop, history } = setup({ version: 1, migrate })
  const game = registerResource(loop, 'game', { seen: [2] })
  expect(() => history.load(old.history.save())).toThrow(
    /"seen" in .* must be plain data, not an instance of Set/,
  )
  expect(game).toEqual({ seen: [2] })
})

describe('the key __proto__', () => {
  const name = '__proto__'

  test('is data in a dictionary with no prototype, also through migrate', () => {
    const old = setup()
    registerResource(old.loop, 'game', { players: Object.create(null) }).players[name] = { isAdmin: true }
    const migrate = ({ states }) => {
      states['resource:game'].players[name].level = 2
    }
    const { loop, history } = setup({ version: 1, migrate })
    const game = registerResource(loop, 'game', { players: Object.create(null) })
    history.load(old.history.save())
    history.restore(history.snapshot(history.snapshot()))
    expect(Object.entries(game.players)).toEqual([[name, { isAdmin: true, level: 2 }]])
    expect([{}.isAdmin, {}.level]).toEqual([undefined, undefined])
  })

  test('is refused once assigning to it has changed the prototype of a resource, which a restore puts back', () => {
    const { loop, history } = setup()
    const players = registerResource(loop, 'players', {})
    const snapshot = history.snapshot()
    players[name] = { isAdmin: true }
    expect(() => history.snapshot()).toThrow(/resource "players" must be plain data.*__proto__/)
    history.restore(snapshot)
    expect([players.isAdmin, {}.isAdmin]).toEqual([undefined, undefined])
  })
})
