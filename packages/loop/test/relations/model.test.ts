// Relations against a model that keeps one plain list of edges, through restores and loads.
import { createLoop, createRandom } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import * as ecs from 'bitecs'
import { addComponent, addEntity, createRelation, hasComponent, Not, query, Wildcard } from 'bitecs'
import { expect, test } from 'vitest'

const MAX_ID = 9
const IDS = Array.from({ length: MAX_ID }, (_, i) => i + 1)
/** In the order of their names, which is the order in which a removal takes them. */
const OPTIONS = {
  ChildOf: { autoRemoveSubject: true },
  Holds: { store: () => ({ amount: [] }) },
  Targets: { exclusive: true },
}
const NAMES = Object.keys(OPTIONS)
const sorted = (ids) => [...ids].sort((a, b) => a - b)

function createGame() {
  const world = ecs.createWorld()
  const loop = createLoop(world, { capacity: 64, onWarning: expect.unreachable })
  const relations = Object.fromEntries(
    NAMES.toReversed().map((name) => [name, loop.registerRelation(name, createRelation(OPTIONS[name]))]),
  )
  return { world, loop, relations, history: createHistory(loop) }
}

/** Subjects go before their target, by ascending id. Each id goes to the front of `free`. */
function remove(model, eid, begun = new Set()) {
  if (begun.has(eid) || !model.alive.includes(eid)) return
  begun.add(eid)
  const children = model.edges.filter(({ name, target }) => name === 'ChildOf' && target === eid)
  model.edges = model.edges.filter(({ target }) => target !== eid)
  for (const child of sorted(children.map(({ subject }) => subject))) remove(model, child, begun)
  model.edges = model.edges.filter(({ subject }) => subject !== eid)
  model.alive = model.alive.filter((other) => other !== eid)
  model.free.unshift(eid)
}

/** Terms, and what they mean. */
function drawQuery({ relations }, random) {
  const [name, id] = [random.pick(NAMES), random.pick(IDS)]
  const [term, matches] = random.pick([
    [
      () => relations[name](id),
      (edge, eid) => edge.name === name && edge.subject === eid && edge.target === id,
    ],
    [() => relations[name]('*'), (edge, eid) => edge.name === name && edge.subject === eid],
    [() => Wildcard(relations[name]), (edge, eid) => edge.name === name && edge.target === eid],
    [() => Wildcard('*'), ({ subject, target }, eid) => subject === eid || target === eid],
    [
      () => Wildcard(id),
      ({ subject, target }, eid) => `${sorted([subject, target])}` === `${sorted([eid, id])}`,
    ],
  ])
  return { term: term(), holds: ({ edges }, eid) => edges.some((edge) => matches(edge, eid)) }
}

function depthOf(model, eid, below = []) {
  if (below.includes(eid)) return Infinity
  const parents = model.edges.filter(({ name, subject }) => name === 'ChildOf' && subject === eid)
  return Math.max(0, ...parents.map(({ target }) => 1 + depthOf(model, target, [...below, eid])))
}

function edgesOf({ world, relations }) {
  return sorted(ecs.getAllEntities(world)).flatMap((subject) =>
    NAMES.flatMap((name) =>
      ecs.getRelationTargets(world, subject, relations[name]).map((target) => {
        const amount = relations[name](target).amount?.[subject]
        return { name, subject, target, amount }
      }),
    ),
  )
}

function compare(game, model, random) {
  const { world, loop, relations } = game
  const alive = sorted(model.alive)
  const byPlace = (a, b) => a.subject - b.subject || NAMES.indexOf(a.name) - NAMES.indexOf(b.name)
  const { term, holds } = drawQuery(game, random)
  const [members, others] = [true, false].map((is) => alive.filter((eid) => holds(model, eid) === is))
  const measurable = alive.filter((eid) => depthOf(model, eid) < Infinity)
  const actual = [
    sorted(ecs.getAllEntities(world)),
    edgesOf(game),
    [IDS.filter((eid) => hasComponent(world, eid, term)), loop.query([term]), sorted(query(world, [term]))],
    [loop.query([Not(term)]), sorted(query(world, [Not(term)]))],
    measurable.map((eid) => ecs.getHierarchyDepth(world, eid, relations.ChildOf)),
  ]
  const expected = [
    alive,
    model.edges.toSorted(byPlace),
    [members, members, members],
    [others, others],
    measurable.map((eid) => depthOf(model, eid)),
  ]
  // It is quicker than a deep comparison, which only has to explain a failure.
  if (JSON.stringify(actual) !== JSON.stringify(expected)) expect(actual).toEqual(expected)
}

