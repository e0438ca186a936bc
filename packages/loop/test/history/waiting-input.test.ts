import { createInput } from '@tickwise/loop'
import { describe, expect, test } from 'vitest'
import { createRoom } from '../rollback/room.js'
import { setup } from './game.js'

/** A paused game, five ticks in, with a snapshot, a save and a replay of its past. */
function paused() {
  const { loop, history } = setup()
  const input = createInput(loop, { actions: { jump: 'button', run: 'axis' }, players: 2 })
  const [snapshot, save, recording] = [history.snapshot(), history.save(), history.record()]
  loop.step(5)
  recording.stop()
  loop.pause()

  /** Gives each player a command and a tap of jump, and leaves run held. */
  function give(command = 'drink') {
    for (const player of [0, 1]) {
      input.send(command, player)
      for (const down of [true, false]) input.set('jump', down, player)
      input.set('run', 1, player)
    }
  }
  function nextTick() {
    loop.step()
    return [0, 1].map((player) => [
      input.commands(player),
      input.pressed('jump', player),
      input.value('run', player),
    ])
  }
  return { loop, history, input, snapshot, save, replay: recording.save(), give, nextTick }
}

const forBoth = (...seen) => [seen, seen]

describe('commands and taps that wait for a tick', () => {
  test.each([
    ['a load', ({ history, save }) => history.load(save)],
    ['a load of the present', ({ history }) => history.load(history.save())],
    ['a restore', ({ history, snapshot }) => history.restore(snapshot)],
    ['the start of a replay', ({ history, replay }) => history.play(replay).close()],
    [
      'a load under a source of input',
      ({ history, input, save }) => {
        input.useSource((player) => input.sample(player))
        history.load(save)
      },
    ],
  ])('are dropped by %s, and what is held stays held', (_, jump) => {
    const game = paused()
    game.give()
    jump(game)
    expect(game.nextTick()).toEqual(forBoth([], false, 1))
    game.give('eat')
    expect(game.nextTick()).toEqual(forBoth(['eat'], true, 1))
  })

  test('are dropped by a seek', () => {
    const { history, replay, give, nextTick } = paused()
    const playback = history.play(replay)
    playback.seek(3)
    give()
    playback.seek(0)
    playback.close()
    expect(nextTick()).toEqual(forBoth([], false, 1))
  })

  test('are dropped by a load, however many there are', () => {
    const { history, input, save, nextTick } = paused()
    for (let i = 0; i < 3000; i++) input.set('jump', i % 2 === 0)
    history.load(save)
    expect(nextTick()).toEqual(forBoth([], false, 0))
  })

  test.each([
    ['a restore of a snapshot taken since', ({ history }) => history.restore(history.snapshot())],
    ['the start of a recording', ({ history }) => history.record()],
    ['the sync test', ({ history }) => history.syncTest()],
    ['a look at the past', ({ history, snapshot }) => [history.hash(snapshot), history.diff(snapshot)]],
    [
      'a load that is refused',
      ({ loop, history }) => {
        const idle = () => 0
        loop.registerState('picky', {
          snapshot: idle,
          restore: idle,
          save: idle,
          load: () => JSON.parse('{'),
        })
        expect(() => history.load(history.save())).toThrow('"picky" refused')
      },
    ],
    [
      "a game's own rollback",
      ({ history, input, snapshot }) => {
        input.useSource((player) => input.sample(player))
        history.restore(snapshot)
      },
    ],
  ])('outlast %s', (_, watch) => {
    const game = paused()
    game.give()
    watch(game)
    expect(game.nextTick()).toEqual(forBoth(['drink'], true, 1))
  })

  test('are split by a restore into those from before its snapshot and those from after', () => {
    const { history, give, nextTick } = paused()
    give('before')
    const snapshot = history.snapshot()
    give('after')
    history.restore(snapshot)
    expect(nextTick()).toEqual(forBoth(['before'], true, 1))
  })

  test('outlast the load by which a player joins', () => {
    const room = createRoom({ latency: 30 })
    room.join().input.send({ coins: 5 })
    room.run(120)
    const { loop, Runner } = room.truth
    expect(loop.query([Runner]).map((eid) => Runner.coins[eid])).toEqual([5])
  })
})
