import { createLoop, createRandom, registerResource } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  hasComponent,
  removeComponent,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { setup } from './game.js'

test('a snapshot points out an unregistered component, once', () => {
  const [Sprite, Mana] = [[], { mp: [] }]
  const { world, loop, history, warnings } = setup({ ignore: [Sprite] })
  const Position = loop.defineComponent('Position', { x: 'f32' })
  loop.interpolate(Position, { x: 'linear' }, { previousAsComponent: true })
  addEntity(world, Position, Sprite)
  history.snapshot()
  expect(warnings).toEqual([])
  addEntity(world, Mana)
  for (let i = 0; i < 2; i++) history.snapshot()
  expect(warnings).toEqual([expect.stringContaining('entity 2 has an unregistered component, { mp }')])
})

describe('an unregistered component', () => {
  test.each([
    ['arrays', () => ({ mp: [] }), (Mana) => Mana.mp],
    ['typed arrays', () => ({ mp: new Float32Array(100) }), (Mana) => Mana.mp],
    ['groups of columns', () => ({ pool: { mp: new Uint8Array(100) } }), (Mana) => Mana.pool.mp],
    ['one array', () => [], (Mana) => Mana],
  ])('of %s is restored, also by a snapshot from before bitECS met it', (_, create, columnOf) => {
    const { world, history } = setup()
    const Mana = create()
    const mp = columnOf(Mana)
    const eid = addEntity(world)
    const [early, blank] = [history.snapshot(), mp[eid]]
    addComponent(world, eid, Mana)
    mp[eid] = 3
    history.restore(early)
    expect([hasComponent(world, eid, Mana), mp[eid]]).toEqual([false, blank])

    addComponent(world, eid, Mana)
    mp[eid] = 5
    const late = history.snapshot()
    mp[eid] = 9
    history.restore(late)
    expect(mp[eid]).toBe(5)
    history.restore(early)
    history.restore(late)
    expect([hasComponent(world, eid, Mana), mp[eid]]).toEqual([true, 5])
  })

  test('that a speculation is the first to use is blank afterwards', () => {
    const { world, history } = setup()
    const [Hits, eid] = [{ count: new Uint8Array(10) }, addEntity(world)]
    function hit() {
      addComponent(world, eid, Hits)
      return ++Hits.count[eid]
    }
    expect([history.speculate(hit), history.speculate(hit)]).toEqual([1, 1])
  })

  test('of structs is restored', () => {
    const { world, history } = setup()
    const Player = []
    Player[addEntity(world, Player)] = { level: 1, spells: ['zap'] }
    const snapshot = history.snapshot()
    Player[1].spells.push('heal')
    history.restore(snapshot)
    expect(Player[1]).toEqual({ level: 1, spells: ['zap'] })
  })

  test.each([
    [{ mp: [] }, '{ mp }'],
    [{}, '{}'],
  ])('%o makes a save or a recording that would lose it fail, until it is registered', (Mana, shown) => {
    const { world, loop, history } = setup()
    const eid = addEntity(world)
    const without = history.snapshot()
    addComponent(world, eid, Mana)
    const snapshot = history.snapshot()
    const message = `entity 1 has an unregistered component, ${shown}, which would be lost`
    for (const use of [history.save, history.record]) {
      expect(() => use()).toThrow(message)
      expect(() => use()).toThrow("createHistory's ignore")
    }
    expect(history.diff(history.save(without), without)).toEqual([])
    removeComponent(world, eid, Mana)
    expect(() => history.save(snapshot)).toThrow(message)
    history.load(history.save())

    addComponent(world, eid, loop.registerComponent('Mana', Mana))
    expect(() => history.save(snapshot)).toThrow(message)
    history.load(history.save())
    expect(hasComponent(world, eid, Mana)).toBe(true)
  })

  class Sprite {}
  test.each([
    ['an array of sprites', () => [], (Views) => (Views[1] = new Sprite()), 'instance of Sprite'],
    ['a map', () => new Map(), (Views) => Views.set(1, new Sprite()), 'instance of Map'],
  ])('that is %s is refused with the cure, and left alone if it is ignored', (_, create, fill, words) => {
    for (const isIgnored of [false, true]) {
      const Views = create()
      const { world, history } = setup({ ignore: isIgnored ? [Views] : [] })
      const early = history.snapshot()
      addEntity(world, Views)
      fill(Views)
      if (isIgnored) history.restore(history.snapshot())
      else expect(() => history.snapshot()).toThrow(new RegExp(`${words}.*createHistory's ignore`))
      history.restore(early)
      expect([...Views.values()].at(-1)).toBeInstanceOf(Sprite)
    }
  })
})

test('a typed column refuses an entity that it has no row for, from the game or from a save', () => {
  const [long, short] = [setup(), setup()]
  const Long = long.loop.registerComponent('Heat', { x: new Float32Array(1024) })
  const Short = short.loop.registerComponent('Heat', { x: new Float32Array(3) })
  for (let i = 0; i < 3; i++) addEntity(long.world, Long)
  for (let i = 0; i < 2; i++) addEntity(short.world, Short)
  const message = 'Heat.x has 3 rows, and none for entity 3. Lengthen it'
  expect(() => short.history.load(long.history.save())).toThrow(message)
  expect(() => addEntity(short.world, Short)).toThrow(message)
})

test('an entity index that another world has entities in is refused, and they keep their ids', () => {
  const index = createEntityIndex()
  const history = createHistory(createLoop(createWorld(index)))
  const [snapshot, save] = [history.snapshot(), history.save()]
  const other = createWorld(index)
  addEntity(other)
  for (const use of [
    history.snapshot,
    history.save,
    () => history.restore(snapshot),
    () => history.load(save),
  ]) {
    expect(() => use()).toThrow("another world has entities in this one's index")
  }
  expect(addEntity(other)).toBe(2)
})

test('an entity made by a system of a frame is pointed out, and one that a restore brings back is not', () => {
  const { world, loop, history, warnings } = setup()
  const snapshot = history.snapshot()
  loop.addSystem('input', () => history.restore(snapshot))
  loop.addSystem('render', () => addEntity(world), { name: 'sparks' })
  for (const now of [0, 16, 32]) loop.frame(now)
  expect(warnings).toEqual([expect.stringContaining('system "sparks" added or removed an entity in render')])
})

test('a state that is newer than the snapshot goes back to how it began, and is pointed out', () => {
  const { loop, history, warnings } = setup()
  const snapshot = history.snapshot()
  const [random, score] = [createRandom(loop), registerResource(loop, 'score', { points: 1 })]
  const first = random.next()
  score.points++
  history.restore(snapshot)
  expect([random.next(), score.points]).toEqual([first, 1])
  expect(warnings).toContainEqual(expect.stringContaining('state "resource:score" is newer than a snapshot'))
})

test('a late state that could not be copied makes the restore of an older snapshot fail', () => {
  const { loop, history } = setup()
  const snapshot = history.snapshot()
  loop.registerState('fog', {
    snapshot: () => expect.fail('not yet'),
    restore() {},
    save: () => 0,
    load() {},
  })
  expect(() => history.restore(snapshot)).toThrow(
    /state "fog" is newer .* Register it during set-up.*not yet/,
  )
})
