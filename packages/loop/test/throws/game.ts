import { createChannel, createInput, createLoop, createRandom, createTimer } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { playEffects } from '@tickwise/loop/rollback'
import { addEntity, createWorld, removeEntity } from 'bitecs'

/**
 * A two-player game whose every system leaves a trace of all that lasts for one tick only: presses, commands, timers,
 * events and previous values. Each system and callback first calls `trap` with its name, which may throw.
 */
export function createGame(trap = (_name) => {}, loopOptions = {}) {
  const world = createWorld()
  const warnings = []
  const onWarning = (message) => warnings.push(message)
  const loop = createLoop(world, { capacity: 256, hz: 50, smoothing: false, onWarning, ...loopOptions })
  const history = createHistory(loop)
  const Mote = loop.defineComponent('Mote', { x: 'f32' })
  const Tally = loop.defineComponent('Tally', { sum: 'u32' })
  const smooth = loop.interpolate(Mote, { x: 'linear' })
  const random = createRandom(loop, { seed: 3 })
  const tally = addEntity(world, Tally)
  const mix = (value) => {
    Tally.sum[tally] = Math.imul(Tally.sum[tally], 31) + Math.round(value * 1000) + 1
  }
  const add = (stage, name, system, options = {}) =>
    loop.addSystem(
      stage,
      (_, time) => {
        trap(name)
        system(time)
      },
      { name, ...options },
    )

  // It comes before the input is read and the timers fire.
  add('preFixed', 'early', () => mix(random.next()), { at: 'start' })
  const input = createInput(loop, { actions: { fire: 'button', run: 'axis' }, players: 2 })
  const life = createTimer(loop, 'life')
  const cooldown = createTimer(loop, 'cooldown')
  const bangs = createChannel(loop, 'bangs')
  const toCount = bangs.tickReader('count')
  const toShow = bangs.frameReader()

  function observe({ dt }) {
    for (const player of [0, 1]) {
      mix(input.pressed('fire', player) + 2 * input.released('fire', player) + 4 * input.value('run', player))
      for (const { amount } of input.commands(player)) mix(amount)
    }
    for (const eid of life.fired()) mix(eid)
    for (const eid of loop.query([Mote])) mix(Mote.x[eid] - smooth.previous.x[eid])
    mix(dt)
  }

  add('fixed', 'spawn', ({ tick }) => {
    if (!input.pressed('fire')) return
    const mote = addEntity(world, Mote)
    Mote.x[mote] = random.range(0, 9)
    life.start(random.int(1, 6), mote)
    bangs.send(`spawn ${tick}`)
  })
  add('fixed', 'move', () => {
    for (const eid of loop.query([Mote])) Mote.x[eid] += 1 + input.value('run', 1)
  })
  add('fixed', 'third', observe, { every: 3 })
  add('physics', 'cooled', observe, {
    runIf() {
      trap('runIf')
      return cooldown.tryStart(2)
    },
  })
  // Functions can share a name.
  for (const number of [1, 2]) {
    loop.addSystem('physics', function twin(_, time) {
      trap(`twin ${number}`)
      mix(number)
      observe(time)
    })
  }
  add('postFixed', 'expire', ({ tick }) => {
    for (const eid of life.fired()) {
      bangs.send(`expire ${tick}`)
      removeEntity(world, eid)
    }
  })
  add('postFixed', 'count', (time) => {
    for (const event of toCount.read()) mix(event.length)
    observe(time)
  })

  const shown = []
  const played = []
  const cancelled = []
  add('input', 'poll', () => {})
  add('render', 'show', () => shown.push(...toShow.read()))
  playEffects(loop, bangs, {
    play(event) {
      played.push(event)
      trap('play')
    },
    cancel: (_, event) => cancelled.push(event),
  })

  /** Gives the devices what the players do in a tick. It depends on nothing but the tick. */
  function act(tick) {
    input.set('fire', tick % 4 === 1)
    if (tick % 7 === 3) for (const down of [true, false]) input.set('fire', down, 1)
    input.set('run', ((tick % 5) - 2) / 2, 1)
    if (tick % 2 === 1) input.send({ amount: tick }, tick % 3 === 0 ? 1 : 0)
  }

  return { world, loop, history, input, warnings, shown, played, cancelled, mix, act }
}

export const TICK_TRAPS = [
  'early',
  'spawn',
  'move',
  'third',
  'runIf',
  'cooled',
  'twin 1',
  'twin 2',
  'expire',
  'count',
]

/** Plays up to a tick, with nothing thrown, and returns the hash after each number of ticks. */
export function playTo(game, end) {
  const hashes = []
  hashes[game.loop.tick] = game.history.hash()
  while (game.loop.tick < end) {
    if (!game.loop.interrupted) game.act(game.loop.tick)
    game.loop.step()
    hashes[game.loop.tick] = game.history.hash()
  }
  return hashes
}
