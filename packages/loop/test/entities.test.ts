import { createLoop } from '@tickwise/loop'
import * as ecs from 'bitecs'
import { addComponent, addEntity, Not, Or, observe, query, removeComponent, removeEntity, set } from 'bitecs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { setup } from './setup.js'

describe('components', () => {
  test('each field type has its typed array', () => {
    const { loop } = setup()
    const types = ['f32', 'f64', 'i8', 'u8', 'i16', 'u16', 'i32', 'u32', 'entity']
    const columns = Object.values(
      loop.defineComponent('All', Object.fromEntries(types.map((type) => [type, type]))),
    )
    expect(columns.map((column) => column.constructor.name.replace('Array', '')).join(' ')).toBe(
      'Float32 Float64 Int8 Uint8 Int16 Uint16 Int32 Uint32 Uint32',
    )
    expect(columns[0].length).toBe(1024)
  })

  test.each([
    ['defined', (loop, defaults) => loop.defineComponent('Health', { hp: 'f32', armour: 'u8' }, defaults)],
    ['registered', (loop, defaults) => loop.registerComponent('Health', { hp: [], armour: [] }, defaults)],
  ])('adding a %s component resets its row, and set works', (_, make) => {
    const { world, loop } = setup()
    const Health = make(loop, { hp: 100 })
    const eid = addEntity(world, set(Health, { armour: 3 }))
    expect(ecs.getComponent(world, eid, Health)).toEqual({ hp: 100, armour: 3 })
    ecs.setComponent(world, eid, Health, { hp: 1 })
    addComponent(world, eid, Health)
    expect([Health.hp[eid], Health.armour[eid]]).toEqual([1, 3])
    removeEntity(world, eid)
    expect(addEntity(world, Health)).toBe(eid)
    expect([Health.hp[eid], Health.armour[eid]]).toEqual([100, 0])
  })

  test("a game's earlier observers have the last word, and its rows are kept", () => {
    const world = ecs.createWorld()
    const Turn = { angle: [], speed: [] }
    observe(world, ecs.onAdd(Turn), (eid) => Reflect.set(Turn.speed, eid, 5))
    observe(world, ecs.onSet(Turn), (eid, { angle }) => Reflect.set(Turn.angle, eid, angle / 180))
    const old = addEntity(world, set(Turn, { angle: 45 }))
    createLoop(world).registerComponent('Turn', Turn)
    const eid = addEntity(world, set(Turn, { angle: 90 }))
    expect([Turn.angle[old], Turn.angle[eid], Turn.speed[eid]]).toEqual([0.25, 0.5, 5])
  })

  test('an entity inherits from a prefab', () => {
    const { world, loop } = setup()
    const Health = loop.defineComponent('Health', { hp: 'f32', armour: 'u8' }, { hp: 100 })
    const prefab = ecs.addPrefab(world)
    addComponent(world, prefab, set(Health, { armour: 2 }))
    const eid = addEntity(world, ecs.IsA(prefab))
    expect([Health.hp[eid], Health.armour[eid], loop.query([Health])]).toEqual([100, 2, [eid]])
  })

  test('a tag can be defined and used inside a tick', () => {
    const { world, loop } = setup()
    let found = []
    loop.addSystem('fixed', () => {
      const Tag = loop.defineComponent('Tag')
      addEntity(world, Tag)
      found = loop.query([Tag])
    })
    loop.step()
    expect(found).toEqual([1])
  })

  test('mistakes are named, and leave the name and the row as they were', () => {
    const { world, loop } = setup()
    expect(() => loop.defineComponent('A', { x: 'float' })).toThrow(/A.x must be one of f32, .*, not "float"/)
    expect(() => loop.defineComponent('A', { data: 'u8' })).toThrow('bitECS reserves A.data')
    expect(() => loop.defineComponent('A', { x: 'u8' }, { y: 1 })).toThrow(
      'a field of A must be one of x, not "y"',
    )
    expect(() => loop.registerComponent('A', new Map())).toThrow(
      'A must be an array, or an object of columns',
    )
    expect(() => loop.registerComponent('A', { x: 1 })).toThrow(
      'A.x must be a typed array of numbers, or an array, not 1',
    )
    const A = loop.defineComponent('A', { x: 'f32', y: 'f32' })
    expect(() => loop.defineComponent('A')).toThrow('the name "A" is already in use')
    const eid = addEntity(world, A)
    expect(() => ecs.setComponent(world, eid, A, { x: 1, y: NaN })).toThrow(
      'y of A on entity 1 must be a number',
    )
    expect(A.x[eid]).toBe(0)
  })
})

