import { createPause, createRandom, registerResource } from '@tickwise/loop'
import { playEffects } from '@tickwise/loop/rollback'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createRoom, restless } from '../rollback/room.js'
import { createGame, setup } from './game.js'

/** A system that keeps `goal` in a closure, between two sound ones. */
function withCache({ period, isRead = () => true, use = (s, goal) => (s.x += goal) }) {
  const game = setup()
  const { loop } = game
  const s = registerResource(loop, 's', { x: 0, age: 0, sum: 0 })
  let goal = 0
  loop.addSystem('fixed', () => s.age++, { name: 'before' })
  loop.addSystem('fixed', function chase(_, { tick }) {
    if (tick % period === 0) goal = tick
    if (isRead(tick)) use(s, goal, tick)
  })
  loop.addSystem('postFixed', () => (s.sum += s.x), { name: 'after' })
  return { ...game, s }
}

describe('a cache in a closure', () => {
  test.each([2, 9, 30, 83, 300])(
    'that is refreshed every %i ticks is caught soon after, with its system',
    (period) => {
      for (const start of [0, 7]) {
        const { loop, history } = withCache({ period })
        loop.step(start)
        history.syncTest()
        // A rollback of up to 24 ticks misses it if it starts on a refresh.
        expect(() => loop.step(2 * period + 3 * 24)).toThrow(
          /"chase" \(fixed\) gave two results at tick \d+, after a rollback from tick \d+\. By tick \d+: resource:s/,
        )
      }
    },
  )

  test('that is read long before its refresh is caught, unless depth forbids so long a rollback', () => {
    const findings = [undefined, 100].map((depth) => {
      const { loop, history } = withCache({ period: 300, isRead: (tick) => tick % 300 === 100 })
      const found = []
      history.syncTest({ depth, onDesync: (desync) => found.push(desync) })
      loop.step(450)
      return found
    })
    const differences = expect.arrayContaining([expect.objectContaining({ field: 'x', a: 0, b: 300 })])
    expect(findings).toMatchObject([[{ tick: 100, system: 'chase', stage: 'fixed', differences }], []])
  })

  test('that is not read for a long time is left as it was', () => {
    const { loop, history, s } = withCache({ period: 100, isRead: (tick) => tick === 250 })
    history.syncTest({ depth: 240 })
    loop.step(251)
    expect(s.x).toBe(200)
  })

  test('that makes its system throw is caught too', () => {
    const { loop, history } = withCache({
      period: 30,
      use: (_, goal, tick) => goal > tick && JSON.parse('{'),
    })
    history.syncTest()
    expect(() => loop.step(60)).toThrow(/"chase" \(fixed\) threw \(.*JSON.*\) at tick \d+, after a rollback/)
    expect(loop.interrupted).toBe(false)
  })

  test('is caught in a game that is also edited between all its ticks', () => {
    const { loop, history, s } = withCache({ period: 30 })
    history.afterTick(() => s.age++)
    history.syncTest()
    expect(() => loop.step(60)).toThrow('"chase" (fixed) gave two results')
  })

  test('is reported once for each refresh, and the game goes on as it would have', () => {
    const { loop, history, s } = withCache({ period: 30 })
    const found = []
    history.syncTest({ onDesync: ({ system }) => found.push(system) })
    loop.step(120)
    expect([found, s.x]).toEqual([['chase', 'chase', 'chase'], 30 * (30 + 60 + 90)])
  })
})

test('a state whose restore goes back only one tick is named', () => {
  const { loop, history } = setup()
  let count = 0
  const restore = (kept) => (count = Math.max(kept, count - 1))
  loop.registerState('counter', { snapshot: () => count, restore, save: () => count, load() {} })
  loop.addSystem('fixed', () => count++)
  history.syncTest()
  expect(() => loop.step(20)).toThrow('not as it was after a restore to tick 0: counter: 0 and 8')
})

