import { createRandom } from '@tickwise/loop'
import { addComponent, addEntity, addPrefab, createRelation, getRelationTargets, IsA, set } from 'bitecs'
import { expect, test } from 'vitest'
import { readFile, writeFile } from '../../src/history/file/container.js'
import { opensOrChangesNothing, withOddValue } from '../history/fuzz.js'
import { setup } from '../history/game.js'

/** A prefab (1), two items (2 and 3), and a bag (4) that holds both and is an instance. */
function createGame({ name = 'Holds', fields = ['amount'], exclusive = false, ...options } = {}) {
  const game = setup(options)
  const { world, loop } = game
  const store = () => Object.fromEntries(fields.map((field) => [field, new Float32Array(8)]))
  const Holds = loop.registerRelation(name, createRelation({ store, exclusive }), { [fields.at(-1)]: 1 })
  const [prefab, gold, silver] = [addPrefab(world), addEntity(world), addEntity(world)]
  const bag = addEntity(world, IsA(prefab), Holds(silver))
  addComponent(world, bag, set(Holds(gold), { [fields[0]]: 5 }))
  return { ...game, Holds, bag }
}

test('a save lists the edges by subject, each in the order of its targets', () => {
  const { relations, prefabs } = readFile('save', createGame().history.save())
  expect(relations).toEqual({
    Holds: {
      subjects: Uint32Array.of(4, 4),
      targets: Uint32Array.of(3, 2),
      fields: { amount: Float64Array.of(1, 5) },
    },
    'bitecs:IsA': { subjects: Uint32Array.of(4), targets: Uint32Array.of(1), fields: {} },
  })
  expect(prefabs).toEqual([{ id: 1, hash: expect.any(String), exists: true }])
})

test('a new field has its default, what the game lacks is pointed out, and migrate can rename it', () => {
  const save = createGame().history.save()
  const grown = createGame({ fields: ['amount', 'wear'] })
  grown.Holds(2).wear[4] = 9
  grown.history.load(save)
  expect([grown.Holds(2).amount[4], grown.Holds(2).wear[4]]).toEqual([5, 1])

  function migrate({ relations }) {
    relations.Has = relations.Holds
    delete relations.Holds
  }
  const [renamed, migrated] = [{}, { migrate }].map((more) =>
    createGame({ name: 'Has', version: 1, ...more }),
  )
  for (const { history } of [renamed, migrated]) history.load(save)
  expect([renamed, migrated].map(({ world, Holds }) => getRelationTargets(world, 4, Holds))).toEqual([
    [],
    [3, 2],
  ])
  expect([renamed.warnings, migrated.warnings]).toEqual([
    [expect.stringContaining('a load dropped Holds')],
    [],
  ])
})

const edges = (subjects, targets) => ({ subjects, targets, fields: {} })
const MANY = 2 ** 22

test.each([
  ['a dead subject', { Holds: edges([5], [2]) }, 'Holds is on entity 5, which does not exist'],
  ['a dead target', { Holds: edges([4], [0]) }, 'has the target 0, which does not exist'],
  ['a dead prefab', { 'bitecs:IsA': edges([4], [2 ** 31]) }, 'which does not exist'],
  ['subjects out of order', { Holds: edges([4, 3], [2, 2]) }, 'not in ascending order'],
  ['lists of two lengths', { Holds: edges([4], new Uint32Array(MANY)) }, `1 subjects and ${MANY} targets`],
  [
    'one edge over and over',
    { Holds: edges(new Uint32Array(MANY).fill(4), new Uint32Array(MANY).fill(2)) },
    'twice',
  ],
  [
    'too few values',
    { Holds: { ...edges([4], [2]), fields: { amount: [] } } },
    'not one value for each of 1 edges',
  ],
  [
    'text for a typed store',
    { Holds: { ...edges([4], [2]), fields: { amount: ['x'] } } },
    'Holds.amount of entity 4',
  ],
])('a save with %s is refused, and changes nothing', (_, relations, cause) => {
  const { history } = createGame()
  const [hash, content] = [history.hash(), readFile('save', history.save())]
  expect(() => history.load(writeFile('save', { ...content, relations }))).toThrow(cause)
  expect(history.hash()).toBe(hash)
})

test('a save with several targets for what is now exclusive is refused with the cure', () => {
  const { history } = createGame({ exclusive: true })
  expect(() => history.load(createGame().history.save())).toThrow(/Holds is exclusive.*migrate/)
})

test('a save with an odd value opens and can be saved again, or changes nothing', () => {
  const source = createGame()
  // So that the save has a prefab that has moved.
  const older = setup()
  addEntity(older.world)
  const plain = source.history.save()
  source.history.load(older.history.save())
  addEntity(source.world, IsA(1), source.Holds(1))
  const moved = source.history.save()
  const { loop, history } = createGame()
  const random = createRandom(setup().loop)
  let opened = 0
  for (let round = 0; round < 600; round++) {
    const bytes = withOddValue('save', round % 2 ? plain : moved, random)
    if (!opensOrChangesNothing(history, () => history.load(bytes))) continue
    opened++
    const hash = history.hash()
    history.load(history.save())
    expect([history.hash(), loop.query([IsA('*')]).length < 2]).toEqual([hash, true])
  }
  expect([opened > 30, opened < 500]).toEqual([true, true])
})
