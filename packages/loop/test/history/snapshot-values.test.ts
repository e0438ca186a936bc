import { registerResource } from '@tickwise/loop'
import * as ecs from 'bitecs'
import { addComponent, addEntity, hasComponent, query, removeComponent, removeEntity } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { createGame, setup } from './game.js'

/** A state of one number, whose methods are spies. */
function addCounter(loop, more = {}) {
  const live = { count: 0 }
  const state = {
    snapshot: vi.fn(() => live.count),
    restore: vi.fn((count) => (live.count = count)),
    save: vi.fn(() => live),
    load: (data) => (live.count = data.count),
    ...more,
  }
  loop.registerState('counter', state)
  return { live, state }
}

describe('reading a snapshot', () => {
  test("gives what the present gave then, and touches neither states nor bitECS's queries", () => {
    const { world, loop, history, play, Shot } = createGame()
    const { live, state } = addCounter(loop)
    play(60)
    const [snapshot, hash, save] = [history.snapshot(), history.hash(), history.save()]
    play(45)
    live.count = 5
    const order = [...query(world, [Shot])]
    vi.clearAllMocks()

    expect([history.hash(snapshot), history.save(snapshot)]).toEqual([hash, save])
    expect(history.diff(snapshot, save)).toEqual([])
    for (const method of [state.snapshot, state.restore, state.save]) expect(method).not.toHaveBeenCalled()
    expect([...query(world, [Shot])]).toEqual(order)
  })

  test('works in a tick', () => {
    const { loop, history, play } = createGame()
    play(20)
    const [snapshot, hash, save] = [history.snapshot(), history.hash(), history.save()]
    const seen = []
    loop.addSystem('postFixed', () => seen.push(history.hash(snapshot), history.save(snapshot)))
    play(1)
    expect(seen).toEqual([hash, save])
  })

  test('asks a state that can read for its hash only when that is wanted, and once', () => {
    const { loop, history } = setup()
    const hash = vi.fn((count = live.count) => count)
    const { live, state } = addCounter(loop, { read: (count) => ({ count }), hash })
    const then = history.hash()
    hash.mockClear()
    const snapshot = history.snapshot()
    live.count = 9
    expect([hash.mock.calls, state.save.mock.calls]).toEqual([[], []])
    expect([history.hash(snapshot), history.hash(snapshot), hash.mock.calls]).toEqual([then, then, [[0]]])
    expect(history.hash(history.snapshot(snapshot))).toBe(history.hash())
  })

  test('leaves out what was registered after it', () => {
    const { world, loop, history } = setup()
    addEntity(world)
    const [hash, save] = [history.hash(), history.save()]
    const snapshot = history.snapshot()
    addComponent(world, 1, loop.defineComponent('Late', { x: 'f32' }))
    registerResource(loop, 'late', { x: 1 })
    expect(history.hash()).not.toBe(hash)
    expect([history.hash(snapshot), history.save(snapshot)]).toEqual([hash, save])
  })

  test('hands out differences that can be changed without changing it', () => {
    const { loop, history } = setup()
    const bag = registerResource(loop, 'bag', { items: [{ name: 'key' }] })
    const snapshot = history.snapshot()
    bag.items.pop()
    history.diff(snapshot).find(({ a }) => a?.name).a.name = 'spoilt'
    history.restore(snapshot)
    expect(bag.items).toEqual([{ name: 'key' }])
  })

  test('throws what the save of a state threw, though the state can be rewound', () => {
    const { loop, history } = setup()
    const { live } = addCounter(loop, { save: () => expect.fail('no saves here') })
    const snapshot = history.snapshot()
    live.count = 3
    history.restore(snapshot)
    expect(live.count).toBe(0)
    expect(() => history.save(snapshot)).toThrow('no saves here')
  })
})

test.each([
  ['a component of a prefab', ({ world, prefab, A }) => addComponent(world, prefab, A)],
  ['a component that bitECS has never seen', ({ world, eid }) => addComponent(world, eid, {})],
  ['the loss of an unregistered component', ({ world, eid, Sprite }) => removeComponent(world, eid, Sprite)],
  ['a bare entity', ({ world }) => addEntity(world)],
  ['an entity in the place of another', ({ world, eid }) => [removeEntity(world, eid), addEntity(world)]],
  [
    'a component whose observer throws',
    ({ world, eid, A }) => {
      ecs.observe(world, ecs.onAdd(A), () => expect.fail('observer'))
      expect(() => addComponent(world, eid, A)).toThrow('observer')
    },
  ],
])('a restore undoes %s, when that is the only change', (_, change) => {
  const Sprite = {}
  const { world, loop, history } = setup({ ignore: [Sprite] })
  const parts = { world, Sprite, A: loop.defineComponent('A'), prefab: ecs.addPrefab(world) }
  const eid = addEntity(world, Sprite)
  const describeWorld = () =>
    ecs
      .getAllEntities(world)
      .sort()
      .map((each) => [
        loop.ref(each),
        ecs
          .getWorldComponents(world)
          .flatMap((component, i) => (hasComponent(world, each, component) ? [i] : [])),
      ])
  const [snapshot, before] = [history.snapshot(), describeWorld()]
  change({ ...parts, eid })
  expect(describeWorld()).not.toEqual(before)
  history.restore(snapshot)
  expect(describeWorld()).toEqual(before)
})

test('no two small edits of a column give the same hash', () => {
  const { world, loop, history } = setup()
  const A = loop.defineComponent('A', { x: 'f32' })
  for (let i = 0; i < 6; i++) addEntity(world, A)
  const values = [0, -0, 1, -1, 2]
  const hashes = new Set()
  for (let choice = 0; choice < values.length ** 6; choice++) {
    for (let i = 0; i < 6; i++) A.x[i + 1] = values[Math.floor(choice / values.length ** i) % values.length]
    hashes.add(history.hash())
  }
  expect(hashes.size).toBe(values.length ** 6)
})

