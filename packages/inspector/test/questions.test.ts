import { createChannel, createRandom, createTimer, registerResource } from '@tickwise/loop'
import { box, circle, createPhysics } from '@tickwise/physics-systems'
import {
  addComponent,
  addEntity,
  createRelation,
  query,
  removeComponent,
  removeEntity,
  set,
  withStore,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createGame, OUTSIDE } from './game.js'

describe('the present', () => {
  test('an entity is described with its fields and relations, as a copy', () => {
    const { world, loop, hero, foe, watch } = createGame()
    const Bag = loop.defineComponent('Bag', { name: 'text', items: 'data' })
    const Own = loop.registerComponent('Own', { place: { x: new Float32Array(4096) }, list: [] })
    const Owes = loop.registerRelation('Owes', createRelation(withStore(() => ({ gold: [] }))))
    addComponent(world, hero, set(Bag, { name: 'Ann', items: ['rope'] }))
    addComponent(world, hero, set(Own, { place: { x: 2 }, list: [1] }))
    addComponent(world, hero, set(Owes(foe), { gold: 3 }))
    const debug = watch()
    const described = debug.describe(hero)
    expect(described).toEqual({
      eid: hero,
      ref: loop.ref(hero),
      isPrefab: false,
      components: {
        Health: { hp: 100 },
        Bag: { name: 'Ann', items: ['rope'] },
        Own: { 'place.x': 2, list: [1] },
      },
      relations: { Owes: [{ target: foe, fields: { gold: 3 } }] },
      subjects: {},
    })
    described.components.Own.list.push(2)
    expect(Own.list[hero]).toEqual([1])
    expect(debug.describe(foe).subjects).toEqual({ Owes: [hero] })

    expect(debug.entities()).toEqual([hero, foe])
    expect(debug.entities({ components: ['Bag'] })).toEqual([hero])
    expect(['ROPE', 'an heal', 'health', `${foe}`, 'axe'].map((text) => debug.entities({ text }))).toEqual([
      [hero],
      [hero],
      [hero, foe],
      [foe],
      [],
    ])
  })

  test('resources and systems are listed', () => {
    const { loop, at, watch } = createGame()
    registerResource(loop, 'score', { points: [1] })
    at(0, 'poison', () => {})
    expect(watch().resources()).toEqual({ score: { points: [1] } })
    expect(watch().systems()).toContainEqual({ id: 'fixed/poison', name: 'poison', stage: 'fixed' })
  })

  test.each([
    [(debug) => debug.lastChange(1, 'Helth', 'hp'), /component must be .*Health.*not "Helth"/],
    [(debug) => debug.lastChange(1, 'Health', 'mp'), /field of Health must be .*hp.*not "mp"/],
    [(debug) => debug.lastChange(9, 'Health', 'hp'), /never been such an entity/],
    [(debug) => debug.describe(5000), /never been such an entity/],
    [(debug) => debug.describe('1'), /entity must be a whole number/],
    [(debug) => debug.changesIn(11), /tick 11 has not been reached. The latest is 10/],
    [(debug) => debug.changesOf(() => 1, { from: 5, to: 2 }), /is empty/],
    [(debug) => debug.changesOf(() => new Map()), /value that changesOf follows/],
    [(debug) => debug.firstTick('hp < 3'), /must be a function/],
    [(debug) => debug.changesOf(() => debug.history.loop.tick === 4 && null.x), /Cannot read/],
  ])('a bad question is refused with its cause, and changes nothing (%#)', (ask, message) => {
    const { loop, history, watch } = createGame()
    const debug = watch()
    loop.step(10)
    const hash = history.hash()
    expect(() => ask(debug)).toThrow(message)
    expect([history.hash(), loop.interrupted, debug.lastChange(1, 'Health', 'hp')]).toEqual([
      hash,
      false,
      undefined,
    ])
  })
})

