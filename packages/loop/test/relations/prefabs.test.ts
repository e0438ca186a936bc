import { readFileSync } from 'node:fs'
import { createRandom } from '@tickwise/loop'
import * as ecs from 'bitecs'
import {
  addComponent,
  addEntity,
  addPrefab,
  getRelationTargets,
  hasComponent,
  IsA,
  removeEntity,
  set,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { setup } from '../history/game.js'

/** `hp` has the health of each prefab, by name, in the order in which the game makes them. The hero comes next. */
function createGame(hp, { isNamed = false, ...options } = {}) {
  const game = setup(options)
  const { world, loop } = game
  const Health = loop.defineComponent('Health', { hp: 'f32' })
  const Hero = loop.defineComponent('Hero', { rival: 'entity' })
  const prefabs = {}
  for (const name in hp) {
    prefabs[name] = addPrefab(world)
    if (isNamed) loop.registerPrefab(name, prefabs[name])
    addComponent(world, prefabs[name], set(Health, { hp: hp[name] }))
  }
  const hero = addEntity(world, Hero, set(Health, { hp: 100 }))
  const spawn = (name) => addEntity(world, IsA(prefabs[name]))
  function inTick(system) {
    const remove = loop.addSystem('fixed', () => void system())
    loop.step()
    remove()
  }
  return { ...game, Health, Hero, prefabs, hero, spawn, inTick, hpOfNew: (name) => Health.hp[spawn(name)] }
}

/** A bat (1), the hero (2), and a wounded bat (3) that is the hero's rival. */
function oldSave(options) {
  const { history, Health, Hero, hero, spawn, inTick } = createGame({ bat: 5 }, options)
  inTick(() => {
    Hero.rival[hero] = spawn('bat')
    Health.hp[Hero.rival[hero]] = 2
  })
  return history.save()
}

describe('a newer game that adds a wolf and changes the bat', () => {
  function loadOld(options) {
    const game = createGame({ bat: 8, wolf: 30 }, options)
    game.history.load(oldSave())
    return game
  }

  test.each([0, 1])(
    "spawns both as it defines them, though the wolf's id is the hero's (version %i)",
    (version) => {
      const { world, loop, Health, Hero, prefabs, spawn, warnings } = loadOld({ version })
      const [bat, wolf] = ['bat', 'wolf'].map(spawn)
      expect([prefabs.wolf, loop.query([Hero]), Hero.rival[2]]).toEqual([2, [2], 3])
      expect(loop.query([Health]).map((eid) => Health.hp[eid])).toEqual([100, 2, 8, 30])
      expect([loop.query([IsA(prefabs.bat)]), loop.query([IsA(prefabs.wolf)])]).toEqual([[3, bat], [wolf]])
      expect([getRelationTargets(world, wolf, IsA), Health.hp[loop.prefabEntity(prefabs.wolf)]]).toEqual([
        [2],
        30,
      ])
      expect(warnings).toEqual([expect.stringContaining('loop.prefabEntity')])
    },
  )

  test('keeps its wolves when the hero dies, and loses them with the prefab', () => {
    const { world, loop, prefabs, spawn, hpOfNew } = loadOld()
    spawn('wolf')
    removeEntity(world, 2)
    expect([hpOfNew('wolf'), loop.query([IsA(prefabs.wolf)]).length]).toEqual([30, 2])
    removeEntity(world, loop.prefabEntity(prefabs.wolf))
    expect([loop.query([IsA(prefabs.wolf)]), loop.prefabEntity(prefabs.wolf)]).toEqual([[], prefabs.wolf])
  })

  test('then saves, loads and rewinds exactly', () => {
    const fresh = createGame({ bat: 8, wolf: 30 })
    const start = fresh.history.snapshot()
    const played = loadOld()
    played.spawn('wolf')
    fresh.history.load(played.history.save())
    const loaded = fresh.history.snapshot()
    fresh.history.restore(start)
    expect([fresh.loop.prefabEntity(2), fresh.hpOfNew('wolf')]).toEqual([2, 30])
    fresh.history.restore(loaded)
    expect([played, fresh].map(({ hpOfNew }) => hpOfNew('wolf'))).toEqual([30, 30])
    expect(fresh.history.hash()).toBe(played.history.hash())
  })

  test('passes its saves on to a third version', () => {
    const second = loadOld()
    const wolf = second.spawn('wolf')
    const { loop, history, Health, prefabs, hpOfNew } = createGame({
      bat: 8,
      wolf: 40,
      rat: 1,
      owl: 3,
      ape: 9,
      elk: 7,
      yak: 6,
    })
    history.load(second.history.save())
    expect([loop.query([IsA(prefabs.wolf)]), loop.query([Health])]).toEqual([[wolf], [2, 3, wolf]])
    expect(Object.keys(prefabs).map(hpOfNew)).toEqual([8, 40, 1, 3, 9, 7, 6])
  })

  test('has its own definitions, whatever its ticks had done to them', () => {
    const { world, history, Health, prefabs, inTick, hpOfNew } = createGame({ bat: 8, wolf: 30 })
    inTick(() => [Health.hp[prefabs.bat]++, ecs.removeComponent(world, prefabs.wolf, Health)])
    history.load(oldSave())
    expect(['bat', 'wolf'].map(hpOfNew)).toEqual([8, 30])
  })

  test('refuses a later prefab on the id that IsA takes for the wolf', () => {
    const { world } = loadOld()
    removeEntity(world, 2)
    expect(() => addPrefab(world)).toThrow('Make it before the load')
  })

  test('opens a save of format 1 whole, with the prefab that a tick had made', () => {
    // The first release saved what `oldSave` has, and a prefab (4) with 77 health that was made in a tick.
    const file = readFileSync(new URL('../history/samples/format-1-prefabs.save', import.meta.url))
    const { world, loop, history, Health, Hero, hpOfNew } = createGame({ bat: 8, wolf: 30 })
    history.load(file)
    expect([loop.query([Health]).map((eid) => Health.hp[eid]), Hero.rival[2]]).toEqual([[100, 2], 3])
    expect([hpOfNew('bat'), hpOfNew('wolf'), Health.hp[addEntity(world, IsA(4))]]).toEqual([8, 30, 77])
  })
})

test('named prefabs can come in any order, and go', () => {
  const old = createGame({ bat: 5, rat: 6, owl: 7 }, { isNamed: true })
  const [bat, rat, owl] = ['bat', 'rat', 'owl'].map(old.spawn)
  const { loop, history, Health, prefabs, hpOfNew, warnings } = createGame(
    { owl: 9, wolf: 30, bat: 8 },
    { isNamed: true },
  )
  history.load(old.history.save())
  expect(Object.values(prefabs).map((prefab) => loop.query([IsA(prefab)]))).toEqual([[owl], [], [bat]])
  expect([[bat, rat, owl].map((eid) => Health.hp[eid]), Object.keys(prefabs).map(hpOfNew)]).toEqual([
    [5, 6, 7],
    [9, 30, 8],
  ])
  expect(warnings).toContainEqual(expect.stringContaining('a load dropped IsA(2)'))
})

test('unnamed prefabs are matched in order when their ids have shifted', () => {
  const { world, loop, history } = setup()
  const Health = loop.defineComponent('Health', { hp: 'f32' })
  loop.defineComponent('Hero', { rival: 'entity' })
  for (let i = 0; i < 6; i++) addEntity(world)
  const bat = addPrefab(world)
  addComponent(world, bat, set(Health, { hp: 8 }))
  history.load(oldSave())
  expect([loop.query([IsA(bat)]), loop.prefabEntity(bat), Health.hp[bat]]).toEqual([[3], bat, 8])
  expect(Array.from({ length: 5 }, () => addEntity(world))).toEqual([1, 4, 5, 6, 8])
})

test("a definition's pairs, ancestors and presentation outlast a load", () => {
  const Sprite = []
  function create(amount) {
    const game = createGame({ bat: 5, wool: 1, sheep: 9 }, { ignore: [Sprite] })
    const { world, loop, prefabs } = game
    const Drops = loop.registerRelation('Drops', ecs.createRelation({ store: () => ({ amount: [] }) }))
    ecs.addComponents(world, prefabs.sheep, set(Drops(prefabs.wool), { amount }), IsA(prefabs.bat), Sprite)
    return { ...game, Drops }
  }
  for (const amount of [2, 3]) {
    const save = create(2).history.save()
    const { world, history, Drops, prefabs, spawn } = create(amount)
    history.load(save)
    const sheep = spawn('sheep')
    expect([Drops(prefabs.wool).amount[sheep], hasComponent(world, sheep, Sprite)]).toEqual([amount, true])
    expect(getRelationTargets(world, sheep, IsA)).toEqual([prefabs.sheep, prefabs.bat])
  }
})

describe('what a tick does to prefabs is state:', () => {
  test.each([
    ['a change', ({ Health, prefabs }) => Health.hp[prefabs.bat]++],
    ['a removal', ({ world, prefabs }) => removeEntity(world, prefabs.bat)],
    ['a new one', ({ world, Hero }) => addComponent(world, addPrefab(world), Hero)],
  ])('%s is in a save, and not in an earlier one', (_, change) => {
    const [played, other] = [0, 1].map(() => createGame({ bat: 5 }))
    const [before, hash] = [played.history.save(), played.history.hash()]
    played.inTick(() => change(played))
    other.history.load(played.history.save())
    expect(other.history.hash()).toBe(played.history.hash())
    for (const { history } of [played, other]) history.load(before)
    expect([played.history.hash(), other.history.hash()]).toEqual([hash, hash])
  })
})

test('a prefab made after start-up outlasts an older save, and a restore that removes it says so', () => {
  const { world, loop, history, Health, prefabs, hpOfNew, warnings } = createGame({ bat: 5 })
  loop.step()
  const [snapshot, save] = [history.snapshot(), history.save()]
  prefabs.boss = addPrefab(world)
  addComponent(world, prefabs.boss, set(Health, { hp: 500 }))
  history.restore(snapshot)
  expect(warnings).toEqual([expect.stringContaining('prefab 3 is newer than a snapshot')])
  history.load(save)
  expect(hpOfNew('boss')).toBe(500)
})

test('a prefab that the game has removed is not brought into a save that never had it', () => {
  const { world, history, prefabs } = createGame({ bat: 5, wolf: 30 })
  history.save()
  removeEntity(world, prefabs.wolf)
  history.load(oldSave())
  expect(ecs.getAllEntities(world).toSorted()).toEqual([1, 2, 3])
})

test('a replay of the same version, and keepSavedPrefabs, have the prefabs as they were', () => {
  const recorded = createGame({ bat: 5 })
  const [save, recording] = [recorded.history.save(), recorded.history.record()]
  recorded.loop.step()
  const [viewer, loader] = [0, 1].map(() => createGame({ bat: 8 }))
  expect(viewer.history.play(recording.save()).verify().ok).toBe(true)
  loader.history.load(save, { keepSavedPrefabs: true })
  expect([viewer.hpOfNew('bat'), loader.hpOfNew('bat')]).toEqual([5, 5])
})

test('an instance has what its prefab has, and nothing of the instances before it', () => {
  const { world, loop, Health, prefabs, spawn } = createGame({ bat: 5 })
  for (let i = 0; i < 20; i++) spawn('bat')
  expect(ecs.getEntityComponents(world, spawn('bat'))).toEqual([IsA(prefabs.bat), Health])
  expect(loop.query([ecs.Wildcard(IsA)])).toEqual([])
})

test('registerPrefab refuses what is no definition, and a name that is taken', () => {
  const { world, loop, prefabs, hero, inTick } = createGame({ bat: 5 }, { isNamed: true })
  expect(() => loop.registerPrefab('hero', hero)).toThrow('it is no prefab')
  expect(() => inTick(() => loop.registerPrefab('late', addPrefab(world)))).toThrow('outside the ticks')
  expect(() => loop.registerPrefab('again', prefabs.bat)).toThrow('registered already, as bat')
})

test('a save passes through any run of versions, and each finds its own prefabs and all the instances', () => {
  const random = createRandom(setup().loop, { seed: 2 })
  for (let round = 0; round < 40; round++) {
    /** By ref, what each instance is and its health. */
    const instances = new Map()
    const names = ['p0']
    let save: Uint8Array | undefined
    for (let version = 0; version < 5; version++) {
      for (let i = random.int(0, 2); i > 0; i--)
        names.splice(random.int(0, names.length), 0, `p${names.length}`)
      const hp = Object.fromEntries(names.map((name) => [name, random.int(1, 2)]))
      const { world, loop, history, Health, prefabs, spawn, inTick } = createGame(hp, { isNamed: true })
      if (save) history.load(save)
      inTick(() => {
        for (const name of names) {
          const eid = spawn(name)
          expect(Health.hp[eid]).toBe(hp[name])
          Health.hp[eid] = random.int(10, 99)
          instances.set(loop.ref(eid), [name, Health.hp[eid]])
        }
        for (const ref of instances.keys()) {
          if (random.chance(0.3) && instances.delete(ref)) removeEntity(world, loop.resolve(ref))
        }
      })
      const found = names.flatMap((name) =>
        loop.query([IsA(prefabs[name])]).map((eid) => [loop.ref(eid), [name, Health.hp[eid]]]),
      )
      expect(new Map(found)).toEqual(instances)
      save = history.save()
      const twin = createGame(hp, { isNamed: true })
      twin.history.load(save)
      expect(twin.history.hash()).toBe(history.hash())
    }
  }
})
