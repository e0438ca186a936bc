import { readFileSync } from 'node:fs'
import { createHistory } from '@tickwise/loop/history'
import { box, chain, circle, createCharacters, tileGrid } from '@tickwise/physics-systems'
import { addEntity, addPrefab, hasComponent, IsA, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createScene, points } from '../scene.js'

function createGame(mass = 2) {
  const scene = createScene()
  const { world, loop, physics } = scene
  const Crate = addPrefab(world)
  physics.addBody(Crate, { mass, shape: box(1, 1) })
  function inTick(system) {
    const remove = loop.addSystem('fixed', system)
    loop.step()
    remove()
  }
  const massOfNew = (prefab) => physics.getBody(addEntity(world, IsA(prefab))).mass
  return { ...scene, history: createHistory(loop), Crate, inTick, massOfNew }
}

test("a newer game's body for a prefab survives the load of an older save, whose instances keep theirs", () => {
  const old = createGame(2)
  const crate = addEntity(old.world, IsA(old.Crate))
  const { history, physics, Crate, massOfNew } = createGame(8)
  history.load(old.history.save())
  expect([physics.getBody(crate).mass, massOfNew(Crate)]).toEqual([2, 8])
})

test("a newer game's prefab has its body, though its id is a body's in the save", () => {
  const old = createGame()
  const hero = addEntity(old.world)
  old.physics.addBody(hero, { mass: 70, shape: circle(1) })
  const { world, physics, history, massOfNew } = createGame()
  const Wolf = addPrefab(world)
  physics.addBody(Wolf, { mass: 40, shape: circle(1) })
  expect(Wolf).toBe(hero)
  for (const save of [old.history.save, history.save]) {
    history.load(save())
    expect([physics.getBody(hero).mass, massOfNew(Wolf)]).toEqual([70, 40])
  }
})

test.each([
  ['changed', ({ physics, Crate }) => physics.setBody(Crate, { mass: 5 })],
  ['removed', ({ world, Crate }) => removeEntity(world, Crate)],
  [
    'replaced',
    ({ world, physics, Crate }) => {
      removeEntity(world, Crate)
      physics.addBody(addPrefab(world), { mass: 5 })
    },
  ],
])('a prefab that a tick has %s is as it was after a restore or a load', (_, change) => {
  const game = createGame()
  const { history, Crate, inTick, massOfNew } = game
  const [snapshot, save, hash] = [history.snapshot(), history.save(), history.hash()]
  for (const goBack of [() => history.restore(snapshot), () => history.load(save)]) {
    inTick(() => void change(game))
    goBack()
    expect([history.hash(), massOfNew(Crate)]).toEqual([hash, 2])
  }
})

test('a change between ticks is a definition during the set-up, and state after it', () => {
  const [game, other] = [createGame(), createGame()]
  for (const { physics, Crate } of [game, other]) physics.setBody(Crate, { mass: 3 })
  const { loop, physics, history, Crate, massOfNew } = game
  loop.step()
  const [save, hash] = [history.save(), history.hash()]
  physics.setBody(Crate, { mass: 7 })
  expect(history.hash()).not.toBe(hash)
  other.history.load(history.save())
  history.load(save)
  expect([other.massOfNew(Crate), massOfNew(Crate)]).toEqual([7, 3])
})

test('addBody replaces the body of an instance whose prefab is gone, also after a restore or a load', () => {
  const { world, physics, history, Crate } = createGame()
  const crate = addEntity(world, IsA(Crate))
  removeEntity(world, Crate)
  const [snapshot, save] = [history.snapshot(), history.save()]
  for (const goBack of [() => {}, () => history.restore(snapshot), () => history.load(save)]) {
    goBack()
    physics.addBody(crate, { mass: 11 })
    expect(physics.getBody(crate).mass).toBe(11)
  }

  history.restore(snapshot)
  removeEntity(world, crate)
  expect(addEntity(world)).toBe(crate)
  physics.addBody(crate, { mass: 1 })
  expect(() => physics.addBody(crate, { mass: 1 })).toThrow('it has a body already')
})

test('a prefab that was removed between ticks has its body again after a load', () => {
  const { world, loop, history, Crate, massOfNew } = createGame()
  loop.step()
  const save = history.save()
  removeEntity(world, Crate)
  history.load(save)
  expect(massOfNew(Crate)).toBe(2)
})

test('a speculation changes no definition, and its saves have the bodies that it gave to prefabs', () => {
  const { world, physics, history, Crate, Transform, massOfNew } = createGame()
  const [Rock, save] = history.speculate(() => {
    Transform.x[Crate] = 77
    const Rock = addPrefab(world)
    physics.addBody(Rock, { mass: 9, shape: circle(1) })
    return [Rock, history.save()]
  })
  history.load(createVersion({}).history.save())
  expect(Transform.x[addEntity(world, IsA(Crate))]).toBe(0)
  history.load(save)
  expect(massOfNew(Rock)).toBe(9)
})

