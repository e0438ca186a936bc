import { createInput } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { describe, expect, test } from 'vitest'
import { createGame as createNetworkedGame } from '../rollback/game.js'
import { createRoom, restless } from '../rollback/room.js'
import { setup } from '../setup.js'
import { createGame, playTo, TICK_TRAPS } from './game.js'

const END = 30
const hashes = playTo(createGame(), END)

/** A game that has run into a trap, at that trap's first turn from a tick on. `prepare` is called before it starts. */
function interruptedGame(where, from = 9, prepare = (_game) => {}) {
  let isArmed = true
  const game = createGame((name) => {
    if (!isArmed || name !== where || game.loop.tick < from) return
    isArmed = false
    throw new Error('trap')
  })
  const prepared = prepare(game)
  expect(() => playTo(game, END)).toThrow('trap')
  return { ...game, prepared }
}

test('after a throw, later systems get the press and the command once, and earlier ones do not run again', () => {
  const { loop } = setup({ hz: 50, smoothing: false })
  const input = createInput(loop, { actions: { jump: 'button' } })
  const log = []
  const note = (name) => () => {
    if (input.pressed('jump')) log.push(`${name} ${loop.tick} ${input.commands()}`)
  }
  let isBroken = true
  loop.addSystem('fixed', note('earlier'))
  loop.addSystem('fixed', () => {
    if (loop.tick === 5 && isBroken) throw new Error('broken')
  })
  loop.addSystem('fixed', note('later'))
  for (const now of [0, 100]) loop.frame(now)
  input.set('jump', true)
  input.send('drink')
  expect(() => loop.frame(120)).toThrow('broken')
  expect([loop.tick, loop.interrupted, log]).toEqual([5, true, ['earlier 5 drink']])
  isBroken = false
  loop.resume()
  loop.frame(180)
  expect([loop.tick, loop.interrupted, log]).toEqual([8, false, ['earlier 5 drink', 'later 5 drink']])
})

test('a system that a bad command makes throw every time can be skipped, for that tick only', () => {
  const { loop } = setup()
  const input = createInput(loop)
  const log = []
  loop.addSystem('fixed', () => log.push(`parsed ${input.commands().map((text) => JSON.parse(text))}`))
  loop.addSystem('fixed', () => log.push(`later ${input.commands()}`))
  loop.skipThrower()
  input.send('{')
  for (let tries = 0; tries < 2; tries++) expect(() => loop.step()).toThrow('threw in fixed at tick 0')
  for (let calls = 0; calls < 2; calls++) loop.skipThrower()
  input.send('7')
  loop.step(2)
  expect(log).toEqual(['later {', 'parsed 7', 'later 7'])
})

describe.each(TICK_TRAPS.filter((name) => name !== 'early'))('a tick that is interrupted at %s', (where) => {
  const ending = (game) => playTo(game, END)[END]

  test('goes on as if it had not been, and so does its recording', () => {
    const game = interruptedGame(where, 9, ({ history }) => history.record({ hashEvery: 1 }))
    const partial = game.prepared.save()
    expect([ending(game), game.prepared.endTick, game.warnings]).toEqual([hashes[END], END, []])
    for (const replay of [partial, game.prepared.save()]) {
      expect(createGame().history.play(replay).verify().ok).toBe(true)
    }
  })

  test('is finished by whoever restores it or loads it', () => {
    const game = interruptedGame(where)
    const { history, loop } = game
    const [snapshot, save, hash] = [history.snapshot(), history.save(), history.hash()]
    expect(hash).not.toBe(hashes[loop.tick])
    ending(game)
    expect([history.hash(snapshot), history.diff(snapshot, save)]).toEqual([hash, []])
    history.restore(snapshot)
    expect([loop.interrupted, history.hash(), ending(game)]).toEqual([true, hash, hashes[END]])
    const other = createGame()
    other.history.load(save)
    expect([other.history.hash(), ending(other), other.warnings]).toEqual([hash, hashes[END], []])
  })

  test('is called off by a restore or a load from between whole ticks', () => {
    for (const [keep, goBack] of [
      ['snapshot', 'restore'],
      ['save', 'load'],
    ]) {
      const game = interruptedGame(where, 9, ({ history }) => history[keep]())
      game.history[goBack](game.prepared)
      expect([game.loop.interrupted, playTo(game, END)]).toEqual([false, hashes])
    }
  })

  test('passes the sync test', () => {
    expect(ending(interruptedGame(where, 9, ({ history }) => history.syncTest()))).toBe(hashes[END])
  })
})

