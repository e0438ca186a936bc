import { box, capsule, chain, circle, createCharacters, polygon, tileGrid } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import * as ecs from 'bitecs'
import {
  addComponent,
  addEntity,
  addPrefab,
  hasComponent,
  IsA,
  removeComponent,
  removeEntity,
  set,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene, points } from '../scene.js'

function setup() {
  const scene = createScene()
  const { world, physics } = scene
  function prefab(definition) {
    const eid = addPrefab(world)
    physics.addBody(eid, definition)
    return eid
  }
  const at = (x, y) => physics.overlapPoint({ x, y })
  return { ...scene, prefab, at, spawn: (...components) => addEntity(world, ...components) }
}

test('a prefab neither falls, collides nor is found, and its instance does all three', () => {
  const { world, loop, physics, Transform, floor, prefab, spawn, at } = setup()
  floor()
  const Crate = prefab({ y: -3, shape: box(1, 1) })
  expect(at(0, -3)).toEqual([])
  const crate = spawn(IsA(Crate), set(Transform, { y: -6 }))
  loop.step(120)
  expect([Transform.y[Crate], Transform.y[crate]]).toEqual([-3, expect.closeTo(-0.5, 1)])
  expect([at(0, -3), at(0, -0.5)]).toEqual([[], [crate]])
  removeEntity(world, Crate)
  const heir = spawn()
  expect([heir, at(0, -0.5)]).toEqual([Crate, [crate]])
  expect(() => physics.getBody(heir)).toThrow('it has no body')
})

test('an instance moves bit for bit as an entity that was given the same calls', () => {
  const [direct, inherited] = [false, true].map((usesPrefab) => {
    const { world, physics, Transform, floor, spawn, track } = setup()
    floor()
    const first = usesPrefab ? addPrefab(world) : spawn()
    const offset = { x: 0.3, rotation: 0.2 }
    physics.addBody(first, {
      y: -3,
      rotation: 0.4,
      velocity: { x: 1, angular: 2 },
      shape: box(1, 0.7),
      offset,
    })
    physics.addCollider(first, { shape: polygon(points(0, 0, 1, 0, 1, 1, 0.5, 0.3, 0, 1)), friction: 0.1 })
    physics.setCollider(first, 0, { density: 3, restitution: 0.3 })
    physics.setBody(first, { linearDamping: 0.2 })
    offset.x = 9
    const eid = usesPrefab ? spawn(IsA(first)) : first
    const settings = [first, eid].map((each) => [physics.getBody(each), physics.getCollider(each, 0)])
    return [settings, track(120, () => [Transform.x[eid], Transform.y[eid], Transform.rotation[eid]])]
  })
  expect(inherited).toEqual(direct)
})

test.each([
  ['before IsA', ({ spawn, Transform }, Wall) => spawn(set(Transform, { x: 7 }), IsA(Wall))],
  ['after IsA', ({ spawn, Transform }, Wall) => spawn(IsA(Wall), set(Transform, { x: 7 }))],
])('an instance stands at a Transform that is set %s', (_, make) => {
  const scene = setup()
  const wall = make(scene, scene.prefab({ type: 'static', x: 2, shape: box(1, 1) }))
  scene.loop.step()
  expect([scene.at(2, 0), scene.at(7, 0)]).toEqual([[], [wall]])
})

test("each instance has a body of its own, whole by the time of the game's observers", () => {
  const { world, physics, Transform, prefab, spawn } = setup()
  const Crate = prefab({ x: 4, mass: 5, shape: box(1, 1) })
  // Now Body is the first component to be inherited.
  removeComponent(world, Crate, Transform)
  addComponent(world, Crate, set(Transform, { x: 6 }))
  const seen = []
  ecs.observe(
    world,
    ecs.onAdd(physics.Body),
    (eid) => void seen.push([physics.getBody(eid).mass, Transform.x[eid]]),
  )
  const [first, second] = [spawn(IsA(Crate)), spawn(IsA(Crate))]
  physics.setBody(first, { mass: 1 })
  physics.setBody(Crate, { mass: 9 })
  const masses = [first, second, spawn(IsA(Crate))].map((eid) => physics.getBody(eid).mass)
  expect([masses, seen.flat()]).toEqual([
    [1, 5, 9],
    [5, 6, 5, 6, 9, 6],
  ])
})

test('addBody replaces an inherited body in its place, and a refusal keeps it', () => {
  const { physics, body, prefab, spawn, at } = setup()
  const Crate = prefab({ x: 4, shape: box(1, 1) })
  const crate = spawn(IsA(Crate))
  expect(() => physics.addBody(crate, { shape: chain(points(0, 0, 1, 0)) })).toThrow('a chain has no mass')
  expect([at(4, 0), at(5, 0)]).toEqual([[crate], []])
  physics.addBody(crate, { shape: circle(2) })
  expect([at(5, 0), physics.getBody(crate).colliders]).toEqual([[crate], [0]])
  for (const eid of [Crate, body({})]) expect(() => physics.addBody(eid)).toThrow('it has a body already')
})

test('an entity that has a body keeps it through IsA', () => {
  const { world, physics, body, prefab } = setup()
  const eid = body({ mass: 2 })
  addComponent(world, eid, IsA(prefab({ mass: 7 })))
  expect(physics.getBody(eid).mass).toBe(2)
})

