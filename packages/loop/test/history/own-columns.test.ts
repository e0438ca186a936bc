import * as ecs from 'bitecs'
import { addComponent, addEntity, getComponent, removeEntity, set } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { setup } from './game.js'

/** Each form has a way to make it, to give entity 1 a value, to edit that by a number, and where the edit shows. */
const FORMS = {
  'string[]': {
    create: () => ({ names: [] }),
    start: (C) => (C.names[1] = 'a'),
    edit: (C, n) => (C.names[1] += n),
    field: 'names',
  },
  'number[][]': {
    create: () => ({ stops: [] }),
    start: (C) => (C.stops[1] = [1]),
    edit: (C, n) => C.stops[1].push(n),
    field: 'stops.1',
  },
  'an array of objects': {
    create: () => ({ held: [] }),
    start: (C) => (C.held[1] = { kind: 'bow', ammo: { count: 3 } }),
    edit: (C, n) => (C.held[1].ammo.count += n),
    field: 'held.ammo.count',
  },
  'groups of columns': {
    create: () => ({ at: { x: [], y: new Float32Array(1024) } }),
    start: (C) => (C.at.x[1] = 1),
    edit: (C, n) => (C.at.y[1] += n),
    field: 'at.y',
  },
  'an array of structs': {
    create: () => [],
    start: (C) => (C[1] = { level: 1, name: 'Hero' }),
    edit: (C, n) => (C[1].level += n),
    field: 'value.level',
  },
  'an array of numbers': {
    create: () => [],
    start: (C) => (C[1] = 100),
    edit: (C, n) => (C[1] += n),
    field: 'value',
  },
  'a typed array': {
    create: () => new Int16Array(1024),
    start() {},
    edit: (C, n) => (C[1] += n),
    field: 'value',
  },
  'an array of typed arrays': {
    create: () => Array.from({ length: 1024 }, () => new Float32Array(3)),
    start() {},
    edit: (C, n) => (C[1][2] += n),
    field: 'value.2',
  },
}

describe.each(Object.entries(FORMS))('a component of %s', (_, { create, start, edit, field }) => {
  function createGame() {
    const game = setup()
    const C = game.loop.registerComponent('C', create())
    addEntity(game.world, C)
    start(C)
    return { ...game, C, row: () => structuredClone(getComponent(game.world, 1, C)) }
  }

  test('is restored, hashed and compared, again and again', () => {
    const { history, C, row } = createGame()
    const [snapshot, hash, before] = [history.snapshot(), history.hash(), row()]
    for (let round = 0; round < 2; round++) {
      edit(C, 1)
      expect(history.hash()).not.toBe(hash)
      expect(history.diff(snapshot)).toMatchObject([{ eid: 1, component: 'C', field }])
      history.restore(snapshot)
      expect([row(), history.hash()]).toEqual([before, hash])
    }
  })

  test('is saved', () => {
    const [from, to] = [createGame(), createGame()]
    edit(from.C, 5)
    to.history.load(from.history.save())
    expect([to.row(), to.history.hash()]).toEqual([from.row(), from.history.hash()])
  })

  test('passes the sync test, unless a system leaks', () => {
    const { loop, history, C } = createGame()
    let [isLeaking, count] = [false, 0]
    loop.addSystem('fixed', () => edit(C, isLeaking ? ++count : 1))
    history.syncTest()
    loop.step(3)
    isLeaking = true
    expect(() => loop.step()).toThrow(/gave two results.*entity 1, C\./)
  })
})

test('each entity gets its own copy of a default, of a row that was filled ahead, and of what set gives', () => {
  const { world, loop } = setup()
  const Route = loop.registerComponent('Route', { stops: [], marks: Array(1024).fill([]) }, { stops: [0] })
  const given = [7]
  const eids = [
    addEntity(world, Route),
    addEntity(world, Route),
    addEntity(world, set(Route, { stops: given })),
  ]
  for (const eid of eids) for (const column of [Route.stops, Route.marks]) column[eid].push(eid)
  expect(eids.map((eid) => getComponent(world, eid, Route))).toEqual([
    { stops: [0, 1], marks: [1] },
    { stops: [0, 2], marks: [2] },
    { stops: [7, 3], marks: [3] },
  ])
  removeEntity(world, 1)
  expect([Route.stops[addEntity(world, Route)], given]).toEqual([[0], [7]])
})

