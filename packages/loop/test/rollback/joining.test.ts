import { createSession } from '@tickwise/loop/rollback'
import { addEntity } from 'bitecs'
import { expect, test, vi } from 'vitest'
import { writeValue } from '../../src/encoding/writer.js'
import { CHUNK_SIZE, writePacket } from '../../src/rollback/wire/packets.js'
import { withOddValue } from '../history/fuzz.js'
import { createGame } from './game.js'
import { createRoom, restless, seeded } from './room.js'

test('a late player gets the rows of the dead too, and nobody else loads anything', () => {
  const load = vi.fn()
  function makeGame(options) {
    const game = createGame(options)
    game.loop.registerState('spy', { snapshot() {}, restore() {}, save: () => 0, load })
    // Id 0 is no entity's, and so only a save that has stale rows brings this sum along.
    game.loop.addSystem('fixed', () => (game.Runner.coins[1] = ++game.Runner.coins[0]))
    return game
  }
  const room = createRoom({ latency: 30, makeGame })
  room.truth.loop.onRestore(expect.unreachable)
  const first = room.join({ script: restless(1, 2000) })
  room.run(200)
  const second = room.join({ script: restless(2, 2000) })
  room.run(200)
  expect([load.mock.calls.length, room.leaves, second.session.status]).toEqual([2, [], 'playing'])
  expect([room.disagreements(first), room.disagreements(second)]).toEqual([[], []])
})

test('a late player gets text, data, lists and what they share, and wrong guesses leave no trace in them', () => {
  function makeGame(options) {
    const game = createGame(options)
    const { world, loop, input } = game
    const Log = loop.defineComponent('Log', { last: 'text', shots: 'data' }, { shots: [] })
    const Tally = loop.registerComponent('Tally', [], { byPlayer: [{ shots: 0 }, { shots: 0 }] })
    const eid = addEntity(world, Log, Tally)
    Tally[eid].first = Tally[eid].byPlayer[0]
    loop.addSystem('fixed', (_, { tick }) => {
      Tally[eid].first.shots += 0.001
      for (const player of [0, 1]) {
        if (!input.pressed('fire', player)) continue
        Log.last[eid] = `\ud800 ${player}`
        Log.shots[eid] = [...Log.shots[eid], { player, tick }]
        Tally[eid].byPlayer[player].shots++
      }
    })
    return { ...game, shotsLogged: () => Log.shots[eid] }
  }
  const room = createRoom({ latency: 60, makeGame })
  const first = room.join({ script: restless(1, 2000) })
  room.run(150)
  const early = room.truth.shotsLogged()
  const second = room.join({ script: restless(2, 2000) })
  room.run(150)
  expect(early.length).toBeGreaterThan(0)
  expect(second.shotsLogged().slice(0, early.length)).toEqual(early)
  expect([room.leaves, room.disagreements(first), room.disagreements(second)]).toEqual([[], [], []])
})

test('the replay of a desync has what the server did to the game while the room was empty', () => {
  const room = createRoom()
  const first = room.join()
  room.run(30)
  first.session.close()
  room.run(10)
  room.truth.Runner.x[1] = 500
  const second = room.join()
  second.loop.addSystem('fixed', (_, { tick }) => tick === 70 && second.Runner.x[1]++)
  room.runUntil(() => second.desyncs.length > 0)
  expect(createGame().history.play(second.desyncs[0].replay).verify().ok).toBe(true)
})

test('a welcome with an odd value in it is taken, or ends the session with a cause and changes nothing', () => {
  const room = createRoom()
  room.join({ script: restless(1, 2000) })
  room.run(200)
  const good = { player: 1, maxPrediction: 24, save: room.truth.history.save() }
  const random = seeded(1)
  const { loop, history } = createGame({ onWarning() {} })
  let taken = 0
  for (let round = 0; round < 300; round++) {
    const odd = {
      [random.pick(Object.keys(good))]: random.pick([undefined, -1, 1e9, 'x', [], new Uint8Array(2)]),
    }
    const welcome = { ...good, ...(round % 5 ? { save: withOddValue('save', good.save, random) } : odd) }
    const bytes = writeValue('a welcome', welcome)
    const count = Math.ceil(bytes.length / CHUNK_SIZE)
    function onReceive(receive) {
      for (let index = 0; index < count; index++) {
        const part = bytes.subarray(index * CHUNK_SIZE, (index + 1) * CHUNK_SIZE)
        receive(writePacket({ type: 'chunk', transfer: 0, count, index, bytes: part }))
      }
    }

    const before = history.hash()
    const session = createSession(history, { send() {}, onReceive })
    loop.frame(round)
    if (session.status === 'closed') {
      expect(session.reason).toMatch(
        /^the referee sent what cannot be used \((this|state|the player|maxPred|a file)/,
      )
      expect(history.hash()).toBe(before)
    } else taken++
    session.close()
  }
  expect([taken > 20, taken < 250]).toEqual([true, true])
})
