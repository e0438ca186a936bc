import { createRandom, createTimer } from '@tickwise/loop'
import {
  addComponent,
  addEntity,
  addPrefab,
  createRelation,
  getEntityComponents,
  query,
  removeEntity,
} from 'bitecs'
import { expect, test } from 'vitest'
import { createGame, setup } from './game.js'

test('a load into any world carries on as the saved one does', () => {
  const saved = createGame()
  saved.play(100)
  saved.loop.hz = 30
  saved.play(33)
  const bytes = saved.history.save()
  const [fresh, used] = [createGame(), createGame()]
  used.play(500, 3)
  for (const game of [fresh, used]) game.history.load(bytes)
  for (const game of [saved, fresh, used]) game.play(200)
  for (const game of [fresh, used]) {
    expect(game.history.diff(saved.history.save())).toEqual([])
    expect([game.history.hash(), game.loop.time, game.warnings]).toEqual([
      saved.history.hash(),
      saved.loop.time,
      [],
    ])
  }
})

test('a load gives back ids, refs, prefabs, previous copies and every kind of value', () => {
  const create = () => {
    const game = setup()
    const A = game.loop.defineComponent('A', { f: 'f32', d: 'f64', i: 'i8', u: 'u32' })
    const B = game.loop.registerComponent('B', { n: [] })
    return { ...game, A, B, smooth: game.loop.interpolate(A, { f: 'linear' }, { previousAsComponent: true }) }
  }
  const from = create()
  for (let i = 0; i < 5; i++) addEntity(from.world, from.A, from.B)
  addComponent(from.world, addPrefab(from.world), from.A)
  for (const eid of [2, 4, 1]) removeEntity(from.world, eid)
  addEntity(from.world, from.B)
  const row = { f: -0, d: Math.PI, i: -128, u: 2 ** 32 - 1 }
  for (const field in row) from.A[field][3] = from.A[field][6] = row[field]
  from.A.f[5] = 7
  Object.assign(from.B.n, { 1: NaN, 3: -Infinity, 5: 0.1 })

  const { world, loop, history, A, B, smooth } = create()
  for (let i = 0; i < 9; i++) addEntity(world, A)
  history.load(from.history.save())
  expect([loop.query([A]), [...query(world, [B])], loop.query([smooth.previous])]).toEqual([
    [3, 5],
    [1, 3, 5],
    [3, 5],
  ])
  for (const field in row) expect([A[field][3], A[field][6]]).toEqual([row[field], row[field]])
  expect([B.n[1], B.n[3], B.n[5], smooth.previous.f[5]]).toEqual([NaN, -Infinity, 0.1, 7])
  expect([loop.resolve(from.loop.ref(1)), getEntityComponents(world, 1)]).toEqual([1, [B]])
  expect([0, 0, 0].map(() => addEntity(world))).toEqual([4, 2, 7])
})

test.each([false, true])(
  'keepUnregistered: %s decides whether an entity that lives on keeps its sprite',
  (keeps) => {
    const Sprite = {}
    const { world, history } = setup({ ignore: [Sprite] })
    for (let i = 0; i < 2; i++) addEntity(world, Sprite)
    const save = history.save()
    removeEntity(world, 2)
    addEntity(world, Sprite)
    history.load(save, { keepUnregistered: keeps })
    expect([...query(world, [Sprite])]).toEqual(keeps ? [1] : [])
  },
)

test('a history describes what is registered, in an order of its own', () => {
  const { loop, history } = setup({ version: 3 })
  loop.defineComponent('Pose', { y: 'f32', x: 'f32' })
  loop.registerState('wind', { snapshot() {}, restore() {}, save: () => 0, load() {}, version: 'b' })
  createRandom(loop, { name: 'loot' })
  loop.registerRelation('Holds', createRelation({ store: () => ({ amount: [] }) }))
  expect(history.loop).toBe(loop)
  expect(history.describe()).toEqual({
    versions: { game: 3, loop: 2, states: { wind: 'b' } },
    components: { Pose: ['x', 'y'], 'bitecs:Prefab': [] },
    relations: { Holds: ['amount'] },
    states: ['loop:interruption', 'random:loot', 'wind'],
  })
})