describe('query', () => {
  test('the same array comes back until the members change, and the old one is left alone', () => {
    const { world, loop } = setup()
    const [A, B] = [{}, {}]
    addEntity(world, A)
    const first = loop.query([A, Not(B)])
    addEntity(world, B)
    loop.step()
    expect(loop.query([A, Not(B)])).toBe(first)
    addEntity(world, A)
    expect([first, loop.query([A, Not(B)])]).toEqual([[1], [1, 3]])
  })

  test('adding, removing and querying while iterating skips and repeats nothing', () => {
    const { world, loop } = setup()
    const A = {}
    for (let i = 0; i < 4; i++) addEntity(world, A)
    const visited = []
    for (const eid of loop.query([A])) {
      visited.push(eid)
      addEntity(world, A)
      removeEntity(world, eid)
      query(world, [A])
      expect(loop.query([A]).length).toBe(4)
    }
    expect(visited).toEqual([1, 2, 3, 4])
  })

  test('an entity that bitECS lets back into a Not query without notice is found', () => {
    const { world, loop } = setup()
    const [A, Stunned] = [{}, {}]
    const eid = addEntity(world, A)
    const active = () => loop.query([A, Not(Stunned)])
    active()
    addComponent(world, eid, Stunned)
    expect(active()).toEqual([])
    removeComponent(world, eid, Stunned)
    expect(active()).toEqual([eid])
  })

  test("after any edits it is right, and bitECS's own order is as if it had never been called", () => {
    const tags = [{}, {}, {}]
    const [A, B, C] = tags
    const queries = [
      [() => [A], (has) => has(A)],
      [() => [A, B], (has) => has(A) && has(B)],
      [() => [A, Not(B)], (has) => has(A) && !has(B)],
      [() => [Not(B), A], (has) => has(A) && !has(B)],
      [() => [Not(B, A)], (has) => !has(A) && !has(B)],
      [() => [Or(A, B), Not(C)], (has) => (has(A) || has(B)) && !has(C)],
    ]
    const kinds = ['spawn', 'remove', 'tag', 'tag', 'untag', 'step', 'ours', 'ours', 'theirs']
    const edit = fc.tuple(fc.constantFrom(...kinds), fc.nat(5), fc.nat(5))

    function play(edits, callsOurs) {
      const { world, loop } = setup()
      const orders = []
      for (const [kind, a, b] of edits) {
        const alive = ecs.getAllEntities(world).toSorted((x, y) => x - y)
        const eid = alive[a % alive.length]
        const [terms, matches] = queries[b]
        if (kind === 'spawn' || !eid) addEntity(world, tags[b % 3])
        else if (kind === 'remove') removeEntity(world, eid)
        else if (kind === 'tag') addComponent(world, eid, tags[b % 3])
        else if (kind === 'untag') removeComponent(world, eid, tags[b % 3])
        else if (kind === 'step') loop.step()
        else if (kind === 'theirs') orders.push([...query(world, terms())])
        else if (callsOurs) {
          const expected = alive.filter((each) => matches((tag) => ecs.hasComponent(world, each, tag)))
          expect(loop.query(terms())).toEqual(expected)
        }
      }
      return orders
    }
    const property = fc.property(fc.array(edit, { minLength: 200, maxLength: 300 }), (edits) => {
      expect(play(edits, true)).toEqual(play(edits, false))
    })
    fc.assert(property, { seed: 1, numRuns: 100 })
  })

  test('ids are ascending across the whole capacity', () => {
    const { world, loop } = setup()
    const A = {}
    const ids = Array.from({ length: 1023 }, () => addEntity(world))
    loop.query([A])
    for (const eid of ids.toReversed()) addComponent(world, eid, A)
    expect(loop.query([A])).toEqual(ids)
  })

  test('what is not a list of terms is refused', () => {
    const { loop } = setup()
    expect(() => loop.query({})).toThrow('a query must be an array of terms')
    expect(() => loop.query([undefined])).toThrow('not undefined')
    expect(() => loop.query([Or('Enemy')])).toThrow('not "Enemy"')
    expect(() => loop.query([ecs.onAdd({})])).toThrow('is for observe')
    const byParent = ecs.Hierarchy(ecs.createRelation())
    expect(() => loop.query([Not(byParent)])).toThrow('cannot be inside And, Or or Not')
    expect(() => loop.query([byParent, byParent])).toThrow('takes one Hierarchy')
    expect(() => loop.query([ecs.Hierarchy({})])).toThrow('the relation of a Hierarchy must be a function')
    expect(() => loop.query([ecs.Hierarchy(ecs.IsA, -1)])).toThrow('the depth of a Hierarchy must be')
  })
})

describe('refs', () => {
  test('a ref resolves until its entity is gone, however often the id is reused', () => {
    const { world, loop } = setup()
    const refs = new Set()
    for (let i = 0; i < 1000; i++) {
      const eid = addEntity(world)
      const ref = loop.ref(eid)
      expect(loop.resolve(ref)).toBe(eid)
      refs.add(ref)
      removeEntity(world, eid)
      expect([loop.resolve(ref), loop.eidOf(ref)]).toEqual([0, 1])
    }
    addEntity(world)
    expect([refs.size, [...refs].some(loop.resolve)]).toEqual([1000, false])
  })

  test('observers see the right ref, even those that came before the loop', () => {
    const world = ecs.createWorld()
    const seen = []
    const early = addEntity(world)
    for (const hook of [ecs.onAdd, ecs.onRemove])
      observe(world, hook(Not({})), (eid) => void seen.push(loop.ref(eid)))
    const loop = createLoop(world)
    const first = loop.ref(early)
    expect(loop.resolve(first)).toBe(early)
    removeEntity(world, early)
    expect(seen).toEqual([first, loop.ref(addEntity(world))])
    expect(seen[1]).not.toBe(first)
  })

  test('what is not a ref resolves to 0', () => {
    const { world, loop } = setup()
    const eid = addEntity(world)
    expect([loop.ref(0), ...[0, eid, NaN, -1, 5000, undefined].map(loop.resolve)]).toEqual(Array(7).fill(0))
  })
})