test('a prefab of a prefab inherits the body, and can change or replace it', () => {
  const { world, physics, prefab, spawn } = setup()
  const Animal = prefab({ mass: 2, shape: box(1, 1) })
  const [Sheep, Wolf, Bat] = [0, 1, 2].map(() => spawn(ecs.Prefab, IsA(Animal)))
  physics.addCollider(Wolf, { shape: circle(3), sensor: true })
  physics.removeCollider(Wolf, 0)
  physics.addBody(Bat, { mass: 0.1 })
  const bodies = [Animal, Sheep, Wolf, Bat].map((each) => physics.getBody(spawn(IsA(each))))
  expect(bodies.map(({ mass, colliders }) => [mass, colliders])).toEqual([
    [2, [0]],
    [2, [0]],
    [2, [1]],
    [Math.fround(0.1), []],
  ])
  expect(hasComponent(world, Sheep, physics.Body)).toBe(true)
})

test("a prefab's tiles can be changed, and each instance has its own", () => {
  const { physics, prefab, spawn } = setup()
  const Room = prefab({ type: 'static', shape: tileGrid({ tiles: [[1, 0]], tileWidth: 1 }) })
  const before = spawn(IsA(Room))
  physics.setTile(Room, 1, 0, 4)
  const after = spawn(IsA(Room))
  physics.setTile(before, 0, 0, 0)
  const tiles = [before, after, Room].map((eid) => [0, 1].map((column) => physics.getTile(eid, column, 0)))
  expect(tiles).toEqual([
    [0, 0],
    [1, 4],
    [1, 4],
  ])
})

test('a character prefab gives characters, on a recycled id too', () => {
  const { world, loop, physics, Transform, floor, spawn } = setup()
  const { Character, add } = createCharacters(loop)
  floor()
  const old = spawn()
  add(old, { x: 9, shape: box(1, 1), maxSlope: 0.1 })
  removeEntity(world, old)
  const Hero = addPrefab(world)
  add(Hero, { y: -2, shape: capsule(0.3, 1.6), stepHeight: 0.5 })
  const [hero, giant, statue] = [0, 5, 10].map((x) => spawn(IsA(Hero), set(Transform, { x })))
  add(giant, { shape: box(1, 3) })
  physics.addBody(statue, { type: 'static' })
  loop.step(60)
  expect([Hero, Transform.x[Hero], loop.query([Character])]).toEqual([old, 0, [hero, giant]])
  expect([Hero, hero, giant].map((eid) => Transform.y[eid])).toEqual(
    [-2, -0.81, -1.51].map((y) => expect.closeTo(y, 2)),
  )
  expect([Character.maxSlope[hero], Character.stepHeight[giant]]).toEqual([Math.fround(0.873), 0.5])
})

describe('an ordinary entity', () => {
  test('can be inherited from, with its body or its parent', () => {
    const { world, physics, Transform, body, spawn, at } = setup()
    const original = body({ shape: box(1, 1), offset: { x: 2 }, density: 3 })
    const copy = spawn(set(Transform, { y: 5 }), IsA(original))
    expect([at(2, 5), physics.getBody(copy)]).toEqual([[copy], physics.getBody(original)])
    const child = spawn()
    transformsOf(world).attach(child, original, {})
    spawn(IsA(child))
    removeEntity(world, original)
    expect(ecs.getAllEntities(world)).toEqual([copy])
  })

  test('that becomes a prefab turns inert, and one that stops being a prefab has no body', () => {
    const { world, physics, body, spawn, at } = setup()
    const Crate = body({ shape: box(1, 1) })
    addComponent(world, Crate, ecs.Prefab)
    expect(at(0, 0)).toEqual([])
    const crate = spawn(IsA(Crate))
    removeComponent(world, Crate, ecs.Prefab)
    expect([at(0, 0), hasComponent(world, Crate, physics.Body)]).toEqual([[crate], false])
  })
})

test('what cannot be done with a prefab is refused, with the cure', () => {
  const { world, physics, body, joint, prefab, spawn } = setup()
  const { attach } = transformsOf(world)
  const [Crate, crate, child] = [prefab({ shape: box(1, 1) }), body({}), spawn()]
  expect(() => physics.applyImpulse(Crate, 1, 0)).toThrow(/it is a prefab.*Use an instance/)
  expect(() => joint({ type: 'weld', a: crate, b: Crate })).toThrow('Join the instances')
  expect(() => physics.addJoint(addPrefab(world), { type: 'weld', b: crate })).toThrow('Join the instances')
  expect(() => attach(child, Crate, {})).toThrow('Attach the instances')
  expect(() => physics.setCollider(Crate, 3, {})).toThrow(`on entity ${Crate}: it has no collider 3`)
  expect(() => physics.setBody(Crate, { mass: -1 })).toThrow('mass must be')
  expect(physics.getBody(Crate).mass).toBe(1)
  attach(child, crate, {})
  expect(() => addComponent(world, child, IsA(Crate))).toThrow('it is attached to a parent')
  expect(hasComponent(world, child, physics.Body)).toBe(false)
})