function oldSave() {
  const { world, loop, history } = setup({ version: 1 })
  const Health = loop.defineComponent('Health', { hp: 'u8', luck: 'u8' }, { hp: 7 })
  addEntity(world, Health, loop.defineComponent('Cursed'))
  createTimer(loop, 'old')
  return history.save()
}

test('a game that has gained and lost components and fields loads an old save, and says what it dropped', () => {
  const { world, loop, history, warnings } = setup({ version: 2 })
  const Health = loop.defineComponent('Health', { hp: 'f32', armour: 'f32' }, { armour: 2 })
  const Mana = loop.defineComponent('Mana', { mp: 'f32' })
  createRandom(loop, { name: 'new' })
  Health.armour[addEntity(world, Health, Mana)] = 99
  history.load(oldSave())
  expect([Health.hp[1], Health.armour[1], loop.query([Mana])]).toEqual([7, 2, []])
  expect(warnings).toEqual([
    expect.stringContaining('dropped timer:old, Cursed, Health.luck'),
    expect.stringContaining('left random:new unchanged'),
  ])
})

test('migrate edits an older save, and is not called for a current one', () => {
  const versions = []
  function migrate({ version, components, states }) {
    versions.push(version)
    const { entities, fields } = components.Health
    components.Life = { entities, fields: { share: Array.from(fields.hp, (hp) => hp / 28) } }
    delete components.Health
    delete components.Cursed
    delete states['timer:old']
  }
  const { loop, history, warnings } = setup({ version: 2, migrate })
  const Life = loop.defineComponent('Life', { share: 'f32' })
  history.load(oldSave())
  history.load(history.save())
  expect([Life.share[1], versions, warnings]).toEqual([0.25, [1], []])
})

test('a save from a newer game, or one that migrate breaks, is refused', () => {
  expect(() => setup().history.load(oldSave())).toThrow('from version 1 of the game, newer than this one, 0')
  const migrate = (save) => (save.components.Health.fields.hp = [])
  expect(() => setup({ version: 2, migrate }).history.load(oldSave())).toThrow(
    'migrate has broken this save: Health.hp is not one value for each of 1 entities',
  )
})

test('a save with more ids than the capacity is refused with the cure', () => {
  const { world, history } = setup()
  for (let i = 0; i < 20; i++) addEntity(world)
  const small = setup({}, { capacity: 16 })
  expect(() => small.history.load(history.save())).toThrow(
    'ids up to 20, beyond the capacity of 16. Raise it',
  )
})

test('when a state refuses its data, the running game goes on as if nothing had been tried', () => {
  const [saved, running, control] = [0, 1, 2].map(() => {
    const game = createGame()
    const load = () => expect.fail('no room')
    game.loop.registerState('fussy', { snapshot() {}, restore() {}, save: () => 1, load })
    return game
  })
  saved.play(300, 1)
  for (const game of [running, control]) game.play(40)
  running.loop.onRestore(expect.unreachable)
  expect(() => running.history.load(saved.history.save())).toThrow('state "fussy" refused this save: no room')
  for (const game of [running, control]) game.play(100)
  expect(running.history.hash()).toBe(control.history.hash())
})

test('what cannot be saved is refused by name', () => {
  const { world, loop, history } = setup()
  const Label = loop.registerComponent('Label', { text: [] })
  Label.text[addEntity(world, Label)] = new Date(0)
  expect(() => history.save()).toThrow('Label.text of entity 1 must be plain data')
  Label.text[1] = 'door'
  loop.registerState('odd', { snapshot() {}, restore() {}, load() {}, save: () => [{ when: new Map() }] })
  expect(() => history.save()).toThrow('"0.when" in state "odd" must be plain data')
})