test('a tick keeps its length when the rate is changed while it is interrupted', () => {
  const game = interruptedGame('move', 9, ({ history }) => history.record({ hashEvery: 1 }))
  game.loop.hz = 25
  const expected = createGame()
  playTo(expected, 10)
  expected.loop.hz = 25
  expect(playTo(game, END)[END]).toBe(playTo(expected, END)[END])
  expect(createGame().history.play(game.prepared.save()).verify().ok).toBe(true)
})

test('the replay of a system that threw half way through its work is put right at that tick', () => {
  let isArmed = true
  const game = createGame((name) => {
    if (!isArmed || name !== 'move' || game.loop.tick !== 9) return
    isArmed = false
    game.mix(5)
    throw new Error('trap')
  })
  const recording = game.history.record()
  expect(() => playTo(game, END)).toThrow('trap')
  const lived = playTo(game, END)
  const viewer = createGame()
  const playback = viewer.history.play(recording.save())
  expect(playback.verify().divergedAt).toBe(10)
  for (const tick of [10, 11, END]) {
    playback.seek(tick)
    expect(viewer.history.hash()).toBe(lived[tick])
  }
})

test.each([
  [
    'a mistake in the schedule',
    ({ loop }) => loop.addSystem('fixed', () => {}, { after: 'nobody' }),
    'nobody',
  ],
  [
    'an onRestore that throws in the sync test',
    ({ loop, history }) => {
      history.syncTest()
      return loop.onRestore(() => JSON.parse('{'))
    },
    'JSON',
  ],
  [
    'a finding of the sync test',
    ({ loop, history, mix }) => {
      history.syncTest()
      let runs = 0
      return loop.addSystem('fixed', () => runs++ === 0 && mix(1))
    },
    'gave two results',
  ],
])('a game and its recording lose nothing to %s', (_, spoil, message) => {
  const game = createGame()
  const recording = game.history.record({ hashEvery: 1 })
  playTo(game, 9)
  const mend = spoil(game)
  game.act(9)
  expect(() => game.loop.step()).toThrow(message)
  mend()
  if (game.loop.tick === 9) game.loop.step()
  expect([playTo(game, END)[END], recording.endTick, game.warnings]).toEqual([hashes[END], END, []])
  expect(createGame().history.play(recording.save()).verify().ok).toBe(true)
})

test('a replay that is interrupted plays on, and seeks to the start of that tick', () => {
  const original = createGame()
  const recording = original.history.record({ hashEvery: 1 })
  playTo(original, END)
  for (const seeks of [false, true]) {
    const { loop, history, prepared } = interruptedGame('move', 9, (game) =>
      game.history.play(recording.save()),
    )
    if (seeks) {
      prepared.seek(9)
      expect([loop.interrupted, history.hash()]).toEqual([false, hashes[9]])
    }
    loop.step(END - 9)
    expect([history.hash(), prepared.divergedAt]).toEqual([hashes[END], undefined])
  }
})

