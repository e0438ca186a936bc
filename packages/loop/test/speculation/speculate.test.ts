import {
  createChannel,
  createInput,
  createPause,
  createTimer,
  measureSystems,
  registerResource,
} from '@tickwise/loop'
import { playEffects } from '@tickwise/loop/rollback'
import {
  addComponent,
  addEntity,
  asBuffer,
  noCommit,
  observe,
  onAdd,
  query,
  removeComponent,
  removeEntity,
} from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createGame, setup } from '../history/game.js'

/** The hash that some ticks from now would have. */
const foresee = ({ loop, history }, ticks) =>
  history.speculate(() => {
    loop.step(ticks)
    return history.hash()
  })

describe('a speculation', () => {
  test('answers with what the same edits and steps really lead to, and puts everything back', () => {
    const { world, loop, history, Ship, Shot, ship, play } = createGame()
    play(100)
    function whatIf() {
      Ship.x[ship] = 500
      removeEntity(world, loop.query([Shot])[0])
      loop.hz = 30
      loop.step(90)
      return history.hash()
    }
    const before = history.hash()
    const answer = history.speculate(whatIf)
    expect([history.hash(), loop.tick, loop.hz]).toEqual([before, 100, 60])
    expect(whatIf()).toBe(answer)
  })

  test('can remove the entity that its caller, an observer, is being told of', () => {
    const { world, loop, history } = setup()
    const Tag = loop.defineComponent('Tag')
    observe(world, onAdd(Tag), (eid) => history.speculate(() => removeEntity(world, eid)))
    const eid = addEntity(world, Tag)
    expect(loop.query([Tag])).toEqual([eid])
  })

  test('nests', () => {
    const game = createGame()
    const { loop, history, input, Ship, ship } = game
    const search = (depth) =>
      depth === 0
        ? [Ship.x[ship]]
        : [-1, 1].flatMap((run) =>
            history.speculate(() => {
              input.set('run', run)
              loop.step(depth)
              const answers = search(depth - 1)
              expect(loop.speculating).toBe(true)
              return answers
            }),
          )
    expect(search(3)).toEqual([-18, -12, -6, 0, 0, 6, 12, 18])
    expect([loop.tick, Ship.x[ship], loop.speculating, loop.seeking]).toEqual([0, 0, false, false])
  })

  test.each([
    ['the function', () => JSON.parse('{')],
    ['a system', ({ loop }) => loop.step(30)],
    ['a deferred error', ({ loop }) => loop.step(20)],
  ])('puts everything back after a throw from %s, and does not halt the loop', (_, act) => {
    const [game, control] = [createGame(), createGame()]
    const { loop, history } = game
    loop.addSystem('fixed', (_, { tick }) => {
      if (loop.speculating && tick === 25) loop.deferError(new Error('bad JSON'))
      if (loop.speculating && tick === 45) JSON.parse('{')
    })
    loop.addSystem('render', () => {
      const work = () => {
        loop.step(3)
        act(game)
      }
      expect(() => history.speculate(work)).toThrow('JSON')
    })
    for (const each of [game, control]) each.play(20)
    loop.frame(0)
    expect([loop.interrupted, loop.error, loop.speculating]).toEqual([false, undefined, false])
    for (const each of [game, control]) each.play(50)
    expect(history.hash()).toBe(control.history.hash())
  })

  test('is finished before the error of an onRestore callback goes on', () => {
    const game = createGame()
    game.loop.onRestore(() => JSON.parse('{'))
    expect(() => foresee(game, 5)).toThrow('JSON')
    expect([game.loop.tick, game.loop.speculating]).toEqual([0, false])
  })

  test('can finish an interrupted tick, which stays interrupted', () => {
    const game = createGame()
    const { loop, history } = game
    let throws = 1
    loop.addSystem('fixed', () => throws-- > 0 && JSON.parse('{'))
    loop.frame(0)
    expect(() => loop.frame(20)).toThrow('JSON')
    const { error } = loop
    const foreseen = foresee(game, 3)
    expect([loop.interrupted, loop.error]).toEqual([true, error])
    loop.step(3)
    expect(history.hash()).toBe(foreseen)
  })

  test('can go back to a snapshot or a save, and hand out a snapshot of the future', () => {
    const { loop, history, play } = createGame()
    const [snapshot, save, first] = [history.snapshot(), history.save(), history.hash()]
    play(30)
    const now = history.hash()
    const hashAfter = (go) => history.speculate(() => [go(), history.hash()][1])
    expect([hashAfter(() => history.restore(snapshot)), hashAfter(() => history.load(save))]).toEqual([
      first,
      first,
    ])
    const future = history.speculate(() => [loop.step(10), history.snapshot()][1])
    expect(history.hash()).toBe(now)
    loop.step(10)
    expect(history.diff(future)).toEqual([])
  })

  test.each([
    ['no function', () => 5, 'must be a function'],
    [
      'an async function',
      ({ loop }) =>
        async () =>
          loop.step(),
      'must not be async',
    ],
    [
      'a promise',
      ({ loop }) =>
        () =>
          Promise.resolve(loop.step()),
      'must not be async',
    ],
    [
      'a frame',
      ({ loop }) =>
        () =>
          loop.frame(0),
      'cannot run a frame. Use step',
    ],
    ['disposal', ({ loop }) => loop.dispose, 'cannot dispose of the loop in a speculation'],
    ['a recording', ({ history }) => history.record, 'cannot record in a speculation'],
    ['the sync test', ({ history }) => history.syncTest, 'cannot start the sync test in a speculation'],
    [
      'endless recursion',
      ({ history }) =>
        function deeper() {
          history.speculate(deeper)
        },
      '100 speculations are under way',
    ],
  ])('refuses %s, and changes nothing', (_, makeWork, message) => {
    const game = createGame()
    const before = game.history.hash()
    expect(() => game.history.speculate(makeWork(game))).toThrow(message)
    expect([game.history.hash(), game.loop.speculating]).toEqual([before, false])
    game.play(5)
  })
})

