// What history costs for 2,000 pairs of a relation, beside the same links in an 'entity' field.
import { createLoop, createRandom } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addComponent, addEntity, createRelation, createWorld } from 'bitecs'
import { median, medianRatio, rounded, timeOf } from '../statistics.js'

const LINKS = 2000
const TURNS = 21
const ROUNDS = 200
const OPERATIONS = ['snapshot', 'hash', 'restore']

/** Each way returns a function that links an item to an owner. `withAmount` gives each link a number too. */
const WAYS = {
  field(loop, withAmount) {
    const Link = loop.defineComponent('Link', { owner: 'entity', ...(withAmount && { amount: 'f64' }) })
    return (item, owner) => {
      addComponent(loop.world, item, Link)
      Link.owner[item] = owner
      if (withAmount) Link.amount[item] = owner
    }
  },
  pairs(loop, withAmount) {
    const store = withAmount ? () => ({ amount: [] }) : undefined
    const OwnedBy = loop.registerRelation('OwnedBy', createRelation({ exclusive: true, store }))
    return (item, owner) => {
      addComponent(loop.world, item, OwnedBy(owner))
      if (withAmount) OwnedBy(owner).amount[item] = owner
    }
  },
}

function createGame(way, { changes, withAmount }) {
  const world = createWorld()
  const loop = createLoop(world)
  const random = createRandom(createLoop(createWorld(), { capacity: 2 }))
  const link = way(loop, withAmount)
  const [owners, items] = [0, 1].map(() => Array.from({ length: LINKS }, () => addEntity(world)))
  // An owner for each item is the worst case, since bitECS makes a component for each target.
  for (let i = 0; i < LINKS; i++) link(items[i], owners[i])
  loop.addSystem('fixed', () => {
    for (let i = 0; i < changes; i++) link(random.pick(items), random.pick(owners))
  })
  const history = createHistory(loop)
  const snapshot = history.snapshot()
  const operations = {
    snapshot: () => history.snapshot(snapshot),
    hash: () => history.hash(),
    restore: () => history.restore(snapshot),
  }

  /** Microseconds for each operation, each right after a tick. */
  return function measure() {
    const times = { snapshot: 0, hash: 0, restore: 0 }
    for (let round = 0; round < ROUNDS; round++) {
      loop.step()
      times.snapshot += timeOf(operations.snapshot)
      times.hash += timeOf(operations.hash)
      loop.step()
      times.restore += timeOf(operations.restore)
    }
    const each = OPERATIONS.map((name) => (1000 * times[name]) / ROUNDS)
    return [...each, each[0] + each[1] + each[2]]
  }
}

export function run() {
  const rows = {}
  for (const withAmount of [false, true]) {
    for (const changes of [0, 4]) {
      const games = [WAYS.field, WAYS.pairs].map((way) => createGame(way, { changes, withAmount }))
      const turns = Array.from({ length: TURNS }, () => games.map((measure) => measure()))
      for (const [index, name] of [...OPERATIONS, 'all three'].entries()) {
        const [field, pairs] = [0, 1].map((side) => turns.map((turn) => turn[side][index]))
        rows[`${withAmount ? 'with a store, ' : ''}${changes} changes a tick: ${name}`] = {
          'fields, µs': rounded(median(field)),
          'pairs, µs': rounded(median(pairs)),
          ratio: rounded(medianRatio(pairs, field)),
        }
      }
    }
  }
  console.table(rows)
}
