import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import * as ecs from 'bitecs'
import {
  addComponent,
  addEntity,
  createRelation,
  entityExists,
  getRelationTargets,
  hasComponent,
  query,
  removeComponent,
  removeEntity,
  set,
  Wildcard,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { setup } from '../history/game.js'

const spawn = (world, count, ...components) =>
  Array.from({ length: count }, () => addEntity(world, ...components))

function createGame(options, loopOptions) {
  const game = setup({}, loopOptions)
  return { ...game, R: game.loop.registerRelation('R', createRelation(options ?? {})) }
}

describe('a guess that was rolled back', () => {
  test('changes neither the order of removal nor the ids to come', () => {
    const [control, guessed] = [false, true].map((guesses) => {
      const { world, history, R } = createGame({ autoRemoveSubject: true })
      const parent = addEntity(world)
      const children = spawn(world, 4, R(parent))
      const snapshot = history.snapshot()
      if (guesses) {
        removeEntity(world, children[0])
        query(world, [Wildcard(parent)])
        history.restore(snapshot)
      }
      removeEntity(world, parent)
      return [spawn(world, 5), history.hash()]
    })
    expect(control[0]).toEqual([1, 5, 4, 3, 2])
    expect(guessed).toEqual(control)
  })

  test('leaves the order of targets, which a hash and a diff see', () => {
    const { world, history, R } = createGame()
    const [a, b] = spawn(world, 2)
    const eid = addEntity(world, R(b), R(a))
    const snapshot = history.snapshot()
    removeComponent(world, eid, R(b))
    addComponent(world, eid, R(b))
    expect(history.hash()).not.toBe(history.hash(snapshot))
    expect(history.diff(snapshot)).toEqual([
      { eid, relation: 'R', a: [b, a], b: [a, b], message: 'entity 3, R: [2, 1] and [1, 2]' },
    ])
    history.restore(snapshot)
    expect(getRelationTargets(world, eid, R)).toEqual([b, a])
  })

  test('leaves nothing in a store for a later pair to find', () => {
    const { world, history, R } = createGame({ store: () => ({ amount: [] }) })
    const [bag, gold] = spawn(world, 2)
    const snapshot = history.snapshot()
    addComponent(world, bag, set(R(gold), { amount: 9 }))
    history.restore(snapshot)
    addComponent(world, bag, R(gold))
    expect(R(gold).amount[bag]).toBe(0)
  })

  test('calls no observer, and observers work afterwards', () => {
    const { world, history, R } = createGame()
    const [target, eid] = spawn(world, 2)
    const log = []
    for (const pair of [R(target), R('*'), Wildcard(R)]) {
      ecs.observe(world, ecs.onAdd(pair), (each) => log.push(`+${each}`))
      ecs.observe(world, ecs.onRemove(pair), (each) => log.push(`-${each}`))
    }
    addComponent(world, eid, R(target))
    const snapshot = history.snapshot()
    removeEntity(world, target)
    history.restore(snapshot)
    removeEntity(world, eid)
    expect(log.join(' ')).toBe('+2 +2 +1 -2 -2 -1 -2 -2 -1')
  })
})

describe.each([
  ['Hierarchy', ecs.Hierarchy],
  ['Cascade', ecs.Cascade],
])("bitecs's %s gives parents first", (_, Order) => {
  function createTree() {
    const game = createGame({ exclusive: true })
    const { world, loop, R } = game
    const Node = loop.defineComponent('Node', { depth: 'u8' })
    const [leaf, twig, branch, root] = spawn(world, 4, Node)
    for (const [child, parent] of [
      [leaf, twig],
      [twig, branch],
      [branch, root],
    ])
      addComponent(world, child, R(parent))
    const orders = []
    loop.addSystem('fixed', (_, { tick }) => {
      if (tick === 3) addComponent(world, root, R(addEntity(world, Node)))
      orders[tick] = [...query(world, [Node, Order(R)])].join('')
      for (const eid of query(world, [Node, Order(R)])) {
        Node.depth[eid] = 1 + (Node.depth[getRelationTargets(world, eid, R)[0]] ?? 0)
      }
    })
    return { ...game, orders }
  }
  const ORDERS = ['4321', '4321', '4321', '54321', '54321']

  test('under the sync test', () => {
    const { loop, history, orders } = createTree()
    history.syncTest()
    loop.step(5)
    expect(orders).toEqual(ORDERS)
  })

  test('in a recording and its replay', () => {
    const [played, viewer] = [createTree(), createTree()]
    played.loop.step()
    const recording = played.history.record({ hashEvery: 1 })
    played.loop.step(4)
    viewer.loop.step()
    expect(viewer.history.play(recording.save()).verify().ok).toBe(true)
    expect([played.orders, viewer.orders]).toEqual([ORDERS, ORDERS])
  })
})

describe('a store', () => {
  const store = () => ({ amount: new Float32Array(16), note: [], at: { x: [] } })

  test('has defaults, takes set, and is in hashes and diffs by path', () => {
    const { world, loop, history } = setup()
    const Holds = loop.registerRelation('Holds', createRelation({ store }), { amount: 1, note: ['new'] })
    const [bag, gold] = spawn(world, 2)
    addComponent(world, bag, set(Holds(gold), { at: { x: 4 } }))
    expect(ecs.getComponent(world, bag, Holds(gold))).toEqual({ amount: 1, note: ['new'], at: { x: 4 } })
    const snapshot = history.snapshot()
    Holds(gold).note[bag][0] = 'old'
    expect(history.hash()).not.toBe(history.hash(snapshot))
    expect(history.diff(snapshot)).toMatchObject([
      { eid: bag, relation: 'Holds', target: gold, message: 'entity 1, Holds(2).note.0: "new" and "old"' },
    ])
    history.restore(snapshot)
    expect([Holds(gold).note[bag], history.hash()]).toEqual([['new'], history.hash(snapshot)])
  })

  test.each([['abc'], [[1, 2]]])('that is one array gives onGet its say over the row %j', (row) => {
    const { world, R } = createGame({ store: () => [] })
    const [bag, gold] = spawn(world, 2)
    addComponent(world, bag, R(gold))
    R(gold)[bag] = row
    expect(ecs.getComponent(world, bag, R(gold))).toEqual(row)
    ecs.observe(world, ecs.onGet(R(gold)), (eid) => ({ size: R(gold)[eid].length }))
    expect(ecs.getComponent(world, bag, R(gold))).toEqual({ size: row.length })
  })

  test('keeps what an onAdd observer writes, and can be read in onTargetRemoved', () => {
    const found = []
    const onTargetRemoved = (_, subject, target) => found.push(R(target).amount[subject])
    const { world, R } = createGame({ store, onTargetRemoved })
    const [bag, gold] = spawn(world, 2)
    ecs.observe(world, ecs.onAdd(R(gold)), (eid) => {
      R(gold).amount[eid] = 7
    })
    addComponent(world, bag, R(gold))
    removeEntity(world, gold)
    expect(found).toEqual([7])
  })

  test('may observe itself as it is made', () => {
    const { world, loop, history } = setup()
    const store = () => {
      const columns = { amount: [] }
      ecs.observe(world, ecs.onAdd(columns), (eid) => {
        columns.amount[eid] = 7
      })
      return columns
    }
    const Holds = loop.registerRelation('Holds', createRelation({ store }))
    const [bag, gold, silver] = spawn(world, 3)
    const empty = history.snapshot()
    for (const pair of [Holds(gold), Holds(silver)]) addComponent(world, bag, pair)
    const ask = () => [Holds(gold).amount[bag], loop.query([Holds(gold)]), [...query(world, [Holds('*')])]]
    const save = history.save()
    history.restore(empty)
    expect(ask().slice(1)).toEqual([[], []])
    history.load(save)
    expect(ask()).toEqual([7, [bag], [bag]])
  })

  test('that history cannot copy is refused by name', () => {
    const { world, loop, history, R } = createGame({ store })
    const scalar = createRelation({ store: () => ({ amount: 0 }) })
    expect(() => loop.registerRelation('Has', scalar)).toThrow('Has.amount must be a typed array')
    const [bag, gold] = spawn(world, 2)
    addComponent(world, bag, R(gold))
    R(gold).note[bag] = new Map()
    expect(history.snapshot).toThrow("entity 1's value in the store of R")
  })

  test('that has no row for an entity refuses it the pair', () => {
    const { world, loop, R } = createGame({ store })
    const last = spawn(world, 16).at(-1)
    loop.query([R(1)])
    expect(() => addComponent(world, last, R(1))).toThrow('R.amount has 16 rows')
    expect([hasComponent(world, last, R(1)), loop.query([R(1)])]).toEqual([false, []])
  })

  test('cannot be in two worlds at once, though a relation with none can', () => {
    const [first, second] = [setup(), setup()]
    const [Holds, Likes] = [createRelation({ store }), createRelation()]
    for (const { loop } of [first, second]) loop.registerRelation('Likes', Likes)
    first.loop.registerRelation('Holds', Holds)
    expect(() => second.loop.registerRelation('Holds', Holds)).toThrow('Call createRelation for each world')
    first.loop.dispose()
    expect(second.loop.registerRelation('Holds', Holds)).toBe(Holds)
  })
})

describe('the removal of a target', () => {
  test('finds a subject that has lost another pair to it', () => {
    const { world, loop, R } = createGame({ autoRemoveSubject: true })
    const Likes = loop.registerRelation('Likes', createRelation())
    const parent = addEntity(world)
    const child = addEntity(world, R(parent), Likes(parent))
    removeComponent(world, child, Likes(parent))
    removeEntity(world, parent)
    expect(entityExists(world, child)).toBe(false)
  })

  test('takes a chain of 20,000 with it', () => {
    const { world, R } = createGame({ autoRemoveSubject: true }, { capacity: 32_768 })
    for (let i = 0, last = addEntity(world); i < 20_000; i++) last = addEntity(world, R(last))
    removeEntity(world, 1)
    expect(ecs.getAllEntities(world)).toEqual([])
  })

  test('is finished though onTargetRemoved and observers throw', () => {
    const called = []
    const { world, R } = createGame({
      autoRemoveSubject: true,
      onTargetRemoved: (_, subject) => expect.fail(`callback ${called.push(subject)}`),
    })
    const parent = addEntity(world)
    spawn(world, 3, R(parent))
    ecs.observe(world, ecs.onRemove(Wildcard(R)), () => expect.fail('observer'))
    expect(() => removeEntity(world, parent)).toThrow('callback 1')
    expect([called, ecs.getAllEntities(world), [...query(world, [R('*')])]]).toEqual([[2, 3, 4], [], []])
  })

  test('by an observer of its subject, which is being removed, ends both though another observer throws', () => {
    const { world, loop, R } = createGame()
    const Item = loop.defineComponent('Item')
    const item = addEntity(world, Item, R(addEntity(world)))
    ecs.observe(world, ecs.onRemove(Item), () => removeEntity(world, 1))
    ecs.observe(world, ecs.onRemove(R('*')), () => expect.fail('observer'))
    expect(() => removeEntity(world, item)).toThrow('observer')
    expect(ecs.getAllEntities(world)).toEqual([])
  })

  test('spares an entity that a callback makes with the id of a subject', () => {
    const { world, R } = createGame({
      autoRemoveSubject: true,
      onTargetRemoved: (_, subject) => [removeEntity(world, subject), addEntity(world)],
    })
    const child = addEntity(world, R(addEntity(world)))
    removeEntity(world, 1)
    expect(ecs.getAllEntities(world)).toEqual([child])
  })

  test('leaves no component, query or mask behind, whatever was asked about it', () => {
    const { world, loop, history, R } = createGame({ autoRemoveSubject: true }, { capacity: 4096 })
    const context = world[ecs.$internal]
    const sizes = () => [context.componentMap.size, context.queries.size, context.entityMasks.length]
    const before = sizes()
    const parents = spawn(world, 1000)
    for (const parent of parents) {
      addEntity(world, R(parent))
      expect([loop.query([R(parent)]).length, query(world, [Wildcard(parent)]).length]).toEqual([1, 1])
    }
    history.snapshot()
    for (const parent of parents) removeEntity(world, parent)
    expect(sizes()).toEqual(before)
    expect(
      parents.filter((eid) => context.componentMap.has(R(eid)) || context.componentMap.has(Wildcard(eid))),
    ).toEqual([])
  })
})

test('an entity that is being removed still has its targets for observers', () => {
  const { world, loop, R } = createGame()
  const Item = loop.defineComponent('Item')
  const owners = []
  ecs.observe(world, ecs.onRemove(Item), (eid) => owners.push(...getRelationTargets(world, eid, R)))
  removeEntity(world, addEntity(world, Item, R(addEntity(world))))
  expect(owners).toEqual([1])
})

test('pairs and queries from before the loop are taken in', () => {
  const world = ecs.createWorld()
  const ChildOf = createRelation(ecs.withAutoRemoveSubject)
  const parent = addEntity(world)
  const [first, second, third] = spawn(world, 3, ChildOf(parent))
  const ask = () => [ChildOf(parent), Wildcard(ChildOf)].map((term) => [...query(world, [term])].sort())
  ask()
  removeComponent(world, third, ChildOf(parent))
  const loop = createLoop(world)
  loop.registerRelation('ChildOf', ChildOf)
  const history = createHistory(loop)
  const save = history.save()
  expect(ask()).toEqual([[first, second], [parent]])
  removeEntity(world, parent)
  expect([ecs.getAllEntities(world), ask()]).toEqual([[third], [[], []]])
  history.load(save)
  expect(ask()).toEqual([[first, second], [parent]])
})

test('a world with no loop shares a relation, and keeps the ways of bitECS', () => {
  const { world, R } = createGame({ autoRemoveSubject: true })
  const plain = ecs.createWorld()
  for (const each of [world, plain]) addEntity(each, R(addEntity(each)))
  expect(ecs.getEntityComponents(plain, 2)).toContain(Wildcard(1))
  removeEntity(plain, 1)
  expect([ecs.getAllEntities(plain), getRelationTargets(world, 2, R)]).toEqual([[], [1]])
})

test('a speculation that removes a target leaves the game and its queries as they were', () => {
  const { world, loop, history, R } = createGame({ autoRemoveSubject: true })
  const children = spawn(world, 3, R(addEntity(world)))
  const ask = () => [history.hash(), loop.query([R(1)]), [...query(world, [R(1)])].sort()]
  const [hash] = ask()
  history.speculate(() => removeEntity(world, 1))
  expect(ask()).toEqual([hash, children, children])
})

describe('misuse is refused with the cure:', () => {
  test('a bad registration', () => {
    const { loop, R } = createGame()
    expect(() => loop.registerRelation('R', createRelation())).toThrow('already in use')
    expect(() => loop.registerRelation('S', R)).toThrow('registered already, as R')
    expect(() => loop.registerRelation('S', ecs.IsA)).toThrow('as bitecs:IsA')
    expect(() => loop.registerRelation('S', createRelation(), { x: 1 })).toThrow('has no store')
    for (const odd of [R(1), Wildcard, undefined]) {
      expect(() => loop.registerRelation('S', odd)).toThrow('what createRelation returned')
    }
  })

  test('a target that does not exist, and a wildcard by hand', () => {
    const { world, history, R } = createGame()
    const eid = addEntity(world, R(addEntity(world)))
    const hash = history.hash()
    expect(() => addComponent(world, eid, R(9))).toThrow('entity 9, does not exist')
    expect(() => addComponent(world, 1, R('*'))).toThrow('a wildcard is for queries')
    expect(() => removeComponent(world, eid, R('*'))).toThrow('getRelationTargets lists them')
    expect([history.hash(), hasComponent(world, eid, R(9)), [...query(world, [R('*')])]]).toEqual([
      hash,
      false,
      [eid],
    ])
  })

  test('a save of a target that is no entity', () => {
    const { world, history, R } = createGame()
    addEntity(world, R('north'))
    expect(history.save).toThrow('R of entity 1 has the target "north", which is no entity')
  })
})

describe('an unregistered relation', () => {
  test('is restored and hashed, with a warning, and no save loses it', () => {
    const { world, loop, history, warnings } = setup()
    const Holds = createRelation({ store: () => ({ amount: [] }) })
    const bag = addEntity(world, Holds(addEntity(world)))
    Holds(1).amount[bag] = 5
    const snapshot = history.snapshot()
    Holds(1).amount[bag] = 6
    expect(history.hash()).not.toBe(history.hash(snapshot))
    history.restore(snapshot)
    expect(Holds(1).amount[bag]).toBe(5)
    expect(warnings).toEqual([expect.stringContaining('entity 2 has an unregistered relation to 1')])
    for (const use of [history.save, history.record]) expect(() => use()).toThrow('loop.registerRelation')
    loop.registerRelation('Holds', Holds)
    history.load(history.save())
    expect(Holds(1).amount[bag]).toBe(5)
  })

  test.each([false, true])(
    'that is ignored outlives a load if keepUnregistered is %s',
    (keepUnregistered) => {
      const DrawnOn = createRelation({ store: () => ({ sprite: [] }) })
      const { world, history, warnings } = setup({ ignore: [DrawnOn] })
      const [layer, eid] = spawn(world, 2)
      const hash = history.hash()
      addComponent(world, eid, DrawnOn(layer))
      DrawnOn(layer).sprite[eid] = new Map()
      history.load(history.save(history.snapshot()), { keepUnregistered })
      expect([hasComponent(world, eid, DrawnOn(layer)), history.hash(), warnings]).toEqual([
        keepUnregistered,
        hash,
        [],
      ])
    },
  )
})