describe('no alarm is raised, and nothing changes,', () => {
  function expectNoTrace(disturb, ticks = 130) {
    const [tested, control] = [true, false].map((isTested) => {
      const game = createGame()
      const { loop, history, expiries } = game
      const seen = []
      const reader = expiries.frameReader()
      playEffects(loop, expiries, { play: (event) => seen.push(event), cancel: () => seen.push('cancel') })
      history.afterTick(() => seen.push(loop.tick))
      const act = disturb(game)
      if (isTested) history.syncTest({ depth: 50 })
      for (let turn = 0; turn < ticks; turn++) {
        act(turn)
        game.play(1)
        if (turn % 20 === 0) loop.frame(0)
      }
      return [history.hash(), seen, reader.read(), game.warnings]
    })
    expect(tested).toEqual(control)
  }

  test('by edits between ticks', () =>
    expectNoTrace(({ world, Ship, Shot, ship }) => (turn) => {
      if (turn % 7 === 3) Ship.x[ship] = turn
      if (turn % 31 === 0) addEntity(world, Shot)
    }))

  test('by restores and loads', () =>
    expectNoTrace(({ history }) => {
      const [snapshots, saves] = [[], []]
      return (turn) => {
        snapshots.push(history.snapshot())
        if (turn % 37 === 0) saves.push(history.save())
        if (turn % 9 === 8) history.restore(snapshots[turn - 3])
        if (turn === 60) history.restore(snapshots[2])
        if (turn === 64) history.restore(snapshots[58])
        if (turn % 37 === 5) history.load(saves.at(-1))
      }
    }))

  test('by a change of rate, or a pause', () =>
    expectNoTrace(({ loop }) => {
      const pause = createPause(loop)
      loop.addSystem('fixed', (_, { dt }) => dt > 0.03 && pause.set(loop.tick % 16 === 0))
      return (turn) => {
        loop.hz = turn % 20 < 8 ? 60 : 30
        if (turn % 6 === 0) pause.set(false)
      }
    }))

  test('by systems, states and components that come and go', () =>
    expectNoTrace(({ world, loop, Ship, ship }) => {
      let remove = () => {}
      return (turn) => {
        if (turn === 15) remove = loop.addSystem('fixed', () => Ship.score[ship]++, { name: 'bonus' })
        if (turn === 30) remove()
        if (turn === 45) loop.addSystem('fixed', () => Ship.x[ship]--, { name: 'steer', replace: true })
        if (turn === 60) createRandom(loop, { name: 'late' })
        if (turn === 75) addEntity(world, loop.defineComponent('Late', { x: 'f32' }))
      }
    }))

  test('by a system that speculates, or sits speculations out', () =>
    expectNoTrace(({ loop, history, Ship, ship }) => {
      const foresee = () => history.speculate(() => [loop.step(2), Ship.x[ship]][1])
      loop.addSystem('fixed', () => (Ship.score[ship] += foresee() > 0), { every: 4 })
      loop.addSystem('fixed', () => Ship.score[ship]++, { runIf: () => !loop.speculating })
      return foresee
    }))

  test('by a cache that onRestore rebuilds', () =>
    expectNoTrace(({ loop, Ship, ship }) => {
      let goal = 0
      loop.onRestore(() => (goal = loop.tick - (loop.tick % 30)))
      loop.addSystem('fixed', (_, { tick }) => {
        if (tick % 30 === 0) goal = tick
        Ship.score[ship] += goal
      })
      return () => {}
    }))

  test('in a session', () => {
    const room = createRoom({ seed: 5, latency: 50, jitter: 20 })
    const peers = [1, 2].map((seed) => room.join({ script: restless(seed, 400) }))
    peers[0].history.syncTest({ depth: 60 })
    room.run(200)
    expect(peers[0].depths.length).toBeGreaterThan(3)
    expect([peers[0].session.status, room.desyncs, room.disagreements(peers[0])]).toEqual(['playing', [], []])
  })
})

test.each([
  [undefined, 5],
  [5, 3],
  [1, 2],
])('with a depth of %s, a tick runs at most %i times', (depth, times) => {
  const { loop, history } = setup()
  const runs = []
  loop.addSystem('fixed', (_, { tick }) => (runs[tick] = (runs[tick] ?? 0) + 1))
  history.syncTest({ depth })
  loop.step(450)
  expect(Math.max(...runs)).toBe(times)
})

test.each([0, 1.5, '9', 1e9])('a depth of %s is refused', (depth) => {
  expect(() => setup().history.syncTest({ depth })).toThrow('syncTest: depth must be')
})