function change({ world, relations }, model, random) {
  const kind = random.int(0, 9)
  if (model.alive.length < 2 || (kind < 2 && model.alive.length < MAX_ID)) {
    model.alive.push(model.free.shift() ?? model.alive.length + 1)
    return expect(addEntity(world)).toBe(model.alive.at(-1))
  }
  const [name, subject, target] = [random.pick(NAMES), random.pick(model.alive), random.pick(model.alive)]
  if (kind === 2) {
    ecs.removeEntity(world, subject)
    remove(model, subject)
  } else if (kind < 5 && model.edges.length > 0) {
    const edge = random.pick(model.edges)
    ecs.removeComponent(world, edge.subject, relations[edge.name](edge.target))
    model.edges = model.edges.filter((other) => other !== edge)
  } else {
    addComponent(world, subject, relations[name](target))
    const isRival = (edge) => edge.name === name && edge.subject === subject
    let edge = model.edges.find((other) => isRival(other) && other.target === target)
    if (name === 'Targets') model.edges = model.edges.filter((other) => other === edge || !isRival(other))
    edge ??= { name, subject, target, amount: name === 'Holds' ? 0 : undefined }
    if (!model.edges.includes(edge)) model.edges.push(edge)
    if (name === 'Holds' && kind > 6)
      relations.Holds(target).amount[subject] = edge.amount = random.int(1, 99)
  }
}

test('edges, stores, wildcards, depths and the ids to come are those of the model', () => {
  const random = createRandom(createLoop(ecs.createWorld(), { capacity: 2 }), { seed: 3 })
  for (let round = 0; round < 60; round++) {
    let game = createGame()
    let model = { alive: [], free: [], edges: [] }
    let pasts = []
    for (let step = 0; step < 120; step++) {
      const { history } = game
      const kind = random.int(0, 29)
      if (kind < 3)
        pasts.push({ snapshot: history.snapshot(), hash: history.hash(), model: structuredClone(model) })
      else if (kind < 7 && pasts.length > 0) {
        const past = random.pick(pasts)
        if (kind < 5) history.restore(past.snapshot)
        else {
          if (kind === 6) [game, pasts] = [createGame(), []]
          game.history.load(history.save(past.snapshot))
        }
        model = structuredClone(past.model)
        expect(game.history.hash()).toBe(past.hash)
      } else change(game, model, random)
      compare(game, model, random)
    }
  }
})

test('whatever observers change or throw, all that follows from the edges agrees with them', () => {
  const random = createRandom(createLoop(ecs.createWorld(), { capacity: 2 }), { seed: 5 })
  for (let round = 0; round < 60; round++) {
    const game = createGame()
    const { world, relations, history } = game
    const living = () => sorted(ecs.getAllEntities(world))
    function edit() {
      if (living().length < 2 || (living().length < MAX_ID - 3 && random.chance(0.3))) return addEntity(world)
      const [eid, pair] = [random.pick(living()), relations[random.pick(NAMES)](random.pick(living()))]
      random.pick([addComponent, addComponent, addComponent, ecs.removeComponent, ecs.removeEntity])(
        world,
        eid,
        pair,
      )
    }
    let isInObserver = false
    for (let i = 0; i < 8; i++) {
      ecs.observe(world, random.pick([ecs.onAdd, ecs.onRemove])(drawQuery(game, random).term), () => {
        if (isInObserver) return
        isInObserver = true
        try {
          if (random.chance(0.1)) throw new Error('boom')
          edit()
        } finally {
          isInObserver = false
        }
      })
    }
    for (let step = 0; step < 80; step++) {
      try {
        edit()
      } catch (error) {
        // bitECS itself fails on an entity that an observer has removed.
        expect(error.message).toMatch(/boom|does not exist|reading '(add|delete)'/)
      }
      const twin = step % 8 === 0 ? createGame() : undefined
      twin?.history.load(history.save())
      compare(game, { alive: living(), edges: edgesOf(twin ?? game) }, random)
    }
  }
})
