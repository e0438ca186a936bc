import { createChannel, createInput, createLoop, createRandom } from '@tickwise/loop'
import { createHistory } from '@tickwise/loop/history'
import { addEntity, createWorld, removeEntity } from 'bitecs'

export const ACTIONS = { connected: 'presence', fire: 'button', run: 'axis' }

/** Runners who come and go with their players, and fire shots that push them about. Every input leaves a trace. */
export function createGame({ players = 2, hz = 60, actions = ACTIONS, onWarning } = {}) {
  const world = createWorld()
  const loop = createLoop(world, { hz, capacity: 512, smoothing: false, onWarning })
  const input = createInput(loop, { actions, players })
  const random = createRandom(loop)
  const Runner = loop.defineComponent('Runner', { player: 'u8', x: 'f32', coins: 'f32' })
  const Shot = loop.defineComponent('Shot', { life: 'u8' })
  const shots = createChannel(loop, 'shots')
  const runners = [Runner]
  const flying = [Shot]

  loop.addSystem('fixed', function play(_, { tick }) {
    for (let player = 0; player < players; player++) {
      if (input.pressed('connected', player)) Runner.player[addEntity(world, Runner)] = player
    }
    for (const eid of loop.query(runners)) {
      const player = Runner.player[eid]
      Runner.x[eid] += input.value('run', player)
      for (const command of input.commands(player)) Runner.coins[eid] += command.coins ?? 0
      if (input.pressed('fire', player)) {
        Shot.life[addEntity(world, Shot)] = random.int(1, 20)
        Runner.x[eid] -= random.next()
        shots.send({ player, tick })
      }
      if (input.released('connected', player)) removeEntity(world, eid)
    }
    for (const eid of loop.query(flying)) if (--Shot.life[eid] === 0) removeEntity(world, eid)
  })
  return { world, loop, input, Runner, shots, history: createHistory(loop) }
}
