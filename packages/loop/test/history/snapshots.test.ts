import { createRandom } from '@tickwise/loop'
import * as ecs from 'bitecs'
import { addComponent, addEntity, getAllEntities, hasComponent, Not, Or, query, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createGame, setup } from './game.js'

const sorted = (ids) => [...ids].sort((a, b) => a - b)

describe('a restore', () => {
  test('undoes a spawn, a removal, a tag and an edit, in both kinds of query', () => {
    const { world, loop, history, warnings } = setup()
    const Health = loop.defineComponent('Health', { hp: 'f32' })
    const Tag = loop.defineComponent('Tag')
    for (const hp of [10, 20]) Health.hp[addEntity(world, Health)] = hp
    const ref = loop.ref(2)
    const snapshot = history.snapshot()

    addEntity(world, Health)
    removeEntity(world, 2)
    addComponent(world, 1, Tag)
    Health.hp[1] = Health.hp[2] = -1
    const find = [(terms) => loop.query(terms), (terms) => sorted(query(world, terms))]
    for (const ids of find) expect([ids([Health]), ids([Tag])]).toEqual([[1, 3], [1]])

    history.restore(snapshot)
    for (const ids of find) expect([ids([Health]), ids([Tag]), ids([Not(Tag)])]).toEqual([[1, 2], [], [1, 2]])
    expect(sorted(getAllEntities(world))).toEqual([1, 2])
    expect([...Health.hp.slice(1, 3)]).toEqual([10, 20])
    expect([1, 2].map((eid) => ecs.getEntityComponents(world, eid))).toEqual([[Health], [Health]])
    expect([loop.resolve(ref), hasComponent(world, 1, Tag), warnings]).toEqual([2, false, []])
  })

  test.each([false, true])('hands out the same ids again (queries between ticks: %s)', (peeks) => {
    const { world, loop, history } = setup()
    const A = loop.defineComponent('A')
    for (let i = 0; i < 4; i++) addEntity(world, A)
    removeEntity(world, 2)
    const snapshot = history.snapshot()
    for (let run = 0; run < 3; run++) {
      if (peeks) query(world, [A])
      const spawned = [addEntity(world, A), addEntity(world, A)]
      expect(spawned.map(loop.ref)).toEqual([2 * 2 ** 24 + 2, 2 ** 24 + 5])
      expect(loop.query([A])).toEqual([1, 2, 3, 4, 5])
      history.restore(snapshot)
    }
  })

  test('brings back random numbers, timers, held buttons and unread events', () => {
    const { loop, history, play, Ship, ship } = createGame()
    const snapshots = []
    const seen = []
    for (let tick = 0; tick < 150; tick++) {
      snapshots.push(history.snapshot())
      play(1)
      seen.push([history.hash(), Ship.score[ship]])
    }
    expect(Ship.score[ship]).toBeGreaterThan(20)
    for (let from = 0; from < 100; from++) {
      history.restore(snapshots[from])
      expect(loop.tick).toBe(from)
      while (loop.tick < from + 50) {
        play(1)
        expect([history.hash(), Ship.score[ship]]).toEqual(seen[loop.tick - 1])
      }
    }
  })

  test('brings back the tick rate and the elapsed time', () => {
    const { loop, history } = setup({}, { hz: 10 })
    loop.step(10)
    loop.hz = 20
    loop.step(10)
    const snapshot = history.snapshot()
    loop.hz = 50
    loop.step(10)
    history.restore(snapshot)
    loop.step()
    expect(loop.time).toEqual({ tick: 20, dt: 0.05, elapsed: 1.5 })
  })

  test('keeps the array of a query whose members stay, and not of one with a new entity under an old id', () => {
    const { world, loop, history } = setup()
    const [A, B] = ['A', 'B'].map((name) => loop.defineComponent(name))
    addEntity(world, A)
    addEntity(world, B)
    const snapshot = history.snapshot()
    removeEntity(world, 2)
    addEntity(world, B)
    const [a, b] = [loop.query([A]), loop.query([B])]
    history.restore(snapshot)
    expect(loop.query([A])).toBe(a)
    expect(loop.query([B])).not.toBe(b)
  })

  test('fires onRestore and no observer, and observers work afterwards', () => {
    const { world, loop, history } = setup()
    const A = loop.defineComponent('A')
    const log = []
    ecs.observe(world, ecs.onAdd(A), (eid) => log.push(`+${eid}`))
    ecs.observe(world, ecs.onRemove(A), (eid) => log.push(`-${eid}`))
    loop.onRestore(() => log.push(`restored ${loop.query([A])}`))
    addEntity(world, A)
    const snapshot = history.snapshot()
    addEntity(world, A)
    removeEntity(world, 1)
    history.restore(snapshot)
    addEntity(world, A)
    removeEntity(world, 1)
    expect(log).toEqual(['+1', '+2', '-1', 'restored 1', '+2', '-1'])
  })

  test('brings back prefabs, relations and the depths of a hierarchy', () => {
    const { world, loop, history } = setup()
    const A = loop.defineComponent('A')
    const ChildOf = ecs.createRelation(ecs.withAutoRemoveSubject)
    const prefab = ecs.addPrefab(world)
    addComponent(world, prefab, A)
    const parent = addEntity(world, A)
    const child = addEntity(world, A, ChildOf(parent))
    const snapshot = history.snapshot()
    expect(ecs.getHierarchyDepth(world, child, ChildOf)).toBe(1)
    ecs.removeComponent(world, child, ChildOf(parent))
    expect(ecs.getHierarchyDepth(world, child, ChildOf)).toBe(0)
    for (const eid of [parent, prefab]) removeEntity(world, eid)

    history.restore(snapshot)
    expect(loop.query([A])).toEqual([parent, child])
    expect(hasComponent(world, prefab, A)).toBe(true)
    expect(ecs.getRelationTargets(world, child, ChildOf)).toEqual([parent])
    expect(ecs.getHierarchyDepth(world, child, ChildOf)).toBe(1)
    removeEntity(world, parent)
    expect(loop.query([A])).toEqual([])
  })

  test('draws at the restored values, or as far into their tick as it is asked', () => {
    const { world, loop, history } = setup({}, { hz: 10 })
    const Position = loop.defineComponent('Position', { x: 'f32' })
    const smooth = loop.interpolate(Position, { x: 'linear' })
    const eid = addEntity(world, Position)
    loop.addSystem('fixed', () => (Position.x[eid] += 10))
    loop.step(3)
    const snapshot = history.snapshot()
    loop.frame(0)
    loop.frame(250)
    loop.pause()

    history.restore(snapshot)
    expect([loop.alpha, smooth.read(eid, 'x')]).toEqual([0.5, 30])
    history.restore(snapshot, { alpha: 0.25 })
    loop.frame(300)
    expect([loop.alpha, smooth.read(eid, 'x')]).toEqual([0.25, 22.5])
  })
})

