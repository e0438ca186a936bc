// `loop.query` against a model that looks at every entity afresh.
import { createHistory } from '@tickwise/loop/history'
import * as ecs from 'bitecs'
import {
  addComponent,
  addEntity,
  entityExists,
  hasComponent,
  Prefab,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { expect, test } from 'vitest'
import { setup } from '../setup.js'

const MAX_ID = 12

function createGame(seed, hasRelations) {
  const random = (below) => {
    seed = (seed * 48271) % 0x7fffffff
    return seed % below
  }
  const pick = (list) => list[random(list.length)]
  const { world, loop } = setup({ onWarning() {} })
  // The tags are spread over two of bitECS's masks.
  const tags = Array.from({ length: 40 }, (_, i) => loop.defineComponent(`Tag${i}`)).filter(
    (_, i) => i % 10 === 9,
  )
  const ChildOf = loop.registerRelation('ChildOf', ecs.createRelation())
  const living = () => ecs.getAllEntities(world).toSorted((a, b) => a - b)

  function drawComponent() {
    if (random(12) === 0) return Prefab
    if (!hasRelations || random(3) > 0) return pick(tags)
    const eid = 1 + random(4)
    return pick([ChildOf(eid), ChildOf('*'), ecs.Wildcard(eid), ecs.Wildcard(ChildOf), ecs.IsA(eid)])
  }

  /** A term, and what it means. */
  function drawTerm(depth) {
    if (depth === 0 || random(2) === 0) {
      const component = drawComponent()
      return { term: component, holds: (eid) => hasComponent(world, eid, component) }
    }
    const parts = Array.from({ length: 1 + random(2) }, () => drawTerm(depth - 1))
    const terms = parts.map(({ term }) => term)
    const count = (eid) => parts.filter(({ holds }) => holds(eid)).length
    return pick([
      { term: ecs.And(...terms), holds: (eid) => count(eid) === parts.length },
      { term: ecs.Or(...terms), holds: (eid) => count(eid) > 0 },
      { term: ecs.Not(...terms), holds: (eid) => count(eid) === 0 },
    ])
  }

  function depthOf(eid, below = []) {
    if (below.includes(eid)) return Infinity
    const parents = entityExists(world, eid) ? ecs.getRelationTargets(world, eid, ChildOf) : []
    return Math.max(0, ...parents.map((parent) => 1 + depthOf(parent, [...below, eid])))
  }

  function drawQuery() {
    const parts = Array.from({ length: random(3) }, () => drawTerm(2))
    const terms = parts.map(({ term }) => term)
    const members = () =>
      living().filter((eid) => !hasComponent(world, eid, Prefab) && parts.every(({ holds }) => holds(eid)))
    const kind = hasRelations ? random(5) : 2
    if (kind > 1) return { terms, model: members }
    const depth = random(3)
    const byDepth = (a, b) => (depthOf(a) === depthOf(b) ? a - b : depthOf(a) - depthOf(b))
    return kind === 0
      ? { terms: [...terms, ecs.Hierarchy(ChildOf)], model: () => members().sort(byDepth) }
      : {
          terms: [ecs.Cascade(ChildOf, depth), ...terms],
          model: () => members().filter((eid) => depthOf(eid) === depth),
        }
  }

  /** bitECS itself throws on inheriting a wildcard pair whose target is gone. */
  const hasOnlyTags = (eid) =>
    ecs.getEntityComponents(world, eid).every((each) => [Prefab, ...tags].includes(each))

  function edit(eid = pick(living())) {
    const kind = eid === undefined ? 0 : random(hasRelations ? 14 : 10)
    const other = pick(living())
    if (kind < 2) living().length < MAX_ID && addEntity(world)
    else if (kind < 6) addComponent(world, eid, pick(tags))
    else if (kind < 8) removeComponent(world, eid, pick(tags))
    else if (kind < 9) removeEntity(world, eid)
    else if (kind < 10) pick([addComponent, removeComponent, removeComponent])(world, eid, Prefab)
    else if (kind < 12) addComponent(world, eid, ChildOf(other))
    else if (kind < 13) removeComponent(world, eid, ChildOf(other))
    else if (other !== eid && hasOnlyTags(other)) addComponent(world, eid, ecs.IsA(other))
  }

  return { world, loop, tags, random, pick, drawQuery, edit }
}

function play(seed, hasRelations) {
  const { world, loop, tags, random, pick, drawQuery, edit } = createGame(seed, hasRelations)
  const history = createHistory(loop)
  const queries = [drawQuery()]
  const snapshots = [history.snapshot()]
  const saves = [history.save()]
  let compared = 0

  // Observers change the entity that they are told of, ask queries, old and new, and now and then throw.
  let nesting = 0
  for (let i = 0; i < 6; i++) {
    const terms = pick([[pick(tags)], [pick(tags), ecs.Not(pick(tags))], [ecs.Or(pick(tags), pick(tags))]])
    ecs.observe(world, pick([ecs.onAdd, ecs.onRemove])(...terms), (eid) => {
      if (nesting > 1 || !entityExists(world, eid)) return
      nesting++
      try {
        if (random(20) === 0) queries.push(drawQuery())
        loop.query(pick(queries).terms)
        loop.query(queries.at(-1).terms)
        pick([addComponent, removeComponent, removeComponent])(world, eid, pick(tags))
        if (!hasRelations && random(20) === 0) throw new Error('boom')
      } finally {
        nesting--
      }
    })
  }

  for (let step = 0; step < 150; step++) {
    const kind = random(20)
    if (kind === 0) queries.push(drawQuery())
    else if (kind === 1) snapshots.push(history.snapshot())
    else if (kind === 2) history.restore(pick(snapshots))
    else if (kind === 3)
      random(2) ? saves.push(history.save()) : history.load(pick(saves), { keepSavedPrefabs: true })
    else if (kind === 4) loop.step()
    else {
      try {
        edit()
      } catch (error) {
        if (error.message !== 'boom') throw error
      }
    }
    // Some queries are left unasked over several changes.
    for (const query of queries.filter(() => random(3) === 0)) {
      const result = loop.query(query.terms)
      const refs = result.map(loop.ref).join()
      const expected = query.model()
      if (result.join() !== expected.join()) expect(result, `seed ${seed}, step ${step}`).toEqual(expected)
      if (result === query.last) expect(refs, 'the same array means the same entities').toBe(query.refs)
      if (loop.query(query.terms) !== result) expect.fail('another array, with no change')
      Object.assign(query, { last: result, refs })
      compared += result.length
    }
  }
  return compared
}

test.each([
  ['tags, prefabs, restores and loads', false],
  ['pairs, wildcards and hierarchies too', true],
])('any terms, first asked at any time, whatever observers do: %s', (_, hasRelations) => {
  let compared = 0
  for (let seed = 1; seed <= 60; seed++) compared += play(seed * 7919, hasRelations)
  expect(compared).toBeGreaterThan(10_000)
})