describe('nothing notices', () => {
  test('an aiming line in every frame: all presses arrive, and only real effects play', () => {
    function run(aims) {
      const game = createGame()
      const { loop, history, input, expiries } = game
      const seen = { presses: 0, watched: 0, effects: [], events: [], frames: [] }
      const reader = expiries.frameReader()
      const timings = measureSystems(loop)
      playEffects(loop, expiries, {
        play: (event) => seen.effects.push(event),
        cancel: () => seen.effects.push('cancel'),
      })
      history.afterTick(() => (seen.presses += input.pressed('fire')))
      history.watchTicks({ beforeTick: () => seen.watched++, afterTick: () => seen.watched++ })
      for (const stage of ['input', 'preRender'])
        loop.addSystem(stage, () => aims && foresee(game, 90), { name: 'aim', at: 'start' })
      loop.addSystem('draw', (_, time) => {
        seen.events.push(...reader.read())
        seen.frames.push([
          { ...time },
          loop.alpha,
          input.pressed('fire'),
          input.commands(),
          game.life.fired(),
        ])
      })
      for (let frame = 0; frame < 200; frame++) {
        if (frame % 20 === 5 && frame < 120) for (const down of [true, false]) input.set('fire', down)
        if (frame === 50) input.send({ jump: 7 })
        loop.frame(frame * 11)
      }
      return { ...seen, hash: history.hash(), calls: timings.systems.map(({ name, calls }) => [name, calls]) }
    }
    const seen = run(true)
    expect([seen.presses, seen.effects.length, seen.events.length]).toEqual([6, 6, 6])
    expect(seen).toEqual(run(false))
  })

  test('a recording, or a replay that is playing', () => {
    const [game, control, viewer] = [createGame(), createGame(), createGame()]
    const [recording, expected] = [game, control].map(({ history }) => history.record({ hashEvery: 1 }))
    const start = game.history.save()
    game.history.afterTick(() => {
      foresee(game, 7)
      game.history.speculate(() => [game.history.load(start), recording.stop()])
    })
    for (const each of [game, control]) each.play(120)
    expect(recording.save()).toEqual(expected.save())

    const playback = viewer.history.play(recording.save())
    while (viewer.loop.tick < 120) {
      foresee(viewer, 30)
      viewer.history.speculate(() => viewer.history.load(start))
      expect(viewer.loop.paused).toBe(false)
      viewer.loop.step()
    }
    expect([playback.divergedAt, viewer.history.hash()]).toEqual([undefined, control.history.hash()])
    expect(() => viewer.history.speculate(() => playback.seek(3))).toThrow('cannot seek in a speculation')
    expect([game.warnings, viewer.warnings]).toEqual([[], []])
  })

  test('the sync test, which still catches a write by the same system', () => {
    const game = createGame()
    const { loop, history, Ship, ship } = game
    let writes = false
    loop.addSystem('render', function aim() {
      foresee(game, 20)
      if (writes) Ship.x[ship]++
    })
    history.syncTest()
    for (let frame = 0; frame < 60; frame++) loop.frame(frame * 17)
    writes = true
    expect(() => loop.frame(1020)).toThrow('"aim" (render) changed the simulation from a frame')
  })

  test('the clock, whatever a speculated tick does to it', () => {
    const game = createGame()
    const { loop } = game
    let stops = 0
    loop.start(() => () => stops++)
    loop.addSystem('fixed', (_, { tick }) => {
      if (tick < 20) return
      loop.pause()
      loop.stop()
      Object.assign(loop, { timeScale: 0.1, maxFps: 5 })
    })
    game.history.afterTick(() => foresee(game, 30))
    for (const now of [0, 90]) loop.frame(now)
    expect(loop).toMatchObject({ tick: 5, paused: false, running: true, timeScale: 1, maxFps: Infinity })
    expect([stops, loop.alpha]).toEqual([0, expect.closeTo(0.4, 6)])
  })

  test('a pause of the loop, or of the game', () => {
    const game = createGame()
    const { loop, history, input, Ship, ship } = game
    const pause = createPause(loop)
    input.set('run', 1)
    pause.set(true)
    loop.step()
    loop.pause()
    const placeAfter = (act) => history.speculate(() => [act(), loop.step(10), Ship.x[ship]][2])
    expect([placeAfter(loop.resume), placeAfter(pause.toggle)]).toEqual([0, 30])
    expect([loop.paused, loop.gamePaused, pause.isOn]).toEqual([true, true, true])
  })

  test('what is drawn between ticks', () => {
    const { world, loop, history } = setup({}, { hz: 10, smoothing: false })
    const Spot = loop.defineComponent('Spot', { x: 'f32' })
    const smooth = loop.interpolate(Spot, { x: 'linear' })
    const [mover, snapped] = [addEntity(world, Spot), addEntity(world, Spot)]
    loop.addSystem('fixed', () => {
      for (const eid of loop.query([Spot])) Spot.x[eid] += 10
    })
    for (const now of [0, 125]) loop.frame(now)
    smooth.snap(snapped)
    history.speculate(() => [loop.step(5), smooth.snap(mover)])
    Spot.x[snapped] = 70
    expect([smooth.read(mover, 'x'), smooth.read(snapped, 'x')]).toEqual([2.5, 70])
  })

  test("the order of bitECS's queries, and the removals that they have yet to commit", () => {
    function run(speculates) {
      const { world, loop, history } = setup()
      const [A, B] = ['A', 'B'].map((name) => loop.defineComponent(name))
      const lists = (...more) =>
        [query(world, [A], ...more), query(world, [A, B], asBuffer, ...more)].map((list) => [...list])
      lists()
      const eids = Array.from({ length: 12 }, () => addEntity(world, A, B))
      removeEntity(world, eids[2])
      lists()
      removeComponent(world, eids[4], A)
      if (speculates) {
        history.speculate(() => {
          for (const eid of [eids[0], eids[7]]) removeEntity(world, eid)
          addEntity(world, A, B)
          loop.step()
        })
      }
      const uncommitted = lists(noCommit)
      addComponent(world, eids[4], A)
      return [uncommitted, lists()]
    }
    expect(run(true)).toEqual(run(false))
  })

  test('whoever holds an object of a resource, or of a column', () => {
    const { world, loop, history } = setup()
    const unit = { x: 1, path: [1, 2], fog: Uint8Array.of(3) }
    const rules = Object.freeze({ bonuses: [5] })
    const army = registerResource(loop, 'army', { units: [unit], rules })
    const Bag = loop.registerComponent('Bag', { items: [] })
    const eid = addEntity(world, Bag)
    const items = ['rope']
    Bag.items[eid] = items
    const before = history.hash()
    history.speculate(() => {
      delete unit.x
      Object.assign(unit, { y: 2, x: 9 })
      unit.path.push(3)
      unit.fog[0] = 4
      rules.bonuses.pop()
      items[0] = 'ash'
      history.speculate(() => army.units.pop())
      expect(army.units[0]).toBe(unit)
      army.units = []
    })
    expect([army.units[0] === unit, army.rules === rules, Bag.items[eid] === items]).toEqual([
      true,
      true,
      true,
    ])
    expect(history.hash()).toBe(before)

    history.speculate(() => Object.freeze(Object.assign(unit, { x: 9 })))
    expect(history.hash()).toBe(before)
  })

  test('whoever compares the arrays that loop.query gives', () => {
    const game = createGame()
    game.play(100)
    const shots = game.loop.query([game.Shot])
    foresee(game, 60)
    expect(game.loop.query([game.Shot])).toBe(shots)
  })

  test('warnings, which are still given when their cause is real', () => {
    const { loop, history, warnings } = setup()
    const channel = createChannel(loop, 'hits', { capacity: 1 })
    const reader = channel.tickReader('nobody')
    const input = createInput(loop, { maxCommands: 0 })
    function overflow() {
      for (const hit of [1, 2]) channel.send(hit)
      input.send('go')
      loop.warn('mine')
    }
    history.speculate(overflow)
    expect([warnings, reader.dropped, input.droppedCommands]).toEqual([[], 0, 0])
    overflow()
    expect(warnings).toHaveLength(3)
  })

  test("a frame's reader, though one that is made in the speculation gets its events", () => {
    const { loop, history } = setup()
    const channel = createChannel(loop, 'ticks')
    const reader = channel.frameReader()
    loop.addSystem('fixed', (_, { tick }) => channel.send(tick))
    const start = history.snapshot()
    loop.step(2)
    const answer = history.speculate(() => {
      const own = channel.frameReader()
      history.restore(start)
      loop.step(3)
      const events = [reader.read(), own.read()]
      own.dispose()
      return events
    })
    expect([answer, reader.read()]).toEqual([
      [[], [0, 1, 2]],
      [0, 1],
    ])
  })

  test('a cache that observers keep and onRestore rebuilds, where `speculating` tells presentation apart', () => {
    const { world, loop, history } = setup()
    const Mob = loop.defineComponent('Mob')
    let mobs = []
    const flags = []
    observe(world, onAdd(Mob), (eid) => mobs.push(eid))
    loop.onRestore(() => {
      mobs = [...loop.query([Mob])]
      flags.push(loop.speculating)
    })
    addEntity(world, Mob)
    expect(history.speculate(() => [addEntity(world, Mob), mobs.length][1])).toBe(2)
    history.restore(history.snapshot())
    expect([mobs, flags]).toEqual([[1], [true, false]])
  })
})

