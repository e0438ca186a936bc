import { createHistory } from '@tickwise/loop/history'
import { box, createCharacters } from '@tickwise/physics-systems'
import { transformsOf } from '@tickwise/physics-systems/transform'
import * as ecs from 'bitecs'
import { addEntity, hasComponent, observe, onAdd, onRemove, removeComponent, removeEntity } from 'bitecs'
import { expect, test } from 'vitest'
import { createScene, WEIGHTLESS } from './scene.js'

const boom = () => {
  throw new Error('boom')
}

test('a body whose warning throws is whole, and goes with its entity', () => {
  const { world, physics } = createScene({}, { onWarning: boom })
  const eid = addEntity(world)
  expect(() => physics.addBody(eid, { shape: box(100, 100) })).toThrow('boom')
  expect([hasComponent(world, eid, physics.Body), physics.overlapPoint({ x: 0, y: 0 })]).toEqual([
    true,
    [eid],
  ])
  removeEntity(world, eid)
  expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([])
})

/** Uses every call that adds or removes components. Returns the hash after each, and how many threw. */
function playEdits(watch) {
  const { world, loop, physics } = createScene()
  const characters = createCharacters(loop)
  const transforms = transformsOf(world)
  const history = createHistory(loop)
  watch(world, { ...physics, ...characters, ...transforms })
  const [cart, wheel, spare, hero, flag, lamp, horn, ...joints] = Array.from({ length: 10 }, () =>
    addEntity(world),
  )
  const shape = box(1, 1)
  const edits = [
    () => physics.addBody(cart, { x: 3, y: 1, velocity: { x: 2 }, shape }),
    () => physics.addBody(wheel, { x: 5, shape }),
    () => physics.addBody(spare, { x: 7, shape }),
    () => characters.add(hero, { x: -4, shape, stepHeight: 0.1 }),
    () => physics.addJoint(joints[0], { type: 'revolute', a: cart, b: wheel }),
    () => physics.addJoint(joints[1], { type: 'weld', a: cart, b: spare }),
    () => physics.addJoint(joints[2], { type: 'distance', a: wheel, b: spare }),
    () => transforms.add(flag, { x: 1, y: 2 }),
    () => transforms.attach(flag, cart),
    () => transforms.attach(lamp, cart, { x: 1 }),
    () => transforms.attach(horn, cart, { y: 1 }),
    () => transforms.teleport(spare, { y: 2 }),
    () => transforms.detach(flag),
    () => transforms.attach(flag, wheel),
    () => removeEntity(world, cart),
    () => removeComponent(world, wheel, physics.Transform),
    () => removeEntity(world, hero),
  ]
  let throws = 0
  const states = edits.map((edit) => {
    try {
      edit()
    } catch (error) {
      expect(error.message).toBe('boom')
      throws++
    }
    loop.step()
    const everywhere = { minX: -99, minY: -99, maxX: 99, maxY: 99 }
    return [history.hash(), [...ecs.getAllEntities(world)], physics.overlapBox(everywhere)]
  })
  return { states, throws }
}

const WATCHED = ['Transform', 'PreviousTransform', 'Velocity', 'Body', 'Joint', 'Character', 'Attached']

test.each(
  WATCHED.flatMap((name) => [
    [name, 'onAdd'],
    [name, 'onRemove'],
  ]),
)('edits come out the same when an observer of %s throws in %s', (name, hook) => {
  const { states, throws } = playEdits((world, parts) =>
    observe(world, { onAdd, onRemove }[hook](parts[name]), boom),
  )
  expect(throws).toBeGreaterThan(0)
  expect(states).toEqual(playEdits(() => {}).states)
})

test('edits come out the same when an onPlace callback throws', () => {
  const { states, throws } = playEdits((_, { onPlace }) => onPlace(boom))
  expect(throws).toBe(6)
  expect(states).toEqual(playEdits(() => {}).states)
})

test('an observer that removes the entity during addBody leaves no body', () => {
  const { world, physics } = createScene()
  observe(world, onAdd(physics.Velocity), (eid) => removeEntity(world, eid))
  expect(() => physics.addBody(addEntity(world), { shape: box(1, 1) })).toThrow()
  expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([])
})

/** Two joints break and a body passes the speed cap, all in the first tick. */
function createWreck(callback) {
  const scene = createScene({}, { onWarning: callback })
  const { world, loop, physics, body, joint } = scene
  const Rope = loop.defineComponent('Rope')
  for (const x of [0, 5]) {
    const rope = joint({ type: 'revolute', b: body({ x, shape: box(1, 1) }), breakForce: 1 })
    ecs.addComponent(world, rope, Rope)
  }
  body({ x: 10, velocity: { x: 1000 }, shape: box(1, 1) })
  observe(world, onRemove(physics.Joint), callback)
  observe(world, onRemove(Rope), callback)
  const broken = []
  loop.addSystem('postFixed', (_, { tick }) => {
    for (const { joint } of physics.events.jointBroken)
      broken.push([tick, joint, hasComponent(world, joint, physics.Joint)])
  })
  return { ...scene, broken, history: createHistory(loop) }
}

test('a step in which callbacks throw happens once, and its events are seen', () => {
  const calm = createWreck(() => {})
  calm.loop.step(3)
  const { loop, history, broken } = createWreck(boom)
  // Once after the first step, and once before the second, as the joints' entities are removed.
  expect(() => loop.step()).toThrow('boom')
  expect([loop.tick, loop.interrupted]).toEqual([1, false])
  expect(() => loop.step()).toThrow('boom')
  loop.step(2)
  expect(broken).toEqual([
    [0, 2, false],
    [0, 4, false],
  ])
  expect([loop.tick, history.hash()]).toEqual([3, calm.history.hash()])
})

test('a tick that threw after its step is stepped again once a restore has undone it', () => {
  const { loop, body, Transform } = createScene(WEIGHTLESS, { onWarning: boom })
  const history = createHistory(loop)
  body({ y: 10, velocity: { x: 1000 }, shape: box(1, 1) })
  const eid = body({ velocity: { x: 60 }, shape: box(1, 1) })
  const start = history.snapshot()
  expect(() => loop.step()).toThrow('boom')
  history.restore(start)
  loop.step()
  expect(Transform.x[eid]).toBeCloseTo(1, 5)
})