describe('the past', () => {
  test('an id that is used again is another entity', () => {
    const { world, loop, Health, foe, at, watch } = createGame()
    const Poisoned = loop.defineComponent('Poisoned')
    const first = loop.ref(foe)
    at(3, 'bite', () => addComponent(world, foe, Poisoned))
    at(4, 'poison', () => (Health.hp[foe] = 75))
    at(5, 'cure', () => removeComponent(world, foe, Poisoned))
    at(70, 'reap', () => removeEntity(world, foe))
    at(70, 'spawn', () => expect(addEntity(world, Health)).toBe(foe))
    const debug = watch()
    loop.step(200)
    expect(debug.changes(foe, 'Health', 'hp')).toEqual([
      { tick: 70, system: 'spawn', before: undefined, after: 100 },
    ])
    expect(debug.lastChange(first, 'Health', 'hp')).toEqual({
      tick: 70,
      system: 'reap',
      before: 75,
      after: undefined,
    })
    expect(debug.lifeOf(foe)).toEqual([
      { tick: 70, system: 'spawn', what: 'spawned' },
      { tick: 70, system: 'spawn', what: 'gained', component: 'Health' },
    ])
    expect(debug.lifeOf(first)).toEqual([
      { tick: 3, system: 'bite', what: 'gained', component: 'Poisoned' },
      { tick: 5, system: 'cure', what: 'lost', component: 'Poisoned' },
      { tick: 70, system: 'reap', what: 'removed' },
    ])
    expect(() => debug.describe(first)).toThrow(/it is gone/)
  })

  test('a condition, a plot, a tick and the marks', () => {
    const { loop, input, Health, hero, foe, at, watch } = createGame()
    const score = registerResource(loop, 'score', { points: 0 })
    const blows = createChannel(loop, 'blows')
    at(64, 'stab', () => blows.send(Health.hp[hero]--))
    at(64, 'count', () => (score.points = Health.hp[foe] = 7))
    at(66, 'heal', () => Health.hp[hero]++)
    const debug = watch()
    loop.step(10)
    input.set('run', 0.5)
    loop.step(54)
    score.points = 1
    loop.step(100)
    const hp = debug.reader(hero, 'Health', 'hp')
    expect([
      debug.firstTick(() => hp() < 100),
      debug.firstTick(() => hp() < 99),
      debug.firstTick(() => true, { from: 60 }),
    ]).toEqual([65, undefined, 60])
    expect(debug.valuesOf(hp, { from: 63, to: 67 }).map(({ tick, value }) => [tick, value])).toEqual([
      [63, 100],
      [64, 100],
      [65, 99],
      [66, 99],
      [67, 100],
    ])
    expect(debug.lastChangeOf(() => score)).toEqual({
      tick: 64,
      system: 'count',
      before: { points: 1 },
      after: { points: 7 },
    })
    expect(
      debug
        .changesIn(64)
        .map(({ system, differences }) => [system, ...differences.map(({ message }) => message)]),
    ).toEqual([
      [OUTSIDE, 'resource:score.points: 0 and 1'],
      ['stab', `entity ${hero}, Health.hp: 100 and 99`],
      ['count', `entity ${foe}, Health.hp: 100 and 7`, 'resource:score.points: 1 and 7'],
    ])
    expect(debug.marks()).toEqual([
      { tick: 10, kind: 'input', text: 'run' },
      { tick: 64, kind: 'edit', text: '' },
      { tick: 64, kind: 'event', text: 'blows' },
    ])
  })

  test('a write by a runIf, by a namesake, or by a system that has since been replaced or removed, is named rightly', () => {
    const { loop, Health, hero, at, watch } = createGame()
    const hurt = () => Health.hp[hero]--
    loop.addSystem('fixed', () => {}, { name: 'guarded', runIf: (_, { tick }) => tick === 1 && !hurt() })
    for (const tick of [2, 3])
      loop.addSystem('fixed', function twin() {
        if (loop.tick === tick) hurt()
      })
    at(4, 'hot', hurt)
    const remove = at(5, 'once', () => [hurt(), remove(), at(6, 'late', hurt)])
    const debug = watch()
    loop.step(10)
    loop.addSystem('fixed', () => {}, { name: 'hot', replace: true })
    loop.step(10)
    const systems = debug.systems()
    expect(debug.changes(hero, 'Health', 'hp').map(({ tick, system }) => `${tick} ${system}`)).toEqual([
      '1 guarded',
      '2 fixed/twin',
      '3 fixed/twin#2',
      '4 hot',
      '5 once',
      '6 late',
    ])
    expect(debug.systems()).toEqual(systems)
  })

  test('what a system only speculates is no change', () => {
    const { loop, history, Health, hero, at, watch } = createGame()
    at(2, 'think', () => history.speculate(() => [Health.hp[hero]--, loop.step(3)]))
    const debug = watch()
    loop.step(5)
    history.speculate(() => [Health.hp[hero]--, loop.step(3)])
    loop.step(5)
    expect([debug.changes(hero, 'Health', 'hp'), debug.marks()]).toEqual([[], []])
  })

  test("a game that follows the order of bitECS's own queries, or changes its rate, runs again as it did", () => {
    const { world, loop, history, Health, hero, watch } = createGame()
    const random = createRandom(loop)
    const truth = []
    for (let i = 0; i < 20; i++) addEntity(world, Health)
    loop.addSystem('fixed', function churn(_, { dt }) {
      for (const eid of query(world, [Health])) Health.hp[eid] += random.int(1, 9) + Math.round(1 / dt)
      removeEntity(world, random.pick(query(world, [Health]).filter((eid) => eid !== hero)))
      addEntity(world, Health)
      if (!loop.speculating) truth.push(Health.hp[hero])
    })
    const debug = watch({ snapshotEvery: 16 })
    loop.step(50)
    loop.hz = 20
    loop.step(50)
    const hash = history.hash()
    expect(debug.changes(hero, 'Health', 'hp').map(({ after }) => after)).toEqual(truth)
    debug.seek(30)
    debug.seek(100)
    expect(history.hash()).toBe(hash)
  })

  test('a game that does not repeat itself gets no answer, but the cause', () => {
    const { loop, Health, hero, at, watch } = createGame()
    let hidden = 0
    at(70, 'leak', () => (Health.hp[hero] = ++hidden))
    const debug = watch()
    loop.step(130)
    const cause = /ticks 60 to 119 did not run again as they first did.*Health.hp: 1 and \d.*syncTest/
    expect(() => debug.lastChange(hero, 'Health', 'hp')).toThrow(cause)
    expect(() => debug.seek(100)).toThrow(cause)
    expect(debug.changes(hero, 'Health', 'hp', { to: 50 })).toEqual([])
  })
})

