import { createChannel, createInput, createLoop, createRandom, createTimer } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addEntity, createWorld, removeEntity } from 'bitecs'

/** An empty world with a history whose warnings are collected. */
export function setup(options = {}, loopOptions = {}) {
  const world = createWorld()
  const warnings = []
  const onWarning = (message) => warnings.push(message)
  const loop = createLoop(world, { capacity: 1024, onWarning, ...loopOptions })
  const history = createHistory(loop, options)
  return { world, loop, history, warnings }
}

/** A small shooter that uses every kind of state that the loop has. */
export function createGame({ speed = 3, actions = {}, ...options } = {}) {
  const base = setup(options)
  const { world, loop } = base
  const Ship = loop.defineComponent('Ship', { x: 'f32', score: 'u32' })
  const Shot = loop.defineComponent('Shot', { x: 'f32', drift: 'f64', owner: 'entity' })
  const input = createInput(loop, { actions: { ...actions, fire: 'button', run: 'axis', aim: 'number' } })
  const random = createRandom(loop, { seed: 7 })
  const life = createTimer(loop, 'life')
  const expiries = createChannel(loop, 'expiries')
  const toScore = expiries.tickReader('score')
  const ship = addEntity(world, Ship)

  loop.addSystem('fixed', function score() {
    for (const { points } of toScore.read()) Ship.score[ship] += points
  })
  loop.addSystem('fixed', function steer() {
    Ship.x[ship] += input.value('run') * speed
    for (const { jump } of input.commands()) Ship.x[ship] = jump
    if (!input.pressed('fire')) return
    const shot = addEntity(world, Shot)
    Shot.x[shot] = Ship.x[ship]
    Shot.drift[shot] = input.value('aim') + random.next()
    Shot.owner[shot] = ship
    life.start(random.int(5, 40), shot)
  })
  loop.addSystem('fixed', function fly() {
    for (const shot of loop.query([Shot])) Shot.x[shot] += Shot.drift[shot]
    for (const shot of life.fired()) {
      expiries.send({ points: random.int(1, 9) })
      removeEntity(world, shot)
    }
  })

  /** Plays through the input's devices, in a way that depends only on `seed` and the tick. */
  function play(ticks, seed = 0) {
    for (let i = 0; i < ticks; i++) {
      const beat = loop.tick + seed * 13
      input.set('fire', beat % 9 < 3)
      // A tap: down and up within one tick.
      if (beat % 45 === 5) for (const down of [true, false]) input.set('fire', down)
      input.set('run', (Math.floor(beat / 20) % 5) / 2 - 1)
      input.set('aim', Math.floor(beat / 50) * 0.1)
      if (beat % 200 === 70) input.send({ jump: beat })
      loop.step()
    }
  }

  return { ...base, Ship, Shot, ship, input, random, life, expiries, play }
}
