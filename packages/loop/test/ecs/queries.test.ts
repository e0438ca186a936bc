import { createHistory } from '@tickwise/loop/history'
import * as ecs from 'bitecs'
import {
  addComponent,
  addEntity,
  addPrefab,
  Hierarchy,
  Not,
  Or,
  observe,
  onAdd,
  onRemove,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { setup } from '../setup.js'

describe('terms', () => {
  const [A, B, C, D] = [{}, {}, {}, {}]

  test('each Or must hold, and operators nest', () => {
    const { world, loop } = setup()
    const [onlyA, both] = [addEntity(world, A), addEntity(world, A, C)]
    expect(loop.query([Or(A, B), Or(C, D)])).toEqual([both])
    expect(loop.query([A, Not(Or(A, B))])).toEqual([])
    expect(loop.query([Not(ecs.And(A, C))])).toEqual([onlyA])
    expect(loop.query([])).toEqual([onlyA, both])
  })

  test('modifiers change nothing', () => {
    const { world, loop } = setup()
    const eid = addEntity(world, A)
    expect(loop.query([A, ecs.isNested, ecs.asBuffer])).toEqual([eid])
  })

  test.each(['before', 'after'])('a prefab is in no query, first asked %s it is made', (when) => {
    const { world, loop } = setup()
    const ask = () => [[Not(D)], [A], [ecs.Prefab]].map(loop.query)
    if (when === 'before') ask()
    const prefab = addPrefab(world)
    ecs.addComponents(world, prefab, A, D)
    removeComponent(world, prefab, D)
    addEntity(world, A, ecs.Prefab)
    expect(ask()).toEqual([[], [], []])
  })
})

describe('Hierarchy', () => {
  test('parents come first, also after a branch moves', () => {
    const { world, loop } = setup()
    const ChildOf = ecs.createRelation(ecs.makeExclusive)
    const Part = {}
    const [hand, arm, body, cart] = [0, 1, 2, 3].map(() => addEntity(world, Part))
    addComponent(world, hand, ChildOf(arm))
    addComponent(world, arm, ChildOf(body))
    expect(loop.query([Part, Hierarchy(ChildOf)])).toEqual([body, cart, arm, hand])
    addComponent(world, body, ChildOf(cart))
    expect(loop.query([Part, ecs.Cascade(ChildOf)])).toEqual([cart, body, arm, hand])
    expect(loop.query([Part, Hierarchy(ChildOf, 2)])).toEqual([arm])
    expect(loop.query([Not(Part), Hierarchy(ChildOf, 2)])).toEqual([])
  })

  test('a chain of 300 is in order', () => {
    const { world, loop } = setup()
    const ChildOf = ecs.createRelation()
    const chain = Array.from({ length: 300 }, () => addEntity(world))
    for (let i = 1; i < chain.length; i++) addComponent(world, chain[i - 1], ChildOf(chain[i]))
    expect(loop.query([Hierarchy(ChildOf)])).toEqual(chain.toReversed())
  })
})

describe('observers of a removal', () => {
  test('one that takes a component off does not leave the dead id in any query', () => {
    const { world, loop } = setup()
    const [Enemy, Stunned] = ['Enemy', 'Stunned'].map((name) => loop.defineComponent(name))
    const history = createHistory(loop)
    const terms = [Enemy, Not(Stunned)]
    const ask = () => [loop.query(terms), ecs.query(world, terms)]
    ask()
    observe(world, onRemove(Enemy), (eid) => removeComponent(world, eid, Stunned))
    removeEntity(world, addEntity(world, Enemy, Stunned))
    expect(ask()).toEqual([[], []])
    history.load(history.save())
    expect(ask()).toEqual([[], []])
  })

  test.each(['before', 'in'])('the entity has left a query that is first asked %s the observer', (when) => {
    const { world, loop } = setup()
    const Enemy = {}
    const [first, second] = [addEntity(world, Enemy), addEntity(world, Enemy)]
    if (when === 'before') loop.query([Enemy])
    const seen = []
    observe(world, onRemove(Enemy), () => void seen.push(loop.query([Enemy])))
    removeEntity(world, first)
    removeEntity(world, second)
    expect(seen).toEqual([[second], []])
  })

  test('one that finishes the removal and spawns leaves the queries true to the world', () => {
    const { world, loop } = setup()
    const [Bomb, Coin] = [{}, {}]
    observe(world, onRemove(Bomb), (eid) => {
      removeEntity(world, eid)
      addEntity(world, Coin)
      loop.query([Coin])
    })
    removeEntity(world, addEntity(world, Bomb))
    expect(loop.query([Coin])).toEqual(ecs.getAllEntities(world))
  })
})

describe('loop.observe', () => {
  test('outlasts removeQuery, and ends when told to or with the loop', () => {
    const { world, loop } = setup()
    const A = {}
    const log = []
    const stop = loop.observe(onAdd(A), (eid) => log.push(`add ${eid}`))
    loop.observe(onRemove(A), (eid) => log.push(`remove ${eid}`))
    ecs.removeQuery(world, [A])
    removeEntity(world, addEntity(world, A))
    stop()
    removeEntity(world, addEntity(world, A))
    loop.dispose()
    removeEntity(world, addEntity(world, A))
    expect(log).toEqual(['add 1', 'remove 1', 'remove 1'])
  })

  test('reports prefabs, older ones too', () => {
    const { world, loop } = setup()
    const old = addPrefab(world)
    const log = []
    loop.observe(onAdd(ecs.Prefab), (eid) => log.push(`add ${eid}`))
    loop.observe(onRemove(ecs.Prefab), (eid) => log.push(`remove ${eid}`))
    removeEntity(world, old)
    removeComponent(world, addPrefab(world), ecs.Prefab)
    removeEntity(world, 1)
    expect(log).toEqual(['remove 1', 'add 1', 'remove 1'])
  })

  test('refuses other hooks', () => {
    expect(() => setup().loop.observe(ecs.onSet({}), () => {})).toThrow('must be an onAdd or an onRemove')
  })
})

test("a prefab on a recycled id starts from the component's defaults", () => {
  const { world, loop } = setup()
  const Health = loop.defineComponent('Health', { hp: 'f32', armour: 'u8' }, { hp: 100 })
  removeEntity(world, addEntity(world, ecs.set(Health, { hp: 3, armour: 9 })))
  const prefab = addPrefab(world)
  addComponent(world, prefab, ecs.set(Health, { armour: 2 }))
  expect(ecs.getComponent(world, addEntity(world, ecs.IsA(prefab)), Health)).toEqual({ hp: 100, armour: 2 })
})
