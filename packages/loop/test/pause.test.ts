import { createInput, createPause, createTimer, registerResource } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createRoom, seeded } from './rollback/room.js'
import { setup } from './setup.js'

/** A hero who walks, and whom poison hurts by a timer and rest heals by `every`. Any player works the menu. */
function createGame({ players = 1 } = {}) {
  const { world, loop, frames } = setup({ smoothing: false })
  const input = createInput(loop, { actions: { menu: 'button', jump: 'button' }, players })
  const pause = createPause(loop)
  const poison = createTimer(loop, 'poison')
  const hero = registerResource(loop, 'hero', { health: 50, jumps: 0, story: 0 })
  const Position = loop.defineComponent('Position', { x: 'f64' })
  const smooth = loop.interpolate(Position, { x: 'linear' })
  const eid = addEntity(world, Position)
  poison.repeat(7)

  function menu() {
    for (let player = 0; player < players; player++) {
      if (input.pressed('menu', player)) pause.toggle()
      for (const command of input.commands(player)) if (command === 'drink') hero.health += 100
    }
  }
  loop.addSystem('fixed', menu, { whilePaused: true })
  loop.addSystem('fixed', function walk(_, { elapsed }) {
    Position.x[eid]++
    hero.health -= poison.fired().length
    hero.jumps += Number(input.pressed('jump'))
    hero.story += elapsed * hero.health
  })
  loop.addSystem('postFixed', () => void hero.health++, { every: 5 })

  function tap(button) {
    input.set(button, true)
    input.set(button, false)
  }
  const walked = () => Position.x[eid]
  const drawn = () => smooth.read(eid, 'x')
  return { loop, frames, input, pause, poison, hero, tap, walked, drawn, history: createHistory(loop) }
}

