import { createHistory } from '@tickwise/loop/history'
import { box, circle, createCharacters } from '@tickwise/physics-systems'
import { addEntity } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { createScene } from './scene.js'

const TICKS = 60

/** A character rides a platform while balls land. With `throwsIn`, a system of that stage throws once in every tick. */
function createGame(throwsIn?: string) {
  const { world, loop, physics, body, Transform } = createScene()
  const characters = createCharacters(loop)
  body({ type: 'static', y: 3, shape: box(20, 1) })
  const platform = body({ type: 'kinematic', x: -5, y: 1, shape: box(3, 0.5) })
  for (const x of [1, 3]) body({ x, y: x / 2, shape: circle(0.3), restitution: 0.5 })
  characters.add(addEntity(world), { x: -5, y: 0.2, shape: box(0.5, 1), stepHeight: 0.1 })

  loop.addSystem('fixed', (_, { tick }) => physics.moveTo(platform, { x: -5 + tick / 50, y: 1 }))
  const trap = { isArmed: throwsIn !== undefined }
  for (const stage of ['fixed', 'postFixed']) {
    loop.addSystem(stage, function spring() {
      if (trap.isArmed && stage === throwsIn) throw new Error('trap')
    })
  }
  const seen = []
  loop.addSystem('postFixed', function watch(_, { tick }) {
    for (const { a, b } of physics.events.contactBegin) seen.push(['begin', tick, a, b])
    for (const { speed } of physics.events.hit) seen.push(['hit', tick, speed])
    seen.push(Transform.x[platform] - physics.PreviousTransform.x[platform])
  })
  return { loop, history: createHistory(loop), trap, seen }
}

/** Plays with a throw in every tick, and calls `meddle` while that tick is interrupted. */
function playRoughly(stage, meddle) {
  const game = createGame(stage)
  while (game.loop.tick < TICKS) {
    game.trap.isArmed = true
    expect(() => game.loop.step()).toThrow('trap')
    meddle(game.history)
    game.trap.isArmed = false
    game.loop.step()
  }
  return game
}

function playCalmly() {
  const game = createGame()
  game.loop.step(TICKS)
  expect(game.seen.filter((entry) => entry[0] === 'hit').length).toBeGreaterThan(1)
  return game
}

describe.each(['fixed', 'postFixed'])('after a throw in %s', (stage) => {
  test.each([
    ['at once', () => {}],
    ['after a restore', (history) => history.restore(history.snapshot())],
    ['after a load', (history) => history.load(history.save())],
  ])('physics goes on exactly %s', (_, meddle) => {
    const [rough, calm] = [playRoughly(stage, meddle), playCalmly()]
    expect([rough.seen, rough.history.hash()]).toEqual([calm.seen, calm.history.hash()])
  })
})