describe('an edit between ticks', () => {
  function createFullGame() {
    const game = createGame()
    const { world, loop, hero } = game
    const physics = createPhysics(loop)
    physics.addBody(hero, { shape: circle(10) })
    const Bag = loop.defineComponent('Bag', { name: 'text', small: 'u8' })
    const Own = loop.registerComponent('Own', { lists: [] }, { lists: [] })
    const Likes = loop.registerRelation('Likes', createRelation(withStore(() => ({ much: [] }))))
    for (const component of [Bag, Own, Likes(game.foe)]) addComponent(world, hero, component)
    const custom = { n: 0 }
    loop.registerState('custom', {
      snapshot: () => custom.n,
      restore: (n) => (custom.n = n),
      save: () => custom.n,
      load() {},
    })
    const events = createChannel(loop, 'events')
    events.tickReader('reader')
    const [random, timer] = [createRandom(loop), createTimer(loop, 'timer')]
    timer.start(1000)
    return {
      ...game,
      physics,
      Bag,
      Own,
      Likes,
      custom,
      events,
      random,
      timer,
      bag: registerResource(loop, 'bag', { items: [[1]] }),
    }
  }

  test.each<[string, (game: ReturnType<typeof createFullGame>) => unknown]>([
    ['a byte', ({ Bag, hero }) => Bag.small[hero]++],
    ['text', ({ Bag, hero }) => (Bag.name[hero] = 'Ann')],
    ["a list in the game's own column", ({ Own, hero }) => Own.lists[hero].push(1)],
    ['a bare entity', ({ world }) => addEntity(world)],
    ['an entity that comes and goes', ({ world }) => removeEntity(world, addEntity(world))],
    ['a component', ({ world, hero, Health }) => removeComponent(world, hero, Health)],
    ['a relation', ({ world, hero, foe, Likes }) => addComponent(world, foe, Likes(hero))],
    ["a relation's store", ({ hero, foe, Likes }) => (Likes(foe).much[hero] = 4)],
    ['a resource', ({ bag }) => bag.items[0][0]++],
    ['an impulse', ({ physics, hero }) => physics.applyImpulse(hero, 5, 0)],
    ['a force', ({ physics, hero }) => physics.applyForce(hero, 5, 0)],
    ['gravity', ({ physics }) => (physics.gravity = { x: 1, y: 0 })],
    ['a random number', ({ random }) => random.next()],
    ['a timer that starts', ({ timer, hero }) => timer.start(500, hero)],
    ['a timer that is cancelled', ({ timer }) => timer.cancel()],
    ['an event', ({ events }) => events.send(1)],
    ["a state of the game's own", ({ custom }) => custom.n++],
  ])('is noticed, and the ticks after it run again exactly: %s', (_, edit) => {
    const game = createFullGame()
    const { loop, history } = game
    const debug = game.watch()
    loop.step(7)
    edit(game)
    loop.step(4)
    const hash = history.hash()
    loop.step(4)
    expect(debug.marks()).toEqual([{ tick: 7, kind: 'edit', text: '' }])
    debug.seek(11)
    expect(history.hash()).toBe(hash)
  })

  test('is not what reading, hashing, saving and the sync test are', () => {
    const { loop, history, physics, hero, timer, watch } = createFullGame()
    const debug = watch()
    history.syncTest()
    for (let i = 0; i < 30; i++) {
      loop.step()
      query(loop.world, [i % 2 ? physics.Body : physics.Joint, physics.Velocity])
      for (const read of [
        physics.getBody,
        physics.isSleeping,
        physics.contactsOf,
        timer.remaining,
        debug.describe,
      ])
        read(hero)
      for (const look of [history.hash, history.save, history.snapshot, physics.debugGeometry]) look()
    }
    expect(debug.marks()).toEqual([])
    expect(debug.changes(hero, 'Transform', 'y')).toHaveLength(30)
  })
})