describe('a pause of the game', () => {
  test.each([1, 2, 3])('at random ticks changes nothing in how the game goes (seed %i)', (seed) => {
    const [steady, halting, random] = [createGame(), createGame(), seeded(seed)]
    steady.loop.step(100)
    halting.history.syncTest()
    while (halting.walked() < 100) {
      if (random.chance(0.2)) halting.tap('menu')
      halting.loop.step()
    }
    expect(halting.loop.pausedTicks).toBeGreaterThan(30)
    expect(halting.loop.tick - halting.loop.pausedTicks).toBe(100)
    expect([halting.hero, halting.poison.remaining()]).toEqual([steady.hero, steady.poison.remaining()])
  })

  test('begins and ends with the tick after the switch, and swallows the presses in between', () => {
    const { loop, pause, hero, tap, walked } = createGame()
    tap('menu')
    loop.step()
    expect([pause.isOn, loop.gamePaused, walked()]).toEqual([true, false, 1])
    tap('jump')
    loop.step(3)
    tap('menu')
    loop.step()
    expect([pause.isOn, loop.gamePaused, walked()]).toEqual([false, true, 1])
    loop.step()
    expect([walked(), hero.jumps]).toEqual([2, 0])
  })

  test('holds the picture still, and neither it nor an animation ever steps back', () => {
    const { loop, frames, tap, drawn } = createGame()
    const places = []
    for (let frame = 0; frame < 120; frame++) {
      if (frame === 30 || frame === 90) tap('menu')
      loop.frame(frame * 7)
      places.push(drawn())
    }
    const times = frames.map(({ elapsed, alpha, dt }) => elapsed + alpha * dt)
    for (const series of [places, times]) {
      expect(new Set(series.slice(40, 90)).size).toBe(1)
      for (let i = 1; i < series.length; i++) expect(series[i] - series[i - 1]).toBeGreaterThan(-1e-12)
      expect(series[119]).toBeGreaterThan(series[89])
    }
    expect(frames.slice(40, 90).map(({ gameDelta }) => gameDelta)).toEqual(Array(50).fill(0))
  })

  test('takes a command, which is rewound, saved and replayed with it', () => {
    const { loop, input, pause, hero, history, tap } = createGame()
    const recording = history.record({ hashEvery: 1 })
    const playing = history.snapshot()
    tap('menu')
    loop.step(3)
    const thirsty = history.snapshot()
    input.send('drink')
    loop.step()
    expect(hero.health).toBe(151)

    const loaded = createGame()
    loaded.history.load(history.save())
    for (const game of [loop, loaded.loop]) game.step(20)
    expect([loaded.hero.health, loaded.history.hash()]).toEqual([151, history.hash()])
    const replayed = createGame()
    expect([replayed.history.play(recording.save()).verify().ok, replayed.hero.health]).toEqual([true, 151])

    history.restore(thirsty)
    expect([hero.health, pause.isOn, loop.pausedTicks]).toEqual([51, true, 2])
    history.restore(playing)
    expect([pause.isOn, loop.gamePaused, loop.pausedTicks]).toEqual([false, false, 0])
  })

  test('is ended by a save from before the game had one', () => {
    const { loop } = setup()
    const older = createHistory(setup().loop).save()
    const pause = createPause(loop)
    pause.set(true)
    loop.step()
    createHistory(loop).load(older)
    expect([pause.isOn, loop.gamePaused, loop.pausedTicks]).toEqual([false, false, 0])
  })

  test('does not cut short a tick that is interrupted after the switch, even through a save', () => {
    const [game, loaded] = [createGame(), createGame()]
    const trap = (isArmed) => () => {
      if (isArmed) throw new Error('trap')
    }
    game.loop.addSystem('fixed', trap(true), { name: 'trap', before: 'walk', after: 'menu' })
    loaded.loop.addSystem('fixed', trap(false), { name: 'trap', before: 'walk', after: 'menu' })
    game.tap('menu')
    expect(() => game.loop.step()).toThrow('trap')
    loaded.history.load(game.history.save())
    loaded.loop.step(5)
    expect([loaded.walked(), loaded.loop.pausedTicks]).toEqual([1, 4])
  })

  test('can be ended by a timer that counts while paused', () => {
    const { loop, pause } = createGame()
    const countdown = createTimer(loop, 'countdown', { whilePaused: true })
    loop.addSystem('fixed', () => countdown.fired().length > 0 && pause.set(false), { whilePaused: true })
    pause.set(true)
    countdown.start(9)
    loop.step(30)
    expect(loop.pausedTicks).toBe(10)
  })

  test('holds everyone online, through rollbacks, and a player who joins in the middle of it', () => {
    const room = createRoom({ makeGame: createGame, players: 3, latency: 60 })
    const script = (tick) => ({ menu: tick === 100 || tick === 300, command: tick === 150 && 'drink' })
    const peers = [room.join({ script }), room.join()]
    room.runUntil(() => room.truth.loop.tick > 160)
    peers.push(room.join())
    room.runUntil(() => peers.every(({ session }) => session.confirmedTick > 340))
    expect(peers[1].depths.length).toBeGreaterThan(0)
    for (const peer of peers) {
      expect([peer.loop.pausedTicks, room.disagreements(peer)]).toEqual([200, []])
      expect(peer.hero.health).toBeGreaterThan(150)
    }
  })

  test.each([
    ['this loop has a pause already', ({ loop }) => createPause(loop)],
    ['isOn must be true or false, not 1', ({ pause }) => pause.set(1)],
    ['whilePaused must be', ({ loop }) => loop.addSystem('fixed', () => {}, { whilePaused: 'yes' })],
    ['whilePaused must be', ({ loop }) => createTimer(loop, 'fuse', { whilePaused: 1 })],
  ])('refuses: %s', (message, misuse) => expect(() => misuse(createGame())).toThrow(message))
})

test('a timer that runs out while runIf skips its reader says so, once', () => {
  const warnings = []
  const { loop } = setup({ onWarning: (message) => warnings.push(message) })
  const beat = createTimer(loop, 'beat')
  beat.repeat(3)
  loop.addSystem('fixed', () => beat.fired(), { name: 'dance', runIf: (_, { tick }) => tick < 10 })
  loop.step(10)
  expect(warnings).toEqual([])
  loop.step(20)
  expect(warnings).toEqual([expect.stringMatching(/timer:beat ran out unseen.*fixed\/dance.*createPause/)])
})