describe('systems that change around an interrupted tick', () => {
  function interrupted(first = (_add) => {}) {
    const { loop } = setup()
    let log = ''
    const add = (name, options = {}, stage = 'fixed') =>
      loop.addSystem(stage, () => (log += name), { name, ...options })
    const removeA = add('a')
    loop.addSystem('fixed', () => loop.tick === 0 && first(add))
    const removeB = loop.addSystem('fixed', () => JSON.parse('{'), { name: 'b' })
    const removeC = add('c')
    add('d', {}, 'postFixed')
    expect(() => loop.step()).toThrow('system "b" threw')
    function nextTwoTicks() {
      log = ''
      loop.step()
      log += ' '
      loop.step()
      return log
    }
    return { loop, add, removeA, removeB, removeC, nextTwoTicks }
  }

  test('a replacement takes the turn of the thrower, and none of a system that has run', () => {
    const { add, nextTwoTicks } = interrupted()
    for (const name of ['a', 'b']) add(name, { replace: true })
    expect(nextTwoTicks()).toBe('bcd abcd')
  })

  test('a removal takes effect at once', () => {
    const { removeA, removeB, removeC, nextTwoTicks } = interrupted()
    for (const remove of [removeA, removeB, removeC]) remove()
    expect(nextTwoTicks()).toBe('d d')
  })

  test('an addition waits for the next tick, whether it was made before the throw or after it', () => {
    const { add, removeB, nextTwoTicks } = interrupted((add) => add('x', {}, 'physics'))
    removeB()
    add('y', { at: 'start' })
    expect(nextTwoTicks()).toBe('cd yacxd')
  })

  test('a mistake in the schedule leaves the tick waiting', () => {
    const { loop, add, removeB, nextTwoTicks } = interrupted()
    removeB()
    const removeX = add('x', { after: 'nobody' })
    expect(() => loop.step()).toThrow('"nobody", which is not in fixed')
    removeX()
    expect(nextTwoTicks()).toBe('cd acd')
  })

  test('a game that lacks the systems of a saved tick says so', () => {
    const warnings = []
    const { loop } = setup({ onWarning: (message) => warnings.push(message) })
    createHistory(loop).load(createHistory(interrupted().loop).save())
    loop.step()
    expect(warnings).toEqual([expect.stringContaining('goes on without fixed/b, fixed/c, postFixed/d.')])
  })
})

test.each([
  ['loop:interruption', (state) => Object.assign(state, { systems: [5] }), "must be a system's id"],
  ['loop:interruption', (state) => Object.assign(state, { throws: 0 }), 'throws must be'],
  ['loop:interruption', (state) => Object.assign(state, { previous: [{}] }), 'a field and its values'],
  ['input', (state) => Object.assign(state, { playersRead: 3 }), 'players read in a saved tick'],
  ['input', (state) => Object.assign(state.edges[0], { taps: 1 }), 'a list of names'],
  ['input', (state) => Object.assign(state.edges[0], { commands: 'drink' }), 'buttons and commands'],
])('a save with a damaged interruption in %s is refused (%#)', (name, damage, message) => {
  const save = interruptedGame('move').history.save()
  const { loop, history } = createGame()
  const damaging = createHistory(loop, { version: 1, migrate: ({ states }) => void damage(states[name]) })
  expect(() => damaging.load(save)).toThrow(message)
  expect([loop.interrupted, history.hash()]).toEqual([false, hashes[0]])
})

test('players whose systems throw half way, also in a rollback, stay in step with the referee', () => {
  const room = createRoom({ latency: 75, jitter: 30, loss: 0.1 })
  const throws = { live: 0, again: 0 }
  const peers = [1, 2].map((seed) => {
    const game = createNetworkedGame()
    const { loop, Runner } = game
    let calls = 0
    loop.addSystem('postFixed', () => {
      if (++calls % 41 !== 0) return
      throws[loop.seeking ? 'again' : 'live']++
      for (const eid of loop.query([Runner])) Runner.x[eid] += 1
      throw new Error('trap')
    })
    const script = restless(seed)
    return room.join({ game, script: (tick) => (tick > 100 && tick < 400 ? script(tick) : {}) })
  })
  const [truth, seen] = [room.truth, peers[0]].map(({ shots }) => shots.frameReader())
  for (let frame = 0; frame < 600; frame++) {
    try {
      room.run(1)
    } catch (error) {
      expect(error.message).toMatch(/trap$/)
      for (const { loop } of peers) if (loop.error) loop.resume()
    }
  }
  expect(Math.min(throws.live, throws.again)).toBeGreaterThan(2)
  for (const peer of peers) {
    expect([peer.session.status, room.disagreements(peer)]).toEqual(['playing', []])
    expect(peer.session.confirmedTick).toBeGreaterThan(450)
  }
  const shown = seen.read().map(({ player, tick }) => `${player} ${tick}`)
  expect([new Set(shown).size, truth.read().length > 5]).toEqual([shown.length, true])
})
