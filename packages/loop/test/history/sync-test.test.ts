import { addEntity, query } from 'bitecs'
import { expect, test } from 'vitest'
import { createGame, setup } from './game.js'

test('a sound game passes, plays as it does without the test, and shows each event once', () => {
  const [tested, control] = [createGame(), createGame()]
  const stop = tested.history.syncTest()
  const readers = [tested, control].map((game) => game.expiries.frameReader())
  for (const game of [tested, control]) game.play(250)
  expect(tested.history.hash()).toBe(control.history.hash())
  const [events, expected] = readers.map((reader) => reader.read())
  expect(expected.length).toBeGreaterThan(10)
  expect(events).toEqual(expected)

  let runs = 0
  tested.loop.addSystem('fixed', () => runs++)
  tested.play(1)
  stop()
  tested.play(1)
  expect(runs).toBe(3)
})

function withFault(makeSystem, options = {}) {
  const game = setup()
  const { world, loop } = game
  const Mob = loop.defineComponent('Mob', { age: 'f64', x: 'f64' })
  for (let i = 0; i < 3; i++) addEntity(world, Mob)
  loop.addSystem('fixed', () => Mob.age[1]++, { name: 'before' })
  loop.addSystem('fixed', makeSystem(Mob), { name: 'culprit', runIf: (_, { tick }) => tick >= 5, ...options })
  loop.addSystem('postFixed', () => (Mob.age[2] += Mob.x[1] + 1), { name: 'after' })
  return game
}

test.each([
  ['Math.random', (Mob) => () => (Mob.x[1] = Math.random())],
  ['Date.now', (Mob) => () => (Mob.x[1] = Math.floor(Date.now() / 60_000))],
  ['performance.now', (Mob) => () => (Mob.x[1] = Math.floor(performance.now() / 1000))],
  [
    'state in a closure',
    (Mob) => {
      let count = 0
      return () => (Mob.x[1] = count++)
    },
  ],
  [
    'the order of a query',
    (Mob) => (world) => query(world, [Mob]).map((eid, place) => (Mob.x[eid] = place + 1)),
  ],
])('%s is caught, with the system and the field', (_, makeSystem) => {
  const { loop, history } = withFault(makeSystem)
  const clocks = [Date.now, performance.now]
  history.syncTest()
  expect(() => loop.step(10)).toThrow(
    'system "culprit" (fixed) gave two results at tick 5: entity 1, Mob.x: ',
  )
  expect([Date.now, performance.now]).toEqual(clocks)
})

test.each([0, 1])('a system that runs in only one of the two runs is named (run %i)', (run) => {
  let asked = 0
  const { loop, history } = withFault((Mob) => () => (Mob.x[3] = 8), { runIf: () => asked++ === run })
  const found = []
  history.syncTest({ onDesync: (desync) => found.push(desync) })
  loop.step(3)
  const [a, b] = run === 0 ? [8, 0] : [0, 8]
  expect(found).toMatchObject([{ tick: 0, system: 'culprit', differences: [{ eid: 3, field: 'x', a, b }] }])
  expect(loop.tick).toBe(3)
})

test('a write from a frame is caught, and a rewind from one is not', () => {
  const { loop, history, Ship, ship } = createGame()
  const snapshot = history.snapshot()
  history.syncTest()
  loop.addSystem('input', () => history.restore(snapshot))
  for (const now of [0, 20, 40]) loop.frame(now)
  loop.addSystem('render', () => Ship.score[ship]++, { name: 'hud' })
  expect(() => loop.frame(60)).toThrow(
    /"hud" \(render\) changed the simulation from a frame .* Ship.score: 0 and 1/,
  )
})

test('a state whose restore is faulty is named', () => {
  const { loop, history } = setup()
  let count = 0
  loop.registerState('counter', { snapshot: () => count, restore() {}, save: () => count, load() {} })
  loop.addSystem('fixed', () => count++)
  history.syncTest()
  expect(() => loop.step()).toThrow('state "counter" is not as it was after a restore to tick 0')
})
