import { registerResource } from '@tickwise/loop'
import { addComponent, addEntity, query, removeComponent, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createGame, setup } from './game.js'

describe('the hash', () => {
  test('changes with every part of the simulation', () => {
    const { world, loop, history, play, Ship, Shot, ship, random, life, expiries } = createGame()
    const level = registerResource(loop, 'level', { keys: ['red'] })
    play(30)
    Ship.x[ship] = 0
    const snapshot = history.snapshot()
    const edits = [
      () => {},
      () => loop.step(),
      () => (Ship.x[ship] = -0),
      () => (Ship.x[ship] = 1e-45),
      () => Ship.score[ship]++,
      () => addEntity(world),
      () => removeEntity(world, addEntity(world)),
      () => addComponent(world, ship, Shot),
      () => random.next(),
      () => life.start(3),
      () => expiries.send({ points: 1 }),
      () => level.keys.push(''),
    ]
    const hashes = edits.map((edit) => {
      history.restore(snapshot)
      edit()
      return history.hash()
    })
    expect(new Set(hashes).size).toBe(edits.length)
    for (const hash of hashes) expect(hash).toMatch(/^[0-9a-f]{16}$/)
  })

  test('ignores stale rows, unused components, capacity, the order of registration and the bits of a NaN', () => {
    const [first, second] = [1, 2].map((variant) => {
      const { world, loop, history } = setup({}, { capacity: 64 * variant })
      const names = variant === 1 ? ['A', 'B'] : ['Unused', 'B', 'A']
      const schema = variant === 1 ? { x: 'f32', y: 'f32' } : { y: 'f32', x: 'f32' }
      const { A, B } = Object.fromEntries(names.map((name) => [name, loop.defineComponent(name, schema)]))
      const eid = addEntity(world, A, B)
      new Uint32Array(A.x.buffer)[eid] = variant === 1 ? 0x7fc00000 : 0xffc00001
      B.x[eid] = variant
      removeComponent(world, eid, B)
      return history.hash()
    })
    expect(first).toBe(second)
  })

  test('is the same whatever the frames, pauses and queries between ticks', () => {
    const [plain, busy] = [createGame(), createGame()]
    busy.loop.addSystem('render', (world) => void query(world, [busy.Shot]))
    busy.loop.pause()
    busy.loop.timeScale = 3
    for (let tick = 0; tick < 60; tick++) {
      for (const game of [plain, busy]) game.play(1)
      busy.loop.frame(tick * 7)
    }
    expect(busy.history.hash()).toBe(plain.history.hash())
  })

  test("takes a state's own hash in place of its save", () => {
    const { loop, history } = setup()
    let digest = 1
    loop.registerState('big', {
      snapshot() {},
      restore() {},
      load() {},
      save: expect.unreachable,
      hash: () => digest,
    })
    const before = history.hash()
    digest++
    expect(history.hash()).not.toBe(before)
  })

  test('of a snapshot is the one that it had, and leaves the present alone', () => {
    const [game, control] = [createGame(), createGame()]
    game.play(20)
    const [snapshot, then] = [game.history.snapshot(), game.history.hash()]
    game.play(30)
    game.loop.onRestore(expect.unreachable)
    expect(game.history.hash(snapshot)).toBe(then)
    game.play(30)
    control.play(80)
    expect(game.history.hash()).toBe(control.history.hash())
  })
})

test('a diff names entity, component and field, between snapshots, saves and the present', () => {
  const { world, loop, history } = setup()
  const Health = loop.defineComponent('Health', { hp: 'f32' }, { hp: 10 })
  const Boss = loop.defineComponent('Boss')
  const level = registerResource(loop, 'level', { doors: [{ open: false }] })
  for (let i = 0; i < 3; i++) addEntity(world, Health)
  const [snapshot, save] = [history.snapshot(), history.save()]
  expect(history.diff(snapshot)).toEqual([])

  Health.hp[2] = 9
  addComponent(world, 3, Boss)
  addEntity(world)
  level.doors[0].open = true
  const differences = history.diff(snapshot)
  expect(differences.map(({ message }) => message)).toEqual([
    'entity 4, exists: false and true',
    'entity 3, Boss: false and true',
    'entity 2, Health.hp: 10 and 9',
    'resource:level.doors.0.open: false and true',
  ])
  expect(differences[2]).toMatchObject({ eid: 2, component: 'Health', field: 'hp', a: 10, b: 9 })
  expect(history.diff(save, history.snapshot())).toEqual(differences)
  for (let i = 0; i < 200; i++) addEntity(world)
  expect(history.diff(save)).toHaveLength(100)
})
