import { createSession } from '@tickwise/loop/rollback'
import { expect, test, vi } from 'vitest'
import { createGame } from './game.js'
import { createRoom, restless, seeded } from './room.js'

const boom = () => {
  throw new Error('boom')
}

/** Has a method keep what it throws, and carry on as a game's own handler would. */
function catchErrors(object, method, then = () => {}) {
  const errors = []
  const original = object[method]
  object[method] = (...values) => {
    try {
      original(...values)
    } catch (error) {
      errors.push(error.message.split(': ').at(-1))
      then()
    }
  }
  return errors
}

test.each(['onConfirm', 'before', 'after', 'onRestore', 'afterTick', 'snapshot', 'restore', 'save'])(
  'a player whose %s throws now and then confirms every tick, and stays in step',
  (where) => {
    const random = seeded(1)
    const traps = {}
    const spring = (name, game) => game === traps.game && name === where && random.chance(0.1) && boom()
    function makeGame(options) {
      const game = createGame(options)
      let count = 0
      game.loop.addSystem('fixed', () => count++)
      game.loop.registerState('count', {
        snapshot: () => spring('snapshot', game) || count,
        restore(snapshot) {
          spring('restore', game)
          count = snapshot
        },
        save: () => spring('save', game) || count,
        load: (data) => (count = data),
      })
      return game
    }
    const room = createRoom({ latency: 60, makeGame })
    const game = makeGame({ players: 2 })
    const confirmed = []
    function onConfirm(tick, hash) {
      confirmed.push([tick, hash])
      spring('onConfirm', game)
    }
    const player = room.join({ game, script: restless(1, 2000), onConfirm })
    room.join({ script: restless(2, 2000) })
    const [before, after] = ['before', 'after'].map((name) => vi.fn(() => spring(name, game)))
    player.session.onRollback(before, after)
    game.loop.onRestore(() => spring('onRestore', game))
    game.history.afterTick(() => spring('afterTick', game))
    const errors = catchErrors(game.loop, 'frame', () => game.loop.step(0))
    room.runUntil(() => player.session.status === 'playing')
    traps.game = game
    room.run(900)

    expect([new Set(errors), room.leaves, player.session.status]).toEqual([new Set(['boom']), [], 'playing'])
    expect(confirmed.length).toBeGreaterThan(600)
    expect(confirmed).toEqual(
      confirmed.map((_, i) => [confirmed[0][0] + i, room.hashes[confirmed[0][0] + i]]),
    )
    expect(after).toHaveBeenCalledTimes(before.mock.calls.length)
  },
)

test('a player whose onRestore throws as the state comes gets the error, and joins', () => {
  const room = createRoom()
  const player = room.join()
  const stop = player.loop.onRestore(() => [stop(), boom()])
  const errors = catchErrors(player.loop, 'frame', player.loop.resume)
  room.run(60)
  expect([errors, player.session.status, room.disagreements(player)]).toEqual([['boom'], 'playing', []])
})

test('a session ends though the transport and onDesync throw, and frees its loop if it cannot start', () => {
  const room = createRoom({ options: { maxHeals: 0 } })
  const onClose = vi.fn()
  const player = room.join({ onDesync: boom, onClose })
  player.near.close = boom
  player.loop.addSystem('fixed', (_, { tick }) => tick === 30 && player.Runner.x[1]++)
  catchErrors(player.loop, 'frame')
  room.runUntil(() => player.session.status === 'closed')
  expect(onClose).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('differ at tick 30'))
  expect(() => createSession(player.history, { send() {}, onReceive: boom })).toThrow('boom')
  expect(createSession(player.history, room.connect().near).status).toBe('joining')
})

test('a referee whose systems throw half way, and whose afterTick throws, stays the true game', () => {
  const room = createRoom({ latency: 20 })
  const random = seeded(1)
  const { loop, history, Runner } = room.truth
  loop.addSystem('fixed', () => random.chance(0.05) && [Runner.x[1]++, boom()])
  history.afterTick(() => random.chance(0.05) && boom())
  const errors = catchErrors(room.referee, 'update')
  const players = [1, 2].map((seed) => room.join({ script: restless(seed, 2000) }))
  room.run(400)
  expect([errors.length > 10, room.errors.length > 10, loop.tick > 380, room.leaves]).toEqual([
    true,
    true,
    true,
    [],
  ])
  expect(players.map((player) => room.disagreements(player))).toEqual([[], []])
})

test('a referee that closes tells everyone, though transports and onLeave throw', () => {
  const onLeave = vi.fn(boom)
  const room = createRoom({ options: { onLeave } })
  const players = [room.join(), room.join()]
  room.run(30)
  for (const { far } of players) far.close = boom
  expect(() => room.referee.close('the end')).toThrow('boom')
  room.run(3)
  expect([onLeave.mock.calls.length, ...players.map(({ session }) => session.reason)]).toEqual([
    2,
    'the end',
    'the end',
  ])
})

test('a seat stays free if its transport throws, and changes hands though onLeave does', () => {
  const room = createRoom({ options: { onLeave: boom } })
  expect(() => room.referee.accept({ send() {}, onReceive: boom })).toThrow('boom')
  expect(room.referee.seated).toEqual([])
  room.join()
  expect(() => room.referee.accept(room.connect().far, 0)).toThrow('boom')
  expect(room.referee.seated).toEqual([0])
})

test('a player is told why if the game cannot be saved for it, and the others play on', () => {
  let check = () => {}
  function makeGame(options) {
    const game = createGame(options)
    game.loop.registerState('fussy', {
      snapshot() {},
      restore() {},
      save: () => 0,
      load() {},
      check: () => check(),
    })
    return game
  }
  const room = createRoom({ makeGame })
  const errors = catchErrors(room.referee, 'update')
  const first = room.join()
  // Those who join within two seconds share a save.
  room.run(150)
  check = boom
  const second = room.join()
  room.run(60)
  expect([errors, second.session.reason]).toEqual([['boom'], 'the game cannot be sent: boom'])
  expect(first.session.confirmedTick).toBeGreaterThan(195)
})

test('taking ticks back shows no earlier tick twice, runs each again once at most, and leaves the replay whole', () => {
  const room = createRoom({ latency: 20, options: { maxHeals: 0 } })
  const { loop, history, input } = room.truth
  const seen = []
  const runsAgain = []
  const thrownAt = new Set()
  loop.addSystem('fixed', (_, { tick }) => {
    if (loop.seeking) runsAgain.push(tick)
    else if (tick % 7 === 3 && !thrownAt.has(tick)) thrownAt.add(tick) && boom()
    else seen.push(tick)
  })
  const ended = []
  history.afterTick(() => ended.push(loop.tick - 1))
  const players = [1, 2].map((seed) => room.join({ script: restless(seed, 1000) }))
  room.run(300)

  const everyTick = Array.from({ length: loop.tick }, (_, tick) => tick)
  expect([seen, ended, room.errors.length]).toEqual([everyTick, everyTick, thrownAt.size])
  expect(runsAgain.length).toBeGreaterThan(100)
  expect(new Set(runsAgain).size).toBe(runsAgain.length)
  for (const player of players) expect(room.disagreements(player)).toEqual([])

  players[0].loop.addSystem('fixed', () => players[0].Runner.coins[1]++)
  room.runUntil(() => room.desyncs.length > 0)
  const playback = createGame({ players: input.players }).history.play(room.desyncs[0].replay)
  expect([playback.startTick, playback.endTick > 280, playback.verify().ok]).toEqual([0, true, true])
})
