import { createHistory } from '@tickwise/loop/history'
import { addEntity } from 'bitecs'
import { expect, test, vi } from 'vitest'
import { createGame, setup } from './game.js'

/** A function that throws the next time that it is called after `arm`. */
function createTrap() {
  let isArmed = false
  function trap() {
    if (!isArmed) return
    isArmed = false
    throw new Error('trap')
  }
  return Object.assign(trap, { arm: () => (isArmed = true) })
}

const idleState = { snapshot() {}, restore() {}, save: () => 0, load() {} }

test.each(['onRestore', 'restore of a state'])('a restore is finished though an %s throws', (where) => {
  const { world, loop, history } = setup()
  const trap = createTrap()
  const later = { restore: vi.fn(), onRestore: vi.fn() }
  if (where === 'onRestore') loop.onRestore(trap)
  else loop.registerState('first', { ...idleState, restore: trap })
  loop.registerState('later', { ...idleState, restore: later.restore })
  loop.onRestore(later.onRestore)
  const [snapshot, hash] = [history.snapshot(), history.hash()]
  addEntity(world)
  loop.step()
  trap.arm()
  expect(() => history.restore(snapshot, { alpha: 0.5 })).toThrow('trap')
  expect([history.hash(), loop.alpha]).toEqual([hash, 0.5])
  for (const callback of Object.values(later)) expect(callback).toHaveBeenCalledOnce()
})

test('a snapshot in which a state throws is refused until it is taken again, and spoils no other', () => {
  const { loop, history, play } = createGame()
  const trap = createTrap()
  loop.registerState('trap', { ...idleState, snapshot: trap })
  const [kept, reused, hash] = [history.snapshot(), history.snapshot(), history.hash()]
  play(20)
  trap.arm()
  expect(() => history.snapshot(reused)).toThrow('trap')
  expect(() => history.restore(reused)).toThrow('this snapshot is unfinished')
  expect(history.hash(history.snapshot(reused))).toBe(history.hash())
  history.restore(kept)
  expect(history.hash()).toBe(hash)
})

function record(ticks) {
  const game = createGame()
  game.play(10)
  const recording = game.history.record()
  game.play(ticks)
  return { replay: recording.save(), save: game.history.save(), hash: game.history.hash() }
}

test('a load is finished, and closes the playback, though an onRestore throws', () => {
  const { replay, save, hash } = record(30)
  const { loop, history } = createGame()
  const [trap, later] = [createTrap(), vi.fn()]
  const playback = history.play(replay)
  for (const callback of [trap, later]) loop.onRestore(callback)
  trap.arm()
  expect(() => history.load(save)).toThrow('trap')
  expect([history.hash(), later.mock.calls.length]).toEqual([hash, 1])
  expect(() => playback.seek(20)).toThrow('closed')
})

test.each(['onRestore', 'onWarning', 'migrate'])(
  'a play in which %s throws leaves the game as it was',
  (where) => {
    const trap = createTrap()
    const traps = { onRestore() {}, onWarning() {}, migrate() {}, [where]: trap }
    const [game, control] = [createGame(), createGame()]
    const history = createHistory(game.loop, { version: 1, migrate: traps.migrate })
    game.loop.onRestore(traps.onRestore)
    game.warnings.push = traps.onWarning
    for (const { play } of [game, control]) play(25, 1)
    trap.arm()
    expect(() => history.play(record(30).replay)).toThrow('trap')
    for (const { play } of [game, control]) play(25, 1)
    expect(history.hash()).toBe(control.history.hash())
  },
)

test('a check that throws keeps a save or a recording from being made, and a load from changing anything', () => {
  const { loop, history, play } = createGame()
  const trap = createTrap()
  loop.registerState('trap', { ...idleState, check: trap })
  const save = history.save()
  play(20)
  const hash = history.hash()
  for (const use of [history.save, history.record, () => history.load(save)]) {
    trap.arm()
    expect(() => use()).toThrow('trap')
    expect(history.hash()).toBe(hash)
  }
})

test('a state that a save lacks is cleared if it can be, and is back if the load is refused', () => {
  const { loop, history, warnings } = setup()
  const save = history.save()
  const trap = createTrap()
  let bodies = 3
  const state = { snapshot: () => bodies, restore: (count) => (bodies = count), clear: () => (bodies = 0) }
  loop.registerState('bodies', { ...idleState, ...state, check: trap })
  trap.arm()
  expect(() => history.load(save)).toThrow('state "bodies" refused this save: trap')
  expect(bodies).toBe(3)
  history.load(save)
  expect([bodies, warnings]).toEqual([0, []])
})

test('a watcher or an afterTick that throws keeps the tick from no other, nor from a recording', () => {
  const { loop, history, play } = createGame()
  const [first, second] = [createTrap(), createTrap()]
  const log = []
  history.afterTick(second)
  history.afterTick(() => log.push('callback'))
  history.watchTicks({ afterTick: first })
  const stop = history.watchTicks({
    beforeTick: () => log.push(loop.tick),
    afterTick: () => log.push(loop.tick),
  })
  const recording = history.record({ hashEvery: 1 })
  for (const trap of [first, second]) {
    trap.arm()
    expect(() => play(1)).toThrow('trap')
  }
  stop()
  play(1)
  expect(log).toEqual([0, 1, 'callback', 1, 2, 'callback', 'callback'])
  const playback = createGame().history.play(recording.save())
  expect([playback.endTick, playback.verify().ok]).toEqual([3, true])
})
