import { createPause, createTimer, registerResource } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { circle, stepPhysics } from '@tickwise/physics-systems'
import { describe, expect, test } from 'vitest'
import { createScene } from './scene.js'

const PLACES = [
  ['preFixed', {}],
  ['fixed', {}],
  ['physics', { before: 'stepPhysics' }],
  ['physics', {}],
  ['postFixed', {}],
]

/** Two ways to pause: each gives the switch, and the options of systems that stop and of those that go on. */
const WAYS = {
  createPause: (loop) => ({ setPaused: createPause(loop).set, stops: {}, goesOn: { whilePaused: true } }),
  runIf(loop) {
    const menu = registerResource(loop, 'menu', { isOpen: false })
    const stops = { runIf: () => !menu.isOpen }
    loop.addSystem('physics', stepPhysics, { name: 'stepPhysics', replace: true, ...stops })
    return { setPaused: (isOpen) => Object.assign(menu, { isOpen }), stops, goesOn: {} }
  },
}

/** A ball lands once. Systems in every place count landings, and one notes where the ball is when each timer fires. */
function createGame(way) {
  const scene = createScene()
  const { loop, physics, body, floor, Transform } = scene
  const { setPaused, stops, goesOn } = WAYS[way](loop)
  floor()
  const ball = body({ y: -0.6, shape: circle(0.5), velocity: { x: 1, y: 0 } })
  const seen = registerResource(loop, 'seen', { landings: [], firings: [] })
  for (const options of [stops, goesOn]) {
    for (const [stage, place] of PLACES) {
      const reader = seen.landings.push(0) - 1
      const count = () => (seen.landings[reader] += physics.events.contactBegin.length)
      loop.addSystem(stage, count, { ...options, ...place, name: `reader ${reader}` })
    }
  }
  const [fuse, beat] = [createTimer(loop, 'fuse'), createTimer(loop, 'beat')]
  fuse.start(9, ball)
  beat.repeat(4)
  function listen() {
    for (const eid of [...fuse.fired(), ...beat.fired()]) seen.firings.push([eid, Transform.x[ball]])
  }
  loop.addSystem('fixed', listen, stops)
  const outcome = () => ({ ...seen, x: Transform.x[ball], y: Transform.y[ball], beat: beat.remaining() })
  return { ...scene, ball, seen, setPaused, outcome, history: createHistory(loop) }
}

describe.each(Object.keys(WAYS))('a pause by %s', (way) => {
  const TICKS = 14

  function steadyOutcome() {
    const { loop, outcome } = createGame(way)
    loop.step(TICKS)
    expect(outcome().landings).toEqual(Array(2 * PLACES.length).fill(1))
    expect(outcome().firings.map(([eid]) => eid > 0)).toEqual([false, false, true, false])
    return outcome()
  }

  test('at any tick moves, fires, repeats and loses nothing, also through saves and the sync test', () => {
    const expected = steadyOutcome()
    for (let at = 1; at < TICKS; at++) {
      const [game, loaded] = [createGame(way), createGame(way)]
      game.loop.step(at)
      game.setPaused(true)
      game.loop.step(at % 2 === 0 ? 1 : 20)
      loaded.history.load(game.history.save())
      loaded.history.syncTest()
      for (const { loop, setPaused, outcome, warnings } of [game, loaded]) {
        loop.step(at % 3)
        setPaused(false)
        loop.step(TICKS - at)
        expect([at, outcome(), warnings]).toEqual([at, expected, []])
      }
    }
  })

  test('leaves no events for frames, and no motion to blend', () => {
    const { loop, physics, ball, Transform, setPaused, track } = createGame(way)
    while (physics.events.contactBegin.length === 0) loop.step()
    setPaused(true)
    const look = () => [
      physics.events.contactBegin.length,
      Transform.x[ball] - physics.PreviousTransform.x[ball],
    ]
    expect(track(5, look)).toEqual(Array(5).fill([0, 0]))
  })
})

test('a timer that keeps physics switched off runs out', () => {
  const { loop, body, Transform } = createScene({ gravity: { x: 0, y: 0 } })
  const ball = body({ shape: circle(0.5), velocity: { x: 6, y: 0 } })
  const hitStop = createTimer(loop, 'hitStop')
  const runIf = () => hitStop.remaining() === 0
  loop.addSystem('physics', stepPhysics, { name: 'stepPhysics', replace: true, runIf })
  hitStop.start(6)
  loop.step(10)
  expect(Transform.x[ball]).toBeCloseTo(0.4, 5)
})

test.each([0, 1, 2])('a system that takes two steps, and throws after %i of them, takes two', (done) => {
  function createHurried(isArmed) {
    const { loop, body, Transform } = createScene({ gravity: { x: 0, y: 0 } })
    const ball = body({ shape: circle(0.5), velocity: { x: 60, y: 0 } })
    const trap = { isArmed }
    function hurry(world, time) {
      for (let steps = 0; steps <= 2; steps++) {
        if (trap.isArmed && steps === done) throw new Error('trap')
        if (steps < 2) stepPhysics(world, time)
      }
    }
    loop.addSystem('physics', hurry, { name: 'stepPhysics', replace: true })
    return { loop, trap, x: () => Transform.x[ball], history: createHistory(loop) }
  }
  const [game, loaded] = [createHurried(true), createHurried(false)]
  for (let tries = 0; tries < 2; tries++) expect(() => game.loop.step()).toThrow('trap')
  loaded.history.load(game.history.save())
  game.trap.isArmed = false
  for (const { loop, x } of [game, loaded]) {
    loop.step(2)
    expect(x()).toBeCloseTo(4, 4)
  }
})
