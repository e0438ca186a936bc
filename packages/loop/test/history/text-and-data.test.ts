import { createRandom } from '@tickwise/loop'
import { addComponent, addEntity, addPrefab, getComponent, IsA, removeEntity, set } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { opensOrChangesNothing, withOddValue } from './fuzz.js'
import { setup } from './game.js'

function createBags(options = {}, defaults = undefined) {
  const game = setup(options)
  const Bag = game.loop.defineComponent('Bag', { name: 'text', items: 'data', gold: 'u8' }, defaults)
  return { ...game, Bag, eid: addEntity(game.world, Bag) }
}

describe('a text or data field', () => {
  test('starts at its default, also on a reused id', () => {
    const plain = createBags()
    expect(getComponent(plain.world, 1, plain.Bag)).toEqual({ name: '', items: null, gold: 0 })
    const { world, Bag } = createBags({}, { name: 'nobody', items: [] })
    addComponent(world, 1, set(Bag, { name: 'Ada', items: null }))
    expect([Bag.name[1], Bag.items[1]]).toEqual(['Ada', null])
    removeEntity(world, 1)
    expect(getComponent(world, addEntity(world, Bag), Bag)).toEqual({ name: 'nobody', items: [], gold: 0 })
    expect(() => Bag.items[1].push('key')).toThrow(TypeError)
  })

  test('passes from a prefab to its instances', () => {
    const { world, Bag } = createBags()
    const chest = addPrefab(world)
    addComponent(world, chest, set(Bag, { name: 'chest', items: [{ kind: 'key' }] }))
    const eid = addEntity(world, IsA(chest))
    expect([Bag.name[eid], Bag.items[eid]]).toEqual(['chest', [{ kind: 'key' }]])
  })

  test('freezes data at every depth as it is written, under a frozen surface too, and as it is loaded', () => {
    const { Bag, history } = createBags()
    const runes = [1]
    Bag.items[1] = Object.freeze([{ runes }])
    expect(() => runes.push(2)).toThrow(TypeError)
    history.load(history.save())
    expect(() => Bag.items[1][0].runes.push(2)).toThrow(TypeError)
    expect(() => (Bag.items[1][0].name = 'axe')).toThrow(TypeError)
  })

  const ring = { links: [] }
  ring.links.push(ring)
  test.each([
    ['items', ring, 'Bag.items of entity 1 holds a cycle at "links.0"'],
    [
      'items',
      [{ at: new Date(0) }],
      '"0.at" in Bag.items of entity 1 must be plain data, not an instance of Date',
    ],
    ['items', { use() {} }, '"use" in Bag.items of entity 1 must be plain data, not an instance of Function'],
    ['items', { map: [new Uint8Array(1)] }, '"map.0" in Bag.items of entity 1 is a typed array'],
    ['items', new Float32Array(1), 'Bag.items of entity 1 is a typed array'],
    ['name', 5, 'Bag.name of entity 1 must be a string, not 5'],
    ['name', ['Ada'], 'Bag.name of entity 1 must be a string'],
  ])('refuses a bad value of %s by its path, and changes nothing (%#)', (field, value, message) => {
    const { world, Bag, history } = createBags()
    const hash = history.hash()
    expect(() => (Bag[field][1] = value)).toThrow(message)
    expect(() => addComponent(world, 1, set(Bag, { gold: 1, name: 'Ada', [field]: value }))).toThrow(message)
    expect([history.hash(), typeof value === 'object' && Object.isFrozen(value)]).toEqual([hash, false])
  })

  test('refuses a bad default, a row that is none, and interpolation', () => {
    const { loop, Bag } = createBags()
    expect(() => loop.defineComponent('A', { x: 'text' }, { x: 1 })).toThrow(
      'the default of A.x must be a string',
    )
    for (const eid of [-1, 1024, undefined]) expect(() => (Bag.name[eid] = 'a')).toThrow(`has no row ${eid}`)
    for (const edit of [() => delete Bag.name[1], () => Bag.name.pop()]) expect(edit).toThrow('is a column')
    expect(() => loop.interpolate(Bag, { name: 'linear' })).toThrow('not a field of text')
  })

  const TEXTS = ['', '\ud800', 'a\udfffb', '__proto__', '\0', '😀', 'é'.repeat(70_000)]
  test('keeps any text, as a value and as a key, and the order of keys', () => {
    const [from, to] = [createBags(), createBags()]
    const record = Object.fromEntries(TEXTS.map((text) => [text, text]))
    const eids = TEXTS.map((name) => addEntity(from.world, set(from.Bag, { name, items: record })))
    to.history.load(from.history.save())
    expect(eids.map((eid) => to.Bag.name[eid])).toEqual(TEXTS)
    expect(Object.entries(to.Bag.items[eids[0]])).toEqual(TEXTS.map((text) => [text, text]))
    expect(to.history.hash()).toBe(from.history.hash())
  })

  test('hashes by content, and tells all these apart', () => {
    const values = () => [
      null,
      undefined,
      0,
      -0,
      NaN,
      '',
      '0',
      false,
      [],
      {},
      [[]],
      [0],
      { a: 1, b: 1 },
      { b: 1, a: 1 },
    ]
    const { Bag, history } = createBags()
    const hashOf = (value) => {
      Bag.items[1] = value
      return history.hash()
    }
    const hashes = values().map(hashOf)
    expect(new Set(hashes).size).toBe(hashes.length)
    expect(values().map(hashOf)).toEqual(hashes)
  })

  test('shows in a diff by path', () => {
    const { Bag, history } = createBags()
    Bag.items[1] = [{ kind: 'arrow', count: 3 }]
    const [snapshot, save] = [history.snapshot(), history.save()]
    Bag.items[1] = [{ kind: 'arrow', count: 2 }]
    Bag.name[1] = 'Ada'
    for (const before of [snapshot, save]) {
      expect(history.diff(before)).toMatchObject([
        { eid: 1, component: 'Bag', field: 'items.0.count', a: 3, b: 2 },
        { message: 'entity 1, Bag.name: "" and "Ada"' },
      ])
    }
  })

  test('takes its default where a save lacks it, and is converted by migrate or else refused', () => {
    const old = setup()
    const Old = old.loop.defineComponent('Bag', { name: 'u8', gold: 'text' })
    addEntity(old.world, set(Old, { name: 1, gold: '7' }))
    const names = ({ components: { Bag } }) =>
      (Bag.fields.name = Array.from(Bag.fields.name, (n) => `no. ${n}`))
    const gold = ({ components: { Bag } }) => (Bag.fields.gold = Bag.fields.gold.map(Number))
    for (const [migrate, message] of [
      [names, 'Bag.gold of entity 1 must be a number, not "7"'],
      [gold, 'Bag.name of entity 1 must be a string, not 1'],
    ]) {
      const { history } = createBags({ version: 1, migrate })
      const hash = history.hash()
      expect(() => history.load(old.history.save())).toThrow(message)
      expect(history.hash()).toBe(hash)
    }
    const { world, Bag, history } = createBags(
      { version: 1, migrate: (save) => [names(save), gold(save)] },
      { items: ['map'] },
    )
    history.load(old.history.save())
    expect(getComponent(world, 1, Bag)).toEqual({ name: 'no. 1', items: ['map'], gold: 7 })
  })

  test('replays, and seeks', () => {
    function create() {
      const game = createBags({}, { items: [] })
      const random = createRandom(game.loop)
      game.loop.addSystem('fixed', (_, { tick }) => {
        game.Bag.items[1] = [...game.Bag.items[1].slice(-2), { tick, roll: random.next() }]
        game.Bag.name[1] = `tick ${tick}`
      })
      return game
    }
    const [live, viewer] = [create(), create()]
    live.loop.step(5)
    const recording = live.history.record({ hashEvery: 1, keyframeEvery: 10 })
    live.loop.step(30)
    const playback = viewer.history.play(recording.save())
    expect(playback.verify().ok).toBe(true)
    playback.seek(12)
    expect([viewer.Bag.name[1], viewer.Bag.items[1].map(({ tick }) => tick)]).toEqual([
      'tick 11',
      [9, 10, 11],
    ])
  })

  test.each([
    ['name', (count) => `${count}`, 'Bag.name: "1" and "2"'],
    ['items', (count) => [{ count }], 'Bag.items.0.count: 1 and 2'],
  ])('%s is seen by the sync test', (field, make, message) => {
    const { loop, history, Bag } = createBags()
    let count = 0
    loop.addSystem('fixed', () => (Bag[field][1] = make(++count)))
    history.syncTest()
    expect(() => loop.step()).toThrow(message)
  })

  test('from a file with an odd value is loaded as data, or refused with nothing changed', () => {
    const source = createBags()
    const key = { kind: 'key' }
    addEntity(source.world, set(source.Bag, { name: 'Ada', items: [key, key] }))
    const [save, random] = [source.history.save(), createRandom(setup().loop)]
    const { history } = createBags()
    let opened = 0
    for (let i = 0; i < 400; i++) {
      const bytes = withOddValue('save', save, random)
      if (!opensOrChangesNothing(history, () => history.load(bytes))) continue
      opened++
      expect(history.diff(history.save())).toEqual([])
    }
    expect(opened).toBeGreaterThan(20)
  })
})
