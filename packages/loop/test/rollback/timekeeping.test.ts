import { expect, test, vi } from 'vitest'
import { ACTIONS, createGame } from './game.js'
import { playing, restless, tap, watchInput, watchPresence } from './room.js'

/** Runs some frames, and returns how many ticks each peer went on by. */
function ticksIn(room, frames, peers) {
  const before = peers.map(({ loop }) => loop.tick)
  room.run(frames)
  return peers.map(({ loop }, i) => loop.tick - before[i])
}

const about = (ticks) => expect.toSatisfy((value) => Math.abs(value - ticks) <= 2)

test('when one of three vanishes with no goodbye, the others never stall, and see that they are away', () => {
  const [room, a, b, gone] = playing({ latency: 30 }, { script: restless(1) }, { script: restless(2) }, {})
  gone.input.set('run', 1)
  room.run(20)
  gone.frozen = true
  gone.conditions.loss = 1
  expect(ticksIn(room, 120, [a, b])).toEqual([about(120), about(120)])
  expect([a.session.seats, a.input.value('run', 2)]).toEqual([['playing', 'playing', 'away'], 0])
  expect(ticksIn(room, 600, [a, b])).toEqual([about(600), about(600)])
  expect([a.stalls, b.stalls, a.session.seats[2]]).toEqual([0, 0, 'empty'])
  expect(room.leaves).toEqual([{ player: 2, reason: 'silence for 10 s' }])
})

test.each([250, 500])(
  'beside a player with %i ms each way, both run at full speed, and only that one is delayed',
  (latency) => {
    const [room, near, far] = playing({ latency: 10 }, { script: restless(1) }, { script: restless(2) })
    far.conditions.latency = latency
    room.run(300)
    far.stalls = 0
    expect(ticksIn(room, 600, [near, far])).toEqual([about(600), about(600)])
    expect([near.stalls, far.stalls, near.session.inputDelay]).toEqual([0, 0, 2])
    // The round trip, less the 16 ticks that it guesses.
    expect(far.session.inputDelay - (0.12 * latency - 16)).toBeGreaterThan(0)
    expect(far.session.inputDelay - (0.12 * latency - 16)).toBeLessThan(10)

    far.conditions.latency = 10
    room.run(600)
    expect([far.session.inputDelay, room.disagreements(near), room.disagreements(far)]).toEqual([2, [], []])
  },
)

test('a link that makes input late is given a margin, which goes again once the link is good', () => {
  const [room, a] = playing({ latency: 20 }, {})
  const seen = watchInput(room.truth, 0)
  const aheadBy = () => a.loop.tick + a.session.inputDelay - room.truth.loop.tick
  function lateShare() {
    const meant = Array.from({ length: 100 }, () => {
      const tick = a.loop.tick + a.session.inputDelay
      tap(a)
      room.run(20)
      return tick
    })
    room.run(30)
    const presses = seen.presses.splice(0)
    expect(presses).toHaveLength(100)
    return presses.filter((tick, i) => tick > meant[i]).length / 100
  }
  const usual = aheadBy()
  expect(lateShare()).toBe(0)
  a.conditions.loss = 0.4
  expect(lateShare()).toBeLessThan(0.12)
  expect(aheadBy()).toBeGreaterThan(usual + 1)
  a.conditions.loss = 0
  room.run(6000)
  expect(Math.abs(aheadBy() - usual)).toBeLessThanOrEqual(1)
})

test('taps and commands that come late are applied late, each once, in order and with the aim that they had', () => {
  const makeGame = (options) => createGame({ ...options, actions: { ...ACTIONS, aim: 'number' } })
  const [room, a, b] = playing({ latency: 20, makeGame }, {}, {})
  const seen = watchInput(room.truth, 0)
  const aims = []
  room.truth.history.afterTick(
    () => room.truth.input.pressed('fire') && aims.push(room.truth.input.value('aim')),
  )
  const { send } = a.near
  a.near.send = () => {}
  for (let n = 0; n < 40; n++) {
    a.input.set('aim', n)
    a.input.send({ n })
    if (n % 8 === 0) tap(a)
    room.run(1)
  }
  const { tick } = room.truth.loop
  expect(seen.presses).toEqual([])
  a.near.send = send
  room.run(20)
  expect([aims, seen.commands.map(({ n }) => n)]).toEqual([[0, 8, 16, 24, 32], [...Array(40).keys()]])
  expect(seen.presses[0]).toBeGreaterThanOrEqual(tick)
  expect([b.stalls, room.disagreements(a), room.disagreements(b)]).toEqual([0, [], []])
})