test('snapshots that are kept, reused and restored at random each stay what they were', () => {
  const TYPES = { a: 'u8', b: 'i16', c: 'f32', d: 'f64' }
  const VALUES = [0, -0, 1, 200, -3.5, NaN, 1e30]
  const TEXTS = ['', 'a', '\ud800', '__proto__', '0']
  const data = () => [
    null,
    0,
    'a',
    [],
    [1, [2]],
    { a: 1, b: [] },
    { b: [], a: 1 },
    JSON.parse('{"__proto__":1}'),
  ]
  const SLOTS = 16

  function create() {
    const game = setup({}, { capacity: 1500 })
    const Typed = game.loop.defineComponent('Typed', TYPES, { c: 2 })
    const Listed = game.loop.registerComponent('Listed', { e: [] })
    const Bag = game.loop.defineComponent('Bag', { name: 'text', items: 'data' }, { items: [] })
    const Structs = game.loop.registerComponent('Structs', [], [])
    const columns = [...Object.values(Typed), Listed.e, Bag.name, Bag.items, Structs]
    function valueFor(column, choice) {
      const values =
        column === Bag.name ? TEXTS : column === Bag.items || column === Structs ? data() : VALUES
      return values[choice % values.length]
    }
    return { ...game, components: [Typed, Listed, Bag, Structs], columns, Structs, valueFor }
  }

  /** As text, an object is a copy, and has its keys in order. */
  const show = (value) => (typeof value === 'object' ? JSON.stringify(value) : value)

  const kind = fc.constantFrom(
    'edit',
    'edit',
    'push',
    'sweep',
    'crowd',
    'remove',
    'flip',
    'keep',
    'reuse',
    'ring',
    'restore',
    'hash',
  )
  const steps = fc.array(fc.tuple(kind, fc.nat(999), fc.nat(999)), { maxLength: 80, size: 'max' })
  const property = fc.property(steps, (list) => {
    const { world, loop, history, components, columns, Structs, valueFor } = create()
    const idCount = () => world[ecs.$internal].entityIndex.maxId + 1
    const observe = () => ({
      members: components.map((component) => loop.query([component]).join()),
      rows: columns.map((column) => Array.from({ length: idCount() }, (_, eid) => show(column[eid]))),
    })
    const slots = []
    function take(slot, reuse) {
      slots[slot] = { snapshot: history.snapshot(reuse), seen: observe(), save: history.save() }
    }
    function expectHash({ snapshot, save }) {
      // A new world has seen no other state, so it works the hash out from nothing.
      const fresh = create()
      fresh.history.load(save)
      expect([history.hash(snapshot), history.save(snapshot).join()]).toEqual([
        fresh.history.hash(),
        save.join(),
      ])
    }

    for (let i = 0; i < 50; i++) addEntity(world, components[i % components.length])
    for (const [kind, first, second] of list) {
      const eid = first % idCount()
      const column = columns[second % columns.length]
      const component = components[second % components.length]
      const kept = slots[first % SLOTS]
      if (kind === 'edit') column[eid] = valueFor(column, first + (second >> 3))
      if (kind === 'push' && Array.isArray(Structs[eid])) Structs[eid].push(second)
      if (kind === 'sweep') column.fill(valueFor(column, first), 0, idCount())
      if (kind === 'crowd') for (let i = 0; i < first % 18; i++) addEntity(world, component)
      if (kind === 'remove') removeEntity(world, eid)
      if (kind === 'flip' && ecs.entityExists(world, eid)) {
        ;(hasComponent(world, eid, component) ? removeComponent : addComponent)(world, eid, component)
      }
      if (kind === 'keep') take(first % SLOTS)
      if (kind === 'reuse') take(first % SLOTS, kept?.snapshot)
      for (let slot = 0; kind === 'ring' && slot < second % SLOTS; slot++) {
        column[(eid + slot) % idCount()] = valueFor(column, slot + first)
        take(slot, slots[slot]?.snapshot)
      }
      if (kind === 'hash') expectHash(kept ?? { save: history.save() })
      if (kind === 'restore' && kept) {
        history.restore(kept.snapshot)
        expect(observe()).toEqual(kept.seen)
      }
    }
    for (const kept of slots.filter(Boolean)) {
      expectHash(kept)
      history.restore(kept.snapshot)
      expect(observe()).toEqual(kept.seen)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 60 })
})

test.each([
  ['new', 1],
  ['reused', 2],
])('a %s snapshot of 200 moving entities among 20,000 holds under a tenth of their rows', (_, laps) => {
  const { world, loop, history } = setup({}, { capacity: 32_768 })
  const Pose = loop.defineComponent('Pose', { x: 'f32', y: 'f32', angle: 'f32', mass: 'f64' })
  loop.interpolate(Pose, { x: 'linear', y: 'linear' })
  for (let i = 0; i < 20_000; i++) Pose.y[addEntity(world, Pose)] = i
  loop.addSystem('fixed', (_, { tick }) => {
    for (let eid = 1; eid < 20_000; eid += 100) Pose.x[eid] = Pose.y[eid] = tick + eid / 7
    removeEntity(world, addEntity(world, Pose))
  })
  function memory() {
    gc()
    gc()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }

  const ring = Array(400)
  const before = memory()
  for (let tick = 0; tick < laps * ring.length; tick++) {
    loop.step()
    ring[tick % ring.length] = history.snapshot(ring[tick % ring.length])
  }
  const flatBytes = 20_000 * (7 + 3) * 4
  expect((memory() - before) / ring.length).toBeLessThan(flatBytes / 10)
})