/** A version of a game, with named prefabs in the order given. Those with a `stepHeight` are characters. */
function createVersion(definitions) {
  const scene = createScene()
  const { world, loop, physics, Transform } = scene
  const { add, Character } = createCharacters(loop)
  const prefabs = {}
  for (const [name, definition] of Object.entries(definitions)) {
    prefabs[name] = loop.registerPrefab(name, addPrefab(world))
    const define = definition.stepHeight ? add : physics.addBody
    define(prefabs[name], { shape: box(1, 1), ...definition })
  }
  const spawn = (name) => addEntity(world, IsA(prefabs[name]))
  function describeNew(name) {
    const eid = spawn(name)
    const x = Transform.x[eid]
    if (hasComponent(world, eid, Character)) return { x, stepHeight: Character.stepHeight[eid] }
    return { x, mass: physics.getBody(eid).mass }
  }
  return { ...scene, history: createHistory(loop), prefabs, spawn, describeNew }
}

test("new, changed and reordered prefabs have the newer game's rows, and saved instances can change their bodies", () => {
  const old = createVersion({ Crate: { x: 1, mass: 2 }, Hero: { x: 3, stepHeight: 0.125 } })
  const instances = [old.spawn('Crate'), old.spawn('Hero')]
  old.loop.step(5)
  const definitions = {
    Wolf: { x: 10, stepHeight: 0.5 },
    Hero: { x: 20, stepHeight: 0.25 },
    Rock: { x: 30, mass: 9 },
    Crate: { x: 40, mass: 3 },
  }
  const { loop, physics, history, describeNew } = createVersion(definitions)
  for (const save of [old.history.save, history.save]) {
    history.load(save())
    for (const name in definitions) expect(describeNew(name)).toEqual(definitions[name])
    loop.step()
  }
  for (const eid of instances) physics.addBody(eid, { mass: 11, shape: circle(1) })
  expect(instances.map((eid) => physics.getBody(eid).mass)).toEqual([11, 11])
})

// The same body, so that only their names tell them apart.
const CRATE = { mass: 2 }
const ROCK = { mass: 2 }

test.each([
  ['is kept by the same game', { Crate: CRATE, Rock: ROCK }, false, 5],
  ['gives way to a new body', { Crate: { mass: 3 }, Rock: ROCK }, false, 3],
  ['gives way to a new Transform', { Crate: { ...CRATE, x: 4 }, Rock: ROCK }, false, 2],
  ['does not pass to the prefab that now has its id', { Rock: ROCK, Crate: CRATE }, false, 2],
  ['is kept with keepSavedPrefabs', { Crate: { mass: 3 }, Rock: ROCK }, true, 5],
])("a tick's change to a prefab's body %s", (_, definitions, keepSavedPrefabs, mass) => {
  const old = createVersion({ Crate: CRATE, Rock: ROCK })
  old.loop.addSystem('fixed', (_, { tick }) => old.physics.setBody(old.prefabs.Crate, { mass: 4 + tick }))
  old.loop.step(2)
  const { history, describeNew } = createVersion(definitions)
  history.load(old.history.save(), { keepSavedPrefabs })
  expect([describeNew('Crate').mass, describeNew('Rock').mass]).toEqual([mass, 2])
})

test('what a tick does to a prefab shows in the hash', () => {
  const hashes = [3, 4].map((mass) => {
    const { physics, history, Crate, inTick } = createGame()
    inTick(() => physics.setBody(Crate, { mass }))
    return history.hash()
  })
  expect(hashes[0]).not.toBe(hashes[1])
})

test('prefabs that a tick made are in a save, and their instances go on bit for bit', () => {
  const [first, second] = [createGame(), createGame()]
  const prefabs = []
  first.inTick(() => {
    for (const definition of [
      { type: 'static', shape: tileGrid({ tiles: [[1, 2]], tileWidth: 2, shapes: { 2: { left: 0.5 } } }) },
      { type: 'static', x: 4, shape: chain(points(0, 0, 2, 1, 4, 0)), oneWay: { x: 0, y: -1 } },
      { x: 2, y: -2, colliders: [{ shape: box(0.3, 0.7), offset: { rotation: 1 } }, { shape: circle(0.2) }] },
    ]) {
      prefabs.push(addPrefab(first.world))
      first.physics.addBody(prefabs.at(-1), definition)
    }
  })
  second.history.load(first.history.save())
  const [expected, actual] = [first, second].map(({ world, history, track }) => {
    for (const prefab of prefabs) addEntity(world, IsA(prefab))
    return track(90, () => history.hash())
  })
  expect(actual).toEqual(expected)
  expect([...first.warnings, ...second.warnings]).toEqual([])
})

test('a removed prefab leaves nothing in a save', () => {
  const saves = [1, 5].map((radius) => {
    const { world, physics, history, inTick } = createGame()
    inTick(() => {
      const prefab = addPrefab(world)
      physics.addBody(prefab, { shape: circle(radius) })
      removeEntity(world, prefab)
    })
    return history.save()
  })
  expect(saves[0]).toEqual(saves[1])
})

test('a prefab that had a real body, of 3 kg, in a save of format 1 is inert after the load', () => {
  const file = readFileSync(new URL('../history/samples/format-1-prefab.save', import.meta.url))
  const masses = [createGame(8), createScene()].map(({ world, loop, physics, Transform }) => {
    createHistory(loop).load(file)
    loop.step(10)
    expect([Transform.y[1], physics.overlapPoint({ x: 0, y: 0 })]).toEqual([0, []])
    return physics.getBody(addEntity(world, IsA(1))).mass
  })
  expect(masses).toEqual([8, 3])
})