test("an array of structs takes set and passes from a prefab, with or without the game's own observers", () => {
  const { world, loop } = setup()
  const Stats = loop.registerComponent('Stats', [], { hp: 1, buffs: [] })
  const Point = loop.registerComponent('Point', [], new Float32Array(2))
  ecs.observe(world, ecs.onSet(Point), (eid, { x, y }) => Point[eid].set([x, y]))
  ecs.observe(world, ecs.onGet(Point), (eid) => ({ x: Point[eid][0], y: Point[eid][1] }))
  const wolf = ecs.addPrefab(world)
  addComponent(world, wolf, set(Stats, { hp: 9 }))
  addComponent(world, wolf, set(Point, { x: 3, y: 4 }))
  const eid = addEntity(world, ecs.IsA(wolf))
  Stats[eid].buffs.push('rage')
  expect([Stats[eid], Stats[wolf], Point[eid]]).toEqual([
    { hp: 9, buffs: ['rage'] },
    { hp: 9, buffs: [] },
    Float32Array.of(3, 4),
  ])
})

test('a restore writes to no constant that a row has held, and blanks the rows of later entities', () => {
  const { world, loop, history } = setup()
  const Route = loop.registerComponent('Route', { stops: [] })
  const PATROL = [5, 6]
  Route.stops[addEntity(world, Route)] = [1]
  const snapshot = history.snapshot()
  for (let i = 0; i < 100; i++) Route.stops[addEntity(world, Route)] = PATROL
  Route.stops[1] = PATROL
  history.restore(snapshot)
  expect([Route.stops[1], Route.stops[2], Route.stops[100], PATROL]).toEqual([
    [1],
    undefined,
    undefined,
    [5, 6],
  ])
})

test.each([
  [(row) => (row.list[-1] = 1), '"list.-1" in C.rows of entity 1 must be plain data'],
  [(row) => (row.list[0] = row), 'C.rows of entity 1 holds a cycle at "list.0"'],
  [(row) => Object.setPrototypeOf(row, Map.prototype), 'C.rows of entity 1 must be plain data'],
  [(row) => (row.list[0] = () => 1), '"list.0" in C.rows of entity 1 must be plain data'],
])(
  'a row that stops being plain data is refused by its path, and a restore mends it (%#)',
  (spoil, message) => {
    const { world, loop, history } = setup()
    const C = loop.registerComponent('C', { rows: [] })
    C.rows[addEntity(world, C)] = { list: [1] }
    const [snapshot, hash] = [history.snapshot(), history.hash()]
    spoil(C.rows[1])
    for (const use of [history.snapshot, history.hash, history.save]) expect(() => use()).toThrow(message)
    history.restore(snapshot)
    expect(history.hash()).toBe(hash)
  },
)

test('set leaves alone a constant that a struct was, and the keys that it does not name', () => {
  const { world, loop } = setup()
  const Stats = loop.registerComponent('Stats', [])
  const WOLF = Object.freeze({ hp: 9, speed: 2 })
  Stats[addEntity(world, Stats)] = WOLF
  addComponent(world, 1, set(Stats, { hp: 3 }))
  expect(Stats[1]).toEqual({ hp: 3, speed: 2 })
})

test('rows that were filled ahead are as they were filled after a restore, each with its own copy', () => {
  const create = () => {
    const game = setup()
    const rows = Array.from({ length: 1024 }, () => Float32Array.of(1, 2))
    return { ...game, Point: game.loop.registerComponent('Point', rows) }
  }
  const [from, to] = [create(), create()]
  const snapshot = from.history.snapshot()
  for (let i = 0; i < 200; i++) from.Point[addEntity(from.world, from.Point)][0] = 7
  to.history.load(from.history.save())
  from.history.restore(snapshot)
  expect([from.Point[150], to.Point[150], to.Point[201]].map((row) => [...row])).toEqual([
    [1, 2],
    [7, 2],
    [1, 2],
  ])
  expect(from.Point[150]).not.toBe(from.Point[151])
})
