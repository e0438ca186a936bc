// The game that the files in samples/ are of. They must keep opening, so neither they nor its names may change.
import { createInput, createRandom, createTimer, registerResource } from '@tickwise/loop'
import { box, circle, tileGrid } from '@tickwise/physics-systems'
import { addComponent, removeEntity } from 'bitecs'
import { setup } from './setup.js'

/** The rules, in an empty world. */
export function createSampleGame() {
  const game = setup()
  const { world, loop, physics, spawn } = game
  const Hero = loop.defineComponent('Hero', { lives: 'u8' }, { lives: 3 })
  const input = createInput(loop, { actions: { run: 'axis', jump: 'button' } })
  const random = createRandom(loop)
  const life = createTimer(loop, 'life')
  const score = registerResource(loop, 'score', { drops: 0 })
  loop.addSystem('fixed', () => {
    for (const hero of loop.query([Hero])) {
      physics.Velocity.x[hero] = 2 * input.value('run')
      if (input.pressed('jump')) physics.Velocity.y[hero] = -4
    }
    for (const { x } of input.commands()) {
      life.start(100, spawn({ x: x + random.next(), y: -3, shape: circle(0.25) }))
      score.drops++
    }
    for (const eid of life.fired()) removeEntity(world, eid)
  })
  return { ...game, Hero, input, life, score }
}

/** A replay of five seconds, and a save from its end. A new format adds what this gives to samples/. */
export function makeSamples() {
  const { world, loop, history, input, Hero, spawn, join, addStack } = createSampleGame()
  spawn({ type: 'static', shape: tileGrid({ tiles: Array(30).fill(1), columns: 30, tileWidth: 1 }) })
  addComponent(world, spawn({ x: 1, y: -0.5, shape: box(1, 1), fixedRotation: true, friction: 0 }), Hero)
  addStack(3, 15)
  const paddle = spawn({ x: 20, y: -5, shape: box(2, 0.2) })
  join({ type: 'revolute', b: paddle, motor: { speed: 1 } })
  join({ type: 'distance', b: spawn({ x: 27, y: -6, shape: circle(0.3) }), anchorA: { x: 25, y: -6 } })

  const recording = history.record({ keyframeEvery: 120 })
  while (loop.tick < 300) {
    input.set('run', Number(loop.tick < 120))
    input.set('jump', loop.tick === 30)
    if (loop.tick % 80 === 0) input.send({ x: 9 })
    loop.step()
  }
  return { save: history.save(), replay: recording.save() }
}
