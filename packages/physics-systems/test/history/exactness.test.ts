import { createLoop } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { box, circle, tileGrid } from '@tickwise/physics-systems'
import { addEntity, createWorld, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { askEverything } from './answers.js'
import { createBusyScene } from './busy-scene.js'
import { setup } from './setup.js'

/** Loads a game's save into a newer version whose `migrate` is given the physics. */
function migrated(game, edit) {
  const newer = setup({}, {}, { version: 1, migrate: (save) => void edit(save.states.physics) })
  newer.history.load(game.history.save())
  return newer
}

/** Each returns the game to go on with. */
const ROUND_TRIPS = {
  nothing: (game) => game,
  'a restore': (game) => void game.history.restore(game.history.snapshot()) ?? game,
  'a load': (game) => void game.history.load(game.history.save()) ?? game,
  'the start of a recording': (game) => game.history.record() && game,
  'a migration that leaves physics alone': (game) => migrated(game, () => {}),
  'a migration that edits physics': (game) => migrated(game, (physics) => (physics.hitThreshold = 2)),
}

describe.each(Object.entries(ROUND_TRIPS))('after %s', (_, roundTrip) => {
  test.each([
    [undefined, 10],
    [0, 0],
  ])('a platform that was disabled on arriving has stopped (x written: %s)', (written, expected) => {
    const before = setup()
    const eid = before.spawn({ type: 'kinematic', shape: box(1, 1) })
    before.physics.moveTo(eid, { x: 10 / 60 })
    before.loop.step()
    before.physics.setBody(eid, { enabled: false })
    before.loop.step(5)
    const { loop, physics } = roundTrip(before)
    loop.step(5)
    if (written !== undefined) physics.Transform.x[eid] = written
    loop.step()
    physics.setBody(eid, { enabled: true })
    loop.step(60)
    expect([physics.Transform.x[eid], physics.Velocity.x[eid]]).toEqual([expect.closeTo(expected / 60, 6), 0])
  })

  test('a body at rest is still in its sensor and on its floor', () => {
    const before = setup()
    const floor = before.addFloor()
    const [crate] = before.addStack(1)
    const sensor = before.spawn({ type: 'static', shape: circle(3), sensor: true })
    before.loop.step(120)
    const { loop, physics } = roundTrip(before)
    expect([physics.sensorOverlapsOf(sensor), physics.contactsOf(crate)[0].eid]).toEqual([[crate], floor])
    loop.step()
    expect([physics.events.sensorEnter.length, physics.events.sensorExit.length]).toEqual([0, 0])
  })

  test.each([1e-9, 1e12])('a body keeps the extreme mass %s, which setBody takes back', (mass) => {
    const before = setup()
    const eid = before.spawn({ shape: circle(1), mass })
    const { physics } = roundTrip(before)
    physics.setBody(eid, { mass: physics.getBody(eid).mass })
    expect(physics.getBody(eid).mass).toBe(Math.fround(mass))
  })

  test.each([
    ['its y', ({ Transform }, eid) => (Transform.y[eid] -= 2.7)],
    ['its velocity', ({ Velocity }, eid) => (Velocity.y[eid] = -7)],
    ['a force', ({ applyForce }, eid) => applyForce(eid, 0, -420)],
  ])('a sleeping crate to which the game has just written %s rises, and falls again', (_, write) => {
    const before = setup()
    before.addFloor()
    const [crate] = before.addStack(1)
    before.loop.step(120)
    write(before.physics, crate)
    const { loop, physics } = roundTrip(before)
    loop.step(20)
    expect(physics.Transform.y[crate]).toBeLessThan(-2)
    loop.step(120)
    expect(physics.Transform.y[crate]).toBeCloseTo(-0.5, 1)
  })

  test.each(['revolute', 'weld', 'distance'])(
    'a hanging chain of %s joints near its breaking point holds',
    (type) => {
      const before = setup({ sleep: false })
      const joints = []
      for (let i = 0, a = 0; i < 5; i++) {
        const b = before.spawn({ y: 0.5 * i + 0.5, shape: box(0.4, 0.4), mass: 1 })
        joints.push(before.join({ type, a, b, anchorB: { x: 0, y: -0.25 } }))
        a = b
      }
      before.loop.step(600)
      before.physics.setJoint(joints[0], { breakForce: 1.25 * 5 * 10 })
      const { loop, physics } = roundTrip(before)
      loop.step(120)
      expect(loop.query([physics.Joint])).toEqual(joints)
    },
  )
})

test('a load changes no answer of any query, and the game goes on as if there had been none', () => {
  const [loaded, control] = [createBusyScene(), createBusyScene()]
  for (let round = 0; round < 12; round++) {
    for (const game of [loaded, control]) game.play(41)
    loaded.history.load(loaded.history.save())
    expect(askEverything(loaded)).toEqual(askEverything(control))
    expect(loaded.history.hash()).toBe(control.history.hash())
  }
})

test.each([
  ['referenceAngle', ({ physics, joint }) => physics.setJoint(joint, { referenceAngle: 1 })],
  ['forceX', ({ physics, ball }) => physics.applyForce(ball, 1, 0)],
  ['dropTime', ({ physics, ball }) => physics.dropThrough(ball)],
  ['oneWay', ({ physics, ball }) => physics.setCollider(ball, 0, { oneWay: { x: 1, y: 0 } })],
])('a change of %s shows in the diff and in the hash', (field, change) => {
  const game = setup()
  const ball = game.spawn({ shape: circle(1) })
  const joint = game.join({ type: 'weld', b: ball })
  const [before, hash] = [game.history.snapshot(), game.history.hash()]
  change({ ...game, ball, joint })
  expect(game.history.diff(before).some((difference) => difference.field.includes(field))).toBe(true)
  expect([game.history.hash() === hash, game.history.hash(before)]).toEqual([false, hash])
})

test('the sync test names a system that sets a random referenceAngle', () => {
  const { loop, physics, history, spawn, join } = setup()
  const joint = join({ type: 'weld', b: spawn({ shape: circle(1) }) })
  loop.addSystem('fixed', () => physics.setJoint(joint, { referenceAngle: Math.random() }), { name: 'bend' })
  history.syncTest()
  expect(() => loop.step()).toThrow(/"bend" \(fixed\) gave two results at tick 0: physics\.joints\.0\./)
})

test('a save with no physics leaves no bodies or joints, and the next save loads', () => {
  const bare = createLoop(createWorld())
  addEntity(bare.world)
  const { loop, physics, history, spawn, join } = setup({ substeps: 7 })
  join({ type: 'weld', b: spawn({ shape: circle(1) }) })
  loop.step()
  history.load(createHistory(bare).save())
  expect([physics.overlapPoint({ x: 0, y: 0 }), physics.debugGeometry().count, physics.substeps]).toEqual([
    [],
    0,
    7,
  ])
  const ball = spawn({ shape: circle(1) })
  history.load(history.save())
  expect(physics.overlapPoint({ x: 0, y: 0 })).toEqual([ball])
})

test('a world from which the next step would throw is not saved', () => {
  const { physics, history, spawn } = setup()
  physics.Velocity.x[spawn({ shape: circle(1) })] = NaN
  expect(() => history.save()).toThrow(/entity 1.*Velocity\.x must be a finite number/)
})

test('the tiles of a grid that is gone are in no later save', () => {
  const { world, history, spawn } = setup()
  const tiles = Uint16Array.from({ length: 100_000 }, (_, i) => i % 999)
  const level = spawn({ type: 'static', shape: tileGrid({ tiles, columns: 100, tileWidth: 1 }) })
  spawn({ type: 'static', shape: tileGrid({ tiles: [[1]], tileWidth: 1 }) })
  expect(history.save().length).toBeGreaterThan(200_000)
  removeEntity(world, level)
  expect(history.save().length).toBeLessThan(10_000)
})

test('touches keep their order, and each its end, when the numbers of colliders run out', () => {
  const before = setup()
  const floor = before.addFloor()
  const stack = before.addStack(2)
  before.loop.step(30)
  const { world, loop, physics, addStack } = migrated(before, (saved) => (saved.lastSerial = 2 ** 32 - 2))
  const seen = []
  loop.addSystem('postFixed', () => {
    for (const kind of ['contactBegin', 'contactEnd'])
      for (const { refA, refB } of physics.events[kind]) seen.push([kind, loop.eidOf(refA), loop.eidOf(refB)])
  })
  const [last] = addStack(1, 5)
  loop.step(30)
  removeEntity(world, last)
  const [first] = addStack(1, 10)
  loop.step(30)
  removeEntity(world, stack[1])
  loop.step()
  expect(seen).toEqual([
    ['contactBegin', floor, last],
    ['contactBegin', floor, first],
    ['contactEnd', floor, last],
    ['contactEnd', ...stack],
  ])
})
