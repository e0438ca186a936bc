import { registerResource } from '@tickwise/loop'
import { addEntity, hasComponent } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createGame, setup } from './game.js'

/** A replay from tick 25, with the hash that the live game had at each tick. */
function record(ticks, options = {}, game = createGame()) {
  game.play(25)
  const recording = game.history.record(options)
  const hashes = { 25: game.history.hash() }
  for (let i = 0; i < ticks; i++) {
    game.play(1)
    hashes[game.loop.tick] = game.history.hash()
  }
  return { game, recording, hashes, bytes: recording.save() }
}

describe('a replay', () => {
  const { bytes, hashes } = record(2500, { keyframeEvery: 500 })

  test('goes through the same states whatever is pressed meanwhile', () => {
    const { loop, history, play, warnings } = createGame()
    play(70, 2)
    const player = history.play(bytes)
    expect([player.startTick, player.endTick, loop.tick]).toEqual([25, 2525, 25])
    while (loop.tick < 400) {
      play(1, 5)
      expect(history.hash()).toBe(hashes[loop.tick])
    }
    expect(player.verify()).toEqual({ ok: true, divergedAt: undefined, differences: [] })
    expect([history.hash(), player.changes, warnings]).toEqual([hashes[2525], [], []])
  })

  test('plays in frames, pauses, and stops on its last tick', () => {
    const { loop, history } = createGame()
    const player = history.play(bytes)
    loop.frame(0)
    loop.frame(100)
    player.pause()
    loop.frame(200)
    expect(loop.tick).toBe(31)
    player.seek(2523)
    player.play()
    loop.frame(300)
    expect([loop.tick, loop.paused]).toEqual([2525, true])
    player.play()
    expect([loop.tick, loop.paused]).toEqual([25, false])
  })

  test('seeks and steps back exactly, without simulating from the start or sending events to frames', () => {
    const { loop, history, expiries } = createGame()
    const reader = expiries.frameReader()
    const player = history.play(bytes)
    for (const tick of [1000, 26, 2525, 25, 1999, 2000, 777, 2400]) {
      player.seek(tick)
      expect([loop.tick, history.hash()]).toEqual([tick, hashes[tick]])
    }
    let ticksRun = 0
    history.afterTick(() => ticksRun++)
    for (let tick = 2399; tick > 2300; tick--) {
      player.stepBack()
      expect(history.hash()).toBe(hashes[tick])
    }
    expect(ticksRun / 99).toBeLessThan(25)
    expect(reader.read()).toEqual([])
    expect(() => player.seek(24)).toThrow('from 25 to 2525, not 24')
  })

  test.each(['close', 'load'])('gives the input back on %s', (how) => {
    const { loop, history, input } = createGame()
    const player = history.play(bytes)
    input.send({ jump: 1 })
    loop.step()
    if (how === 'close') player.close()
    else history.load(history.save())
    input.set('aim', 42)
    loop.step()
    expect([input.value('aim'), input.commands()]).toEqual([42, []])
    expect(() => player.seek(30)).toThrow('closed')
  })

  test('from a build that simulates differently says so, plays on, and is right again at each keyframe', () => {
    const { loop, history, warnings } = createGame({ speed: 4, version: 1 })
    const player = history.play(bytes)
    expect(player.changes).toEqual(['game 0 is now 1'])
    for (const tick of [525, 2025, 1025, 2525]) {
      player.seek(tick - 1)
      expect(history.hash()).not.toBe(hashes[tick - 1])
      loop.step()
      expect(history.hash()).toBe(hashes[tick])
    }
    const verdict = player.verify()
    expect(verdict).toMatchObject({ ok: false, divergedAt: 85 })
    expect(verdict.differences[0]).toMatchObject({ eid: 1, component: 'Ship', field: 'x' })
    expect(warnings).toEqual([
      expect.stringContaining('another build: game 0 is now 1'),
      expect.stringContaining('differs from its recording at tick 85'),
    ])
  })

  test('finds its actions by name in a game that has gained some', () => {
    const { history, Ship, ship } = createGame({ actions: { duck: 'button', zoom: 'number' } })
    const original = createGame()
    for (const game of [{ history }, original]) game.history.play(bytes).seek(400)
    expect([Ship.x[ship], Ship.score[ship]]).toEqual([original.Ship.x[ship], original.Ship.score[ship]])
  })
})

test('a replay names the states whose version has changed, and the actions that the game has lost', () => {
  const withVersion = (version, options) => {
    const game = createGame(options)
    game.loop.registerState('wind', { snapshot() {}, restore() {}, save: () => 0, load() {}, version })
    return game
  }
  const { bytes } = record(5, {}, withVersion(1, { actions: { duck: 'button' } }))
  expect(withVersion(2).history.play(bytes).changes).toEqual([
    'wind 1 is now 2',
    'action duck is gone, or of another kind',
  ])
})

describe('a recording', () => {
  const verify = (bytes) => {
    const { history } = createGame()
    return [history.play(bytes).verify().ok, history.hash()]
  }

  test('follows a rewind, a change of tick rate and the sync test', () => {
    const { game, recording } = record(30, { hashEvery: 7, keyframeEvery: 50 })
    const snapshot = game.history.snapshot()
    game.play(300)
    game.history.restore(snapshot)
    expect(recording.endTick).toBe(55)
    game.loop.hz = 30
    game.history.syncTest()
    game.play(90, 4)
    expect(verify(recording.save())).toEqual([true, game.history.hash()])
  })

  test('keeps what it had after stop, or when a load takes the game elsewhere', () => {
    const stopped = record(40)
    stopped.recording.stop()
    const left = record(40)
    left.game.history.load(createGame().history.save())
    for (const { game, recording, hashes } of [stopped, left]) {
      game.play(100, 1)
      expect([recording.endTick, ...verify(recording.save())]).toEqual([65, true, hashes[65]])
    }
    expect(left.game.warnings).toEqual([expect.stringContaining('has left the recording')])
  })

  test('leaves entities their unregistered components, and needs no input', () => {
    const Sprite = []
    const { world, loop, history } = setup({ ignore: [Sprite] })
    const game = registerResource(loop, 'game', { count: 0 })
    loop.addSystem('fixed', () => game.count++)
    const eid = addEntity(world, Sprite)
    const recording = history.record()
    loop.step(10)
    expect(history.play(recording.save()).verify().ok).toBe(true)
    expect([game.count, hasComponent(world, eid, Sprite)]).toEqual([10, true])
  })

  test('of ten minutes of a small game is under 100 kB', () => {
    const game = createGame()
    const recording = game.history.record()
    game.play(36_000)
    const bytes = recording.save()
    expect(bytes.length).toBeLessThan(100_000)
    expect(verify(bytes)).toEqual([true, game.history.hash()])
  })
})

test.each([
  ['stopped in a tick', 8, (_, recording) => recording.stop()],
  ['disposed of in a tick', 7, (loop) => loop.dispose()],
  ['disposed of between ticks', 10, () => {}],
])('a recording that is %s can still be saved', (_, endTick, atTickSeven) => {
  const { loop, history, play } = createGame({ actions: { here: 'presence' } })
  const recording = history.record()
  loop.addSystem('postFixed', (_, { tick }) => tick === 7 && atTickSeven(loop, recording))
  play(endTick === 7 ? 8 : 10)
  loop.dispose()
  recording.stop()
  const playback = createGame({ actions: { here: 'presence' } }).history.play(recording.save())
  expect([recording.endTick, playback.endTick, playback.changes, playback.verify().ok]).toEqual([
    endTick,
    endTick,
    [],
    true,
  ])
})