test('a change by physics names the contact or the joint', () => {
  const { world, loop, hero: ball, foe: floor, watch } = createGame()
  const physics = createPhysics(loop)
  const [bob, pin] = [addEntity(world), addEntity(world)]
  physics.addBody(floor, { type: 'static', shape: box(100, 20), y: 100 })
  physics.addBody(ball, { shape: circle(10), restitution: 0.9 })
  physics.addBody(bob, { shape: circle(10), x: 500 })
  physics.addJoint(pin, { type: 'revolute', b: bob, anchorA: { x: 400, y: 0 }, anchorB: { x: -100, y: 0 } })
  const debug = watch()
  loop.step(40)
  const changes = debug.changes(ball, 'Velocity', 'y')
  const bounce = changes.find(({ before, after }) => before > 0 && after < 0)
  expect(bounce).toMatchObject({ system: 'stepPhysics', physics: { contacts: [floor], joints: [] } })
  expect([changes[0].physics, changes.at(-1).physics]).toEqual([undefined, undefined])
  expect(debug.lastChange(bob, 'Velocity', 'x').physics).toEqual({ contacts: [], joints: [pin] })
  expect(debug.describe(bob).body).toMatchObject({ type: 'dynamic', joints: [pin], contacts: [] })
  expect(debug.describe(pin).joint).toMatchObject({ type: 'revolute', b: bob })
})

test('writes between the ticks of one step are found, from a callback that came in a tick and after a throw', () => {
  const { loop, history, Health, hero, at, watch } = createGame()
  at(5, 'subscribe', () => {
    if (loop.speculating) return
    const stop = history.afterTick(() => {
      Health.hp[hero] = 90
      stop()
    })
  })
  const stopFailing = at(12, 'fail', () => {
    throw new Error('boom')
  })
  const debug = watch()
  expect(() => loop.step(20)).toThrow('boom')
  stopFailing()
  Health.hp[hero] = 80
  loop.step(8)
  Health.hp[hero] = 70
  loop.step(8)
  expect(debug.changes(hero, 'Health', 'hp')).toEqual([
    { tick: 6, system: OUTSIDE, before: 100, after: 90 },
    { tick: 12, system: OUTSIDE, before: 90, after: 80 },
    { tick: 20, system: OUTSIDE, before: 80, after: 70 },
  ])
})
