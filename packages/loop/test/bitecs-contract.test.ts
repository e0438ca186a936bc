// What src/ecs and src/history/entities rely on. If a new bitECS fails here, they need another look.
import * as ecs from 'bitecs'
import { $internal, addComponent, addEntity, createWorld, Not, registerQuery, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { changeProbe, removalProbe } from '../src/ecs/probes.js'

const [A, B] = [{}, {}]

test('terms are marked with registered symbols', () => {
  expect(Not(A)[Symbol.for('bitecs-opType')]).toBe('Not')
  expect(Not(A)[Symbol.for('bitecs-opTerms')][0]).toBe(A)
})

test('a new id is appended to the index, and a freed one is reused first', () => {
  const world = createWorld()
  removeEntity(world, [addEntity(world), addEntity(world)][1])
  expect(world[$internal].entityIndex).toMatchObject({
    dense: [1, 2],
    aliveCount: 1,
    maxId: 2,
    versioning: false,
  })
  expect(world[$internal].entityIndex.sparse.length).toBe(3)
  expect(addEntity(world)).toBe(2)
})

test('components take the 31 bits of each mask in the order of their registration', () => {
  const world = createWorld()
  const components = Array.from({ length: 33 }, () => ({}))
  ecs.registerComponents(world, components)
  const eid = addEntity(world, components[30], components[32])
  const { entityMasks, componentMap } = world[$internal]
  expect(entityMasks.map((mask) => mask[eid])).toEqual([2 ** 30, 2])
  expect([...componentMap.keys()].every((component, i) => component === components[i])).toBe(true)
})

test('a query is shared only through queriesHashMap, and is kept up through three sets', () => {
  const world = createWorld()
  const context = world[$internal]
  const query = registerQuery(world, [A, Not(B)])
  for (const set of [context.queries, context.notQueries, context.componentMap.get(A).queries]) {
    expect([...set]).toEqual([query])
  }
  expect(query.allComponents.length).toBe(2)
  context.queriesHashMap = new Map()
  expect(ecs.query(world, [A, Not(B)])).not.toBe(query.dense)
})

test('queries are told in the order of those sets, through notify, and a leaver waits in toRemove', () => {
  const world = createWorld()
  const log = []
  const queries = [0, 1].map(() => registerQuery(world, [A]))
  queries.forEach((query, index) => {
    query.addObservable.notify = () => void log.push(`add ${index}`)
    query.removeObservable.notify = (eid) =>
      void log.push(`remove ${index} ${ecs.hasComponent(world, eid, A)}`)
  })
  world[$internal].componentMap.get(A).queries = new Set(queries.toReversed())
  removeEntity(world, addEntity(world, A))
  expect(log).toEqual(['add 1', 'add 0', 'remove 0 true', 'remove 1 true'])
  expect([queries[0].dense, queries[0].toRemove.dense]).toEqual([[1], [1]])
  ecs.commitRemovals(world)
  expect([queries[0].dense, queries[0].toRemove.dense]).toEqual([[], []])
})

test('a query that keeps no members, and is out of context.queries, still hears of each addition once', () => {
  const world = createWorld()
  const added = []
  for (const term of [Not(B), A]) {
    const query = registerQuery(world, [term])
    query.has = query.add = query.toRemove.has = () => false
    world[$internal].queries.delete(query)
    query.addObservable.notify = (eid) => void added.push(`${term === A ? 'A' : 'entity'} ${eid}`)
  }
  const eid = addEntity(world, A, A)
  ecs.removeComponent(world, eid, A)
  addComponent(world, eid, A)
  removeEntity(world, eid)
  addEntity(world)
  expect(added).toEqual(['entity 1', 'A 1', 'A 1', 'entity 1'])
})

test('removeComponent cancels a pending removal from a Not query without notice', () => {
  const world = createWorld()
  const eid = addEntity(world)
  const query = registerQuery(world, [Not(A)])
  const added = []
  query.addObservable.subscribe((each) => void added.push(each))
  addComponent(world, eid, A)
  ecs.removeComponent(world, eid, A)
  expect([query.dense, query.toRemove.dense, added]).toEqual([[eid], [], []])
})

test("set and getComponent go through the component's notify", () => {
  const world = createWorld()
  const eid = addEntity(world, A)
  const { setObservable, getObservable } = world[$internal].componentMap.get(A)
  setObservable.notify = (_, row) => {
    getObservable.notify = () => row
  }
  ecs.setComponent(world, eid, A, { x: 1 })
  expect(ecs.getComponent(world, eid, A)).toEqual({ x: 1 })
})

test("a component's queries are read before each change of a mask, and removeEntity deletes the entity's list", () => {
  const world = createWorld()
  const eid = addEntity(world)
  const { componentMap, entityComponents } = world[$internal]
  const { queries, ...data } = ecs.registerComponent(world, A)
  const log = []
  const watched = Object.defineProperty(data, 'queries', {
    get: () => log.push(ecs.hasComponent(world, eid, A)) && queries,
  })
  componentMap.set(A, watched)
  entityComponents.delete = (each) => log.push(each)
  addComponent(world, eid, A)
  ecs.removeComponent(world, eid, A)
  removeEntity(world, eid)
  expect([log, data.id]).toEqual([[false, true, eid], 0])
})

test("a query's key is made of its components' ids", () => {
  const world = createWorld()
  const C = {}
  ecs.registerComponents(world, [A, B, C])
  registerQuery(world, [Not(C, B), A])
  expect([...world[$internal].queriesHashMap.keys()]).toEqual(['0-not(1,2)'])
})

test('resetWorld replaces the index', () => {
  const world = createWorld()
  const { entityIndex } = world[$internal]
  expect(ecs.resetWorld(world)[$internal].entityIndex).not.toBe(entityIndex)
})

test('hierarchies, modifiers and pairs are marked with registered symbols', () => {
  const ChildOf = ecs.createRelation()
  const term = ecs.Cascade(ChildOf, 2)
  expect(term[Symbol.for('bitecs-hierarchyRel')]).toBe(ChildOf)
  expect(term[Symbol.for('bitecs-hierarchyDepth')]).toBe(2)
  expect([ecs.asBuffer, ecs.isNested].map((each) => Symbol.for('bitecs-modifierType') in each)).toEqual([
    true,
    true,
  ])
  expect(ChildOf(1)[Symbol.for('bitecs-relation')]).toBe(ChildOf)
})

test('probes hear of a birth, of each change of a component, and of a removal before its id is freed', () => {
  const world = createWorld()
  const context = world[$internal]
  const log = []
  context.notQueries.add(changeProbe((eid) => log.push(`born ${eid}`)))
  ecs.registerComponent(world, A).queries.add(changeProbe((eid) => log.push(ecs.hasComponent(world, eid, A))))
  context.queries.add(removalProbe((eid) => log.push(`going ${ecs.entityExists(world, eid)}`)))
  const eid = addEntity(world, A)
  ecs.removeComponent(world, eid, A)
  removeEntity(world, eid)
  expect(log).toEqual(['born 1', true, false, 'going true'])
})

test("addComponent looks Prefab up, and then adds to the entity's list", () => {
  const world = createWorld()
  const { componentMap, entityComponents } = world[$internal]
  const eid = addEntity(world)
  const log = []
  componentMap.get = (key) => log.push(key) && Map.prototype.get.call(componentMap, key)
  entityComponents.get(eid).add = () => log.push('add')
  addComponent(world, eid, A)
  expect([log.at(-2) === ecs.Prefab, log.at(-1)]).toEqual([true, 'add'])
})

test("bitECS asks once whether a component is a pair, right after it edits the entity's list", () => {
  const world = createWorld()
  const [eid, target] = [addEntity(world), addEntity(world)]
  const pair = ecs.createRelation()(target)
  const list = world[$internal].entityComponents.get(eid)
  const listed = []
  Object.defineProperty(pair, Symbol.for('bitecs-isPairComponent'), {
    get: () => void listed.push(list.has(pair)),
  })
  addComponent(world, eid, pair)
  expect(ecs.getEntityComponents(world, eid)).toEqual([pair])
  ecs.removeComponent(world, eid, pair)
  expect(listed).toEqual([true, false])
})

test('removeEntity leaves subjects alone unless entitiesWithRelations has the target, which it asks first', () => {
  const world = createWorld()
  const parent = addEntity(world, A)
  const child = addEntity(world, ecs.createRelation(ecs.withAutoRemoveSubject)(parent))
  const log = []
  world[$internal].entitiesWithRelations.has = (eid) => void log.push(eid)
  ecs.observe(world, ecs.onRemove(A), () => log.push('observer'))
  removeEntity(world, parent)
  expect([log, ecs.getAllEntities(world)]).toEqual([[parent, 'observer'], [child]])
})

test('depths are read from hierarchyData, for a relation that is active', () => {
  const world = createWorld()
  const ChildOf = ecs.createRelation()
  const [first, second] = [addEntity(world, A), addEntity(world, A)]
  const { hierarchyActiveRelations, hierarchyData } = world[$internal]
  const depthToEntities = new Map([[7, { dense: [first] }]])
  hierarchyActiveRelations.add(ChildOf)
  hierarchyData.set(ChildOf, {
    depths: Uint32Array.of(0, 7, 0),
    maxDepth: 7,
    depthToEntities,
    dirty: { dense: [] },
  })
  const ask = (depth) => [...ecs.query(world, [A, ecs.Hierarchy(ChildOf, depth)])]
  expect([ask(), ask(7), ecs.getMaxHierarchyDepth(world, ChildOf)]).toEqual([[second, first], [first], 7])
})
