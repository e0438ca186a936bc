import type { Recording } from '@tickwise/loop/history'
import { expect, test } from 'vitest'
import { seeded } from '../rollback/room.js'
import { createGame, playTo, TICK_TRAPS } from './game.js'

const TICKS = 60
const CALLBACK_TRAPS = [
  'poll',
  'show',
  'play',
  'source',
  'wrapper',
  'afterTick',
  'onRestore',
  'onWarning',
  'onError',
]

const truth = createGame()
const hashes = playTo(truth, TICKS)
truth.loop.frame(0)

/** Plays the game while one call in 25 throws, and does something to it at random after each throw. */
function playRoughly(seed, sprung) {
  const random = seeded(seed)
  let isArmed = false
  function trap(name) {
    if (!isArmed || !random.chance(0.04)) return
    sprung.add(name)
    throw new Error('trap')
  }
  const game = createGame(trap, {
    onWarning(message) {
      if (message !== 'noise') game.warnings.push(message)
      trap('onWarning')
    },
    onError(error) {
      trap('onError')
      throw error
    },
  })
  const { loop, history, input } = game
  loop.addSystem('fixed', () => loop.warn('noise'), { name: 'warn', before: 'move' })
  loop.wrapSystems((system, name) => (world, time) => {
    if (name === 'move') trap('wrapper')
    system(world, time)
    if (name === 'move') trap('wrapper')
  })
  input.useSource((player) => {
    trap('source')
    return input.sample(player)
  })
  history.afterTick(() => trap('afterTick'))
  loop.onRestore(() => trap('onRestore'))

  /** Returns whether a trap went off. */
  function attempt(action) {
    isArmed = true
    try {
      action()
      return false
    } catch (error) {
      if (!/trap$/.test(error.message)) throw error
      return true
    } finally {
      isArmed = false
    }
  }

  const meddlings = [
    () => {},
    () => attempt(() => history.restore(history.snapshot())),
    () => recording?.save(),
    function lookAhead() {
      const [snapshot, hash] = [history.snapshot(), history.hash()]
      const stop = input.useSource(() => undefined)
      loop.step(3)
      attempt(() => history.restore(snapshot))
      stop()
      expect(history.hash()).toBe(hash)
    },
    function carryOver() {
      // A save holds no input that still waits in devices.
      const other = createGame()
      other.loop.addSystem('fixed', () => {}, { name: 'warn', before: 'move' })
      other.history.load(history.save())
      expect([other.history.hash(), other.history.diff(history.save())]).toEqual([history.hash(), []])
    },
  ]

  const recordFrom = random.int(0, TICKS / 2)
  let recording: Recording | undefined
  let actedOn = -1
  let now = 0
  loop.frame(now)
  while (loop.tick < TICKS) {
    if (actedOn < loop.tick) game.act(loop.tick)
    actedOn = loop.tick
    const hasThrown = attempt(() => {
      if (random.chance(0.5)) return loop.step()
      now += 20
      loop.frame(now)
    })
    if (!loop.interrupted) expect(history.hash()).toBe(hashes[loop.tick])
    if (loop.tick >= recordFrom) recording ??= history.record({ hashEvery: 1 })
    if (hasThrown) random.pick(meddlings)()
    loop.resume()
  }
  loop.frame(now)
  return { game, recording }
}

test('random throws in systems and callbacks, with restores and a recording, change no bit', () => {
  const sprung = new Set()
  for (let seed = 0; seed < 30; seed++) {
    const { game, recording } = playRoughly(seed, sprung)
    expect([game.shown, game.played, game.cancelled, game.warnings]).toEqual([
      truth.shown,
      truth.played,
      [],
      [],
    ])

    const viewer = createGame()
    viewer.loop.addSystem('fixed', () => {}, { name: 'warn', before: 'move' })
    expect(viewer.history.play(recording.save()).verify().ok).toBe(true)
    expect(viewer.history.hash()).toBe(hashes[TICKS])
  }
  expect([...sprung].sort()).toEqual([...TICK_TRAPS, ...CALLBACK_TRAPS].sort())
})
