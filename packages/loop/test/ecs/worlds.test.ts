import { createRequire } from 'node:module'
import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import * as ecs from 'bitecs'
import { addEntity, createWorld, removeEntity, set } from 'bitecs'
import { describe, expect, test } from 'vitest'

const small = { capacity: 64 }

describe('a second copy of bitECS', () => {
  // The file that `require('bitecs')` gives in plain Node. Under Vitest, the bare name gives the ES module.
  const required = createRequire(import.meta.url)('../../node_modules/bitecs/dist/core/index.min.cjs')

  test.each([
    ['a component', (world) => required.addEntity(world, {})],
    ['a prefab', (world) => required.addPrefab(world)],
  ])('is refused when it adds %s', (_, use) => {
    const world = required.createWorld()
    addEntity(world, createLoop(world, small).defineComponent('Ours'))
    expect(() => use(world)).toThrow(/two copies of bitECS.*import, not require/)
  })
})

describe("a game's own component", () => {
  test('is refused in a second world, until the first loop is disposed of', () => {
    const Position = { x: [] }
    const [first, second] = [0, 1].map(() => createLoop(createWorld(), small))
    first.registerComponent('Position', Position)
    const message = 'Position.x is registered in another world'
    expect(() => second.registerComponent('Position', Position)).toThrow(message)
    expect(() => second.registerComponent('Position', { x: Position.x })).toThrow(message)
    first.dispose()
    expect(second.registerComponent('Position', Position)).toBe(Position)
  })

  test('can be in two worlds if it is a tag, or if they share their ids', () => {
    const [Position, Tag, ids] = [{ x: [] }, {}, ecs.createEntityIndex()]
    createLoop(createWorld(), small).registerComponent('Tag', Tag)
    const found = [5, 7].map((x) => {
      const loop = createLoop(createWorld(ids), small)
      loop.registerComponent('Position', Position)
      loop.registerComponent('Tag', Tag)
      addEntity(loop.world, Tag, set(Position, { x }))
      return loop.query([ecs.Not({})])
    })
    expect(found).toEqual([[1], [2]])
    expect(Position.x.slice(1)).toEqual([5, 7])
  })
})

test("where worlds share their ids, a dead ref does not resolve to the other's entity", () => {
  const ids = ecs.createEntityIndex()
  const [ours, theirs] = [createWorld(ids), createWorld(ids)]
  const loop = createLoop(ours, small)
  const eid = addEntity(ours)
  const ref = loop.ref(eid)
  removeEntity(ours, eid)
  expect(addEntity(theirs)).toBe(eid)
  expect(loop.resolve(ref)).toBe(0)
})

describe('one loop after another on a world', () => {
  function playOnce(world) {
    const loop = createLoop(world, small)
    const Health = loop.defineComponent('Health', { hp: 'f32' }, { hp: 100 })
    loop.interpolate(Health, { hp: 'linear' }, { previousAsComponent: true })
    const eid = addEntity(world, Health)
    expect([loop.query([Health]), ecs.query(world, [Health]), Health.hp[eid]]).toEqual([[eid], [eid], 100])
    const history = createHistory(loop)
    const snapshot = history.snapshot()
    removeEntity(world, eid)
    history.restore(snapshot)
    expect(ecs.getEntityComponents(world, eid)).toContain(Health)
    loop.dispose()
    return { Health, eid }
  }

  test('a component lasts until a later loop makes one of its name, so the world gains none', () => {
    const world = createWorld()
    const { Health, eid } = playOnce(world)
    expect(ecs.hasComponent(world, eid, Health)).toBe(true)
    const size = () => [ecs.getWorldComponents(world).length, world[ecs.$internal].queries.size]
    const before = size()
    for (let i = 0; i < 40; i++) playOnce(world)
    expect([size(), ecs.getEntityComponents(world, eid)]).toEqual([before, []])
  })

  test('a later loop can register it, with its entities', () => {
    const world = createWorld()
    const { Health, eid } = playOnce(world)
    const loop = createLoop(world, small)
    loop.registerComponent('OldHealth', Health)
    loop.defineComponent('Health')
    expect(loop.query([Health])).toEqual([eid])
  })
})
