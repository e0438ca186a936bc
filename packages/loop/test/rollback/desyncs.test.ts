import { expect, test } from 'vitest'
import { createGame } from './game.js'
import { createRoom, restless } from './room.js'

test('a wrong guess at tick 18 that is corrected at 22 raises no alarm', () => {
  const room = createRoom({ latency: 25 })
  const a = room.join()
  room.join({ script: (tick) => ({ run: +(tick >= 18) }), inputDelay: 1 })
  const rollbacks = []
  a.session.onRollback((depth) => rollbacks.push([a.loop.tick - depth, a.loop.tick]))
  const firstHashes = []
  a.history.afterTick(() => {
    firstHashes[a.loop.tick] ??= a.history.hash()
  })
  room.run(100)
  expect(rollbacks.at(-1)).toEqual([18, 22])
  expect(firstHashes[19]).not.toBe(room.hashes[19])
  expect(a.hashes[19]).toBe(room.hashes[19])
  expect([a.desyncs, room.desyncs, room.leaves]).toEqual([[], [], []])
})

test.each([
  { at: 30, network: { latency: 25 } },
  { at: 500, network: { latency: 75, jitter: 30, loss: 0.1 } },
  { at: 500, network: { latency: 250, options: { maxPrediction: 6 } } },
])('a corrupted field is named with its tick and entity, and yields a replay: %j', ({ at, network }) => {
  const room = createRoom(network)
  const [a, b] = [1, 2].map((seed) => room.join({ script: restless(seed), inputDelay: 10 }))
  let entity = 0
  b.loop.addSystem('fixed', (_, { tick }) => {
    if (tick !== at) return
    entity = b.loop.query([b.Runner])[0]
    b.Runner.coins[entity] += 0.5
  })
  room.runUntil(() => room.leaves.length > 0, 5000)

  const [{ tick, differences, message, replay }] = b.desyncs
  expect([tick, differences]).toMatchObject([at, [{ eid: entity, component: 'Runner', field: 'coins' }]])
  expect(differences[0].b - differences[0].a).toBe(0.5)
  expect(message).toContain(`at tick ${at}: entity ${entity}, Runner.coins`)
  expect(room.desyncs).toEqual([{ player: 1, tick: at, replay }])
  expect(room.leaves).toEqual([{ player: 1, reason: message }])

  const viewer = createGame()
  const player = viewer.history.play(replay)
  expect(player.verify().ok).toBe(true)
  player.seek(at + 1)
  expect(viewer.history.hash()).toBe(room.hashes[at + 1])

  const { confirmedTick: confirmed } = a.session
  room.run(100)
  expect(a.session.confirmedTick).toBeGreaterThan(confirmed)
  expect([a.desyncs, room.disagreements(a)]).toEqual([[], []])
})

test('a long game starts its recording again, so that the replay of a desync stays short', () => {
  const room = createRoom()
  const a = room.join({ script: () => ({ command: { text: 'x'.repeat(48) } }) })
  a.loop.addSystem('fixed', (_, { tick }) => tick === 17_000 && a.Runner.x[1]++)
  room.runUntil(() => a.desyncs.length > 0, 18_000)
  const player = createGame().history.play(a.desyncs[0].replay)
  expect([a.desyncs[0].tick, player.verify().ok]).toEqual([17_000, true])
  expect(player.startTick).toBeGreaterThan(15_000)
})
