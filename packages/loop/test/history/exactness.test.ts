import { createRandom, registerResource } from '@tickwise/loop'
import { addComponent, addEntity, asBuffer, Not, Or, query, removeComponent, removeEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { setup } from './game.js'

/** Its ticks read rows that no entity owns: those of the dead, of id 0, and of entities that never had the component. */
function createCarelessGame() {
  const game = setup()
  const { world, loop } = game
  const random = createRandom(loop)
  const Typed = loop.defineComponent('Typed', { x: 'f32' }, { x: 5 })
  const Own = loop.registerComponent('Own', { x: new Int16Array(1024) }, { x: 7 })
  const Listed = loop.registerComponent('Listed', { x: [] })
  const tally = registerResource(loop, 'tally', { sum: 0 })
  loop.addSystem('fixed', () => {
    const component = random.pick([Typed, Own, Listed])
    component.x[addEntity(world, component)] = random.int(1, 99)
    if (random.chance(0.1)) component.x[0] = random.int(1, 99)
    if (random.chance(0.8)) removeEntity(world, random.int(1, 30))
    for (let eid = 0; eid < 200; eid++) tally.sum += (eid + 1) * (component.x[eid] ?? -1)
  })
  return { ...game, tally }
}

test('a game that reads stale rows goes on alike after a load, into any world', () => {
  const [saved, fresh, used] = [0, 1, 2].map(createCarelessGame)
  saved.loop.step(60)
  used.history.hash()
  used.loop.step(200)
  const bytes = saved.history.save()
  for (const game of [fresh, used]) game.history.load(bytes)
  for (const game of [saved, fresh, used]) game.loop.step(40)
  expect([fresh.tally, used.tally]).toEqual([saved.tally, saved.tally])
})

test('a recording leaves the game as it is, and its replay is exact all the same', () => {
  const [recorded, control] = [0, 1].map(createCarelessGame)
  recorded.loop.onRestore(expect.unreachable)
  recorded.loop.step(60)
  const recording = recorded.history.record({ hashEvery: 1 })
  recorded.loop.step(40)
  control.loop.step(100)
  expect(recorded.tally).toEqual(control.tally)
  const viewer = createCarelessGame()
  expect([viewer.history.play(recording.save()).verify().ok, viewer.tally]).toEqual([true, control.tally])
})

describe("a game that depends on the order of bitECS's own queries", () => {
  function create(names = ['A', 'B', 'C']) {
    const game = setup()
    const { world, loop } = game
    const random = createRandom(loop)
    const { A, B, C } = Object.fromEntries(
      names.map((name) => [name, loop.defineComponent(name, { x: 'f64' })]),
    )
    loop.addSystem('fixed', (_, { tick }) => {
      const eid = addEntity(world, A, random.pick([B, C]))
      if (random.chance(0.3)) removeComponent(world, eid, B)
      if (random.chance(0.3)) addComponent(world, random.pick(loop.query([A])), B)
      if (random.chance(0.7)) removeEntity(world, random.pick(loop.query([A])))
      const lists = [query(world, [A]), query(world, [A, Not(B, C)]), query(world, [Or(B, C), A], asBuffer)]
      // This one is first asked in the middle of the recording.
      if (tick > 110) lists.push(query(world, [B]))
      for (const list of lists) for (const each of list) A.x[each] += random.next()
    })
    return game
  }

  test('replays exactly, also from the start again', () => {
    const { loop, history } = create()
    loop.step(100)
    const recording = history.record({ hashEvery: 1 })
    loop.step(10)
    const short = recording.save()
    loop.step(40)
    expect(create(['C', 'A', 'B']).history.play(recording.save()).verify().divergedAt).toBe(undefined)
    const playback = create().history.play(short)
    expect([playback.verify().ok, playback.verify().ok]).toEqual([true, true])
  })

  test('goes on as it would have after a load that is refused', () => {
    const [source, tried, control] = [create(), create(), create()]
    for (const { loop } of [source, tried, control]) {
      loop.registerState('fussy', {
        snapshot() {},
        restore() {},
        save: () => 1,
        load: () => expect.fail('no'),
      })
    }
    source.loop.step(30)
    for (const game of [tried, control]) game.loop.step(100)
    expect(() => tried.history.load(source.history.save())).toThrow('refused')
    for (const game of [tried, control]) game.loop.step(30)
    expect(tried.history.hash()).toBe(control.history.hash())
  })
})