test('a snapshot that a rollback takes again is drawn between its last two ticks', () => {
  const { world, loop, history } = setup()
  const Position = loop.defineComponent('Position', { x: 'f32' })
  const smooth = loop.interpolate(Position, { x: 'linear' })
  const eid = addEntity(world, Position)
  const [start, reused] = [history.snapshot(), history.snapshot()]
  let speed = 0
  loop.addSystem('fixed', () => (Position.x[eid] += speed))
  function rollBack() {
    history.restore(start)
    speed += 10
    loop.step(2)
    history.snapshot(reused)
  }
  function drawHalfway() {
    history.restore(reused, { alpha: 0.5 })
    return smooth.read(eid, 'x')
  }

  for (let i = 0; i < 2; i++) rollBack()
  expect(drawHalfway()).toBe(30)
  rollBack()
  expect(drawHalfway()).toBe(45)
})

test('random spawns, removals, edits, queries and restores match an uninterrupted run', () => {
  const pick = fc.nat(1000)
  const kind = fc.constantFrom(
    'spawn',
    'spawn',
    'crowd',
    'remove',
    'add',
    'strip',
    'edit',
    'step',
    'ask',
    'relate',
    'relate',
    'unrelate',
    'prefab',
  )
  const steps = fc.array(fc.tuple(kind, pick, pick), { maxLength: 25, size: 'max' })

  function create() {
    const game = setup({}, { capacity: 8192 })
    const { world, loop } = game
    const A = loop.defineComponent('A', { x: 'f32' }, { x: 1 })
    // Enough tags to put the others in bitECS's second mask.
    for (let i = 0; i < 30; i++) loop.defineComponent(`Filler${i}`)
    const B = loop.registerComponent('B', { x: [] })
    const C = loop.defineComponent('C', { x: 'i16' })
    const D = loop.defineComponent('D', { x: 'data', name: 'text' }, { x: [] })
    const components = [A, B, C, D]
    const queries = [[A], [B], [A, C], [A, Not(B)], [Or(A, C)], [Not(C)], [Or(B, C), Not(A)]]
    const ChildOf = loop.registerRelation(
      'ChildOf',
      ecs.createRelation(ecs.withAutoRemoveSubject, ecs.makeExclusive),
    )
    const Holds = loop.registerRelation('Holds', ecs.createRelation({ store: () => ({ x: [] }) }))
    const relations = [ChildOf, Holds, ecs.IsA]
    queries.push(
      [ChildOf('*')],
      [A, ecs.Wildcard(Holds)],
      [Holds(2)],
      [ecs.Wildcard(1)],
      [C, ecs.Hierarchy(ChildOf)],
    )
    const random = createRandom(loop)
    loop.addSystem('fixed', () => {
      for (const eid of loop.query([Holds('*')]))
        Holds(ecs.getRelationTargets(world, eid, Holds)[0]).x[eid] += random.next()
      for (const eid of loop.query([A])) A.x[eid] += random.next()
      for (const eid of loop.query([D])) D.x[eid] = [D.name[eid], random.next()]
    })

    function run([kind, first, second]) {
      const alive = sorted(getAllEntities(world))
      const eid = alive[first % alive.length]
      const component = components[second % components.length]
      if (kind === 'spawn') addEntity(world, component)
      if (kind === 'crowd') for (let i = 0; i < first % 40; i++) addEntity(world, component)
      if (kind === 'step') loop.step()
      if (kind === 'ask')
        (second % 2 ? loop.query : (terms) => query(world, terms))(queries[first % queries.length])
      if (kind === 'prefab') addComponent(world, ecs.addPrefab(world), component)
      if (!eid) return
      const relation = relations[second % relations.length]
      const [target] = ecs.getRelationTargets(world, eid, relation)
      if (kind === 'relate') addComponent(world, eid, relation(alive[(first + second) % alive.length]))
      if (kind === 'unrelate' && target) ecs.removeComponent(world, eid, relation(target))
      if (kind === 'remove') removeEntity(world, eid)
      if (kind === 'add') addComponent(world, eid, component)
      if (kind === 'strip') ecs.removeComponent(world, eid, component)
      if (kind === 'edit' && hasComponent(world, eid, component)) component.x[eid] = second
      if (kind === 'edit' && hasComponent(world, eid, D)) D.name[eid] = `no. ${second}`
    }

    const describeEntity = (eid) => [
      loop.ref(eid),
      sorted(ecs.getEntityComponents(world, eid).map((component) => components.indexOf(component))),
      components.map((component) => hasComponent(world, eid, component) && component.x[eid]),
      relations.map((relation) => ecs.getRelationTargets(world, eid, relation)),
      ecs.getRelationTargets(world, eid, Holds).map((target) => Holds(target).x[eid]),
    ]
    const observe = () => ({
      hash: game.history.hash(),
      entities: sorted(getAllEntities(world)).map(describeEntity),
      queries: queries.map((terms) => [loop.query(terms), sorted(query(world, terms))]),
    })
    return { ...game, run, observe }
  }

  const rounds = fc.array(fc.tuple(steps, steps, fc.boolean()), { minLength: 1, maxLength: 4 })
  const property = fc.property(rounds, (list) => {
    const [control, rewound] = [create(), create()]
    const [start, end] = [0, 1].map(() => rewound.history.snapshot())
    for (const [real, detour, goesForward] of list) {
      rewound.history.snapshot(start)
      for (const step of real) for (const game of [control, rewound]) game.run(step)
      rewound.history.snapshot(end)
      if (goesForward) rewound.history.restore(start)
      detour.forEach(rewound.run)
      rewound.history.restore(end)
      expect(rewound.history.hash()).toBe(control.history.hash())
    }
    expect(rewound.observe()).toEqual(control.observe())
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('afterTick calls back between the ticks of a frame, where a snapshot is possible', () => {
  const { loop, history } = setup({}, { hz: 10 })
  const ticks = []
  const stop = history.afterTick(() => ticks.push(history.snapshot().tick))
  loop.frame(0)
  loop.frame(250)
  stop()
  loop.step()
  expect(ticks).toEqual([1, 2])
})

test('misuse is refused with the cure, and changes nothing', () => {
  const { loop, history } = setup()
  const snapshot = history.snapshot()
  loop.step()
  expect(() => history.restore({ tick: 0 })).toThrow('what history.snapshot returned')
  expect(() => history.restore(setup().history.snapshot())).toThrow('another loop')
  expect(() => history.restore(snapshot, { alpha: 1 })).toThrow('alpha must be at least 0 and below 1, not 1')
  loop.addSystem('fixed', () => history.restore(snapshot))
  expect(() => loop.step()).toThrow('cannot restore in the middle of a tick. Do it in history.afterTick')
  expect(loop.tick).toBe(1)
  loop.dispose()
  expect(() => history.snapshot()).toThrow('disposed')
})

test('a ring of snapshots, as in the manual, runs time backwards evenly and then carries on from there', () => {
  const { world, loop, history } = setup({}, { hz: 10, smoothing: false })
  const Position = loop.defineComponent('Position', { x: 'f32' })
  const smooth = loop.interpolate(Position, { x: 'linear' })
  const eid = addEntity(world, Position)
  loop.addSystem('fixed', () => (Position.x[eid] += 100))
  const ring = []
  history.afterTick(() => (ring[loop.tick % 8] = history.snapshot(ring[loop.tick % 8])))
  loop.addSystem('input', (_, { now, delta }) => {
    if (now <= 1000 || now > 1300) return loop.resume()
    loop.pause()
    const time = loop.tick + loop.alpha - delta * loop.hz
    history.restore(ring[Math.floor(time) % 8], { alpha: time % 1 })
  })
  const drawn = []
  loop.addSystem('render', (_, { now }) => now >= 1000 && drawn.push(Math.round(smooth.read(eid, 'x'))))
  for (let now = 0; now <= 1400; now += 50) loop.frame(now)
  expect(drawn).toEqual([900, 850, 800, 750, 700, 650, 600, 650, 700])
})