describe('a system of a tick', () => {
  test('finishes its tick with the first step, sits those ticks out, and then goes on where it was', () => {
    const { loop, history } = setup()
    const log = registerResource(loop, 'log', { text: '' })
    const note =
      (name) =>
      (_, { tick }) =>
        (log.text += `${name}${tick} `)
    let foreseen = ''
    loop.addSystem('fixed', note('a'))
    loop.addSystem('fixed', function think(world, time) {
      foreseen = history.speculate(() => [loop.step(2), log.text][1])
      expect([loop.inTick, loop.interrupted, loop.system.id, loop.time]).toEqual([
        true,
        false,
        'fixed/think',
        time,
      ])
      note('think')(world, time)
    })
    loop.addSystem('postFixed', note('b'))
    loop.step(2)
    expect(foreseen).toBe('a0 think0 b0 a1 b1 a2 b2 ')
    expect(log.text).toBe('a0 think0 b0 a1 think1 b1 ')
  })

  test.each(['preFixed', 'fixed', 'physics', 'postFixed'])(
    'in %s takes no press, command or timer from its tick',
    (stage) => {
      const [game, control] = [createGame(), createGame()]
      for (const at of ['start', 'end']) game.loop.addSystem(stage, () => foresee(game, 3), { at })
      for (const each of [game, control]) each.play(150)
      expect(game.history.hash()).toBe(control.history.hash())
    },
  )

  /** A walker who tries each way for ten ticks, and takes the one that ends nearest to a goal that the player moves. */
  function createChase() {
    const base = setup()
    const { loop, history } = base
    const input = createInput(loop, { actions: { goal: 'number' } })
    const walker = registerResource(loop, 'walker', { x: 0, speed: 0 })
    const rethink = createTimer(loop, 'rethink')
    rethink.repeat(3)
    const miss = (speed) =>
      history.speculate(() => {
        walker.speed = speed
        loop.step(10)
        return Math.abs(walker.x - input.value('goal'))
      })
    loop.addSystem('fixed', function think() {
      if (rethink.fired().length > 0) walker.speed = [0, -1, 1].sort((a, b) => miss(a) - miss(b))[0]
    })
    loop.addSystem('fixed', () => (walker.x += walker.speed))
    return { ...base, input, walker }
  }

  test('can steer by what it foresees, in a way that the sync test, a replay and an outer speculation all repeat', () => {
    const game = createChase()
    const { loop, history, input, walker } = game
    const recording = history.record({ hashEvery: 1 })
    history.syncTest()
    for (const goal of [40, -20]) {
      input.set('goal', goal)
      const foreseen = foresee(game, 90)
      loop.step(90)
      expect(Math.abs(walker.x - goal)).toBeLessThanOrEqual(5)
      expect(history.hash()).toBe(foreseen)
    }
    expect(createChase().history.play(recording.save()).verify().ok).toBe(true)
  })

  test('that throws after speculating leaves a tick that can be finished', () => {
    const [game, control] = [createGame(), createGame()]
    let throws = 2
    game.loop.addSystem(
      'fixed',
      (_, { tick }) => foresee(game, 4) && tick === 9 && throws-- > 0 && JSON.parse('{'),
      { before: 'steer' },
    )
    expect(() => game.play(10)).toThrow('JSON')
    expect(() => game.loop.step()).toThrow('JSON')
    game.loop.step()
    control.play(10)
    expect(game.history.hash()).toBe(control.history.hash())
  })
})
