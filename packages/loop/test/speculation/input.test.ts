import { describe, expect, test } from 'vitest'
import { createGame } from '../history/game.js'
import { createRoom, restless } from '../rollback/room.js'

/** What player 0 does in each of some ticks. */
const inputOf = ({ loop, input }, ticks) =>
  Array.from({ length: ticks }, () => {
    loop.step()
    return [input.value('run'), input.held('fire'), input.pressed('fire'), ...input.commands()]
  })

describe('speculated ticks', () => {
  test('get what a step would, and use none of it up', () => {
    const game = createGame()
    const { history, input } = game
    input.set('run', 1)
    for (const down of [true, false]) input.set('fire', down)
    input.send({ jump: 3 })
    const expected = [
      [1, false, true, { jump: 3 }],
      [1, false, false],
    ]
    const foresee = () => history.speculate(() => inputOf(game, 2))
    expect([foresee(), history.speculate(foresee), inputOf(game, 2)]).toEqual([expected, expected, expected])
  })

  test('get what is set, sent or fed in the speculation, and no real tick does', () => {
    const game = createGame()
    const { history, input } = game
    const pad = input.connect()
    const start = history.snapshot()
    input.send({ jump: 1 })
    const answer = history.speculate(() => {
      history.restore(start)
      input.set('fire', true)
      pad.set('run', -1)
      input.send({ jump: 2 })
      const planned = inputOf(game, 2)
      input.useSource(() => input.createFrame({ run: 1 }))
      return [...planned, ...inputOf(game, 1)]
    })
    expect(answer).toEqual([
      [-1, true, true, { jump: 2 }],
      [-1, true, false],
      [1, false, false],
    ])
    expect([input.peek('fire'), input.peek('run')]).toEqual([0, 0])
    expect(inputOf(game, 1)).toEqual([[0, false, false, { jump: 1 }]])
  })

  test("hold the last tick's input if a source is in use, which is not asked", () => {
    const game = createGame()
    const { loop, history, input } = game
    const asked = []
    input.useSource((_, tick) => asked.push(tick) && input.createFrame({ run: 1, fire: true }, [{ jump: 1 }]))
    loop.step()
    input.set('run', -1)
    expect(history.speculate(() => inputOf(game, 1))).toEqual([[1, true, false]])
    expect(asked).toEqual([0])
  })

  test("hold the running tick's input, as other machines know nothing of what is waiting", () => {
    const game = createGame()
    const { loop, history, input } = game
    let answer = []
    loop.addSystem('fixed', () => {
      input.set('run', -1)
      answer = history.speculate(() => inputOf(game, 2))
    })
    input.set('run', 1)
    input.set('fire', true)
    loop.step()
    expect(answer).toEqual([
      [1, true, true],
      [1, true, false],
    ])
  })

  test('let a source of input try out its moves', () => {
    const { loop, history, input, Ship, ship } = createGame()
    const miss = (run) =>
      history.speculate(() => {
        input.set('run', run)
        loop.step()
        return Math.abs(Ship.x[ship] + 12)
      })
    input.useSource(() => input.createFrame({ run: [0, 1, -1].sort((a, b) => miss(a) - miss(b))[0] }))
    loop.step(10)
    expect(Ship.x[ship]).toBe(-12)
  })
})

test('players and a referee that speculate in frames and in ticks play the same game as those that do not', () => {
  function run(speculates) {
    const room = createRoom({ seed: 3, latency: 60, jitter: 20, loss: 0.05 })
    const peers = [1, 2].map((seed) => room.join({ script: restless(seed, 600) }))
    const foreseen = new Set()
    for (const { loop, history, input } of speculates ? [room.truth, ...peers] : []) {
      const lookAhead = (ticks) => () =>
        history.speculate(() => {
          input.send({ coins: 1000 })
          input.set('fire', true)
          loop.step(ticks)
          foreseen.add(history.hash())
        })
      loop.addSystem('render', lookAhead(20))
      loop.addSystem('fixed', lookAhead(2), { every: 5 })
    }
    room.run(300)
    expect(foreseen.size > 300).toBe(speculates)
    expect([room.desyncs, ...peers.map((peer) => room.disagreements(peer))]).toEqual([[], [], []])
    return [room.hashes, ...peers.map(({ depths, session }) => [depths, session.status])]
  }
  const [hashes, ...peers] = run(true)
  expect(hashes.length).toBeGreaterThan(250)
  expect([hashes, ...peers]).toEqual(run(false))
})