test.each([
  ['a gap of 5 s', 300, 0, (peer, isOn) => (peer.conditions.loss = +isOn)],
  ['a tab that is hidden for 8 s', 480, 0, (peer, isOn) => (peer.hidden = isOn)],
  ['a tab that is hidden for two minutes', 7200, 1, (peer, isOn) => (peer.hidden = isOn)],
])('%s catches up by itself, and the game never sees the player go', (_, frames, loads, suffer) => {
  const [room, a, b] = playing({ latency: 30 }, { script: restless(1) }, {})
  const ticksOf = watchPresence(room.truth)
  const seen = watchInput(room.truth, 1)
  const load = vi.spyOn(b.history, 'load')
  suffer(b, true)
  room.run(frames / 2)
  tap(b)
  room.run(frames / 2)
  suffer(b, false)
  room.run(60)
  expect([b.session.status, b.loop.tick, load.mock.calls.length]).toEqual([
    'playing',
    about(a.loop.tick),
    loads,
  ])
  expect([a.stalls, room.leaves, ticksOf('-1'), seen.presses.length]).toEqual([0, [], [], 1])
  expect([room.disagreements(a), room.disagreements(b)]).toEqual([[], []])
})

test('the clock stands still while nobody is there, and after a hitch of the referee all go on in step', () => {
  const [room, a] = playing({ latency: 30 }, { script: restless(1) })
  const { update } = room.referee
  room.referee.update = () => {}
  room.run(120)
  room.referee.update = update
  room.run(240)
  a.stalls = 0
  expect([...ticksIn(room, 300, [a]), a.stalls, room.disagreements(a)]).toEqual([about(300), 0, []])
  a.session.close()
  room.run(10)
  expect(ticksIn(room, 100, [room.truth])).toEqual([0])
})

test.each([10, 30, 240])('at %i Hz, players keep up and agree', (hz) => {
  const makeGame = (options) => createGame({ ...options, hz })
  const [room, ...peers] = playing(
    { latency: 40, jitter: 5, makeGame },
    { script: restless(1) },
    { script: restless(2) },
  )
  expect(ticksIn(room, 300, peers).map((ticks) => ticks / hz)).toEqual(Array(2).fill(expect.closeTo(5, 0.5)))
  expect(peers.flatMap((peer) => [peer.stalls, room.disagreements(peer)])).toEqual([0, [], 0, []])
})

test.each([
  ['a good link', { latency: 20 }],
  ['a bad link', { latency: 75, jitter: 30, loss: 0.1 }],
])('on %s, batchTicks runs ticks together, and delays no change of input', (_, link) => {
  const [plain, batched] = [false, true].map((batchTicks) => {
    const scripts = [1, 2].map((seed) => ({ script: restless(seed, 2000) }))
    const [room, ...players] = playing({ ...link, options: { batchTicks } }, ...scripts)
    const { loop, input, history } = room.truth
    const start = loop.tick
    const result = { busyFrames: 0, mostAtOnce: 0, lateChanges: 0, changes: 0 }
    let last = ''
    const changedAt = []
    history.afterTick(() => {
      const now = JSON.stringify(input.frames.map(({ values }) => [...values]))
      if (last && now !== last) changedAt.push(loop.tick)
      last = now
    })
    for (let frame = 0; frame < 1200; frame++) {
      const before = loop.tick
      room.run(1)
      result.busyFrames += Number(loop.tick > before)
      result.mostAtOnce = Math.max(result.mostAtOnce, loop.tick - before)
      // A tick that had waited would not be the last of its batch.
      for (const tick of changedAt.splice(0)) result[tick === loop.tick ? 'changes' : 'lateChanges']++
    }
    for (const player of players) {
      expect(room.disagreements(player)).toEqual([])
      // A run of lost relays can stall a player, with batches or without.
      expect(player.stalls).toBeLessThanOrEqual(link.loss ? 3 : 0)
    }
    return { ...result, ticks: loop.tick - start }
  })
  expect([plain.busyFrames, plain.mostAtOnce]).toEqual([1200, 1])
  expect(Math.abs(batched.ticks - 1200)).toBeLessThan(4)
  expect(batched.busyFrames).toBeLessThan(link.loss ? 750 : 500)
  expect(batched.mostAtOnce).toBeLessThanOrEqual(4)
  expect(batched.changes).toBeGreaterThan(80)
  // Only one that came late itself can find its tick waiting.
  expect(batched.lateChanges).toBeLessThanOrEqual(link.loss ? batched.changes / 10 : 0)
})

test('over a lossless transport a change is not repeated at once, and every press arrives', () => {
  const [usual, lossless] = [false, true].map((isLossless) => {
    const [room, player] = playing({ latency: 75, jitter: 40 }, {}, {})
    const send = vi.fn(player.near.send)
    Object.assign(player.near, { isLossless, send })
    const seen = watchInput(room.truth, 0)
    for (let i = 0; i < 100; i++) {
      tap(player)
      room.run(12)
    }
    room.run(30)
    expect([seen.presses.length, room.disagreements(player)]).toEqual([100, []])
    return send.mock.calls.length
  })
  // One for the tap, one for its end, and one that only keeps in touch.
  expect(lossless).toBeLessThan(320)
  expect(usual).toBeGreaterThan(lossless + 80)
})
